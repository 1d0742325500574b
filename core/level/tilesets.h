#pragma once

#include <algorithm>
#include <map>

#include "core/level/level.h"

namespace sandtable {

/// The field's value, held to its limits: a level is drawn and exported while it is invalid, too.
inline double limited(const Record& record, const RealField& field) {
  return std::clamp(record.get(field), field.min, field.max);
}

/// Another tile with the same flips.
inline Tile renumbered(Tile tile, std::uint32_t number) {
  return {(tile.bits & ~Tile::kNumberMask) | (number & Tile::kNumberMask)};
}

/// What a tile number stands for.
struct TileEntry {
  Record tileset;  ///< Null for a number that no tileset has.
  Record detail;   ///< Null if the tileset says nothing more about it.
  std::uint32_t index = 0;
};

/// Finds tiles by number.
class TileIndex {
 public:
  explicit TileIndex(const List& tilesets);

  [[nodiscard]] TileEntry find(Tile tile) const;

 private:
  struct Set {
    Record tileset;
    std::map<std::uint32_t, Record> details;
  };
  std::map<std::uint32_t, Set> byFirst_;
};

/// A part of a picture. The path is as written in the level, and a width of 0 means all of it.
struct TilePicture {
  std::string path;
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  friend auto operator<=>(const TilePicture&, const TilePicture&) = default;
};

TilePicture croppedPicture(const Record& record, const PictureField& field, const CropFields& crop);
Record withCroppedPicture(const Record& record, const PictureField& field, const CropFields& crop,
                          const TilePicture& picture);
TilePicture pictureOf(const TileEntry& entry);
/// The key of the terrain that the tileset's runs give the tile; empty for none.
std::string_view terrainOf(const TileEntry& entry);
/// The number after the last one that the tilesets use.
std::uint32_t nextTileNumber(const List& tilesets);

}  // namespace sandtable
