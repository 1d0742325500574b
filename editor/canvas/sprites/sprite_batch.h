#pragma once

#include <QObject>

#include "editor/canvas/sprites/raster_sprites.h"

class QOpenGLWidget;

namespace sandtable::editor {

class GlSprites;

/// Draws a list in the way that suits the painter's device.
class SpriteBatch : public QObject {
 public:
  SpriteBatch();
  ~SpriteBatch() override;

  void draw(QPainter& painter, const QRectF& area, const DrawList& list, const Wardrobe& wardrobe);

 private:
  bool drawInstanced(QPainter& painter, const DrawList& list, const Wardrobe& wardrobe);
  void releaseContext();

  RasterSprites raster_;
  std::unique_ptr<GlSprites> instanced_;
  QOpenGLWidget* widget_ = nullptr;  ///< Whose context `instanced_` lives in.
  QMetaObject::Connection contextEnds_;
};

}  // namespace sandtable::editor
