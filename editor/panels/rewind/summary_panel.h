#pragma once

#include "core/analysis/changes.h"
#include "editor/panels/panel.h"

class QAbstractButton;
class QMenu;
class QTreeWidget;

namespace sandtable::editor {

class LineLabel;
class MenuField;

inline constexpr std::size_t kMostChangesListed = 100;

/// How the run went, each type's figures, what was tuned since Play, and named sets of such values.
class SummaryPanel : public Panel {
 public:
  explicit SummaryPanel(OpenLevel& openLevel);

 private:
  void refresh() override;
  void showTypes();
  void showChanges();
  void fillSetMenu(QMenu& menu);
  void askToKeepSet();
  void edit(const QString& what, const std::function<Level()>& next);
  /// What the changes are counted from.
  [[nodiscard]] const Level& baseline() const;

  LineLabel* result_;
  QTreeWidget* types_;
  QTreeWidget* changes_;
  MenuField* sets_;
  QAbstractButton* revertAll_;
  std::optional<std::pair<Level, Level>> compared_;
};

/// Such as "Won after 2:05". Needs a frame.
QString runResult(const replay::Overview& overview);

}  // namespace sandtable::editor
