#pragma once

#include <unordered_set>

#include "core/formats/tiled/tileset_reader.h"

namespace sandtable::tiled {

/// What an object layer passes on to its objects.
struct ObjectLayer {
  std::string key;
  Point offset;
  bool visible = true;
};

/// Adds a map's objects to the draft, with what their templates and tiles give them.
class ObjectReader {
 public:
  ObjectReader(exchange::Draft& draft, TilesetReader& reader, const TilesetsByGid& tilesets)
      : draft_(draft), reader_(reader), tilesets_(tilesets) {}

  /// Empties the node as it goes, so that the objects can have its memory.
  void readLayer(pugi::xml_node node, const ObjectLayer& layer);
  /// Call last: an exported object has its old id back, and so must properties that name it.
  void relinkProperties();

 private:
  struct Template {
    pugi::xml_document document;
    pugi::xml_node object;
    TilesetsByGid tilesets;
    exchange::Properties properties;
  };

  /// What a tile gives the objects that show it.
  struct TileSource {
    const ReadTileset* tileset = nullptr;
    TilePicture picture;
    Point size;
    Point offset;
    std::string className;
    exchange::Properties properties;
    bool animated = false;
  };

  const TileSource& tileSource(const TilesetsByGid& tilesets, std::uint32_t number);
  const Template& templateAt(const std::string& written);
  void read(pugi::xml_node node, exchange::MapObject& object);
  void readShape(pugi::xml_node owner, exchange::MapObject& object);
  /// Gives the share of the object's size from its top left to its origin.
  Point readTile(double gid, const TilesetsByGid& tilesets, exchange::MapObject& object,
                 Point& shift);
  /// False if an earlier object has the key.
  bool claim(const std::string& key);
  std::string keyFor(int id, const std::string& exported);

  exchange::Draft& draft_;
  TilesetReader& reader_;
  const TilesetsByGid& tilesets_;
  std::map<std::string, Template> templates_;
  std::map<std::pair<const TilesetsByGid*, std::uint32_t>, TileSource> tileSources_;
  std::vector<bool> claimedIds_;  ///< For the keys that stand for an id, which are nearly all.
  std::unordered_set<std::string> claimedKeys_;
  std::map<std::string, std::string> restoredKeys_;
  std::vector<std::pair<double, std::size_t>> heights_;  ///< Each y in the layer, with its object.
};

}  // namespace sandtable::tiled
