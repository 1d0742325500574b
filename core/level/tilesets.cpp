#include "core/level/tilesets.h"

namespace sandtable {
namespace {

std::uint32_t countIn(const Record& record, const RealField& field) {
  return static_cast<std::uint32_t>(limited(record, field));
}

}  // namespace

TileIndex::TileIndex(const List& tilesets) {
  for (const Record& tileset : tilesets) {
    Set set{tileset, {}};
    for (const Record& detail : tileset.get(kTileset.details))
      set.details[countIn(detail, kTileDetail.index)] = detail;
    byFirst_[countIn(tileset, kTileset.first)] = std::move(set);
  }
}

TileEntry TileIndex::find(Tile tile) const {
  const auto after = byFirst_.upper_bound(tile.number());
  if (after == byFirst_.begin()) return {};
  const auto& [first, set] = *std::prev(after);
  const std::uint32_t index = tile.number() - first;
  if (index >= countIn(set.tileset, kTileset.count)) return {};
  const auto detail = set.details.find(index);
  return {set.tileset, detail == set.details.end() ? Record() : detail->second, index};
}

TilePicture croppedPicture(const Record& record, const PictureField& field,
                           const CropFields& crop) {
  const auto read = [&](const RealField& side) { return static_cast<int>(limited(record, side)); };
  std::string path(record.text(field));
  if (read(crop.width) == 0 || read(crop.height) == 0) return {std::move(path)};
  return {std::move(path), read(crop.x), read(crop.y), read(crop.width), read(crop.height)};
}

Record withCroppedPicture(const Record& record, const PictureField& field, const CropFields& crop,
                          const TilePicture& picture) {
  const auto held = [&](int value) { return std::clamp<double>(value, 0, crop.x.max); };
  return record.withLean(field, picture.path)
      .withLean(crop.x, held(picture.x))
      .withLean(crop.y, held(picture.y))
      .withLean(crop.width, held(picture.width))
      .withLean(crop.height, held(picture.height));
}

TilePicture pictureOf(const TileEntry& entry) {
  if (!entry.detail.text(kTileDetail.picture).empty())
    return croppedPicture(entry.detail, kTileDetail.picture, kTileDetail.crop);
  const Record& set = entry.tileset;
  const std::uint32_t columns = countIn(set, kTileset.columns);
  const auto start = [&](std::uint32_t position, const RealField& side) {
    constexpr double kBeyondAnyPicture = 1 << 30;
    const double pitch = limited(set, side) + limited(set, kTileset.spacing);
    return static_cast<int>(
        std::min(limited(set, kTileset.margin) + position * pitch, kBeyondAnyPicture));
  };
  return {std::string(set.text(kTileset.picture)), start(entry.index % columns, kTileset.tileWidth),
          start(entry.index / columns, kTileset.tileHeight),
          static_cast<int>(limited(set, kTileset.tileWidth)),
          static_cast<int>(limited(set, kTileset.tileHeight))};
}

std::string_view terrainOf(const TileEntry& entry) {
  std::string_view terrain;
  for (const Record& run : entry.tileset.get(kTileset.runs)) {
    const double place = entry.index - run.get(kTileRun.index);
    if (place >= 0 && place < run.get(kTileRun.count) && !run.text(kTileRun.terrain).empty())
      terrain = run.text(kTileRun.terrain);
  }
  return terrain;
}

std::uint32_t nextTileNumber(const List& tilesets) {
  std::uint32_t next = 1;
  for (const Record& tileset : tilesets) {
    next = std::max(
        next, countIn(tileset, kTileset.first) + std::max(countIn(tileset, kTileset.count), 1U));
  }
  return next;
}

}  // namespace sandtable
