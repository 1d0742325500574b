#include "editor/panels/form/field_row.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QMouseEvent>
#include <cmath>

#include "editor/document/convert.h"
#include "editor/panels/form/number_text.h"
#include "editor/panels/form/record_form.h"
#include "editor/panels/form/shape_editor.h"

namespace sandtable::editor {

void FieldPart::present(const FieldState& state) {
  if (path_ != state.path) {
    path_ = state.path;
    setObjectName(qt(path_.text()));
  }
  overridden_ = state.overridden;
  appliable_ = state.overridden && !state.mixed && isOverridePath(path_);
  display(state);
}

void FieldPart::markOverride(QBoxLayout* line, const FieldState& state) {
  if (state.overridden && revert_ == nullptr) {
    revert_ = iconButton("revert", tr("Revert to what it inherits"), this,
                         [this] { subject_.set(path_, {}); });
    apply_ =
        iconButton("apply", tr("Apply to Type"), this, [this] { subject_.applyToType(path_); });
    line->addWidget(revert_);
    line->addWidget(apply_);
  }
  setShown(revert_, state.overridden);
  setShown(apply_, appliable_);
}

void FieldPart::showProblem(const QString& refusal) {
  const Problem* problem = subject_.open().problems.at(path_);
  QString text = refusal.isEmpty() && problem != nullptr ? qt(problem->cause) : refusal;
  if (!text.isEmpty()) {
    text[0] = text[0].toUpper();
    if (problem_ == nullptr) {
      problem_ = plainLabel({}, "error");
      problem_->setObjectName("problem");
      static_cast<QBoxLayout*>(layout())->insertWidget(1, problem_);
    }
    problem_->setText(text);
  }
  setShown(problem_, !text.isEmpty());
}

void FieldPart::contextMenuEvent(QContextMenuEvent* event) {
  const auto fill = [this](QMenu& menu) {
    if (&field_ != &kLevel.things && field_.kind != FieldKind::Tiles) {
      menu.addAction(themedIcon("revert"),
                     (overridden_ ? tr("Revert %1") : tr("Reset %1")).arg(qt(field_.label)), this,
                     [this] { subject_.set(path_, {}); });
    }
    if (appliable_) {
      menu.addAction(themedIcon("apply"), tr("Apply to Type"), this,
                     [this] { subject_.applyToType(path_); });
    }
    menu.addAction(themedIcon("copy"), tr("Copy Path"), this,
                   [this] { QGuiApplication::clipboard()->setText(objectName()); });
  };
  popUpMenu(this, fill, event->globalPos());
}

QString FieldPart::helpTip() const {
  QString text = qt(field_.help);
  if (field_.kind == FieldKind::Number) {
    text += field_.ranged ? tr("\nA number, a formula, or a range such as 2..5.")
                          : tr("\nA number or a formula.");
  }
  if (field_.timing == Timing::AtSpawn) text += tr("\nActs only on what is spawned afterwards.");
  if (field_.kind == FieldKind::Number || field_.kind == FieldKind::Real)
    text += tr("\nDrag this label to change it: Shift is finer, Ctrl coarser.");
  return plainTip(text, qt(field_.label));
}

FieldRow::FieldRow(Subject& subject, const Field& field)
    : FieldPart(subject, field),
      label_(new LineLabel(qt(field.label), &ThemeColours::faint)),
      editor_(makeFieldEditor(subject, field)),
      controls_(tightRow()) {
  label_->setToolTip(helpTip());
  if (field.kind == FieldKind::Number || field.kind == FieldKind::Real) {
    label_->setCursor(Qt::SizeHorCursor);
    label_->installEventFilter(this);
  }
  editor_->refused = [this](const QString& cause) {
    refusal_ = cause;
    showProblem(refusal_);
  };
  controls_->addWidget(editor_, 1);
  // A holder of its own keeps the label's share of the row fixed when buttons come and go.
  auto* holder = new QWidget;
  holder->setLayout(controls_);
  holder->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  tightColumn(this)->addLayout(labelledRow(label_, holder));
  setFocusProxy(editor_);
  if (&field == &kType.shape) layout()->addWidget(shape_ = new ShapeEditor(subject));
}

void FieldRow::display(const FieldState& state) {
  editor_->present(state);
  label_->setColour(state.overridden ? &ThemeColours::accent : &ThemeColours::faint);
  markOverride(controls_, state);
  showProblem(refusal_);
  if (shape_ != nullptr) shape_->present(state.path.parent());
  const Record* kind = std::get_if<Record>(&state.value);
  const bool nests = kind != nullptr && *kind && !state.mixed && !kind->schema().fields().empty();
  if (nests && kindForm_ == nullptr) {
    kindForm_ = new RecordForm(subject_);
    kindForm_->setContentsMargins(10, 0, 0, 2);
    layout()->addWidget(kindForm_);
  }
  setShown(kindForm_, nests);
  if (nests) kindForm_->present(state.path);
}

bool FieldRow::eventFilter(QObject* /*watched*/, QEvent* event) {
  const auto* mouse = dynamic_cast<QMouseEvent*>(event);
  const bool left = mouse != nullptr && mouse->button() == Qt::LeftButton;
  const QEvent::Type type = event->type();
  if (left && (type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick)) {
    label_->setFocus();  // For Esc. It also commits what is being typed elsewhere.
    scrub_ = Scrub{subject_.level(), path(), subject_.document().beginGesture(),
                   mouse->globalPosition().x()};
  } else if (scrub_ && type == QEvent::MouseMove) {
    scrubTo(*mouse);
  } else if (scrub_ && left && type == QEvent::MouseButtonRelease) {
    if (subject_.level().sameAs(scrub_->from)) editor_->setFocus(Qt::TabFocusReason);
    scrub_.reset();
  } else if (scrub_ && type == QEvent::KeyPress &&
             static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
    subject_.document().cancelGesture(scrub_->gesture);
    scrub_.reset();
  } else if (scrub_ && type == QEvent::ShortcutOverride) {
    event->accept();  // An undo in mid-drag would be lost with the next move.
  } else {
    return false;
  }
  return true;
}

void FieldRow::scrubTo(const QMouseEvent& event) {
  constexpr double kPixelsPerStep = 2;
  constexpr double kGear = 10;
  const bool fine = event.modifiers().testFlag(Qt::ShiftModifier);
  const double coarse = event.modifiers().testFlag(Qt::ControlModifier) ? kGear : 1;
  const double x = event.globalPosition().x();
  scrub_->steps +=
      (x - std::exchange(scrub_->lastX, x)) / kPixelsPerStep * (fine ? 1 / kGear : coarse);
  const double steps = fine ? std::trunc(scrub_->steps * kGear) / kGear : std::trunc(scrub_->steps);
  if (std::exchange(scrub_->applied, steps) == steps) return;
  subject_.document().edit(
      tr("Change %1").arg(qt(field_.label)),
      subject_.changed(scrub_->from, scrub_->path,
                       [&](const Value& value) { return steppedNumber(field_, value, steps); }),
      scrub_->gesture);
}

}  // namespace sandtable::editor
