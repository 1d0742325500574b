#include "editor/panels/design/pools_panel.h"

#include <QBoxLayout>
#include <QPushButton>

#include "editor/document/convert.h"
#include "editor/panels/charts/pool_history.h"
#include "editor/panels/form/heading.h"
#include "editor/panels/form/item_commands.h"
#include "editor/panels/form/items.h"
#include "editor/panels/form/record_form.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {

class PoolLine final : public QWidget {
 public:
  explicit PoolLine(Subject& subject)
      : subject_(subject),
        capacity_(new RecordForm(subject,
                                 [](const Field& field) {
                                   return &field == &kPool.capacity || &field == &kPool.limit;
                                 })),
        policy_(
            new RecordForm(subject, [](const Field& field) { return &field == &kPool.overflow; })) {
    name_->setIconName("pool");
    connect(name_, &Heading::clicked, this, [this] { subject_.open().reveal(path_); });
    QBoxLayout* row = tightRow(this, 12);
    for (const auto& [part, share] : std::initializer_list<std::pair<QWidget*, int>>{
             {name_, 5}, {capacity_, 7}, {policy_, 9}, {use_, 11}, {history_, 7}}) {
      part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
      row->addWidget(part, share, Qt::AlignTop);
    }
  }

  void present(const Record& pool) {
    path_ = Path(kLevel.pools) / pool.key();
    name_->setWords(qt(pool.name()));
    capacity_->present(path_);
    policy_->present(path_);
    history_->present(pool.key());
    use_->setObjectName("use_" + qt(pool.key()));
    const auto& frame = subject_.open().play.frame();
    const auto index = frame ? frame->level.list(kLevel.pools).indexOf(pool.key()) : std::nullopt;
    if (index) {
      showUse(frame->pools[*index]);
    } else {
      showMembers(pool.key());
    }
  }

 private:
  void showUse(const sim::PoolReport& report) {
    QString words = tr("%L1 of %L2 · peak %L3 · %L4 refused")
                        .arg(report.live)
                        .arg(report.capacity)
                        .arg(report.peak)
                        .arg(report.refused);
    if (report.recycled > 0) words += tr(" · %L1 recycled").arg(report.recycled);
    const bool full = report.live >= report.capacity;
    use_->present(
        full ? 1 : static_cast<double>(report.live) / static_cast<double>(report.capacity), words,
        full ? &ThemeColours::warning : &ThemeColours::good);
  }

  void showMembers(const std::string& pool) {
    QStringList names;
    for (const Record& type : subject_.level().types()) {
      if (subject_.level().resolvedType(type.key()).text(kType.pool) == pool)
        names.append(qt(type.name()));
    }
    use_->present(0, names.isEmpty() ? tr("No type uses it") : tr("Holds %1").arg(names.join(", ")),
                  &ThemeColours::good);
  }

  Subject& subject_;
  Path path_;
  Heading* name_ = new Heading(Heading::Style::Link);
  RecordForm* capacity_;
  RecordForm* policy_;
  Meter* use_ = new Meter;
  PoolHistory* history_ = new PoolHistory(subject_.open());
};

PoolsPanel::PoolsPanel(OpenLevel& openLevel) : Panel(openLevel), subject_(openLevel) {
  auto* column = new ScrollColumn;
  tightColumn(this)->addWidget(column);
  tightColumn(lines_, 4);
  column->add(lines_);
  auto* add = new QPushButton(themedIcon("add"), tr("New Pool"));
  add->setToolTip(plainTip(qt(kPool.kindHelp)));
  add->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  connect(add, &QPushButton::clicked, this, [this] {
    const Path pools(kLevel.pools);
    open().reveal(addItem(subject_, pools, newRecord(level(), pools, kPool)) / kPool.label);
  });
  column->add(add);
}

void PoolsPanel::refresh() {
  const List& pools = level().list(kLevel.pools);
  for (; pools_.size() > pools.size(); pools_.pop_back()) discard(pools_.back());
  for (std::size_t i = 0; i < pools.size(); ++i) {
    if (i == pools_.size())
      lines_->layout()->addWidget(pools_.emplace_back(new PoolLine(subject_)));
    pools_[i]->present(pools[i]);
  }
}

}  // namespace sandtable::editor
