#pragma once

#include "core/formats/exchange/notes.h"
#include "core/formats/tiled/map_writer.h"
#include "core/formats/tiled/markup.h"

namespace sandtable::tiled {

/// Gives the object id for the key of a placed thing, or 0.
using ObjectIds = std::function<int(std::string_view)>;

TypedValue typedValue(const exchange::Property& property, const ObjectIds& ids);

/// Sets "properties" of the owner, and its class if they hold one and `classKey` is not empty.
void setProperties(JsonValue& owner, exchange::Properties properties, std::string_view classKey,
                   const ObjectIds& ids = {});

/// Writes tilesets, and plans a PNG for each picture that other programs could not load.
class TilesetWriter {
 public:
  /// The level's paths are relative to `target`.
  TilesetWriter(const Level& level, const std::string& target, const Assets& assets,
                exchange::Notes& notes);

  /// Sets "image" and its size.
  void setPicture(JsonValue& owner, const TilePicture& picture);
  /// The number of a tile that shows the look: one of the map's, or one added for it.
  std::uint32_t numberFor(const exchange::LookPictures& look);
  /// What a terrain means, for a game that reads properties.
  [[nodiscard]] exchange::Properties terrainProperties(std::string_view terrain) const;

  /// Call after `numberFor`.
  [[nodiscard]] JsonValue tilesets();
  [[nodiscard]] std::vector<PictureToWrite> takePictures() { return std::move(pictures_); }

 private:
  struct Written {
    std::string path;
    PictureSize size;
  };

  const Written& written(const exchange::LookPictures& look);
  std::string plan(std::string_view name, PictureSize size,
                   std::vector<PictureToWrite::Piece> pieces);
  static void setImage(JsonValue& owner, const Written& picture);
  void setColourSheet(JsonValue& owner, const Record& tileset);
  [[nodiscard]] JsonValue tilesOf(const Record& tileset, bool sheet);
  [[nodiscard]] JsonValue tilesetOf(const Record& tileset);
  [[nodiscard]] JsonValue looksTileset();

  Level level_;
  const std::string& target_;
  const Assets& assets_;
  exchange::Notes& notes_;
  std::vector<PictureToWrite> pictures_;
  std::vector<Record> pictureNames_;
  std::map<exchange::LookPictures, Written> written_;
  std::map<exchange::LookPictures, std::uint32_t> numbers_;
  std::vector<exchange::LookPictures> looks_;
  std::uint32_t firstLook_;
};

}  // namespace sandtable::tiled
