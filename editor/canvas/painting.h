#pragma once

#include <QPainter>
#include <QPainterPath>

#include "core/level/record.h"

// Small pieces that the canvas and the tools paint with.

namespace sandtable::editor {

/// Turns to the heading of a unit vector, then moves to `at`.
inline QTransform placement(QPointF at, QPointF facing) {
  return {facing.x(), facing.y(), -facing.y(), facing.x(), at.x(), at.y()};
}
inline QRectF centredBox(QSizeF size) { return {-QPointF(size.width(), size.height()) / 2, size}; }
inline QRectF grown(const QRectF& box, double margin) {
  return box.adjusted(-margin, -margin, margin, margin);
}
/// With these opposite corners.
QRectF boxBetween(Point a, Point b);
QPainterPath pathThrough(const Points& points, bool closed);

QColor withAlpha(QColor colour, int alpha);
/// As wide on screen at any zoom.
QPen screenPen(const QPainter& painter, QColor colour, double width = 1);
/// The application's font at a size in pixels.
QFont canvasFont(double pixels, QFont::Weight weight = QFont::Medium);

/// A line of text in a dark pill of the same size at any zoom, `rise` screen pixels above `at`.
void paintTag(QPainter& painter, QPointF at, double rise, const QString& text, QColor colour);
/// What paintTag covers, in screen pixels from the place it points at.
QRectF tagBox(double rise, const QString& text);
/// The box of a box selection.
void paintBand(QPainter& painter, const QRectF& box, QColor colour);
void paintRange(QPainter& painter, Point centre, double radius, QColor colour);

/// While it lives, the painter works in the screen's logical pixels.
class InScreenSpace {
 public:
  explicit InScreenSpace(QPainter& painter)
      : painter_(painter), toScreen_(painter.worldTransform()) {
    painter.save();
    painter.setWorldTransform({});
    painter.setRenderHint(QPainter::Antialiasing);
  }
  InScreenSpace(const InScreenSpace&) = delete;
  InScreenSpace& operator=(const InScreenSpace&) = delete;
  ~InScreenSpace() { painter_.restore(); }

  [[nodiscard]] QPointF operator()(QPointF world) const { return toScreen_.map(world); }

 private:
  QPainter& painter_;
  QTransform toScreen_;
};

}  // namespace sandtable::editor
