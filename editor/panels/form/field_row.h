#pragma once

#include "editor/panels/form/field_editor.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {

class RecordForm;
class ShapeEditor;

/// One field of a form. Its object name is the field's path.
class FieldPart : public QWidget {
 public:
  FieldPart(Subject& subject, const Field& field) : subject_(subject), field_(field) {}

  void present(const FieldState& state);

 protected:
  virtual void display(const FieldState& state) = 0;
  /// Shows Revert and Apply to Type, at the end of `line`, while the field is overridden.
  void markOverride(QBoxLayout* line, const FieldState& state);
  /// Shows the field's problem, or else `refusal`, at the bottom.
  void showProblem(const QString& refusal = {});
  void contextMenuEvent(QContextMenuEvent* event) override;
  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] QString helpTip() const;

  Subject& subject_;
  const Field& field_;

 private:
  Path path_;
  bool overridden_ = false;
  bool appliable_ = false;
  QToolButton* revert_ = nullptr;
  QToolButton* apply_ = nullptr;
  QLabel* problem_ = nullptr;
};

/// A label and its editor. Dragging the label of a number changes it, as one undo step.
class FieldRow final : public FieldPart {
 public:
  FieldRow(Subject& subject, const Field& field);

  [[nodiscard]] LineLabel* label() const { return label_; }
  [[nodiscard]] FieldEditor* editor() const { return editor_; }

 private:
  struct Scrub {
    Level from;
    Path path;
    Gesture gesture;
    double lastX = 0;
    double steps = 0;
    double applied = 0;
  };

  void display(const FieldState& state) override;
  bool eventFilter(QObject* watched, QEvent* event) override;
  void scrubTo(const QMouseEvent& event);

  LineLabel* label_;
  FieldEditor* editor_;
  QBoxLayout* controls_;
  RecordForm* kindForm_ = nullptr;  ///< The fields of the chosen kind.
  ShapeEditor* shape_ = nullptr;
  QString refusal_;
  std::optional<Scrub> scrub_;
};

}  // namespace sandtable::editor
