#include "editor/canvas/sprites/sprite_batch.h"

#include <QOpenGLContext>
#include <QOpenGLWidget>
#include <QPainter>

#include "editor/canvas/sprites/gl_sprites.h"

namespace sandtable::editor {

SpriteBatch::SpriteBatch() = default;

SpriteBatch::~SpriteBatch() { releaseContext(); }

void SpriteBatch::draw(QPainter& painter, const QRectF& area, const DrawList& list,
                       const Wardrobe& wardrobe) {
  if (!drawInstanced(painter, list, wardrobe)) raster_.draw(painter, area, list, wardrobe);
}

bool SpriteBatch::drawInstanced(QPainter& painter, const DrawList& list, const Wardrobe& wardrobe) {
  auto* widget = dynamic_cast<QOpenGLWidget*>(painter.device());
  if (widget == nullptr) return false;
  painter.beginNativePainting();
  if (!instanced_) {
    instanced_ = std::make_unique<GlSprites>();
    widget_ = widget;
    // A widget gets a new context when it moves to another window.
    contextEnds_ = connect(widget->context(), &QOpenGLContext::aboutToBeDestroyed, this,
                           &SpriteBatch::releaseContext);
  }
  const bool works = instanced_->works();
  if (works) instanced_->draw(painter, list, wardrobe);
  painter.endNativePainting();
  return works;
}

void SpriteBatch::releaseContext() {
  if (!instanced_) return;
  disconnect(contextEnds_);
  widget_->makeCurrent();
  instanced_.reset();
  widget_->doneCurrent();
}

}  // namespace sandtable::editor
