#pragma once

#include <QWidget>
#include <map>

#include "editor/panels/open_level.h"
#include "editor/window/actions.h"
#include "editor/window/extensions.h"

class QToolBar;

namespace sandtable::editor {

class Timeline;

/// One open level: its canvas with the tool strip, its commands and its panels.
class LevelTab : public QWidget {
  Q_OBJECT

 public:
  LevelTab(const FieldTable& table, const Assets& assets, LoadedLevel loaded);
  ~LevelTab() override;

  [[nodiscard]] OpenLevel& open() { return open_; }
  [[nodiscard]] Document& document() { return open_.document; }
  /// The file's name, or the level's while it has no file of its own.
  [[nodiscard]] QString title() const;

  /// Adds a group of actions to a menu of the window, for as long as this tab is in front.
  void addActions(Menu menu, const QList<QAction*>& actions);
  /// Adds to the menu's last group. An Error that `run` throws is shown to the user.
  QAction* addCommand(Menu menu, const QString& text, const QString& icon,
                      const QKeySequence& shortcut, std::function<void()> run);
  [[nodiscard]] const QList<QAction*>& actionsIn(Menu menu) { return menus_[menu]; }

  [[nodiscard]] QWidget* panel(const PanelEntry& entry);

 signals:
  /// Asks the window to show the dock with this key.
  void panelWanted(const QString& key);

 private:
  void showToolOptions();
  void showCanvasMenu(QPoint position);

  OpenLevel open_;
  QToolBar* strip_;
  QWidget* optionsBar_;
  Timeline* timeline_;
  std::map<const Tool*, QWidget*> options_;
  std::map<Menu, QList<QAction*>> menus_;
  std::map<QString, QWidget*> panels_;
};

}  // namespace sandtable::editor
