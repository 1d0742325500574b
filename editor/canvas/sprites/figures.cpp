#include "editor/canvas/sprites/figures.h"

#include <QPainter>
#include <cmath>
#include <random>

#include "editor/canvas/map/tile_art.h"
#include "editor/canvas/painting.h"
#include "editor/document/convert.h"

namespace sandtable::editor {
namespace {

QColor multiplied(Colour colour, std::optional<Colour> tint) {
  if (!tint) return qt(colour);
  return {colour.red * tint->red / 255, colour.green * tint->green / 255,
          colour.blue * tint->blue / 255, colour.alpha * tint->alpha / 255};
}

QPainterPath stretched(const QPainterPath& path, QSizeF size) {
  const QSizeF own = centredSize(path.boundingRect());
  if (own.isEmpty()) return path;
  return QTransform::fromScale(size.width() / own.width(), size.height() / own.height()).map(path);
}

class Drawing final : public Art {
 public:
  /// Units that are spawned together have consecutive ids, and so never share an outline.
  static constexpr std::uint32_t kRockVariants = 256;

  Drawing(const Record& look, QSizeF size, const QPainterPath& shape, std::optional<Colour> tint)
      : Art(extentOf(look, size), look.get(kLook.figure) == Figure::Rock ? kRockVariants : 1),
        look_(look),
        box_(centredBox(size)),
        shape_(shape) {
    if (const auto fill = look.get(kLook.fill)) brush_ = multiplied(*fill, tint);
    if (const double width = lineWidthOf(look); width > 0) {
      pen_ = QPen(multiplied(*look.get(kLook.outline), tint), width, Qt::SolidLine, Qt::RoundCap,
                  Qt::RoundJoin);
    }
  }

  void paint(QPainter& painter, std::uint32_t frame) const override {
    painter.setPen(pen_);
    painter.setBrush(brush_);
    switch (look_.get(kLook.figure)) {
      case Figure::Token:
        painter.drawRect(box_);
        painter.setBrush(Qt::NoBrush);
        return painter.drawEllipse(box_);
      case Figure::Rectangle: return painter.drawRect(box_);
      case Figure::Circle: return painter.drawEllipse(box_);
      case Figure::Rock: return painter.drawPath(rock(frame));
      default: return painter.drawPath(stretched(shape_, box_.size()));
    }
  }

 private:
  static double lineWidthOf(const Record& look) {
    return look.get(kLook.outline) ? look.get(kLook.lineWidth) : 0;
  }

  static QSizeF extentOf(const Record& look, QSizeF size) {
    if (look.get(kLook.figure) == Figure::Rock) size *= 1 + look.get(kLook.roughness);
    return size + QSizeF(1, 1) * lineWidthOf(look);
  }

  [[nodiscard]] QPainterPath rock(std::uint32_t variant) const {
    std::mt19937 random(variant);
    const auto draw = [&] { return static_cast<double>(random()) / 0x1p32; };
    // The look may be in the middle of an invalid edit.
    const int fewest = std::clamp(look_.getInt(kLook.fewestCorners), 3, 64);
    const int most = std::clamp(look_.getInt(kLook.mostCorners), fewest, 64);
    const int count = fewest + static_cast<int>(draw() * (most - fewest + 1));
    Points corners;
    for (int i = 0; i < count; ++i) {
      const Point corner =
          direction(360.0 * i / count) * (1 + look_.get(kLook.roughness) * (2 * draw() - 1));
      corners.push_back({corner.x * box_.right(), corner.y * box_.bottom()});
    }
    return pathThrough(corners, true);
  }

  Record look_;
  QRectF box_;
  QPainterPath shape_;
  QPen pen_{Qt::NoPen};
  QBrush brush_;
};

class PictureArt final : public Art {
 public:
  PictureArt(Pictures& pictures, PictureSheet sheet)
      : Art(sheet.size, sheet.frames), pictures_(pictures), sheet_(std::move(sheet)) {}

  void paint(QPainter& painter, std::uint32_t frame) const override {
    const QTransform transform = painter.deviceTransform();
    const bool turned = transform.isRotating();
    // Turning blurs less from a finer copy.
    const QSize pixels =
        framePixels(std::sqrt(std::abs(transform.determinant())) * (turned ? 2 : 1));
    QImage& strip = turned ? fine_ : exact_;
    const QSize stripSize(pixels.width() * static_cast<int>(frames()), pixels.height());
    if (strip.size() != stripSize) {
      strip = tinted(pictures_.image(sheet_.path, sheet_.crop, stripSize), sheet_.tint);
    }
    painter.save();
    painter.scale(sheet_.flipX ? -1 : 1, sheet_.flipY ? -1 : 1);
    const double width = static_cast<double>(strip.width()) / frames();
    const QRectF source(frame * width, 0, width, strip.height());
    painter.drawImage(centredBox(size()), strip, source);
    painter.restore();
  }

 private:
  [[nodiscard]] QSize framePixels(double scale) const {
    constexpr double kMostPixels = 4e6;
    constexpr double kLongestStrip = 16384;
    const double width = size().width() * frames();
    scale = std::min({scale, std::sqrt(kMostPixels / (width * size().height())),
                      kLongestStrip / std::max(width, size().height())});
    return (size() * scale).toSize().expandedTo({1, 1});
  }

  Pictures& pictures_;
  PictureSheet sheet_;
  mutable QImage exact_;
  mutable QImage fine_;
};

class HealthBarArt final : public Art {
 public:
  explicit HealthBarArt(QSizeF size) : Art(size, 33) {}

  void paint(QPainter& painter, std::uint32_t frame) const override {
    const double share = static_cast<double>(frame) / (frames() - 1);
    const QRectF box = centredBox(size());
    const double rim = box.height() / 6;
    painter.fillRect(box, QColor(12, 16, 22, 200));
    QRectF filled = box.adjusted(rim, rim, -rim, -rim);
    filled.setWidth(filled.width() * share);
    painter.fillRect(filled, QColor(share > 0.5 ? 0x5fe05f : share > 0.25 ? 0xf2c744 : 0xf2564b));
  }
};

class OutlineArt final : public Art {
 public:
  OutlineArt(QSizeF size, QColor colour, bool round)
      : Art(size, 1), colour_(colour), round_(round) {}

  void paint(QPainter& painter, std::uint32_t /*frame*/) const override {
    QPen pen(colour_, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin);
    pen.setCosmetic(true);
    painter.setBrush(Qt::NoBrush);
    if (round_) {
      // The dark edge keeps a pale ring visible on a pale ground.
      QPen edge(QColor(12, 16, 22, 200), 4);
      edge.setCosmetic(true);
      painter.setPen(edge);
      painter.drawEllipse(centredBox(size()));
    }
    painter.setPen(pen);
    round_ ? painter.drawEllipse(centredBox(size())) : painter.drawRect(centredBox(size()));
  }

 private:
  QColor colour_;
  bool round_;
};

void addShape(QPainterPath& path, ShapeKind kind, QPointF centre, QSizeF box, double radius) {
  if (kind == ShapeKind::Circle) {
    path.addEllipse(centre, radius, radius);
  } else {
    path.addRect(centredBox(box).translated(centre));
  }
}

}  // namespace

QPainterPath collisionShape(const Record& type, const StartValues& values) {
  QPainterPath path;
  path.setFillRule(Qt::WindingFill);
  if (type.get(kType.shape) != ShapeKind::Compound) {
    addShape(path, type.get(kType.shape), {},
             {values.mean(type, kType.width), values.mean(type, kType.height)},
             values.mean(type, kType.radius));
    return path;
  }
  for (const Record& part : type.get(kType.parts)) {
    addShape(path, part.get(kPart.shape), {part.get(kPart.x), part.get(kPart.y)},
             {part.get(kPart.width), part.get(kPart.height)}, part.get(kPart.radius));
  }
  return path;
}

QSizeF centredSize(const QRectF& bounds) {
  return QSizeF(std::max(-bounds.left(), bounds.right()),
                std::max(-bounds.top(), bounds.bottom())) *
         2;
}

std::unique_ptr<Art> makeDrawing(const Record& look, QSizeF size, const QPainterPath& shape,
                                 std::optional<Colour> tint) {
  return std::make_unique<Drawing>(look, size, shape, tint);
}

std::unique_ptr<Art> makePicture(Pictures& pictures, PictureSheet sheet) {
  return std::make_unique<PictureArt>(pictures, std::move(sheet));
}

std::unique_ptr<Art> makeHealthBar(QSizeF size) { return std::make_unique<HealthBarArt>(size); }

std::unique_ptr<Art> makeOutline(QSizeF size, QColor colour) {
  return std::make_unique<OutlineArt>(size, colour, false);
}

std::unique_ptr<Art> makeRing(double radius, QColor colour) {
  return std::make_unique<OutlineArt>(QSizeF(radius, radius) * 2, colour, true);
}

}  // namespace sandtable::editor
