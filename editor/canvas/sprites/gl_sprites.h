#pragma once

#include <QOpenGLBuffer>
#include <QOpenGLExtraFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

#include "editor/canvas/sprites/wardrobe.h"

namespace sandtable::editor {

/// Draws a list as instanced quads from one atlas. Make, use and destroy it with the same context
/// current.
class GlSprites : private QOpenGLExtraFunctions {
 public:
  GlSprites();
  GlSprites(const GlSprites&) = delete;
  GlSprites& operator=(const GlSprites&) = delete;
  ~GlSprites();

  /// False where the context has no instancing.
  [[nodiscard]] bool works() const { return program_.isLinked(); }
  /// The painter may scale and shift, but not turn.
  void draw(QPainter& painter, const DrawList& list, const Wardrobe& wardrobe);

 private:
  /// A frame's place in the atlas, in texels.
  struct Slot {
    std::array<float, 4> box{};
    float magnification = 0;  ///< Device pixels to a texel; zero until it has a place.
    bool turns = true;
  };
  struct Quad {
    std::array<float, 4> pose;  ///< The centre, then where one texel to the right leads.
    std::array<float, 4> box;
  };

  const Slot& slotFor(const Instance& instance, const Wardrobe& wardrobe);
  void emptyAtlas();
  void flush();

  QOpenGLShaderProgram program_;
  QOpenGLVertexArrayObject layout_;
  QOpenGLBuffer corners_;
  QOpenGLBuffer instances_;
  GLuint atlas_ = 0;
  std::vector<std::vector<Slot>> slots_;  ///< By art, then by frame.
  std::vector<Quad> quads_;
  QPoint next_;  ///< Slots fill shelves from left to right.
  int shelfHeight_ = 0;
  double scale_ = 0;
  std::uint32_t edition_ = 0;
};

}  // namespace sandtable::editor
