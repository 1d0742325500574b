#include "editor/canvas/map/tile_art.h"

#include <QPainter>
#include <cmath>

#include "core/level/assets.h"
#include "editor/document/convert.h"

namespace sandtable::editor {
namespace {

QSizeF cellSizeOf(const Level& level) {
  return {limited(level.map(), kMap.tileWidth), limited(level.map(), kMap.tileHeight)};
}

}  // namespace

TileArt::TileArt(Pictures& pictures, const Level& level, std::string file)
    : pictures_(&pictures),
      file_(std::move(file)),
      tilesets_(level.map().get(kMap.tilesets)),
      terrains_(level.list(kLevel.terrains)),
      cell_(cellSizeOf(level)),
      index_(tilesets_) {
  const QRectF cell({}, cell_);
  QRectF covered = cell;
  const auto cover = [&](const TileEntry& entry) {
    covered |= place(entry, false) | place(entry, true);
  };
  for (const Record& tileset : tilesets_) {
    cover({tileset, {}, 0});
    for (const Record& detail : tileset.get(kTileset.details)) {
      if (detail.has(kTileDetail.picture)) cover({tileset, detail, 0});
    }
  }
  overhang_ = {-covered.left(), -covered.top(), covered.right() - cell.right(),
               covered.bottom() - cell.bottom()};
}

bool TileArt::suits(const Level& level, const std::string& file) const {
  return tilesets_.sameAs(level.map().get(kMap.tilesets)) &&
         terrains_.sameAs(level.list(kLevel.terrains)) && cell_ == cellSizeOf(level) &&
         file == file_;
}

QSizeF TileArt::sizeOf(const TileEntry& entry) const {
  const TilePicture picture = pictureOf(entry);
  if (picture.path.empty()) return cell_;
  if (picture.width > 0) return QSize(picture.width, picture.height);
  const QSize size = pictures_->size(assetPath(file_, picture.path));
  return size.isEmpty() ? cell_ : size;
}

QRectF TileArt::place(const TileEntry& entry, bool diagonal) const {
  const Point offset{limited(entry.tileset, kTileset.offsetX),
                     limited(entry.tileset, kTileset.offsetY)};
  const QSizeF own = diagonal ? sizeOf(entry).transposed() : sizeOf(entry);
  const TileFit fit = entry.tileset.get(kTileset.fit);
  if (fit == TileFit::Own) return {qt(offset + Point{0, cell_.height() - own.height()}), own};
  const QSizeF size = fit == TileFit::Stretch ? cell_ : own.scaled(cell_, Qt::KeepAspectRatio);
  return {QPointF((cell_.width() - size.width()) / 2 + offset.x * size.width() / own.width(),
                  (cell_.height() - size.height()) / 2 + offset.y * size.height() / own.height()),
          size};
}

QRectF TileArt::place(Tile tile) const {
  return place(index_.find(tile), tile.has(Tile::kFlipDiagonal));
}

QImage TileArt::unflipped(const TileEntry& entry, QSize pixels) const {
  const TilePicture picture = pictureOf(entry);
  const Record& terrain = terrains_.find(picture.path.empty() ? terrainOf(entry) : "");
  if (!terrain) {
    return pictures_->image(assetPath(file_, picture.path),
                            QRect(picture.x, picture.y, picture.width, picture.height), pixels,
                            entry.tileset.get(kTileset.transparent));
  }
  QImage flat(pixels.boundedTo({512, 512}), QImage::Format_ARGB32_Premultiplied);
  flat.fill(qt(terrain.get(kTerrain.colour).value_or(Colour{})));
  return flat;
}

QImage TileArt::image(Tile tile, QSize pixels) const {
  const bool diagonal = tile.has(Tile::kFlipDiagonal);
  QImage result = unflipped(index_.find(tile), diagonal ? pixels.transposed() : pixels);
  // A quarter turn and a mirror make the diagonal flip.
  if (diagonal) result = result.transformed(QTransform().rotate(90));
  return result.mirrored(tile.has(Tile::kFlipX) != diagonal, tile.has(Tile::kFlipY));
}

Tile TileArt::shownAt(Tile tile, double seconds, Stillness& still) const {
  const TileEntry entry = index_.find(tile);
  const List& frames = entry.detail.get(kTileDetail.frames);
  double loop = 0;
  for (const Record& frame : frames) loop += limited(frame, kTileFrame.duration);
  double start = loop > 0 ? std::floor(seconds / loop) * loop : 0;
  for (const Record& frame : frames) {
    const double end = start + limited(frame, kTileFrame.duration);
    if (seconds < end || loop == 0) {
      if (loop > 0) still = {std::max(still.from, start), std::min(still.until, end)};
      const auto index = static_cast<std::uint32_t>(limited(frame, kTileFrame.index));
      return renumbered(tile, tile.number() - entry.index + index);
    }
    start = end;
  }
  return tile;
}

QImage tinted(const QImage& image, std::optional<Colour> tint) {
  if (!tint || *tint == Colour{255, 255, 255, 255}) return image;
  QImage result = image;
  QPainter painter(&result);
  painter.setCompositionMode(QPainter::CompositionMode_Multiply);
  painter.fillRect(result.rect(), QColor(tint->red, tint->green, tint->blue));
  painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
  painter.drawImage(0, 0, image);
  painter.fillRect(result.rect(), qt(*tint));
  return result;
}

}  // namespace sandtable::editor
