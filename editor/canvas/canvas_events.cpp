#include "editor/canvas/canvas_events.h"

#include <QAction>
#include <QMouseEvent>
#include <algorithm>
#include <cmath>

#include "editor/canvas/canvas_view.h"

namespace sandtable::editor {

CanvasEvents::CanvasEvents(CanvasView& view) : QObject(&view), view_(view) {
  view.viewport()->setMouseTracking(true);
  view.viewport()->setAttribute(Qt::WA_AcceptTouchEvents);
  view.viewport()->installEventFilter(this);
  view.installEventFilter(this);
  dragScroll_.setInterval(16);
  connect(&dragScroll_, &QTimer::timeout, this, &CanvasEvents::scrollWithDrag);
}

bool CanvasEvents::abort() {
  held_ = {};
  view_.refresh();
  return view_.input().abort();
}

bool CanvasEvents::eventFilter(QObject* watched, QEvent* event) {
  return watched == &view_ ? viewEvent(*event) : viewportEvent(*event);
}

bool CanvasEvents::viewportEvent(QEvent& event) {
  switch (event.type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease: mouse(static_cast<QMouseEvent&>(event)); break;
    case QEvent::Wheel: wheel(static_cast<QWheelEvent&>(event)); break;
    case QEvent::TouchBegin:
    case QEvent::TouchUpdate:
    case QEvent::TouchEnd: touch(static_cast<QTouchEvent&>(event)); break;
    case QEvent::TouchCancel: abort(); break;
    case QEvent::NativeGesture:
      if (const auto& gesture = static_cast<QNativeGestureEvent&>(event);
          gesture.gestureType() == Qt::ZoomNativeGesture)
        view_.zoomAt(gesture.position(), view_.zoom() * (1 + gesture.value()));
      break;
    case QEvent::ContextMenu: break;
    case QEvent::Leave:
      view_.input().leave();
      view_.refresh();
      return false;
    default: return false;
  }
  event.accept();
  return true;
}

bool CanvasEvents::viewEvent(QEvent& event) {
  switch (event.type()) {
    case QEvent::ShortcutOverride: {
      const auto& press = static_cast<QKeyEvent&>(event);
      const bool wanted = view_.input().claims(press) || (press.key() == Qt::Key_Escape && held_);
      event.setAccepted(wanted);
      return true;
    }
    case QEvent::KeyPress:
    case QEvent::KeyRelease: return key(static_cast<QKeyEvent&>(event));
    case QEvent::FocusOut:
      spaceHeld_ = false;
      panButton_ = Qt::NoButton;
      showPanCursor();
      abort();
      return false;
    case QEvent::FocusIn: view_.refresh(); return false;
    default: return false;
  }
}

void CanvasEvents::mouse(const QMouseEvent& event) {
  const QPointF shift = event.position() - std::exchange(position_, event.position());
  const bool pressed = event.isBeginEvent() || event.type() == QEvent::MouseButtonDblClick;
  if (pressed && panButton_ == Qt::NoButton &&
      (event.button() == Qt::MiddleButton || (event.button() == Qt::LeftButton && spaceHeld_))) {
    panButton_ = event.button();
    return showPanCursor();
  }
  if (panButton_ != Qt::NoButton && event.type() == QEvent::MouseMove) return view_.pan(shift);
  if (panButton_ != Qt::NoButton && event.button() == panButton_) {
    panButton_ = Qt::NoButton;
    return showPanCursor();
  }
  if (event.type() != QEvent::MouseMove && event.button() != Qt::LeftButton &&
      event.button() != Qt::RightButton)
    return;
  const bool asksForMenu = event.type() == QEvent::MouseButtonRelease &&
                           event.button() == Qt::RightButton && held_ == Qt::RightButton &&
                           view_.input().offersMenu();
  pointer(event.type(), event.position(), {{}, event.button(), {}, event.modifiers()});
  if (asksForMenu) emit view_.menuRequested(event.globalPosition().toPoint());
}

void CanvasEvents::pointer(QEvent::Type type, QPointF position, PointerEvent event) {
  position_ = position;
  modifiers_ = event.modifiers;
  event.at = view_.worldAt(position);
  CanvasInput& input = view_.input();
  if (type == QEvent::MouseMove) {
    event.buttons = held_;
    input.move(event);
    emit view_.pointerMoved(event.at);
    if (held_ == Qt::LeftButton && !view_.showsGame() && !dragScroll_.isActive())
      dragScroll_.start();
  } else if (type == QEvent::MouseButtonRelease) {
    if (!held_.testFlag(event.button)) return;
    event.buttons = held_.setFlag(event.button, false);
    input.release(event);
  } else if (view_.inputStrip().contains(position.toPoint())) {
    view_.commands().gameInput->setChecked(!view_.showsGame());
  } else {
    view_.setFocus(Qt::MouseFocusReason);
    event.buttons = held_.setFlag(event.button);
    if (type == QEvent::MouseButtonDblClick) {
      input.doubleClick(event);
    } else {
      input.press(event);
    }
  }
  view_.refresh();
}

void CanvasEvents::scrollWithDrag() {
  const QRectF inside = view_.viewport()->rect();
  const QPointF nearest(std::clamp(position_.x(), 0.0, inside.right()),
                        std::clamp(position_.y(), 0.0, inside.bottom()));
  if (held_ != Qt::LeftButton || nearest == position_) return dragScroll_.stop();
  view_.pan((nearest - position_) / 5);
  pointer(QEvent::MouseMove, position_, {{}, Qt::NoButton, {}, modifiers_});
}

void CanvasEvents::wheel(const QWheelEvent& event) {
  constexpr double kEighthsToDouble = 480;
  if (event.modifiers().testFlag(Qt::ControlModifier)) {
    return view_.zoomAt(event.position(),
                        view_.zoom() * std::exp2(event.angleDelta().y() / kEighthsToDouble));
  }
  // X11's pixel deltas depend on the driver, as Qt's manual warns.
  const bool inPixels = !event.pixelDelta().isNull() && event.phase() != Qt::NoScrollPhase;
  const QPointF shift = inPixels ? QPointF(event.pixelDelta()) : QPointF(event.angleDelta()) / 2;
  view_.pan(event.modifiers().testFlag(Qt::ShiftModifier) ? shift.transposed() : shift);
}

void CanvasEvents::touch(const QTouchEvent& event) {
  const QList<QEventPoint>& points = event.points();
  if (event.device()->type() != QInputDevice::DeviceType::TouchScreen || points.empty()) return;
  if (points.size() == 1) {
    const QPointF position = points[0].position();
    const PointerEvent finger{{}, Qt::LeftButton, {}, event.modifiers(), true};
    if (event.type() == QEvent::TouchBegin)
      return pointer(QEvent::MouseButtonPress, position, finger);
    if (event.type() == QEvent::TouchEnd)
      return pointer(QEvent::MouseButtonRelease, position, finger);
    if (held_)
      pointer(QEvent::MouseMove, position, {{}, Qt::NoButton, {}, event.modifiers(), true});
    return;
  }
  if (held_) abort();
  const QLineF now(points[0].position(), points[1].position());
  const QLineF before = std::exchange(fingers_, now);
  if (event.isBeginEvent() || event.isEndEvent()) return;
  view_.pan(now.center() - before.center());
  if (before.length() > 1)
    view_.zoomAt(now.center(), view_.zoom() * now.length() / before.length());
}

bool CanvasEvents::key(const QKeyEvent& event) {
  const bool down = event.type() == QEvent::KeyPress;
  if (event.key() == Qt::Key_Escape && down) {
    if (abort()) return true;
    if (view_.showsGame() && !view_.isGameOnly()) {
      view_.commands().gameInput->setChecked(false);
      return true;
    }
  }
  if (event.key() == Qt::Key_Space && !view_.showsGame()) {
    if (!event.isAutoRepeat()) spaceHeld_ = down;
    showPanCursor();
    return true;
  }
  const bool used = view_.input().key(event);
  if (used) view_.refresh();
  return used;
}

void CanvasEvents::showPanCursor() {
  if (panButton_ != Qt::NoButton || spaceHeld_) {
    view_.viewport()->setCursor(panButton_ != Qt::NoButton ? Qt::ClosedHandCursor
                                                           : Qt::OpenHandCursor);
  } else {
    view_.viewport()->unsetCursor();
  }
}

}  // namespace sandtable::editor
