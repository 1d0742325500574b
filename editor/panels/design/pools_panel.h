#pragma once

#include "editor/panels/form/subject.h"
#include "editor/panels/panel.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {

class PoolLine;

/// Each pool's capacity and policy and, during play, its use, peak and refused spawns.
class PoolsPanel : public Panel {
 public:
  explicit PoolsPanel(OpenLevel& openLevel);

 private:
  void refresh() override;
  void resizeEvent(QResizeEvent* event) override;

  Subject subject_;
  ScrollColumn* column_ = new ScrollColumn;
  QWidget* lines_ = new QWidget;
  std::vector<PoolLine*> pools_;
};

}  // namespace sandtable::editor
