#include "editor/canvas/sprites/gl_sprites.h"

#include <QOpenGLContext>
#include <QPainter>
#include <cmath>

namespace sandtable::editor {
namespace {

/// The smallest limit on a texture's side that OpenGL ES 3 allows.
constexpr int kAtlasSide = 2048;
constexpr double kLargestSlot = 1000;

constexpr const char* kVertexShader = R"(
attribute highp vec2 corner;
attribute highp vec4 pose;
attribute highp vec4 box;
uniform highp vec2 screen;
uniform highp float atlasSide;
varying highp vec2 texel;
void main() {
  highp vec2 offset = (corner - 0.5) * box.zw;
  highp vec2 at = pose.xy + offset.x * pose.zw + offset.y * vec2(-pose.w, pose.z);
  // An upright sprite keeps to whole pixels, where it is sharp.
  if (pose.z == 1.0 && pose.w == 0.0) at = floor(pose.xy - 0.5 * box.zw + 0.5) + corner * box.zw;
  gl_Position = vec4((at / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  texel = (box.xy + corner * box.zw) / atlasSide;
})";

constexpr const char* kFragmentShader = R"(
uniform sampler2D atlas;
varying highp vec2 texel;
void main() { gl_FragColor = texture2D(atlas, texel); })";

enum Attribute : std::uint8_t { kCornerAttribute, kPoseAttribute, kBoxAttribute };

}  // namespace

GlSprites::GlSprites() {
  const QOpenGLContext& context = *QOpenGLContext::currentContext();
  if (context.format().version() < qMakePair(3, context.isOpenGLES() ? 0 : 3)) return;
  initializeOpenGLFunctions();
  program_.addShaderFromSourceCode(QOpenGLShader::Vertex, kVertexShader);
  program_.addShaderFromSourceCode(QOpenGLShader::Fragment, kFragmentShader);
  program_.bindAttributeLocation("corner", kCornerAttribute);
  program_.bindAttributeLocation("pose", kPoseAttribute);
  program_.bindAttributeLocation("box", kBoxAttribute);
  if (!program_.link()) return;

  const QOpenGLVertexArrayObject::Binder bound(&layout_);
  constexpr std::array<float, 8> kCorners{0, 0, 1, 0, 0, 1, 1, 1};
  corners_.create();
  corners_.bind();
  corners_.allocate(kCorners.data(), sizeof kCorners);
  program_.enableAttributeArray(kCornerAttribute);
  program_.setAttributeBuffer(kCornerAttribute, GL_FLOAT, 0, 2);
  instances_.create();
  instances_.setUsagePattern(QOpenGLBuffer::StreamDraw);
  instances_.bind();
  program_.setAttributeBuffer(kPoseAttribute, GL_FLOAT, offsetof(Quad, pose), 4, sizeof(Quad));
  program_.setAttributeBuffer(kBoxAttribute, GL_FLOAT, offsetof(Quad, box), 4, sizeof(Quad));
  for (const Attribute attribute : {kPoseAttribute, kBoxAttribute}) {
    program_.enableAttributeArray(attribute);
    glVertexAttribDivisor(attribute, 1);
  }
  instances_.release();

  glGenTextures(1, &atlas_);
  glBindTexture(GL_TEXTURE_2D, atlas_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, kAtlasSide, kAtlasSide, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
}

GlSprites::~GlSprites() {
  if (atlas_ != 0) glDeleteTextures(1, &atlas_);
}

void GlSprites::draw(QPainter& painter, const DrawList& list, const Wardrobe& wardrobe) {
  const QTransform toDevice = painter.deviceTransform();
  if (edition_ != wardrobe.edition()) slots_.clear();
  if (scale_ != toDevice.m11() || edition_ != wardrobe.edition()) emptyAtlas();
  scale_ = toDevice.m11();
  edition_ = wardrobe.edition();
  slots_.resize(wardrobe.artCount());

  std::array<GLint, 4> viewport{};
  glGetIntegerv(GL_VIEWPORT, viewport.data());
  program_.bind();
  program_.setUniformValue("screen", QSizeF(viewport[2], viewport[3]));
  program_.setUniformValue("atlasSide", static_cast<float>(kAtlasSide));
  program_.setUniformValue("atlas", 0);
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, atlas_);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  const QOpenGLVertexArrayObject::Binder bound(&layout_);
  instances_.bind();

  const QPointF shift = toDevice.map(QPointF());
  for (const std::vector<Instance>& layer : list.layers()) {
    for (const Instance& instance : layer) {
      const Slot& slot = slotFor(instance, wardrobe);
      quads_.push_back({{static_cast<float>(instance.x * scale_ + shift.x()),
                         static_cast<float>(instance.y * scale_ + shift.y()),
                         slot.turns ? instance.facingX * slot.magnification : 1,
                         slot.turns ? instance.facingY * slot.magnification : 0},
                        slot.box});
    }
  }
  flush();
  instances_.release();
  program_.release();
}

const GlSprites::Slot& GlSprites::slotFor(const Instance& instance, const Wardrobe& wardrobe) {
  std::vector<Slot>& frames = slots_[static_cast<std::size_t>(instance.art)];
  if (frames.empty()) frames.resize(wardrobe.art(instance.art).frames());
  Slot& slot = frames[instance.frame];
  if (slot.magnification > 0) return slot;

  const Art& art = wardrobe.art(instance.art);
  const double scale =
      std::min(scale_, kLargestSlot / std::max(art.size().width(), art.size().height()));
  const QImage image =
      art.image(instance.frame, scale).convertToFormat(QImage::Format_RGBA8888_Premultiplied);
  // Each has a clear border, so that filtering does not reach its neighbours.
  const QImage bordered = image.copy(image.rect().adjusted(-1, -1, 1, 1));
  if (next_.x() + bordered.width() > kAtlasSide)
    next_ = {0, next_.y() + std::exchange(shelfHeight_, 0)};
  if (next_.y() + bordered.height() > kAtlasSide) {
    flush();
    emptyAtlas();
  }
  glTexSubImage2D(GL_TEXTURE_2D, 0, next_.x(), next_.y(), bordered.width(), bordered.height(),
                  GL_RGBA, GL_UNSIGNED_BYTE, bordered.constBits());
  slot.box = {static_cast<float>(next_.x() + 1), static_cast<float>(next_.y() + 1),
              static_cast<float>(image.width()), static_cast<float>(image.height())};
  slot.magnification = static_cast<float>(scale_ / scale);
  slot.turns = !art.isDotAt(scale);
  next_.rx() += bordered.width();
  shelfHeight_ = std::max(shelfHeight_, bordered.height());
  return slot;
}

void GlSprites::emptyAtlas() {
  for (std::vector<Slot>& frames : slots_) std::ranges::fill(frames, Slot());
  next_ = {};
  shelfHeight_ = 0;
}

void GlSprites::flush() {
  if (quads_.empty()) return;
  instances_.allocate(quads_.data(), static_cast<int>(quads_.size() * sizeof(Quad)));
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(quads_.size()));
  quads_.clear();
}

}  // namespace sandtable::editor
