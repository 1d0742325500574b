#include "editor/panels/form/field_editor.h"

#include <QBoxLayout>

#include "core/level/error.h"
#include "editor/document/convert.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {
namespace {

class TilesSummary final : public FieldEditor {
 public:
  TilesSummary(Subject& subject, const Field& field) : FieldEditor(subject, field) {
    addControl(label_);
  }

 private:
  void display(bool /*changed*/) override {
    const auto& tiles = std::get<Tiles>(state().value);
    label_->setText(tr("%1 × %2, painted on the canvas").arg(tiles.columns()).arg(tiles.rows()));
  }

  LineLabel* label_ = new LineLabel;
};

}  // namespace

FieldEditor::FieldEditor(Subject& subject, const Field& field) : subject_(subject), field_(field) {
  tightRow(this);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void FieldEditor::present(FieldState state) {
  const bool moved = state.path != state_.path;
  const bool changed = moved || state.value != state_.value;
  state_ = std::move(state);
  if (changed) refused({});
  display(changed);
}

bool FieldEditor::commit(const std::function<Value()>& read) {
  try {
    set(read());
  } catch (const Error& error) {
    refused(error.what());
    return false;
  }
  refused({});
  // The level may be as it was, and then nothing else shows the value in its usual form.
  QTimer::singleShot(0, this, [this] { display(false); });
  return true;
}

void FieldEditor::addControl(QWidget* control) {
  const bool first = layout()->count() == 0;
  static_cast<QBoxLayout*>(layout())->addWidget(control, first ? 1 : 0);
  if (!first) return;
  setFocusProxy(control);
  control->setAccessibleName(qt(field_.label));
}

QString FieldEditor::placeholder() const { return state_.mixed ? tr("various") : qt(field_.blank); }

FieldEditor* makeFieldEditor(Subject& subject, const Field& field) {
  switch (field.kind) {
    case FieldKind::Flag: return makeFlagEditor(subject, field);
    case FieldKind::Real:
    case FieldKind::Number:
    case FieldKind::Text:
    case FieldKind::Condition:
    case FieldKind::Template:
    case FieldKind::Points: return makeTextEditor(subject, field);
    case FieldKind::Colour: return makeColourEditor(subject, field);
    case FieldKind::Choice:
    case FieldKind::Record: return makeChoiceEditor(subject, field);
    case FieldKind::Reference:
    case FieldKind::References: return makeReferenceEditor(subject, field);
    case FieldKind::Picture:
    case FieldKind::Sound: return makeAssetEditor(subject, field);
    case FieldKind::Tiles: return new TilesSummary(subject, field);
    case FieldKind::List: break;
  }
  throw std::logic_error("a list has a form of its own");
}

}  // namespace sandtable::editor
