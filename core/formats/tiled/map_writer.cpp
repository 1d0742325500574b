#include "core/formats/tiled/map_writer.h"

#include <fmt/format.h>

#include <cmath>
#include <sstream>

#include "core/formats/asset_paths.h"
#include "core/formats/native.h"
#include "core/formats/tiled/json_as_xml.h"
#include "core/formats/tiled/map_reader.h"
#include "core/formats/tiled/tiled_file.h"
#include "core/formats/tiled/tileset_writer.h"

namespace sandtable::tiled {
namespace {

class MapWriter {
 public:
  MapWriter(const Level& level, const std::string& target, const Assets& assets)
      : level_(level),
        map_(level.map()),
        target_(target),
        objects_(level, target, assets),
        tilesets_(level, target, assets, notes_) {
    const Point world = objects_.start().worldSize();
    const auto side = [&](const RealField& cells, const RealField& tile, double pixels) {
      const double own = limited(map_, cells);
      return static_cast<int>(
          own > 0 ? own : std::min(cells.max, std::ceil(pixels / limited(map_, tile))));
    };
    columns_ = side(kMap.columns, kMap.tileWidth, world.x);
    rows_ = side(kMap.rows, kMap.tileHeight, world.y);
  }

  WrittenMap write() {
    std::vector<Record> things = level_.things().items();
    std::ranges::stable_sort(things, {},
                             [](const Record& thing) { return thing.get(kThing.drawOrder); });
    for (const Record& thing : things) {
      ids_.emplace(thing.key(), ids_.size() + 1);
      const Record& layer = map_.get(kMap.objectLayers).find(thing.text(kThing.layer));
      thingsByLayer_[layer.key()].push_back(thing);
    }
    JsonValue layers = allLayers();
    JsonValue map = header();
    map.set("tilesets", tilesets_.tilesets()).set("layers", std::move(layers));
    return {isJsonName(target_) ? jsonText(map.node) : xmlText(map.node), tilesets_.takePictures(),
            notes_.lines()};
  }

 private:
  static std::string xmlText(const JsonNode& map) {
    pugi::xml_document document;
    pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    declaration.append_attribute("version").set_value("1.0");
    declaration.append_attribute("encoding").set_value("UTF-8");
    appendAsXml(document, "map", map);
    std::ostringstream text;
    document.save(text, " ");
    return std::move(text).str();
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
        .set("nextobjectid", ids_.size() + 1);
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
    const Tiles& tiles = layer.get(kTileLayer.tiles);
    const TileIndex index(map_.get(kMap.tilesets));
    JsonValue data = JsonValue::array();
    std::string& csv = data.node.text;
    for (int row = 0; row < rows_; ++row) {
      csv += '\n';
      for (int column = 0; column < columns_; ++column) {
        Tile tile = tiles.at(column, row);
        if (!tile.empty() && !index.find(tile).tileset) {
          notes_.add(fmt::format("layer \"{}\"", layer.name()),
                     "tiles that are in no tileset are left out");
          tile = {};
        }
        const fmt::format_int gid(tile.bits);
        csv.append(gid.data(), gid.size()).push_back(',');
      }
    }
    csv.back() = '\n';
    return layerHeader("tilelayer", layer,
                       tilesets_.terrainProperties(layer.text(kTileLayer.terrain)))
        .set("width", columns_)
        .set("height", rows_)
        .set("data", std::move(data));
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

  JsonValue objectOf(const Record& thing, Point layerOffset) {
    using exchange::ObjectShape;
    exchange::MapObject object = objects_.objectFor(thing);
    const bool picture = object.shape == ObjectShape::Picture;
    const Point toOrigin{-object.size.x / 2, picture ? object.size.y / 2 : -object.size.y / 2};
    const Point origin =
        object.position - layerOffset + rotated(toOrigin, direction(object.heading));
    JsonValue json = JsonValue::object();
    json.set("id", ids_.at(thing.key())).set("name", object.name).set("type", object.className);
    if (picture) {
      json.set("gid", tilesets_.numberFor(object.picture) | (object.flipX ? Tile::kFlipX : 0) |
                          (object.flipY ? Tile::kFlipY : 0));
    }
    const auto tidy = [](double value) { return std::round(value * 1e6) / 1e6; };
    json.set("x", tidy(origin.x))
        .set("y", tidy(origin.y))
        .set("width", object.size.x)
        .set("height", object.size.y)
        .set("rotation", object.heading)
        .set("visible", !object.hidden);
    object.properties.push_back({std::string(exchange::kIdProperty), thing.key()});
    object.properties.push_back({std::string(exchange::kNativeProperty),
                                 writeNativeItem(kLevel.things, thing.with(kThing.imported, {}))});
    setProperties(json, std::move(object.properties), "", ids_);
    if (object.shape == ObjectShape::Point) json.set("point", true);
    if (object.shape == ObjectShape::Ellipse) json.set("ellipse", true);
    if (object.shape == ObjectShape::Text) {
      json.set("text", JsonValue::object()
                           .set("pixelsize", std::round(object.textSize))
                           .set("wrap", true)
                           .set("color", tiledColour(object.colour.value_or(Colour{})))
                           .set("text", object.text));
    }
    if (object.shape == ObjectShape::Polygon || object.shape == ObjectShape::Polyline) {
      if (object.points.empty()) object.points.emplace_back();
      JsonValue points = JsonValue::array();
      for (const Point point : object.points)
        points.add(JsonValue::object().set("x", point.x).set("y", point.y));
      json.set(object.shape == ObjectShape::Polygon ? "polygon" : "polyline", std::move(points));
    }
    return json;
  }

  JsonValue objectLayer(const Record& layer) {
    JsonValue objects = JsonValue::array();
    for (const Record& thing : thingsByLayer_[layer.key() == kPlainObjectLayer ? "" : layer.key()])
      objects.add(objectOf(thing, {layer.get(kLayer.x), layer.get(kLayer.y)}));
    return layerHeader("objectgroup", layer, {})
        .set("draworder", "index")
        .set("objects", std::move(objects));
  }

  /// Takes from the front of `layers` those whose groups start with `prefix`.
  JsonValue grouped(std::span<const Record>& layers, const std::string& prefix, std::size_t depth) {
    JsonValue list = JsonValue::array();
    while (!layers.empty()) {
      const Record& layer = layers.front();
      const std::string group =
          layer.has(kLayer.group) ? std::string(layer.text(kLayer.group)) + "/" : "";
      if (!group.starts_with(prefix)) break;
      constexpr std::size_t kDeepestGroup = 24;
      if (group == prefix || depth == kDeepestGroup) {
        list.add(layer.is(kTileLayer)    ? tileLayer(layer)
                 : layer.is(kImageLayer) ? imageLayer(layer)
                                         : objectLayer(layer));
        layers = layers.subspan(1);
        continue;
      }
      const std::string name =
          group.substr(prefix.size(), group.find('/', prefix.size()) - prefix.size());
      JsonValue header = layerHeader("group", Record(kLayer).with(kLayer.label, name), {});
      list.add(std::move(header).set("layers", grouped(layers, prefix + name + "/", depth + 1)));
    }
    return list;
  }

  JsonValue allLayers() {
    std::vector<std::pair<double, Record>> placed;
    for (const Record& layer : map_.get(kMap.layers))
      placed.emplace_back(static_cast<double>(placed.size()) + 0.5, layer);
    for (const Record& layer : map_.get(kMap.objectLayers))
      placed.emplace_back(layer.get(kObjectLayer.above), layer);
    std::ranges::stable_sort(placed, {}, [](const auto& entry) { return entry.first; });
    std::vector<Record> layers;
    layers.reserve(placed.size() + 1);
    for (const auto& [height, layer] : placed) layers.push_back(layer);
    if (thingsByLayer_.contains(""))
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
  ObjectIds ids_;
  std::map<std::string, std::vector<Record>> thingsByLayer_;
  int columns_ = 0;
  int rows_ = 0;
  int layerCount_ = 0;
};

}  // namespace

WrittenMap writeMap(const Level& level, const std::string& file, const std::string& target,
                    const Assets& assets) {
  return MapWriter(rebased(level, file, target), target, assets).write();
}

}  // namespace sandtable::tiled
