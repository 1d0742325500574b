#pragma once

#include <QWidget>

#include "editor/panels/form/subject.h"

namespace sandtable::editor {

/// The control for one field, to the right of its label.
class FieldEditor : public QWidget {
 public:
  FieldEditor(Subject& subject, const Field& field);

  /// Called often, so it touches its widgets only where something changed.
  void present(FieldState state);
  [[nodiscard]] const FieldState& state() const { return state_; }

  /// Says why what was typed was not taken; empty takes that back.
  std::function<void(const QString& cause)> refused;

 protected:
  /// `changed` is true when the value, or the record that it stands for, is another.
  virtual void display(bool changed) = 0;
  /// Sets the field to what `read` gives, or reports the Error that it throws.
  bool commit(const std::function<Value()>& read);
  void set(const Value& value) { subject_.set(state_.path, value); }
  /// Adds a control to its row. The first takes the room and the focus.
  void addControl(QWidget* control);
  /// The text for an empty value.
  [[nodiscard]] QString placeholder() const;

  Subject& subject_;
  const Field& field_;

 private:
  FieldState state_;
};

// Each serves some kinds of field.
FieldEditor* makeTextEditor(Subject& subject, const Field& field);
FieldEditor* makeColourEditor(Subject& subject, const Field& field);
FieldEditor* makeFlagEditor(Subject& subject, const Field& field);
FieldEditor* makeChoiceEditor(Subject& subject, const Field& field);
FieldEditor* makeReferenceEditor(Subject& subject, const Field& field);
FieldEditor* makeAssetEditor(Subject& subject, const Field& field);

/// For every kind of field but a list and a record of a fixed schema.
FieldEditor* makeFieldEditor(Subject& subject, const Field& field);

}  // namespace sandtable::editor
