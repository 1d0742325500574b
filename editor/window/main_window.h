#pragma once

#include <QMainWindow>

#include "editor/window/workspace.h"

class QUndoGroup;

namespace sandtable::editor {

class Docks;
class PlayBar;
class StatusLine;

/// The editor: menus, bars and docks round a workspace of tabs.
class MainWindow : public QMainWindow {
 public:
  /// Has no tab until `start`, or until the workspace is given one.
  MainWindow(const FieldTable& table, const Assets& assets);
  ~MainWindow() override;

  [[nodiscard]] Workspace& workspace() const { return *workspace_; }
  /// Opens the first example on the very first start, and the welcome page on later ones.
  void start();

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  /// The window's own actions come before and after those of the tab in front.
  struct MenuParts {
    QMenu* menu = nullptr;
    QList<QAction*> before;
    QList<QAction*> after;
  };

  void addFileActions();
  void addEditActions();
  void addViewActions();
  void addHelpActions();
  void addPanelButtons();
  QAction* addToMenu(Menu menu, const QString& text, const QString& icon, const QKeySequence& keys,
                     std::function<void()> run);
  QAction* addSubmenu(const QString& text, const std::function<void(QMenu&)>& fill);
  QAction* separator();
  void adopt(LevelTab* tab);
  void followTab();
  void showTitle();
  void showProblemCount();
  /// Goes through the levels from this one on, and closes the window if the user never cancels.
  void settleAndClose(std::size_t level);

  Workspace* workspace_;
  QToolBar* toolBar_;
  QToolBar* canvasBar_;
  QUndoGroup* undo_;
  Docks* docks_;
  PlayBar* playBar_ = nullptr;
  StatusLine* status_;
  std::map<Menu, MenuParts> menus_;
  QList<QAction*> needLevel_;
  bool settled_ = false;
};

}  // namespace sandtable::editor
