#include <QColorDialog>
#include <QInputDialog>
#include <QKeyEvent>
#include <QPainter>

#include "core/level/edits.h"
#include "core/level/error.h"
#include "core/level/formula.h"
#include "core/level/readings.h"
#include "editor/document/convert.h"
#include "editor/panels/form/field_editor.h"
#include "editor/panels/form/formula_value.h"
#include "editor/panels/form/number_text.h"
#include "editor/panels/form/value_edit.h"
#include "editor/panels/widgets.h"
#include "editor/play/key_map.h"

namespace sandtable::editor {
namespace {

/// Covers a widget until a key is pressed, and names that key as controls do.
class KeyPrompt final : public QLabel {
 public:
  KeyPrompt(QWidget* over, std::function<void(const QString&)> pressed)
      : QLabel(tr("Press a key…"), over, Qt::Popup), pressed_(std::move(pressed)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setProperty("role", "card");
    setAlignment(Qt::AlignCenter);
    setGeometry({over->mapToGlobal(QPoint()), over->size()});
  }

 private:
  void keyPressEvent(QKeyEvent* event) override {
    if (event->key() != Qt::Key_Escape) pressed_(keyName(*event));
    close();
  }

  std::function<void(const QString&)> pressed_;
};

class TextEditor final : public FieldEditor {
 public:
  TextEditor(Subject& subject, const Field& field) : FieldEditor(subject, field) {
    addControl(edit_);
    edit_->commit = [this](const std::string& text) { return commit([&] { return read(text); }); };
    edit_->dropped = [this] { refused({}); };
    if (isNumber()) edit_->step = [this](double steps) { step(steps); };
    if (field.kind == FieldKind::Number || field.kind == FieldKind::Condition ||
        field.kind == FieldKind::Template)
      edit_->completions = [this] { return names(); };
    if (field.kind == FieldKind::Template || &field == &kLevel.description)
      addControl(iconButton("edit", tr("Edit on several lines"), this, [this] { editAtLength(); }));
    if (&field == &kControl.keys)
      addControl(
          iconButton("keyboard", tr("Add a key by pressing it"), this, [this] { listen(); }));
  }

 private:
  [[nodiscard]] bool isNumber() const {
    return field_.kind == FieldKind::Real || field_.kind == FieldKind::Number;
  }

  [[nodiscard]] Value read(const std::string& text) const {
    if (isNumber()) return typedNumber(field_, text);
    if (field_.kind == FieldKind::Points) return typedPoints(text);
    if (field_.kind == FieldKind::Condition) return withDecimalPoints(trimmed(text));
    return text;
  }

  void step(double steps) {
    subject_.change(tr("Change %1").arg(qt(field_.label)), state().path,
                    [&](const Value& value) { return steppedNumber(field_, value, steps); });
  }

  [[nodiscard]] QStringList names() const {
    const QString before = edit_->text().left(edit_->cursorPosition());
    if (field_.kind == FieldKind::Template && before.lastIndexOf('{') <= before.lastIndexOf('}'))
      return {};
    QStringList found;
    for (const std::string& name : formulaNames(subject_.level(), field_.perEvent))
      found.append(qt(name));
    for (const std::string& name : Formula::functionNames()) found.append(qt(name) + "(");
    return found;
  }

  void listen() {
    auto* prompt = new KeyPrompt(this, [this](const QString& key) {
      QStringList keys = qt(valueText(state().value)).split(' ', Qt::SkipEmptyParts);
      if (!keys.contains(key)) keys.append(key);
      set(keys.join(' ').toStdString());
    });
    prompt->show();
  }

  void editAtLength() {
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setOption(QInputDialog::UsePlainTextEditForTextInput);
    dialog->setWindowTitle(qt(field_.label));
    dialog->setLabelText(qt(field_.label));
    dialog->setTextValue(qt(valueText(state().value)));
    connect(dialog, &QInputDialog::textValueSelected, this,
            [this](const QString& text) { set(text.toStdString()); });
    dialog->resize(480, 260);
    dialog->open();
  }

  [[nodiscard]] QString suffix() const {
    const auto* text = std::get_if<std::string>(&state().value);
    const bool isCondition = field_.kind == FieldKind::Condition;
    if (text == nullptr || text->empty() || !(isNumber() || isCondition)) return qt(field_.unit);
    const auto ends = splitRange(*text);
    if (ends && parseReal(ends->first) && parseReal(ends->second)) return qt(field_.unit);
    const auto span = currentValue(subject_.open().play, *text);
    if (!span) return {};
    if (isCondition) return span->low != 0 ? tr("true") : tr("false");
    const Span used = limited(*span, field_);
    const QString high = used.varies() ? ".." + QString::number(used.high) : QString();
    return QString("= %1%2 %3").arg(QString::number(used.low), high, qt(field_.unit)).trimmed();
  }

  void display(bool changed) override {
    const Value& value = state().value;
    const Points* points = std::get_if<Points>(&value);
    const bool blank = state().mixed || (value == Value(0.0) && !field_.blank.empty());
    const std::string text = points != nullptr ? pointsText(*points) : valueText(value);
    // QLineEdit would cut a longer text short without a word.
    edit_->setReadOnly(std::cmp_greater(text.size(), edit_->maxLength()));
    edit_->present(blank ? QString() : qt(text), changed);
    edit_->setPlaceholderText(placeholder());
    const QString now = suffix();
    if (now == edit_->suffix()) return;
    edit_->setSuffix(now);
    edit_->setToolTip(now == qt(field_.unit) ? QString() : plainTip(now));
  }

  ValueEdit* edit_ = new ValueEdit;
};

class ColourEditor final : public FieldEditor {
 public:
  ColourEditor(Subject& subject, const Field& field)
      : FieldEditor(subject, field),
        swatch_(iconButton("picker", tr("Choose a colour"), this, [this] { choose(); })) {
    addControl(edit_);
    addControl(swatch_);
    edit_->dropped = [this] { refused({}); };
    edit_->commit = [this](const std::string& text) { return commit([&] { return read(text); }); };
  }

 private:
  static std::string textOf(const QColor& colour) {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    return colourText(
        {byte(colour.red()), byte(colour.green()), byte(colour.blue()), byte(colour.alpha())});
  }

  [[nodiscard]] Value read(const std::string& typed) const {
    const std::string text(trimmed(typed));
    if (text.empty()) return field_.blank.empty() ? Value() : Value(text);
    if (const auto colour = parseColour(text.starts_with('#') ? text : "#" + text))
      return colourText(*colour);
    if (QColor::isValidColorName(qt(text))) return textOf(QColor::fromString(qt(text)));
    throw Error("Write #rrggbb, #rrggbbaa or a name such as orange.");
  }

  /// The level follows the dialog while it is open, as one undo step.
  void choose() {
    const auto colour = parseColour(valueText(state().value));
    auto* dialog = new QColorDialog(colour ? qt(*colour) : QColor(Qt::white), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setOption(QColorDialog::ShowAlphaChannel);
    const Gesture gesture = subject_.document().beginGesture();
    const auto take = [this, gesture, path = state().path](const QColor& chosen) {
      subject_.set(path, textOf(chosen), gesture);
    };
    connect(dialog, &QColorDialog::currentColorChanged, this, take);
    connect(dialog, &QColorDialog::colorSelected, this, take);
    connect(dialog, &QDialog::rejected, this,
            [this, gesture] { subject_.document().cancelGesture(gesture); });
    dialog->open();
  }

  void display(bool changed) override {
    const std::string text = state().mixed ? std::string() : valueText(state().value);
    edit_->present(qt(text), changed);
    edit_->setPlaceholderText(placeholder());
    if (!changed) return;
    const auto colour = parseColour(text);
    QPixmap picture(48, 48);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(themeColours().disabled, 3));
    painter.setBrush(colour ? QBrush(qt(*colour)) : QBrush());
    painter.drawRoundedRect(QRectF(1.5, 1.5, 45, 45), 9, 9);
    if (!colour) painter.drawLine(6, 42, 42, 6);
    painter.end();
    swatch_->setIcon(picture);
  }

  ValueEdit* edit_ = new ValueEdit;
  QToolButton* swatch_;
};

}  // namespace

FieldEditor* makeTextEditor(Subject& subject, const Field& field) {
  return new TextEditor(subject, field);
}

FieldEditor* makeColourEditor(Subject& subject, const Field& field) {
  return new ColourEditor(subject, field);
}

}  // namespace sandtable::editor
