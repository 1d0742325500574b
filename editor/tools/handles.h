#pragma once

#include "editor/canvas/canvas_view.h"

namespace sandtable::editor {

/// A grip on a selected thing.
struct Handle {
  enum class Kind : std::uint8_t { Size, Turn };

  Kind kind = Kind::Size;
  Point at;
  /// The thing as it is with the grip dragged to the pointer.
  std::function<Record(const PointerEvent& pointer)> dragged;
};

/// A size that is a formula has none, since dragging would replace the formula.
std::vector<Handle> handlesOf(const Record& thing, const CanvasView& view);
/// The nearest within reach of the pointer.
std::optional<Handle> handleAt(std::span<const Handle> handles, Point pointer, double zoom);
void paintHandles(QPainter& painter, std::span<const Handle> handles, Point centre);

}  // namespace sandtable::editor
