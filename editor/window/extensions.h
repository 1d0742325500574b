#pragma once

#include <QString>
#include <functional>
#include <vector>

class QWidget;

namespace sandtable::editor {

class LevelTab;
class OpenLevel;

/// A dock. Each tab gets a widget of its own, made when the dock first shows for that tab.
struct PanelEntry {
  QString key;  ///< The dock's object name is "dock_KEY", and its action's "panel_KEY".
  QString title;
  QString icon;
  Qt::DockWidgetArea area;
  std::function<QWidget*(OpenLevel&)> make;
  bool shownAtFirst = false;
  int height = 270;  ///< What it needs to be of use, and gets on opening.
};

std::vector<PanelEntry> panelEntries();

/// Gives a new tab its further tools and commands.
void equip(LevelTab& tab);

}  // namespace sandtable::editor
