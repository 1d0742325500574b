#include "editor/panels/overview/groups_panel.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTreeWidget>

#include "core/level/edits.h"
#include "core/level/error.h"
#include "core/level/groups.h"
#include "editor/document/convert.h"
#include "editor/panels/widgets.h"
#include "editor/tools/reuse.h"

namespace sandtable::editor {

GroupsPanel::GroupsPanel(OpenLevel& openLevel)
    : Panel(openLevel),
      list_(new QTreeWidget),
      none_(plainLabel(tr("Select things and save them as a group, to place it again."), "faint")) {
  list_->setObjectName("group_list");
  list_->setColumnCount(2);
  list_->setHeaderHidden(true);
  list_->setRootIsDecorated(false);
  list_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  list_->header()->setStretchLastSection(false);
  list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
  none_->setAlignment(Qt::AlignCenter);
  none_->setMargin(8);
  connect(list_, &QTreeWidget::currentItemChanged, this, &GroupsPanel::refreshSoon);
  connect(list_, &QTreeWidget::itemDoubleClicked, this,
          [this](QTreeWidgetItem* item) { list_->editItem(item); });
  connect(list_, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
    const Path label = Path(kLevel.groups) / item->data(0, Qt::UserRole).toString().toStdString() /
                       kThingGroup.label;
    const std::string name = item->text(0).trimmed().toStdString();
    if (!name.empty() && tryLocate(level(), label))
      document().edit(tr("Rename Group"), withValue(level(), label, name));
    refreshSoon();
  });

  QBoxLayout* bar = tightRow();
  bar->setContentsMargins(4, 0, 4, 0);
  const auto button = [&](const char* icon, const QString& tip, std::function<void()> run) {
    QToolButton* made = iconButton(icon, tip, this, [this, run = std::move(run)] {
      try {
        run();
      } catch (const Error& error) {
        emit open().said(error.what());
      }
    });
    made->setObjectName(QString("group_") + icon);
    bar->addWidget(made);
    return made;
  };
  needThings_ << button("add", tr("Save the selection as a group"),
                        [this] { saveSelectedAsGroup(open().view); });
  needGroup_ << button("place", tr("Place the group in the middle of the view"),
                       [this] { placeGroup(open().view, chosen()); });
  needThings_ << button("apply", tr("Make the other instances follow the selected one"),
                        [this] { updateGroupFromSelected(open().view); });
  needGroup_ << button("select", tr("Select all its instances"), [this] {
    Keys ids;
    for (const auto& [id, things] : instancesOf(level(), chosen())) {
      for (const Record& thing : things) ids.push_back(thing.key());
    }
    document().select({.things = std::move(ids)});
  });
  bar->addStretch();
  needGroup_ << button("delete", tr("Delete the group; what is placed stays"), [this] {
    document().edit(tr("Delete Group"), withGroupRemoved(level(), chosen()));
  });
  QBoxLayout* column = tightColumn(this);
  column->addLayout(bar);
  column->addWidget(list_, 1);
  column->addWidget(none_, 1);
}

std::string GroupsPanel::chosen() const {
  const QTreeWidgetItem* item = list_->currentItem();
  return item != nullptr ? item->data(0, Qt::UserRole).toString().toStdString() : std::string();
}

void GroupsPanel::countInstances() {
  List::compare(counted_.things(), level().things(), [this](const Record& was, const Record& now) {
    if (const auto in = membershipOf(was); in && --members_[in->group][in->instance] == 0)
      members_[in->group].erase(in->instance);
    if (const auto in = membershipOf(now)) ++members_[in->group][in->instance];
  });
  counted_ = level();
}

void GroupsPanel::refresh() {
  countInstances();
  const List& groups = level().list(kLevel.groups);
  const auto count = static_cast<int>(groups.size());
  const QSignalBlocker quiet(list_);
  while (list_->topLevelItemCount() > count) delete list_->topLevelItem(count);
  for (int row = 0; row < count; ++row) {
    QTreeWidgetItem* item = list_->topLevelItem(row);
    if (item == nullptr) {
      item = new QTreeWidgetItem(list_);
      item->setFlags(item->flags() | Qt::ItemIsEditable);
      item->setIcon(0, themedIcon("group"));
      list_->setCurrentItem(item);
    }
    const Record& group = groups[row];
    const std::size_t placed = members_[group.key()].size();
    item->setData(0, Qt::UserRole, qt(group.key()));
    item->setText(0, qt(group.name()));
    item->setText(1, QString("× %L1").arg(placed));
    item->setToolTip(0, plainTip(tr("Members: %L1. Instances: %L2. Double-click to rename.")
                                     .arg(group.get(kThingGroup.things).size())
                                     .arg(placed)));
  }
  setShown(list_, count > 0);
  setShown(none_, count == 0);
  for (QToolButton* each : needThings_) each->setEnabled(!document().selection().things.empty());
  for (QToolButton* each : needGroup_) each->setEnabled(!chosen().empty());
}

}  // namespace sandtable::editor
