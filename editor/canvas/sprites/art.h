#pragma once

#include <QImage>
#include <optional>

class QPainter;

namespace sandtable::editor {

/// Something that many sprites look like. It is painted once for each zoom and then copied.
class Art {
 public:
  virtual ~Art() = default;

  /// Holds all that `paint` touches, round the origin, in world pixels.
  [[nodiscard]] QSizeF size() const { return size_; }
  /// Steps of an animation, or variants.
  [[nodiscard]] std::uint32_t frames() const { return frames_; }
  /// Facing east, round the origin.
  virtual void paint(QPainter& painter, std::uint32_t frame) const = 0;

  /// Whether it is so small at this scale that it is drawn as a dot.
  [[nodiscard]] bool isDotAt(double scale) const;
  /// The frame turned to `facing`, with its centre in the middle of a premultiplied image.
  [[nodiscard]] QImage image(std::uint32_t frame, double scale, QPointF facing = {1, 0}) const;

 protected:
  Art(QSizeF size, std::uint32_t frames) : size_(size), frames_(frames) {}

 private:
  [[nodiscard]] QImage dot(double scale) const;

  QSizeF size_;
  std::uint32_t frames_;
  mutable std::optional<QRgb> meanColour_;
};

}  // namespace sandtable::editor
