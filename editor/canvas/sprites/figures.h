#pragma once

#include <QPainterPath>
#include <memory>

#include "core/level/start_values.h"
#include "editor/canvas/sprites/art.h"

// Each kind of Art.

namespace sandtable::editor {

class Pictures;

/// What a resolved type collides with, round its centre.
QPainterPath collisionShape(const Record& type, const StartValues& values);
/// The smallest size that holds the rectangle when centred on the origin.
QSizeF centredSize(const QRectF& bounds);

/// A look that is not a picture. `size` is that of the figure, without its outline.
std::unique_ptr<Art> makeDrawing(const Record& look, QSizeF size, const QPainterPath& shape,
                                 std::optional<Colour> tint);

struct PictureSheet {
  std::string path;
  QRect crop;  ///< Null is all of it.
  std::uint32_t frames = 1;
  QSizeF size;  ///< Of one frame in the world.
  std::optional<Colour> tint;
  bool flipX = false;
  bool flipY = false;
};
std::unique_ptr<Art> makePicture(Pictures& pictures, PictureSheet sheet);

/// Frame i of n is i / (n - 1) full.
std::unique_ptr<Art> makeHealthBar(QSizeF size);
// The lines of these two are as wide at any zoom.
std::unique_ptr<Art> makeOutline(QSizeF size, QColor colour);
std::unique_ptr<Art> makeRing(double radius, QColor colour);

}  // namespace sandtable::editor
