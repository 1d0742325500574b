#include "editor/panels/form/value_edit.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QStringListModel>

#include "editor/theme/theme.h"

namespace sandtable::editor {

ValueEdit::ValueEdit() {
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  connect(this, &QLineEdit::textEdited, this, [this] {
    typing_ = true;
    offerCompletions();
  });
}

void ValueEdit::present(const QString& value, bool restart) {
  presented_ = value;
  typing_ = typing_ && !restart;
  if (typing_ || text() == value) return;
  setText(value);
  if (!hasFocus()) setCursorPosition(0);
}

void ValueEdit::setSuffix(const QString& suffix) {
  if (std::exchange(suffix_, suffix) != suffix) update();
}

void ValueEdit::finish() {
  if (typing_ && commit(text().toStdString())) typing_ = false;
}

bool ValueEdit::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride && !typing_) {
    // With nothing typed, undo means the level's.
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) return false;
  }
  return QLineEdit::event(event);
}

void ValueEdit::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  const bool accepts = key == Qt::Key_Return || key == Qt::Key_Enter;
  if (completer_ != nullptr && completer_->popup()->isVisible()) {
    const bool picks = completer_->popup()->currentIndex().isValid();
    if (key == Qt::Key_Escape || key == Qt::Key_Tab || (accepts && picks)) {
      event->ignore();  // The completer takes it.
      return;
    }
    if (accepts) completer_->popup()->hide();
  }
  if (accepts) {
    finish();
    selectAll();
  } else if (key == Qt::Key_Escape) {
    present(presented_, true);
    if (dropped) dropped();
    selectAll();
  } else if (step && (key == Qt::Key_Up || key == Qt::Key_Down)) {
    finish();
    step((key == Qt::Key_Up ? 1 : -1) * (event->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1));
  } else {
    QLineEdit::keyPressEvent(event);
  }
}

void ValueEdit::focusInEvent(QFocusEvent* event) {
  justFocused_ = event->reason() == Qt::MouseFocusReason;
  QLineEdit::focusInEvent(event);
}

void ValueEdit::focusOutEvent(QFocusEvent* event) {
  if (event->reason() != Qt::PopupFocusReason) {
    finish();
    if (!typing_ && event->reason() != Qt::ActiveWindowFocusReason) setCursorPosition(0);
  }
  QLineEdit::focusOutEvent(event);
}

void ValueEdit::mouseReleaseEvent(QMouseEvent* event) {
  QLineEdit::mouseReleaseEvent(event);
  if (std::exchange(justFocused_, false) && step && !hasSelectedText()) selectAll();
}

void ValueEdit::paintEvent(QPaintEvent* event) {
  QLineEdit::paintEvent(event);
  constexpr int kInset = 7;
  const QFontMetrics metrics = fontMetrics();
  if (text().isEmpty() || metrics.horizontalAdvance(text() + "  " + suffix_) > width() - 2 * kInset)
    return;
  QPainter painter(this);
  painter.setPen(themeColours().faint);
  painter.drawText(rect().adjusted(0, 0, -kInset, 0), Qt::AlignRight | Qt::AlignVCenter, suffix_);
}

QString ValueEdit::wordBeingTyped() const {
  static const QRegularExpression kLastWord(R"([a-z_][\w.]*$)");
  return kLastWord.match(text().left(cursorPosition())).captured();
}

void ValueEdit::offerCompletions() {
  if (!completions) return;
  const QString word = wordBeingTyped();
  QStringList names = word.isEmpty() ? QStringList() : completions().filter(word);
  if (names.contains(word)) names.clear();
  if (completer_ == nullptr) {
    if (names.isEmpty()) return;
    completer_ = new QCompleter(new QStringListModel(this), this);
    completer_->setWidget(this);
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this,
            [this](const QString& name) {
              cursorBackward(true, static_cast<int>(wordBeingTyped().size()));
              insert(name);
            });
  }
  static_cast<QStringListModel*>(completer_->model())->setStringList(names);
  if (names.isEmpty()) {
    completer_->popup()->hide();
  } else {
    completer_->complete(QRect(0, 0, std::max(width(), 220), height()));
  }
}

}  // namespace sandtable::editor
