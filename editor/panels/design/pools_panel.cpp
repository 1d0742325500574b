#include "editor/panels/design/pools_panel.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QScrollBar>

#include "editor/document/convert.h"
#include "editor/panels/charts/pool_history.h"
#include "editor/panels/form/heading.h"
#include "editor/panels/form/item_commands.h"
#include "editor/panels/form/items.h"
#include "editor/panels/form/record_form.h"

namespace sandtable::editor {

/// It stays blank until it is first presented, since a level may have hundreds.
class PoolLine final : public QWidget {
 public:
  explicit PoolLine(Subject& subject) : subject_(subject) { setMinimumHeight(kLeastHeight); }

  void present(const Record& pool) {
    if (name_ == nullptr) fill();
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
  static constexpr int kLeastHeight = 24;

  void fill() {
    name_ = new Heading(Heading::Style::Link);
    capacity_ = new RecordForm(subject_, [](const Field& field) {
      return &field == &kPool.capacity || &field == &kPool.limit;
    });
    policy_ =
        new RecordForm(subject_, [](const Field& field) { return &field == &kPool.overflow; });
    use_ = new Meter;
    history_ = new PoolHistory(subject_.open());
    setMinimumHeight(0);
    name_->setIconName("pool");
    connect(name_, &Heading::clicked, this, [this] { subject_.open().reveal(path_); });
    QBoxLayout* row = tightRow(this, 12);
    for (const auto& [part, share] : std::initializer_list<std::pair<QWidget*, int>>{
             {name_, 5}, {capacity_, 7}, {policy_, 9}, {use_, 11}, {history_, 7}}) {
      part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
      row->addWidget(part, share, Qt::AlignTop);
    }
  }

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
  Heading* name_ = nullptr;
  RecordForm* capacity_ = nullptr;
  RecordForm* policy_ = nullptr;
  Meter* use_ = nullptr;
  PoolHistory* history_ = nullptr;
};

PoolsPanel::PoolsPanel(OpenLevel& openLevel) : Panel(openLevel), subject_(openLevel) {
  connect(column_->verticalScrollBar(), &QScrollBar::valueChanged, this, &PoolsPanel::refreshSoon);
  tightColumn(this)->addWidget(column_);
  tightColumn(lines_, 4);
  column_->add(lines_);
  auto* add = new QPushButton(themedIcon("add"), tr("New Pool"));
  add->setToolTip(plainTip(qt(kPool.kindHelp)));
  add->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  connect(add, &QPushButton::clicked, this, [this] {
    const Path pools(kLevel.pools);
    open().reveal(addItem(subject_, pools, newRecord(level(), pools, kPool)) / kPool.label);
  });
  column_->add(add);
}

void PoolsPanel::refresh() {
  const List& pools = level().list(kLevel.pools);
  for (; pools_.size() > pools.size(); pools_.pop_back()) discard(pools_.back());
  if (pools_.size() < pools.size()) {
    // Or each new line would lay all of them out again.
    lines_->layout()->setEnabled(false);
    while (pools_.size() < pools.size()) {
      lines_->layout()->addWidget(pools_.emplace_back(new PoolLine(subject_)));
      pools_.back()->show();
    }
    lines_->layout()->setEnabled(true);
    lines_->layout()->invalidate();
  }
  settleLayouts(this);
  // The margin is for Tab, and for a scroll that is painted before the next refresh.
  constexpr int kMargin = 150;
  const QRect near =
      QRect(lines_->mapFrom(column_, QPoint()), column_->size()).adjusted(0, -kMargin, 0, kMargin);
  for (std::size_t i = 0; i < pools.size(); ++i) {
    PoolLine& line = *pools_[i];
    if (line.geometry().intersects(near) || line.isAncestorOf(focusWidget()))
      line.present(pools[i]);
  }
}

void PoolsPanel::resizeEvent(QResizeEvent* /*event*/) { refreshSoon(); }

}  // namespace sandtable::editor
