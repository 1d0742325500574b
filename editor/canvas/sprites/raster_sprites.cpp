#include "editor/canvas/sprites/raster_sprites.h"

#include <QPainter>
#include <bit>
#include <cmath>
#include <cstring>

#include "editor/canvas/painting.h"

namespace sandtable::editor {
namespace {

/// Larger sprites are few, and stamps for all their angles would fill the memory.
constexpr double kLargestTurnedStamp = 160;
constexpr double kLargestStamp = 1024;
constexpr std::size_t kMostStampBytes = std::size_t{128} << 20U;

/// Some pixels at once, seen whole and as pairs of channels.
template <int Count>
struct Lanes {
  using Pixels [[gnu::vector_size(4 * Count)]] = std::uint32_t;
  using ChannelPairs [[gnu::vector_size(4 * Count)]] = std::uint16_t;
};

/// Premultiplied `source` over `target`.
template <int Count>
[[gnu::always_inline]] inline void blend(QRgb* target, const QRgb* source) {
  using Pixels = typename Lanes<Count>::Pixels;
  using ChannelPairs = typename Lanes<Count>::ChannelPairs;
  Pixels over;
  Pixels under;
  std::memcpy(&over, source, sizeof over);
  std::memcpy(&under, target, sizeof under);
  const Pixels clear = 256 - (over >> 24);
  const auto kept = reinterpret_cast<ChannelPairs>(clear | clear << 16);
  const auto channels = reinterpret_cast<ChannelPairs>(under);
  over +=
      reinterpret_cast<Pixels>(((channels & 0xff) * kept >> 8) | ((channels >> 8) * kept & 0xff00));
  std::memcpy(target, &over, sizeof over);
}

// Angles are measured along a diamond instead of a circle, which needs no arc tangent.

std::uint32_t angleOf(float x, float y, std::uint32_t angles) {
  const float rise = y / (std::abs(x) + std::abs(y) + 1e-20F);
  // 4 + rise on the right and 2 - rise on the left, without a branch that would be mispredicted.
  const float quarters = 3 + std::copysign(1 + rise, x);
  const auto halfSteps = static_cast<std::uint32_t>(quarters * static_cast<float>(angles) / 2);
  return (halfSteps + 1) / 2 & (angles - 1);
}

QPointF facingOf(std::uint32_t angle, std::uint32_t angles) {
  const double quarters = 4.0 * angle / angles;
  const double x = std::abs(quarters - 2) - 1;
  const double y = (quarters < 2 ? 1 : -1) * (1 - std::abs(x));
  return QPointF(x, y) / std::hypot(x, y);
}

/// Rounds half up, also left of the canvas, without a call to floor.
int nearestPixel(float position) {
  constexpr int kBias = 4096;
  return static_cast<int>(position + (kBias + 0.5F)) - kBias;
}

}  // namespace

void RasterSprites::draw(QPainter& painter, const QRectF& area, const DrawList& list,
                         const Wardrobe& wardrobe) {
  const QTransform toDevice = painter.deviceTransform();
  const QRect box = toDevice.mapRect(area).toAlignedRect();
  if (box.isEmpty()) return;
  if (scale_ != toDevice.m11() || edition_ != wardrobe.edition() || stampBytes_ > kMostStampBytes) {
    sheets_.clear();
    stampBytes_ = 0;
    scale_ = toDevice.m11();
    edition_ = wardrobe.edition();
  }
  sheets_.resize(wardrobe.artCount());
  if (width_ < box.width() || height_ < box.height()) {
    canvas_ = QImage(box.size(), QImage::Format_ARGB32_Premultiplied);
    if (canvas_.isNull()) throw std::bad_alloc();
    width_ = box.width();
    height_ = box.height();
    touchedTop_ = 0;
    touchedBottom_ = height_;
  }
  pixels_ = reinterpret_cast<QRgb*>(canvas_.bits());
  if (touchedTop_ < touchedBottom_)
    std::fill(pixels_ + touchedTop_ * width_, pixels_ + touchedBottom_ * width_, 0);
  touchedTop_ = height_;
  touchedBottom_ = 0;

  // Taking the origin off first keeps floats exact far out in the world.
  const QPointF origin = toDevice.inverted().map(QPointF(box.topLeft()));
  const auto originX = static_cast<float>(std::floor(origin.x()));
  const auto originY = static_cast<float>(std::floor(origin.y()));
  const auto shiftX = static_cast<float>((originX - origin.x()) * scale_);
  const auto shiftY = static_cast<float>((originY - origin.y()) * scale_);
  const auto scale = static_cast<float>(scale_);
  for (const std::vector<Instance>& layer : list.layers()) {
    for (const Instance& instance : layer) {
      const float x = (instance.x - originX) * scale + shiftX;
      const float y = (instance.y - originY) * scale + shiftY;
      Sheet& sheet = sheets_[static_cast<std::size_t>(instance.art)];
      if (sheet.method == Method::Unknown) prepare(sheet, wardrobe.art(instance.art));
      if (sheet.method == Method::Dot) {
        putDot(sheet, x, y);
      } else if (sheet.method == Method::Stamps ||
                 (sheet.method == Method::UprightStamps && instance.facingX == 1)) {
        putStamp(stampFor(sheet, wardrobe.art(instance.art), instance), x, y);
      } else {
        paintDirectly(wardrobe.art(instance.art), instance, {x, y});
      }
    }
  }

  if (touchedTop_ >= touchedBottom_) return;
  const QRect rows(0, touchedTop_, width_, touchedBottom_ - touchedTop_);
  painter.save();
  painter.setWorldTransform(toDevice.inverted(), true);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform, false);
  painter.drawImage(box.topLeft() + rows.topLeft(), canvas_, rows);
  painter.restore();
}

void RasterSprites::prepare(Sheet& sheet, const Art& art) const {
  if (art.isDotAt(scale_)) {
    const QImage dot = art.image(0, scale_);
    sheet.method = Method::Dot;
    sheet.dotColour = *reinterpret_cast<const QRgb*>(dot.constBits());
    sheet.dotSide = sheet.dotColour == 0 ? 0 : dot.width();
    return;
  }
  const double across = std::hypot(art.size().width(), art.size().height()) * scale_;
  sheet.method = across <= kLargestTurnedStamp ? Method::Stamps
                 : across <= kLargestStamp     ? Method::UprightStamps
                                               : Method::Direct;
  // Enough angles that the rim moves by about a pixel from one to the next.
  if (sheet.method == Method::Stamps)
    sheet.angles = std::min(std::bit_ceil(static_cast<std::uint32_t>(across * 2.5)), 256U);
  sheet.frames.resize(art.frames());
}

const RasterSprites::Stamp& RasterSprites::stampFor(Sheet& sheet, const Art& art,
                                                    const Instance& instance) {
  std::vector<Stamp>& stamps = sheet.frames[instance.frame];
  if (stamps.empty()) stamps.resize(sheet.angles);
  const std::uint32_t angle = angleOf(instance.facingX, instance.facingY, sheet.angles);
  Stamp& stamp = stamps[angle];
  if (stamp.width < 0)
    makeStamp(stamp, art.image(instance.frame, scale_, facingOf(angle, sheet.angles)));
  return stamp;
}

void RasterSprites::makeStamp(Stamp& stamp, const QImage& image) {
  // Fainter pixels cannot be seen, and would often cost a whole row or quad.
  constexpr int kFaintest = 6;
  int left = image.width();
  int top = image.height();
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < image.height(); ++y) {
    const auto* row = reinterpret_cast<const QRgb*>(image.constScanLine(y));
    for (int x = 0; x < image.width(); ++x) {
      if (qAlpha(row[x]) < kFaintest) continue;
      left = std::min(left, x);
      right = std::max(right, x + 1);
      top = std::min(top, y);
      bottom = y + 1;
    }
  }
  stamp.width = 0;
  if (left >= right) return;
  stamp.width = (right - left + 3) / 4 * 4;
  stamp.height = bottom - top;
  stamp.left = static_cast<float>(left - image.width() / 2.0);
  stamp.top = static_cast<float>(top - image.height() / 2.0);
  const QImage cut = image.copy(left, top, stamp.width, stamp.height);
  const auto* pixels = reinterpret_cast<const QRgb*>(cut.constBits());
  stamp.pixels.assign(pixels, pixels + stamp.width * stamp.height);
  stampBytes_ += stamp.pixels.size() * sizeof(QRgb);
}

inline void RasterSprites::touch(int top, int bottom) {
  touchedTop_ = std::min(touchedTop_, top);
  touchedBottom_ = std::max(touchedBottom_, bottom);
}

inline void RasterSprites::putDot(const Sheet& sheet, float x, float y) {
  const int side = sheet.dotSide;
  const int left = nearestPixel(x - static_cast<float>(side) / 2);
  const int top = nearestPixel(y - static_cast<float>(side) / 2);
  if (side == 0 || left < 0 || top < 0 || left + side > width_ || top + side > height_) return;
  touch(top, top + side);
  QRgb* first = pixels_ + top * width_ + left;
  QRgb* last = first + (side - 1) * width_;
  first[0] = first[side - 1] = last[0] = last[side - 1] = sheet.dotColour;
}

inline void RasterSprites::putStamp(const Stamp& stamp, float x, float y) {
  const int left = nearestPixel(x + stamp.left);
  const int top = nearestPixel(y + stamp.top);
  const int firstRow = std::max(top, 0);
  const int endRow = std::min(top + stamp.height, height_);
  const int firstColumn = std::max(left, 0);
  const int count = std::min(left + stamp.width, width_) - firstColumn;
  if (firstRow >= endRow || count <= 0) return;
  touch(firstRow, endRow);
  const int stride = width_;
  const int stampStride = stamp.width;
  QRgb* const corner = pixels_ + firstRow * stride + firstColumn;
  const QRgb* const from =
      stamp.pixels.data() + (firstRow - top) * stampStride + (firstColumn - left);
  wide_([=, rows = endRow - firstRow] {
    for (int row = 0; row < rows; ++row) {
      QRgb* target = corner + row * stride;
      const QRgb* source = from + row * stampStride;
      int i = 0;
      for (; i + 8 <= count; i += 8) blend<8>(target + i, source + i);
      for (; i + 4 <= count; i += 4) blend<4>(target + i, source + i);
      for (; i < count; ++i) blend<1>(target + i, source + i);
    }
  });
}

void RasterSprites::paintDirectly(const Art& art, const Instance& instance, QPointF at) {
  QPainter painter(&canvas_);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  painter.setTransform(placement(at, {instance.facingX, instance.facingY}).scale(scale_, scale_));
  art.paint(painter, instance.frame);
  touch(0, height_);
}

}  // namespace sandtable::editor
