#include "core/formats/tiled/map_writer.h"

#include <fmt/format.h>

#include <cmath>

#include "core/formats/asset_paths.h"
#include "core/formats/native.h"
#include "core/formats/tile_rows.h"
#include "core/formats/tiled/map_reader.h"
#include "core/formats/tiled/object_writer.h"
#include "core/formats/tiled/tiled_file.h"

namespace sandtable::tiled {
namespace {

struct LayerToWrite {
  const char* element;
  JsonValue head;
  Record layer;
  std::vector<LayerToWrite> members{};  ///< Of a group.
};

class MapWriter {
 public:
  MapWriter(const Level& level, const std::string& target, const Assets& assets)
      : level_(level),
        map_(level.map()),
        target_(target),
        objects_(level, target, assets),
        tilesets_(level, target, assets, notes_),
        things_(level, objects_, tilesets_, isJsonName(target)) {
    const Point world = objects_.start().worldSize();
    const auto side = [&](const RealField& cells, const RealField& tile, double pixels) {
      const double own = limited(map_, cells);
      return static_cast<int>(
          own > 0 ? own : std::min(cells.max, std::ceil(pixels / limited(map_, tile))));
    };
    columns_ = side(kMap.columns, kMap.tileWidth, world.x);
    rows_ = side(kMap.rows, kMap.tileHeight, world.y);
  }

  WrittenMap write(TextOut& out) {
    const std::vector<LayerToWrite> layers = allLayers();
    Markup markup(out, isJsonName(target_));
    markup.open("map", header().set("tilesets", tilesets_.tilesets()), "layers");
    writeLayers(markup, layers);
    markup.close();
    return {tilesets_.takePictures(), notes_.lines()};
  }

 private:
  void writeLayers(Markup& markup, const std::vector<LayerToWrite>& layers) {
    for (const auto& [element, head, layer, members] : layers) {
      if (layer.is(kTileLayer)) {
        markup.open(element, head, "data");
        writeTiles(markup, layer);
      } else if (layer.is(kObjectLayer)) {
        markup.open(element, head, "objects");
        things_.write(markup, layer);
      } else {
        markup.open(element, head, layer ? "" : "layers");
        writeLayers(markup, members);
      }
      markup.close();
    }
  }

  void writeTiles(Markup& markup, const Record& layer) {
    const TileIndex index(map_.get(kMap.tilesets));
    TileMemo known([&](Tile tile) { return static_cast<bool>(index.find(tile).tileset); });
    std::vector<Tile> cells(columns_);
    for (int row = 0; row < rows_; ++row) {
      copyRow(layer.get(kTileLayer.tiles), row, cells);
      for (Tile& tile : cells) {
        if (tile.empty() || known(tile)) continue;
        notes_.add(fmt::format("layer \"{}\"", layer.name()),
                   "tiles that are in no tileset are left out");
        tile = {};
      }
      markup.tileRow(cells, row + 1 == rows_);
    }
  }

  /// The stats of types that no object has, such as those that spawn, and of weapons and pools.
  exchange::Properties gameProperties() const {
    exchange::Properties properties = exchange::propertiesIn(level_.root().get(kLevel.properties));
    for (const ListField* list : {&kLevel.types, &kLevel.weapons, &kLevel.pools}) {
      for (const Record& item : level_.list(*list)) {
        for (exchange::Property& stat :
             objects_.statsOf(list == &kLevel.types ? level_.resolvedType(item.key()) : item)) {
          stat.name = (Path(*list) / item.key() / stat.name).text();
          properties.push_back(std::move(stat));
        }
      }
    }
    const Record settings = Record(kMap).withLean(kMap.parallaxFrom, map_.value(kMap.parallaxFrom));
    const Record game = level_.root()
                            .with(kLevel.things, {})
                            .with(kLevel.properties, {})
                            .with(kLevel.library, {})
                            .with(kLevel.map, {})
                            .withLean(kLevel.map, settings);
    properties.push_back({std::string(exchange::kNativeProperty), writeNative(Level(game))});
    return properties;
  }

  JsonValue header() const {
    std::string order(map_.text(kMap.order));
    std::ranges::replace(order, '_', '-');
    JsonValue map = JsonValue::object();
    map.set("type", "map")
        .set("version", "1.8")
        .set("orientation", "orthogonal")
        .set("renderorder", order)
        .set("width", columns_)
        .set("height", rows_)
        .set("tilewidth", limited(map_, kMap.tileWidth))
        .set("tileheight", limited(map_, kMap.tileHeight))
        .set("infinite", false)
        .set("parallaxoriginx", map_.get(kMap.parallaxX))
        .set("parallaxoriginy", map_.get(kMap.parallaxY))
        .set("nextlayerid", layerCount_ + 1)
        .set("nextobjectid", things_.nextId());
    if (const auto background = level_.world().get(kWorld.background))
      map.set("backgroundcolor", tiledColour(*background));
    setProperties(map, gameProperties(), "class", ids_);
    return map;
  }

  JsonValue layerHeader(const char* type, const Record& layer, exchange::Properties properties) {
    JsonValue json = JsonValue::object();
    json.set("type", type)
        .set("id", ++layerCount_)
        .set("name", layer.name())
        .set("x", 0)
        .set("y", 0)
        .set("visible", layer.get(kLayer.visible))
        .set("opacity", layer.get(kLayer.opacity));
    if (layer.get(kLayer.locked)) json.set("locked", true);
    if (const auto tint = layer.get(kLayer.tint)) json.set("tintcolor", tiledColour(*tint));
    for (const auto& [name, field] : {std::pair{"offsetx", &kLayer.x},
                                      {"offsety", &kLayer.y},
                                      {"parallaxx", &kLayer.parallaxX},
                                      {"parallaxy", &kLayer.parallaxY}}) {
      if (layer.has(*field)) json.set(name, layer.get(*field));
    }
    exchange::inherit(properties, exchange::propertiesIn(layer.get(kLayer.properties)));
    if (!layer.key().empty())
      properties.push_back({std::string(exchange::kIdProperty), layer.key()});
    setProperties(json, properties, "class", ids_);
    return json;
  }

  JsonValue tileLayer(const Record& layer) {
    return layerHeader("tilelayer", layer,
                       tilesets_.terrainProperties(layer.text(kTileLayer.terrain)))
        .set("width", columns_)
        .set("height", rows_);
  }

  JsonValue imageLayer(const Record& layer) {
    exchange::Properties properties;
    for (const RealField* field : {&kImageLayer.scrollX, &kImageLayer.scrollY}) {
      if (layer.has(*field))
        properties.push_back(exchange::propertyOf(objects_.start(), layer, *field));
    }
    JsonValue json = layerHeader("imagelayer", layer, properties);
    json.set("repeatx", layer.get(kImageLayer.repeatX))
        .set("repeaty", layer.get(kImageLayer.repeatY));
    tilesets_.setPicture(json, {std::string(layer.text(kImageLayer.picture))});
    return json;
  }

  LayerToWrite toWrite(const Record& layer) {
    if (layer.is(kTileLayer)) return {"layer", tileLayer(layer), layer};
    if (layer.is(kImageLayer)) return {"imagelayer", imageLayer(layer), layer};
    return {"objectgroup", layerHeader("objectgroup", layer, {}).set("draworder", "index"), layer};
  }

  /// Takes from the front of `layers` those whose groups start with `prefix`.
  std::vector<LayerToWrite> grouped(std::span<const Record>& layers, const std::string& prefix,
                                    std::size_t depth) {
    std::vector<LayerToWrite> list;
    while (!layers.empty()) {
      const Record& layer = layers.front();
      const std::string group =
          layer.has(kLayer.group) ? std::string(layer.text(kLayer.group)) + "/" : "";
      if (!group.starts_with(prefix)) break;
      constexpr std::size_t kDeepestGroup = 24;
      if (group == prefix || depth == kDeepestGroup) {
        list.push_back(toWrite(layer));
        layers = layers.subspan(1);
        continue;
      }
      const std::string name =
          group.substr(prefix.size(), group.find('/', prefix.size()) - prefix.size());
      JsonValue header = layerHeader("group", Record(kLayer).with(kLayer.label, name), {});
      list.push_back(
          {"group", std::move(header), {}, grouped(layers, prefix + name + "/", depth + 1)});
    }
    return list;
  }

  std::vector<LayerToWrite> allLayers() {
    std::vector<std::pair<double, Record>> placed;
    for (const Record& layer : map_.get(kMap.layers))
      placed.emplace_back(static_cast<double>(placed.size()) + 0.5, layer);
    for (const Record& layer : map_.get(kMap.objectLayers))
      placed.emplace_back(layer.get(kObjectLayer.above), layer);
    std::ranges::stable_sort(placed, {}, [](const auto& entry) { return entry.first; });
    std::vector<Record> layers;
    layers.reserve(placed.size() + 1);
    for (const auto& [height, layer] : placed) layers.push_back(layer);
    if (things_.needsPlainLayer())
      layers.push_back(
          Record(kObjectLayer, std::string(kPlainObjectLayer)).with(kLayer.label, "Objects"));
    std::span<const Record> rest = layers;
    return grouped(rest, "", 0);
  }

  Level level_;
  Record map_;
  const std::string& target_;
  exchange::Notes notes_;
  exchange::ObjectMaker objects_;
  TilesetWriter tilesets_;
  ObjectWriter things_;
  ObjectIds ids_ = [this](std::string_view key) { return things_.idOf(key); };
  int columns_ = 0;
  int rows_ = 0;
  int layerCount_ = 0;
};

}  // namespace

WrittenMap writeMap(TextOut& out, const Level& level, const std::string& file,
                    const std::string& target, const Assets& assets) {
  return MapWriter(rebased(level, file, target), target, assets).write(out);
}

}  // namespace sandtable::tiled
