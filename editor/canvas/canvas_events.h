#pragma once

#include <QEvent>
#include <QLineF>
#include <QTimer>

#include "editor/canvas/canvas_input.h"

class QMouseEvent;
class QTouchEvent;
class QWheelEvent;

namespace sandtable::editor {

class CanvasView;

/// Sorts a canvas's events into panning, zooming, and input for its tool or its game.
class CanvasEvents : public QObject {
 public:
  explicit CanvasEvents(CanvasView& view);

  /// Aborts the present input's gesture and ignores the rest of it. Returns whether there was one.
  bool abort();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  bool viewportEvent(QEvent& event);
  bool viewEvent(QEvent& event);
  void mouse(const QMouseEvent& event);
  void pointer(QEvent::Type type, QPointF position, PointerEvent event);
  void wheel(const QWheelEvent& event);
  void touch(const QTouchEvent& event);
  bool key(const QKeyEvent& event);
  void scrollWithDrag();
  void showPanCursor();

  CanvasView& view_;
  QPointF position_;  ///< Of the pointer in the viewport.
  QLineF fingers_;    ///< Between the two that pan and pinch.
  Qt::KeyboardModifiers modifiers_;
  Qt::MouseButtons held_;  ///< Those whose press the input received.
  Qt::MouseButton panButton_ = Qt::NoButton;
  bool spaceHeld_ = false;
  QTimer dragScroll_;
};

}  // namespace sandtable::editor
