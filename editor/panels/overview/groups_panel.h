#pragma once

#include <map>

#include "editor/panels/panel.h"

class QLabel;
class QToolButton;
class QTreeWidget;

namespace sandtable::editor {

/// The level's reusable groups: to place, rename, update and delete.
class GroupsPanel : public Panel {
 public:
  explicit GroupsPanel(OpenLevel& openLevel);

 protected:
  void refresh() override;

 private:
  /// Empty when no row is current.
  [[nodiscard]] std::string chosen() const;
  void countInstances();

  QTreeWidget* list_;
  QLabel* none_;
  QList<QToolButton*> needThings_;
  QList<QToolButton*> needGroup_;
  Level counted_;
  std::map<std::string, std::map<std::string, int>> members_;  ///< By group, then by instance.
};

}  // namespace sandtable::editor
