#pragma once

#include "core/sim/simd/wide.h"
#include "editor/canvas/sprites/wardrobe.h"

namespace sandtable::editor {

/// Draws a list by copying stamps, made beforehand at the right size and angle, into one image.
class RasterSprites {
 public:
  /// `area` is the part of the world to fill. The painter may scale and shift, but not turn.
  void draw(QPainter& painter, const QRectF& area, const DrawList& list, const Wardrobe& wardrobe);

 private:
  /// A frame at one angle, cut down to what is not clear. Its width is a multiple of four.
  struct Stamp {
    std::vector<QRgb> pixels;
    float left = 0;  ///< From the centre of the sprite.
    float top = 0;
    int width = -1;  ///< Negative until it is made.
    int height = 0;
  };
  enum class Method : std::uint8_t { Unknown, Dot, Stamps, UprightStamps, Direct };
  struct Sheet {
    Method method = Method::Unknown;
    int dotSide = 0;
    QRgb dotColour = 0;
    std::uint32_t angles = 1;
    std::vector<std::vector<Stamp>> frames;  ///< By frame, then by angle.
  };

  void prepare(Sheet& sheet, const Art& art) const;
  const Stamp& stampFor(Sheet& sheet, const Art& art, const Instance& instance);
  void makeStamp(Stamp& stamp, const QImage& image);
  void putDot(const Sheet& sheet, float x, float y);
  void putStamp(const Stamp& stamp, float x, float y);
  void paintDirectly(const Art& art, const Instance& instance, QPointF at);
  void touch(int top, int bottom);

  sim::Wide wide_;
  std::vector<Sheet> sheets_;
  double scale_ = 0;
  std::uint32_t edition_ = 0;
  std::size_t stampBytes_ = 0;

  QImage canvas_;
  QRgb* pixels_ = nullptr;
  int width_ = 0;
  int height_ = 0;
  int touchedTop_ = 0;  ///< The rows that are not clear.
  int touchedBottom_ = 0;
};

}  // namespace sandtable::editor
