#pragma once

#include "editor/panels/form/subject.h"
#include "editor/panels/panel.h"

class QLabel;
class QLineEdit;
class QListWidget;
class QListWidgetItem;
class QMenu;

namespace sandtable::editor {

/// The level's types with their pictures. Choosing one shows it in the inspector and readies it for
/// placing.
class Palette : public Panel {
 public:
  explicit Palette(OpenLevel& openLevel);

 private:
  void refresh() override;
  void showTypes();
  void choose(const QListWidgetItem* item);
  void fillNewMenu(QMenu& menu);
  void fillTypeMenu(QMenu& menu, const std::string& key);
  void showNewType(const std::string& key);

  Subject subject_;
  QLineEdit* filter_;
  QListWidget* list_;
  QLabel* empty_;
  Level shown_;
  std::vector<Record> drawn_;  ///< The resolved type of each row.
};

}  // namespace sandtable::editor
