#pragma once

#include <QSet>

#include "editor/panels/panel.h"

class QLineEdit;
class QTreeView;

namespace sandtable::editor {

class OutlineModel;

/// Every placed thing, by type or kind, with a search. Its selection is the document's.
class OutlinePanel : public Panel {
 public:
  explicit OutlinePanel(OpenLevel& openLevel);

 protected:
  void refresh() override;

 private:
  void showSelection();
  void takeSelection();

  OutlineModel* model_;
  QLineEdit* search_;
  QTreeView* tree_;
  QSet<QString> unfolded_;
  std::optional<Keys> shownSelection_;
  bool following_ = false;  ///< The tree is being changed to match the document.
};

}  // namespace sandtable::editor
