#include "editor/panels/design/problems_panel.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTreeWidget>

#include "editor/document/convert.h"
#include "editor/panels/form/items.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {

ProblemsPanel::ProblemsPanel(OpenLevel& openLevel)
    : Panel(openLevel), list_(new QTreeWidget), none_(plainLabel(tr("No problems."), "faint")) {
  list_->setObjectName("problem_list");
  list_->setColumnCount(2);
  list_->setHeaderHidden(true);
  list_->setRootIsDecorated(false);
  list_->setUniformRowHeights(true);
  none_->setAlignment(Qt::AlignCenter);
  tightColumn(this)->addWidget(list_);
  layout()->addWidget(none_);
  const auto go = [this](const QTreeWidgetItem* item) {
    open().reveal(Path(item->data(0, Qt::UserRole).toString().toStdString()));
  };
  connect(list_, &QTreeWidget::itemClicked, this, go);
  connect(list_, &QTreeWidget::itemActivated, this, go);
  connect(&openLevel.problems, &Problems::changed, this, [this] { stale_ = true; });
}

void ProblemsPanel::refresh() {
  if (!std::exchange(stale_, false)) return;
  list_->clear();
  for (const Severity severity : {Severity::Error, Severity::Warning}) {
    const QIcon icon = severity == Severity::Error ? themedIcon("error", &ThemeColours::error)
                                                   : themedIcon("warning", &ThemeColours::warning);
    for (const Problem& problem : open().problems.all()) {
      if (problem.severity != severity) continue;
      auto* item =
          new QTreeWidgetItem(list_, {describePath(level(), problem.path), qt(problem.cause)});
      item->setIcon(0, icon);
      item->setData(0, Qt::UserRole, qt(problem.path.text()));
      item->setToolTip(1, plainTip(qt(problem.cause)));
    }
  }
  list_->resizeColumnToContents(0);
  list_->setColumnWidth(0, std::min(list_->columnWidth(0) + 16, width() / 2));
  setShown(list_, list_->topLevelItemCount() > 0);
  setShown(none_, list_->topLevelItemCount() == 0);
}

}  // namespace sandtable::editor
