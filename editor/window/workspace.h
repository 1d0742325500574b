#pragma once

#include <QTabWidget>

#include "editor/window/level_tab.h"

namespace sandtable::editor {

/// The tabs, and the opening, saving and closing of their levels. Whatever fails is shown to the
/// user, and loses nothing.
class Workspace : public QTabWidget {
  Q_OBJECT

 public:
  Workspace(const FieldTable& table, const Assets& assets);

  [[nodiscard]] const FieldTable& table() const { return table_; }
  [[nodiscard]] const Assets& assets() const { return assets_; }
  /// Null while the welcome page is in front.
  [[nodiscard]] LevelTab* current() const { return qobject_cast<LevelTab*>(currentWidget()); }
  [[nodiscard]] std::vector<LevelTab*> levels() const;
  /// Null if the file is not open.
  [[nodiscard]] LevelTab* tabFor(const QString& file) const;

  LevelTab& add(LoadedLevel loaded);
  void newLevel();
  /// A file or the name of an example. One that is open already comes to the front.
  void open(const QString& name);
  void askAndOpen();
  void showWelcome();

  using Then = std::function<void()>;
  /// `then` is called only if the level was saved.
  void save(LevelTab& tab, const Then& then = {});
  void saveAs(LevelTab& tab, const Then& then = {});
  /// Offers to save a level with changes; `then` is called unless the user cancels.
  void settle(LevelTab& tab, const Then& then);
  void closeTab(int index);

 signals:
  void levelAdded(sandtable::editor::LevelTab* tab);
  /// Of the tab in front, or of whether it has changes.
  void titleChanged();

 private:
  void write(LevelTab& tab, const QString& file, const Then& then);
  /// Follows a rule that loads a level, in that level's own tab.
  void playNextLevel(LevelTab& tab);
  void showTitle(LevelTab& tab);
  void remove(QWidget* page);
  [[nodiscard]] QString startFolder() const;

  const FieldTable& table_;
  const Assets& assets_;
};

/// Newest first.
QStringList recentFiles();
/// The names of the bundled examples, in the order of examples/order.txt and then by name.
QStringList exampleOrder(const Assets& assets);
QString exampleFile(const QString& name);

}  // namespace sandtable::editor
