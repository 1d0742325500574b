#pragma once

#include <QMap>
#include <QObject>
#include <QPointer>

#include "editor/window/level_tab.h"

class QDockWidget;
class QMainWindow;

namespace sandtable::editor {

class DockPages;

/// The window's docks, which show the panels of the tab in front.
class Docks : public QObject {
 public:
  explicit Docks(QMainWindow& window);

  /// Null for no level, which puts the docks away until there is one.
  void follow(LevelTab* tab);
  void show(const QString& key);
  /// Takes the keyboard through the panels that show, and then back to the canvas.
  void focusNext();
  /// Checkable: those of the docks whose place at first is one of these.
  [[nodiscard]] QList<QAction*> toggles(Qt::DockWidgetAreas areas) const;
  [[nodiscard]] QAction* toggle(const QString& key) const;

  void resetLayout();
  [[nodiscard]] QByteArray layout() const;
  void restoreLayout(const QByteArray& layout);

 private:
  struct Dock {
    PanelEntry entry;
    QDockWidget* widget;
    DockPages* pages;
    QAction* toggle;
  };

  void add(PanelEntry entry);
  void hide(const Dock& dock);
  /// The docks that show in an area, in the order of the entries.
  [[nodiscard]] std::vector<const Dock*> shownIn(Qt::DockWidgetArea area) const;
  /// Closes others in the column that `newest` has joined until all have room, and shares it out.
  void makeRoomBeside(const Dock& newest);
  void fill(const Dock& dock);
  [[nodiscard]] const Dock& find(const QString& key) const;

  QMainWindow& window_;
  std::vector<Dock> docks_;
  QPointer<LevelTab> tab_;
  QStringList opened_;          ///< The keys of the docks that were asked for, the latest last.
  QMap<QString, int> heights_;  ///< As the user last had each bottom dock.
  QByteArray putAway_;          ///< The layout to come back to; empty while the docks are out.
};

}  // namespace sandtable::editor
