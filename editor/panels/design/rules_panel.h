#pragma once

#include "editor/panels/form/subject.h"
#include "editor/panels/panel.h"

class QTabWidget;

namespace sandtable::editor {

class ListForm;

/// The rules as when / if / do rows, with a page each for the lists that rules work with.
class RulesPanel : public Panel {
 public:
  explicit RulesPanel(OpenLevel& openLevel);

 private:
  void refresh() override;

  Subject subject_;
  QTabWidget* tabs_;
  std::vector<std::pair<const Field*, ListForm*>> pages_;
};

}  // namespace sandtable::editor
