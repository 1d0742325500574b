#include "editor/panels/form/list_form.h"

#include <QBoxLayout>
#include <QContextMenuEvent>
#include <QMenu>
#include <cmath>

#include "editor/document/convert.h"
#include "editor/panels/form/heading.h"
#include "editor/panels/form/item_commands.h"
#include "editor/panels/form/items.h"
#include "editor/panels/form/key_row.h"

namespace sandtable::editor {

/// One item of a list. Its object name is the item's path.
class ItemCard final : public QFrame {
 public:
  /// With no columns it is a link.
  ItemCard(Subject& subject, const Field& list, const std::vector<FieldFilter>& columns)
      : subject_(subject),
        list_(list),
        heading_(new Heading(columns.empty() ? Heading::Style::Link : Heading::Style::Fold)) {
    QToolButton* more = iconButton("more", tr("Duplicate, move or delete"), this, [this] {
      showMenu(heading_->mapToGlobal(heading_->rect().bottomRight()));
    });
    heading_->buttons()->addWidget(more);
    tightColumn(this)->addWidget(heading_);
    if (columns.empty()) {
      connect(heading_, &Heading::clicked, this, [this] { subject_.open().reveal(path_); });
      return;
    }
    setProperty("role", "card");
    layout()->setContentsMargins(3, 1, 3, 1);
    body_ = new QWidget;
    QBoxLayout* row = tightRow(body_, 18);
    row->setContentsMargins(2, 0, 1, 4);
    for (const FieldFilter& filter : columns) {
      QBoxLayout* column = tightColumn();
      column->addWidget(forms_.emplace_back(new RecordForm(subject, filter)));
      forms_.back()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
      if (list.keying == Keying::Key && key_ == nullptr)
        column->addWidget(key_ = new KeyRow(subject));
      column->addStretch(1);
      row->addLayout(column, 1);
    }
    layout()->addWidget(body_);
    connect(heading_, &Heading::clicked, this, [this] { showBody(); });
  }

  void setUnfolded(bool unfolded) { heading_->setChecked(unfolded); }

  void present(const Path& path, const Record& item) {
    if (std::exchange(path_, path) != path) setObjectName(qt(path.text()));
    if (subject_.wanted.startsWith(path)) setUnfolded(true);
    item_ = item;
    heading_->setIconName(iconOf(item));
    heading_->setTroubled(subject_.open().problems.under(path) != nullptr);
    showBody();
  }

 private:
  void showBody() {
    const bool unfolded = heading_->isChecked() && !item_.schema().fields().empty();
    const Level& level = subject_.level();
    const auto& frame = subject_.open().play.frame();
    QString summary = unfolded ? QString() : summaryOf(level, item_);
    if (frame && item_.is(kVariable)) {
      if (const auto index = frame->level.list(kLevel.vars).indexOf(item_.key()))
        summary = tr("now %1").arg(std::round(frame->variables[*index] * 1000) / 1000, 0, 'g', 12);
    }
    heading_->setWords(titleOf(level, item_), summary);
    setShown(body_, unfolded);
    if (!unfolded) return;
    for (RecordForm* form : forms_) form->present(path_);
    if (key_ != nullptr) key_->present(path_);
  }

  void contextMenuEvent(QContextMenuEvent* event) override { showMenu(event->globalPos()); }

  void showMenu(QPoint position) {
    const auto fill = [this](QMenu& menu) {
      if (list_.family != Family::None && list_.keying == Keying::Position) {
        addKindActions(*menu.addMenu(tr("Replace With")), subject_.document().table(), list_.family,
                       [this](const Schema& kind) {
                         subject_.set(path_, newRecord(subject_.level(), path_, kind));
                       });
      }
      addItemActions(menu, subject_, path_, this);
    };
    popUpMenu(this, fill, position);
  }

  Subject& subject_;
  const Field& list_;
  Path path_;
  Record item_;
  Heading* heading_;
  QWidget* body_ = nullptr;
  KeyRow* key_ = nullptr;
  std::vector<RecordForm*> forms_;
};

ListForm::ListForm(Subject& subject, const Field& field, std::vector<FieldFilter> columns)
    : FieldPart(subject, field),
      columns_(std::move(columns)),
      heading_(new Heading(Heading::Style::Fold, qt(field.label))),
      add_(iconButton("add", tr("Add"), this, [this] { add(); })),
      body_(new QWidget),
      more_(new QToolButton) {
  heading_->setToolTip(helpTip());
  heading_->setChecked(!columns_.empty() || kLevel.find(field.key) != &field);
  tightColumn(this, 2)->addWidget(heading_);
  layout()->addWidget(body_);
  tightColumn(body_, hasLinks() ? 0 : 3)->addWidget(more_);
  if (columns_.empty()) {
    heading_->buttons()->addWidget(add_);
  } else {
    // The list is a whole page, which needs no heading.
    heading_->hide();
    add_->setObjectName("new_item");
    add_->setText(tr("New %1").arg(qt(field.schema->kindLabel)));
    add_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    add_->setProperty("role", "link");
    add_->setFixedSize(add_->sizeHint() + QSize(8, 2));
    QBoxLayout* foot = tightRow(nullptr, 10);
    foot->addWidget(add_);
    foot->addWidget(new LineLabel(qt(field.help), &ThemeColours::faint), 1);
    static_cast<QBoxLayout*>(layout())->addLayout(foot);
  }
  if (hasLinks()) body_->setContentsMargins(14, 0, 0, 2);
  more_->setProperty("role", "link");
  more_->setText(tr("Show more"));
  connect(heading_, &Heading::clicked, this, &ListForm::showItems);
  connect(more_, &QToolButton::clicked, this, [this] {
    mostShown_ += kItemsAtATime;
    showItems();
  });
}

void ListForm::display(const FieldState& state) {
  const List& list = std::get<List>(state.value);
  const bool placed = field_.keying == Keying::Id;
  list_ = state.mixed || placed ? List() : list;
  QString summary = list.empty() ? tr("none") : QString::number(list.size());
  if (placed) summary += tr(", edited on the canvas");
  if (state.overridden) summary += tr(", overridden");
  heading_->setWords(qt(field_.label), state.mixed ? tr("various") : summary);
  heading_->setTroubled(subject_.open().problems.under(state.path) != nullptr);
  setShown(add_, !state.mixed && !placed);
  markOverride(heading_->buttons(), state);
  showProblem();
  if (subject_.wanted.startsWith(state.path)) {
    heading_->setChecked(true);
    for (std::size_t i = mostShown_; i < list_.size(); ++i) {
      if (subject_.wanted.startsWith(state.path.item(list_[i], i))) mostShown_ = i + 1;
    }
  }
  showItems();
}

void ListForm::showItems() {
  constexpr std::size_t kMostUnfolded = 3;
  const bool unfolded = heading_->isChecked() && !list_.empty();
  setShown(body_, unfolded);
  const std::size_t count = std::min(list_.size(), mostShown_);
  for (; cards_.size() > count; cards_.pop_back()) discard(cards_.back());
  if (!unfolded) return;
  setShown(more_, count < list_.size());
  for (std::size_t i = 0; i < count; ++i) {
    if (i == cards_.size()) {
      const bool oneColumn = columns_.empty() && !hasLinks();
      cards_.push_back(
          new ItemCard(subject_, field_, oneColumn ? std::vector<FieldFilter>(1) : columns_));
      cards_[i]->setUnfolded(list_.size() <= kMostUnfolded);
      static_cast<QBoxLayout*>(body_->layout())->insertWidget(static_cast<int>(i), cards_[i]);
      cards_[i]->show();
    }
    const Path item = path().item(list_[i], i);
    const bool fresh = item == added_;
    if (fresh) cards_[i]->setUnfolded(true);
    cards_[i]->present(item, list_[i]);
    if (!fresh) continue;
    added_.reset();
    bringIntoView(cards_[i], cards_[i]->findChild<FieldRow*>(qt((item / kType.label).text())));
  }
}

void ListForm::add() {
  if (field_.family == Family::None) {
    add(*field_.schema);
    return;
  }
  popUpMenu(add_, [this](QMenu& menu) {
    addKindActions(menu, subject_.document().table(), field_.family,
                   [this](const Schema& kind) { add(kind); });
  });
}

void ListForm::add(const Schema& kind) {
  heading_->setChecked(true);
  mostShown_ = std::max(mostShown_, list_.size() + 1);
  const Path item = addItem(subject_, path(), newRecord(subject_.level(), path(), kind));
  if (hasLinks()) {
    subject_.open().reveal(item / kType.label);
  } else {
    added_ = item;
  }
}

}  // namespace sandtable::editor
