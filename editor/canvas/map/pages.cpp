#include "editor/canvas/map/pages.h"

#include <QPainter>
#include <bit>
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

/// A stamp's pixels, where a loop over many small cells can get at them without a call.
struct RecentStamp {
  quint64 key = ~0ULL;
  QImage image;
  const QRgb* pixels = nullptr;  ///< Null unless it can be copied as it is.
  QRect place;
  std::optional<QRgb> dot{};  ///< If it is all one pixel in its cell's corner.
};

bool isOnPage(int pixel) { return pixel >= 0 && pixel < kPageSide; }

quint64 stampKey(Tile tile, QSize cell) {
  // At one scale a cell has two possible widths and two heights, a pixel apart.
  return quint64{tile.bits} << 2U | (cell.width() & 1) << 1 | (cell.height() & 1);
}

/// For tiles that do not overlap. QPainter's cost for each call would be most of a far view's.
inline void copyOnto(QRgb* page, const QRgb* stamp, QRect target) {
  const int left = std::max(target.left(), 0);
  const int count = std::min(target.right() + 1, kPageSide) - left;
  for (int y = std::max(target.top(), 0); y <= std::min(target.bottom(), kPageSide - 1); ++y) {
    QRgb* to = page + y * kPageSide + left;
    const QRgb* from = stamp + (y - target.top()) * target.width() + (left - target.left());
    if (count == 1) {
      *to = *from;
    } else {
      std::memcpy(to, from, sizeof(QRgb) * count);
    }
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
  if (stampBytes_ > kStampBudgetBytes) {
    stamps_.clear();
    stampBytes_ = 0;
  }
  Stamp& made = stamps_[stampKey(tile, cell)];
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
  constexpr int kSide = Tiles::kChunkSide;
  std::vector<RecentStamp> recent(std::min<std::size_t>(std::bit_ceil(columns.size() * 4), 1024));
  for (const Strip& row : rows) {
    int chunkColumn = -1;
    std::shared_ptr<const Tiles::Chunk> chunk;
    for (const Strip& column : columns) {
      if (std::exchange(chunkColumn, column.index / kSide) != column.index / kSide)
        chunk = tiles.chunk(chunkColumn, row.index / kSide);
      const Tile tile = chunk ? (*chunk)[row.index % kSide * kSide + column.index % kSide] : Tile();
      if (tile.empty()) continue;
      const QSize cell(column.length, row.length);
      const quint64 key = stampKey(tile, cell);
      RecentStamp& art = recent[key & (recent.size() - 1)];
      if (art.key != key) {
        const Stamp& made = stamp(tile, cell, seconds);
        const bool plain = apart && made.image.size() == made.place.size();
        art = {key, made.image,
               plain ? reinterpret_cast<const QRgb*>(made.image.constBits()) : nullptr, made.place};
        if (plain && art.place == QRect(0, 0, 1, 1)) art.dot = *art.pixels;
        still = {std::max(still.from, made.still.from), std::min(still.until, made.still.until)};
      }
      if (art.dot && isOnPage(column.start) && isOnPage(row.start)) {
        pixels[row.start * kPageSide + column.start] = *art.dot;
        drawn = true;
        continue;
      }
      const QRect target = art.place.translated(column.start, row.start);
      if (target.right() < 0 || target.left() >= kPageSide || target.bottom() < 0 ||
          target.top() >= kPageSide)
        continue;
      drawn = true;
      if (art.pixels != nullptr) {
        copyOnto(pixels, art.pixels, target);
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
