#pragma once

#include "editor/panels/form/subject.h"
#include "editor/panels/panel.h"

class QMenu;
class QPushButton;

namespace sandtable::editor {

class MenuField;
class ModeDiagram;
class RecordForm;

/// The state machine of the selected type, beside the fields of one mode.
class ModesPanel : public Panel {
 public:
  explicit ModesPanel(OpenLevel& openLevel);

 private:
  void refresh() override;
  void showDiagram(const List& modes);
  void fillTypeMenu(QMenu& menu);
  void join(std::size_t from, std::size_t to);
  [[nodiscard]] Path modesPath() const { return Path(kLevel.types) / type_ / kType.modes; }
  [[nodiscard]] List modes() const { return level().resolvedType(type_).get(kType.modes); }

  Subject subject_;
  std::string type_;  ///< The last that was selected.
  std::size_t chosen_ = 0;
  MenuField* typeBox_;
  QPushButton* add_;
  ModeDiagram* diagram_;
  RecordForm* form_;
};

}  // namespace sandtable::editor
