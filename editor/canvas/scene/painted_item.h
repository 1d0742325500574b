#pragma once

#include <QGraphicsItem>

#include "editor/canvas/painting.h"
#include "editor/canvas/scene/level_scene.h"

namespace sandtable::editor {

/// An item that covers the whole world and paints by a function.
class PaintedItem final : public QGraphicsItem {
 public:
  PaintedItem(Depth depth, std::function<void(QPainter&)> paint) : paint_(std::move(paint)) {
    setZValue(static_cast<int>(depth));
  }

  [[nodiscard]] QRectF boundingRect() const override { return grown({}, 8 * kCoordinateLimit); }
  void paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
             QWidget* /*widget*/) override {
    paint_(*painter);
  }

 private:
  std::function<void(QPainter&)> paint_;
};

}  // namespace sandtable::editor
