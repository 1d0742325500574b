#pragma once

#include "core/formats/tiled/tiled_file.h"

namespace sandtable::tiled {

/// Marks the tileset in which an export puts the pictures of units.
inline constexpr std::string_view kLooksTileset = "sandtable_looks";

/// A tileset, with what its tiles pass on to tile objects.
struct ReadTileset {
  struct TileData {
    Record detail;
    Point size;
    exchange::Properties properties;  ///< With the class.
  };

  Record record;       ///< Its key and first number are left to the map.
  std::string id;      ///< The key that it had when Sandtable exported it.
  Point anchor{0, 1};  ///< Where an object's origin is, as a share of its size from the top left.
  std::map<std::uint32_t, TileData> tiles;
};

/// By the first gid of each.
using TilesetsByGid = std::map<std::uint32_t, std::shared_ptr<const ReadTileset>>;

/// Reads tilesets, and each external one only once.
class TilesetReader {
 public:
  explicit TilesetReader(exchange::Draft& draft) : draft_(draft) {}

  /// Those that a map or template holds or refers to. `file` is where `owner` is written.
  TilesetsByGid readAll(pugi::xml_node owner, const std::string& file);

 private:
  std::shared_ptr<const ReadTileset> external(const std::string& file);
  ReadTileset read(pugi::xml_node node, const std::string& file);
  Record withSheet(Record record, pugi::xml_node node, const std::string& file,
                   std::string_view place);
  ReadTileset::TileData readTile(pugi::xml_node node, const std::string& file,
                                 std::string_view place);
  Record withTiles(ReadTileset& tileset, std::string_view place, const std::string& native);

  exchange::Draft& draft_;
  std::map<std::string, std::shared_ptr<const ReadTileset>> external_;
};

/// The `source` of an image element, as the level writes it. Notes one that is embedded.
std::string picturePath(pugi::xml_node image, const std::string& file, exchange::Draft& draft,
                        std::string_view place);

}  // namespace sandtable::tiled
