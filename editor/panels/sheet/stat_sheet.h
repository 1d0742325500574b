#pragma once

#include "editor/panels/panel.h"

class QLineEdit;
class QTabBar;

namespace sandtable::editor {

class KillMatrix;
class LineLabel;
class SheetView;
class StatModel;

/// Each asks for a file, and says how it went.
void importStats(OpenLevel& open, QWidget* parent);
void exportStats(OpenLevel& open, QWidget* parent);

/// All types and weapons in one table, and how long each needs to kill each.
class StatSheet : public Panel {
 public:
  explicit StatSheet(OpenLevel& openLevel);

 protected:
  void refresh() override;

 private:
  [[nodiscard]] bool showsMatrix() const;
  void copyAll();
  void paste();
  void pasteBlock(const std::string& text);
  void revert();
  void showMenu(QPoint position);

  StatModel* stats_;
  KillMatrix* kills_;
  QTabBar* pages_;
  QLineEdit* search_;
  LineLabel* hint_;
  SheetView* statView_;
  SheetView* killView_;
  Level shown_;
  bool stale_ = true;
};

}  // namespace sandtable::editor
