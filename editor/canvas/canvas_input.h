#pragma once

#include <Qt>

#include "core/level/geometry.h"

class QKeyEvent;
class QPainter;

namespace sandtable::editor {

struct PointerEvent {
  Point at;                               ///< In the world.
  Qt::MouseButton button = Qt::NoButton;  ///< The one that went down or up.
  Qt::MouseButtons buttons{};
  Qt::KeyboardModifiers modifiers{};
  bool touch = false;  ///< A finger, which counts as the left button.
};

/// Receives the left and right buttons and the keys of a canvas: a tool, or the game. Panning and
/// zooming never reach it.
class CanvasInput {
 public:
  virtual ~CanvasInput() = default;

  virtual void press(const PointerEvent& /*event*/) {}
  /// With or without a button down.
  virtual void move(const PointerEvent& /*event*/) {}
  virtual void release(const PointerEvent& /*event*/) {}
  /// Comes in place of the second press.
  virtual void doubleClick(const PointerEvent& event) { press(event); }
  /// The pointer left the canvas.
  virtual void leave() {}
  /// Presses and releases. Returns whether it used the key.
  virtual bool key(const QKeyEvent& /*event*/) { return false; }
  /// Whether it wants the key even if that is the shortcut of an action.
  [[nodiscard]] virtual bool claims(const QKeyEvent& /*event*/) const { return false; }
  /// Whether a right click also opens the canvas's menu.
  [[nodiscard]] virtual bool offersMenu() const { return false; }
  /// Drops the gesture in progress and takes back its edits; returns whether there was one. Called
  /// on Esc, on losing focus and before another input takes over.
  virtual bool abort() { return false; }
  /// Draws previews and handles over the scene, in world coordinates. `CanvasView::refresh` asks
  /// for it; the canvas does so itself after each pointer event.
  virtual void paint(QPainter& /*painter*/) {}
};

}  // namespace sandtable::editor
