#include "editor/canvas/sprites/art.h"

#include <QPainter>
#include <cmath>

#include "editor/canvas/painting.h"

namespace sandtable::editor {
namespace {

constexpr double kLargestDot = 3;

double longerSide(QSizeF size) { return std::max(size.width(), size.height()); }

QRgb meanColourOf(const QImage& image) {
  std::array<int, 4> sums{};
  for (int y = 0; y < image.height(); ++y) {
    const auto* row = reinterpret_cast<const QRgb*>(image.constScanLine(y));
    for (int x = 0; x < image.width(); ++x) {
      sums[0] += qRed(row[x]);
      sums[1] += qGreen(row[x]);
      sums[2] += qBlue(row[x]);
      sums[3] += qAlpha(row[x]);
    }
  }
  if (sums[3] == 0) return 0;
  return qRgb(sums[0] * 255 / sums[3], sums[1] * 255 / sums[3], sums[2] * 255 / sums[3]);
}

}  // namespace

bool Art::isDotAt(double scale) const { return longerSide(size_) * scale < kLargestDot; }

QImage Art::dot(double scale) const {
  constexpr double kSampleSide = 16;
  if (!meanColour_) {
    const double side = longerSide(size_);
    meanColour_ = side > 0 ? meanColourOf(image(0, kSampleSide / side)) : 0;
  }
  const int side = longerSide(size_) * scale < kLargestDot / 2 ? 1 : 2;
  QImage image(side, side, QImage::Format_ARGB32_Premultiplied);
  image.fill(*meanColour_);
  return image;
}

QImage Art::image(std::uint32_t frame, double scale, QPointF facing) const {
  if (isDotAt(scale)) return dot(scale);
  const QSizeF extent = placement({}, facing).mapRect(QRectF({}, size_ * scale)).size();
  // A clear rim takes the antialiased edge and screen-width lines.
  constexpr int kRim = 2;
  QImage image(qRound(extent.width()) + 2 * kRim, qRound(extent.height()) + 2 * kRim,
               QImage::Format_ARGB32_Premultiplied);
  image.fill(0);
  QPainter painter(&image);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  painter.setTransform(placement(QRectF(image.rect()).center(), facing).scale(scale, scale));
  paint(painter, frame);
  return image;
}

}  // namespace sandtable::editor
