#pragma once

#include "editor/panels/panel.h"

class QLabel;
class QTreeWidget;

namespace sandtable::editor {

/// What is wrong with the level. A click goes to the cause.
class ProblemsPanel : public Panel {
 public:
  explicit ProblemsPanel(OpenLevel& openLevel);

 private:
  void refresh() override;

  QTreeWidget* list_;
  QLabel* none_;
  bool stale_ = true;
};

}  // namespace sandtable::editor
