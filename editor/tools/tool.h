#pragma once

#include <QCursor>
#include <QKeySequence>

#include "editor/canvas/canvas_view.h"

namespace sandtable::editor {

struct ToolInfo {
  QString key;   ///< Such as "select".
  QString name;  ///< Such as "Select".
  QString icon;  ///< The name of a bundled icon.
  QKeySequence shortcut;
  QString hint;  ///< How to use it, in one line for the status bar.
  Qt::CursorShape cursor = Qt::CrossCursor;
};

/// One way of editing with the pointer. It holds the state of its own gesture, which `abort` drops.
class Tool : public QObject, public CanvasInput {
  Q_OBJECT

 public:
  Tool(CanvasView& view, ToolInfo info) : view_(view), info_(std::move(info)) {}

  [[nodiscard]] const ToolInfo& info() const { return info_; }
  /// A row of controls to show while the tool is chosen, owned by `parent`; null for none.
  [[nodiscard]] virtual QWidget* makeOptions(QWidget* /*parent*/) { return nullptr; }
  /// Whether it works with the type that is chosen in the palette.
  [[nodiscard]] virtual bool takesType() const { return false; }
  virtual void activate() {}
  /// Comes after `abort`.
  virtual void deactivate() {}

 protected:
  [[nodiscard]] CanvasView& view() const { return view_; }
  [[nodiscard]] Document& document() const { return view_.document(); }

 private:
  CanvasView& view_;
  ToolInfo info_;
};

}  // namespace sandtable::editor
