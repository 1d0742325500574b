#pragma once

#include "core/level/assets.h"
#include "core/level/drafting/cells.h"
#include "core/level/path.h"
#include "core/level/tilesets.h"

namespace sandtable {

inline Path layersPath() { return Path(kLevel.map) / kMap.layers; }
inline Path tilesetsPath() { return Path(kLevel.map) / kMap.tilesets; }
inline const List& layersOf(const Level& level) { return level.map().get(kMap.layers); }
inline const List& tilesetsOf(const Level& level) { return level.map().get(kMap.tilesets); }

/// The old cell (0, 0) lands on `shift`; placed things and image layers move with it. With
/// `worldToo`, the world takes the map's size. Throws Error if that is more than a world can have.
Level withMapSize(const Level& level, int columns, int rows, Cell shift, bool worldToo);
/// Adds a layer of this kind, before `index` or on top. A map with no size comes to cover the
/// world.
Level withNewLayer(const Level& level, const Record& layer, std::optional<std::size_t> index = {});
Level withTiles(const Level& level, const std::string& layer, Tiles tiles);

/// Sets the columns and the count from the picture's size; the count is 0 if no tile fits.
Record cutFrom(const Record& tileset, PictureSize picture);
/// Adds it under a free key and free numbers. A map's first tileset sets its tile size, and a map
/// with no tile layer gets one.
Level withNewTileset(const Level& level, const Record& tileset);
/// Replaces the tileset of that key by one that is cut otherwise. Painted tiles and terrain keep
/// their column and row in the picture.
Level withTilesetRecut(const Level& level, const Record& tileset);
/// Its tiles are erased with it.
Level withoutTileset(const Level& level, const std::string& key);
/// Adds the terrains and the tileset of `kit`. A map without tile layers also gets the kit's, each
/// strewn with the tiles it has there.
Level withTileKit(const Level& level, const Level& kit);

/// Tells where ground units can stand.
class OpenGround {
 public:
  explicit OpenGround(const Level& level);
  /// Inside the world, and not on terrain that blocks them.
  [[nodiscard]] bool operator()(Point point) const;

 private:
  Level level_;
  MapGrid grid_;
  Point worldSize_;
  TileIndex index_;
};

}  // namespace sandtable
