#include "editor/canvas/map/pages.h"

#include <QPainter>
#include <cmath>
#include <cstring>

namespace sandtable::editor {
namespace {

constexpr qsizetype kStampBudgetBytes = qsizetype{32} << 20;
constexpr QRect kPageRect(0, 0, kPageSide, kPageSide);

QImage blankPage() {
  QImage page(kPageRect.size(), QImage::Format_ARGB32_Premultiplied);
  page.fill(Qt::transparent);
  return page;
}

int nearestPixel(double position) {
  return static_cast<int>(std::clamp(std::floor(position + 0.5), -1e9, 1e9));
}

/// For tiles that do not overlap. QPainter's cost for each call would be most of a far view's.
void copyOnto(QRgb* page, const QImage& stamp, QRect target) {
  const QRect shown = target & kPageRect;
  const auto* from = reinterpret_cast<const QRgb*>(stamp.constBits());
  for (int y = shown.top(); y <= shown.bottom(); ++y) {
    std::memcpy(page + y * kPageSide + shown.left(),
                from + (y - target.top()) * target.width() + (shown.left() - target.left()),
                sizeof(QRgb) * shown.width());
  }
}

}  // namespace

TilePages::TilePages(const TileArt& art, PageScale scale, TileOrder order,
                     std::optional<Colour> tint, double opacity)
    : art_(art), scale_(scale), order_(order), tint_(tint), opacity_(opacity) {}

QRect TilePages::cellsUnder(const Tiles& tiles, QPoint page) const {
  const QMarginsF over = art_.overhang();
  const QRectF area = QRectF((page.x() * double{kPageSide} - 1) / scale_.x,
                             (page.y() * double{kPageSide} - 1) / scale_.y,
                             (kPageSide + 2) / scale_.x, (kPageSide + 2) / scale_.y) +
                      QMarginsF(over.right(), over.bottom(), over.left(), over.top());
  const auto cellAt = [&](QPointF point) {
    return QPoint(nearestPixel(point.x() / art_.cellSize().width() - 0.5),
                  nearestPixel(point.y() / art_.cellSize().height() - 0.5));
  };
  return QRect(cellAt(area.topLeft()), cellAt(area.bottomRight())) &
         QRect(0, 0, tiles.columns(), tiles.rows());
}

TilePages::Chunks TilePages::chunksUnder(const Tiles& tiles, QPoint page) const {
  Chunks chunks;
  const QRect cells = cellsUnder(tiles, page);
  if (cells.isEmpty()) return chunks;
  constexpr int kSide = Tiles::kChunkSide;
  for (int row = cells.top() / kSide; row <= cells.bottom() / kSide; ++row) {
    for (int column = cells.left() / kSide; column <= cells.right() / kSide; ++column)
      chunks.push_back(tiles.chunk(column, row));
  }
  return chunks;
}

std::vector<TilePages::Strip> TilePages::strips(int first, int last, double pitch, int page,
                                                bool reversed) {
  std::vector<Strip> found;
  const auto edge = [&](int index) {
    return nearestPixel(std::floor(index * pitch + 0.5) - page * double{kPageSide});
  };
  for (int index = first; index <= last; ++index) {
    const int length = edge(index + 1) - edge(index);
    if (length > 0) found.push_back({index, edge(index), length});
  }
  if (reversed) std::ranges::reverse(found);
  return found;
}

const TilePages::Stamp& TilePages::stamp(Tile tile, QSize cell, double seconds) {
  // At one scale a cell has two possible widths and two heights, a pixel apart.
  const quint64 key = quint64{tile.bits} << 2U | (cell.width() & 1) << 1 | (cell.height() & 1);
  if (stampBytes_ > kStampBudgetBytes) {
    stamps_.clear();
    stampBytes_ = 0;
  }
  Stamp& made = stamps_[key];
  if (!made.image.isNull() && made.still.holds(seconds)) return made;

  made.still = {};
  const Tile shown = art_.shownAt(tile, seconds, made.still);
  const QMarginsF out = [&] {
    const QRectF place = art_.place(shown);
    return QMarginsF(-place.left(), -place.top(), place.right() - art_.cellSize().width(),
                     place.bottom() - art_.cellSize().height());
  }();
  made.place = QRect({}, cell) + QMargins(nearestPixel(out.left() * scale_.x),
                                          nearestPixel(out.top() * scale_.y),
                                          nearestPixel(out.right() * scale_.x),
                                          nearestPixel(out.bottom() * scale_.y));
  made.place.setSize(made.place.size().expandedTo({1, 1}));
  stampBytes_ -= made.image.sizeInBytes();
  made.image = tinted(art_.image(shown, made.place.size()), tint_);
  stampBytes_ += made.image.sizeInBytes();
  return made;
}

QImage TilePages::draw(const Tiles& tiles, QPoint page, double seconds, Stillness& still) {
  const QRect cells = cellsUnder(tiles, page);
  const bool leftwards = order_ == TileOrder::LeftDown || order_ == TileOrder::LeftUp;
  const bool upwards = order_ == TileOrder::RightUp || order_ == TileOrder::LeftUp;
  const std::vector<Strip> columns =
      strips(cells.left(), cells.right(), art_.cellSize().width() * scale_.x, page.x(), leftwards);
  const std::vector<Strip> rows =
      strips(cells.top(), cells.bottom(), art_.cellSize().height() * scale_.y, page.y(), upwards);
  const bool apart = art_.overhang().isNull() && opacity_ == 1;

  QImage image = blankPage();
  auto* pixels = reinterpret_cast<QRgb*>(image.bits());
  QPainter painter(&image);
  painter.setOpacity(opacity_);
  bool drawn = false;
  for (const Strip& row : rows) {
    for (const Strip& column : columns) {
      const Tile tile = tiles.at(column.index, row.index);
      if (tile.empty()) continue;
      const Stamp& art = stamp(tile, {column.length, row.length}, seconds);
      const QRect target = art.place.translated(column.start, row.start);
      if (!target.intersects(kPageRect)) continue;
      drawn = true;
      still = {std::max(still.from, art.still.from), std::min(still.until, art.still.until)};
      if (apart && art.image.size() == target.size()) {
        copyOnto(pixels, art.image, target);
      } else {
        painter.drawImage(target, art.image);
      }
    }
  }
  painter.end();
  return drawn ? image : QImage();
}

QImage drawPicturePage(const QImage& picture, QSizeF size, Qt::Orientations repeats,
                       PageScale scale, QPoint page) {
  const QSizeF pixels(size.width() * scale.x, size.height() * scale.y);
  const QPointF corner = QPointF(page) * kPageSide;
  QRectF filled(kPageRect);
  if (!repeats.testFlag(Qt::Horizontal)) {
    filled.setLeft(-corner.x());
    filled.setWidth(pixels.width());
  }
  if (!repeats.testFlag(Qt::Vertical)) {
    filled.setTop(-corner.y());
    filled.setHeight(pixels.height());
  }
  filled &= kPageRect;
  if (filled.isEmpty()) return {};

  QBrush brush(picture);
  brush.setTransform(
      QTransform::fromTranslate(-std::fmod(corner.x(), pixels.width()),
                                -std::fmod(corner.y(), pixels.height()))
          .scale(pixels.width() / picture.width(), pixels.height() / picture.height()));
  QImage image = blankPage();
  QPainter(&image).fillRect(filled, brush);
  return image;
}

}  // namespace sandtable::editor
