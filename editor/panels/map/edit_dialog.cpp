#include "editor/panels/map/edit_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

#include "editor/document/convert.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {

EditDialog::EditDialog(OpenLevel& open, const QString& title, const QString& what)
    : QDialog(&open.view),
      open_(open),
      what_(what),
      before_(open.document.level()),
      gesture_(open.document.beginGesture()),
      form_(new QFormLayout),
      note_(plainLabel({}, "faint")),
      buttons_(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(title);
  setCursor(Qt::ArrowCursor);
  setMinimumWidth(320);
  note_->setMinimumHeight(2 * fontMetrics().lineSpacing());
  buttons_->button(QDialogButtonBox::Ok)->setText(what);
  connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
  auto* column = new QVBoxLayout(this);
  column->addLayout(form_);
  column->addWidget(note_, 1);
  column->addWidget(buttons_);
  // Long enough that typing 1024 does not first make a map of 1, 10 and 102.
  due_.setInterval(120);
  due_.setSingleShot(true);
  connect(&due_, &QTimer::timeout, this, &EditDialog::remake);
}

void EditDialog::addRow(const QString& label, QWidget* control) {
  QLabel* words = plainLabel(label);
  words->setWordWrap(false);
  control->setAccessibleName(label);
  form_->addRow(words, control);
}

void EditDialog::addWide(QWidget* part) { form_->addRow(part); }

QSpinBox* EditDialog::addNumber(const QString& name, const QString& label,
                                std::pair<int, int> limits, int value, const QString& unit) {
  auto* number = new QSpinBox;
  number->setObjectName(name);
  number->setRange(limits.first, limits.second);
  number->setValue(value);
  number->setSuffix(unit.isEmpty() ? unit : " " + unit);
  addRow(label, number);
  return number;
}

QSpinBox* EditDialog::addNumber(const RealField& field, double value) {
  QSpinBox* number = addNumber(qt(field.key), qt(field.label),
                               {static_cast<int>(field.min), static_cast<int>(field.max)},
                               static_cast<int>(value), qt(field.unit));
  number->setToolTip(qt(field.help));
  return number;
}

QPushButton* EditDialog::addButton(const QString& text) {
  QPushButton* button = buttons_->addButton(text, QDialogButtonBox::ActionRole);
  button->setAutoDefault(false);
  return button;
}

void EditDialog::say(const QString& text) { note_->setText(text); }

void EditDialog::run(Timing timing, Make make) {
  timing_ = timing;
  make_ = std::move(make);
  const auto soon = [this] { due_.start(); };
  for (auto* box : findChildren<QSpinBox*>()) connect(box, &QSpinBox::valueChanged, this, soon);
  for (auto* box : findChildren<QCheckBox*>()) connect(box, &QCheckBox::toggled, this, soon);
  for (auto* box : findChildren<QComboBox*>())
    connect(box, &QComboBox::currentIndexChanged, this, soon);
  remake();
  open();
}

void EditDialog::remake() {
  due_.stop();
  try {
    made_ = make_(before_);
    if (timing_ == Timing::Live) open_.document.edit(what_, *made_, gesture_);
  } catch (const Error& error) {
    made_.reset();
    say(error.what());
  }
  buttons_->button(QDialogButtonBox::Ok)->setEnabled(made_.has_value());
}

void EditDialog::done(int result) {
  if (result == Accepted) {
    if (due_.isActive()) remake();
    if (!made_) return;
    open_.document.edit(what_, *made_, gesture_);
  } else {
    due_.stop();
    open_.document.cancelGesture(gesture_);
  }
  QDialog::done(result);
}

void editOrExplain(OpenLevel& open, const QString& what, const std::function<Level()>& make) {
  try {
    open.document.edit(what, make());
  } catch (const Error& error) {
    showFailure(&open.view, QObject::tr("%1 did not work").arg(what), error.what());
  }
}

}  // namespace sandtable::editor
