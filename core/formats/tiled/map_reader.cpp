#include "core/formats/tiled/map_reader.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "core/formats/asset_paths.h"
#include "core/formats/exchange/stamp.h"
#include "core/formats/json_tree.h"
#include "core/formats/native.h"
#include "core/formats/tiled/object_reader.h"
#include "core/formats/tiled/tile_data.h"

namespace sandtable::tiled {
namespace {

/// Tiled sizes an infinite map in squares of this many tiles.
constexpr int kInfiniteStep = 16;
constexpr Colour kNoTint{255, 255, 255, 255};

/// A layer's looks, combined with those of the groups round it.
struct Inherited {
  std::string group;
  std::size_t depth = 0;
  Point offset;
  Point parallax{1, 1};
  double opacity = 1;
  bool visible = true;
  bool locked = false;
  Colour tint = kNoTint;
  exchange::Properties properties;
};

struct FlatLayer {
  pugi::xml_node node;
  std::string place;
  Inherited looks;
  std::vector<TileChange> cells{};  ///< Of an infinite map, where Tiled has them.
};

Colour multiplied(Colour a, Colour b) {
  const auto mix = [](int x, int y) { return static_cast<std::uint8_t>((x * y + 127) / 255); };
  return {mix(a.red, b.red), mix(a.green, b.green), mix(a.blue, b.blue), mix(a.alpha, b.alpha)};
}

class MapReader {
 public:
  MapReader(pugi::xml_node map, exchange::Draft& draft)
      : map_(map), draft_(draft), file_(draft.request.source), reader_(draft) {}

  void read() {
    const std::string orientation = textIn(map_, "orientation");
    if (orientation != "orthogonal") {
      throw Error(
          fmt::format("the map's orientation is \"{:.40}\"; only orthogonal maps can be imported",
                      orientation));
    }
    readGame();
    flatten(map_, {});
    flagIn(map_, "infinite") ? fitInfinite()
                             : setGrid(wholeIn(map_, "width"), wholeIn(map_, "height"));
    tilesets_ = reader_.readAll(map_, file_);
    readSettings();
    ObjectReader objects(draft_, reader_, tilesets_);
    for (FlatLayer& layer : layers_) within(layer.place, [&] { readLayer(layer, objects); });
    objects.relinkProperties();
    addTilesets();
  }

 private:
  void readGame() {
    exchange::Properties properties = propertiesAndClassOf(map_, file_, draft_, "the map");
    const std::string native = exchange::takeProperty(properties, exchange::kNativeProperty);
    const exchange::Request& request = draft_.request;
    if (!native.empty()) {
      const Level game =
          within("the property \"sandtable\"", [&] { return readNative(request.table, native); });
      draft_.exported = rebased(game, file_, request.levelFile);
      if (request.into == nullptr) draft_.game = draft_.exported->root();
    } else if (request.into == nullptr) {
      draft_.game = draft_.game.with(kLevel.label, std::filesystem::path(file_).stem().string());
    }
    const std::optional<Colour> background = colourIn(map_, "backgroundcolor");
    if (background && request.into == nullptr) {
      const Record world = draft_.game.get(kLevel.world).over(Record(kWorld));
      if (world.get(kWorld.background) != background)
        draft_.game =
            draft_.game.with(kLevel.world, world.with(kWorld.background, colourText(*background)));
    }
    draft_.setLevelProperties(std::move(properties));
  }

  void readSettings() {
    std::string order = textIn(map_, "renderorder");
    std::ranges::replace(order, '-', '_');
    if (std::ranges::count(kTileOrders, order, &Choice::key) > 0)
      draft_.map = draft_.map.withLean(kMap.order, order);
    const bool parallax = std::ranges::any_of(
        layers_, [](const FlatLayer& layer) { return layer.looks.parallax != Point{1, 1}; });
    const Value from = draft_.exported ? draft_.exported->map().value(kMap.parallaxFrom)
                       : parallax      ? "centre"
                                       : "corner";
    const Point origin = Point{realIn(map_, "parallaxoriginx"), realIn(map_, "parallaxoriginy")} -
                         exchange::sourceOrigin(draft_.map);
    draft_.map = draft_.map.withLean(kMap.parallaxFrom, from);
    if (!parallax) return;
    draft_.map = draft_.withNumber("the map", draft_.map, kMap.parallaxX, origin.x);
    draft_.map = draft_.withNumber("the map", draft_.map, kMap.parallaxY, origin.y);
  }

  void flatten(pugi::xml_node parent, const Inherited& outer) {
    if (outer.depth > kDeepestNesting)
      throw Error(fmt::format("groups are nested more than {} deep", kDeepestNesting));
    for (const pugi::xml_node node : parent.children()) {
      const std::string_view kind = node.name();
      if (!listsWord("layer objectgroup imagelayer group", kind)) continue;
      const std::string name = textIn(node, "name");
      const std::string place = fmt::format("layer \"{}\"", name);
      Inherited looks = within(place, [&] { return looksOf(node, outer, place); });
      if (kind == "group") {
        looks.group += (outer.depth > 0 ? "/" : "") + name;
        ++looks.depth;
        flatten(node, looks);
      } else if (layers_.size() < kMostListItems) {
        layers_.push_back({node, place, std::move(looks)});
      } else {
        throw Error(fmt::format("there are more than {} layers", kMostListItems));
      }
    }
  }

  Inherited looksOf(pugi::xml_node node, const Inherited& outer, std::string_view place) {
    Inherited looks = outer;
    // Before Tiled 0.15, an image layer's offset was its x and y.
    const bool old = std::string_view(node.name()) == "imagelayer";
    looks.offset = outer.offset + Point{realIn(node, "offsetx", old ? realIn(node, "x") : 0),
                                        realIn(node, "offsety", old ? realIn(node, "y") : 0)};
    looks.parallax = {outer.parallax.x * realIn(node, "parallaxx", 1),
                      outer.parallax.y * realIn(node, "parallaxy", 1)};
    if (!std::isfinite(looks.parallax.x + looks.parallax.y))
      throw Error("the parallax factor is too large");
    looks.opacity *= std::clamp(realIn(node, "opacity", 1), 0.0, 1.0);
    looks.visible = outer.visible && flagIn(node, "visible", true);
    looks.locked = outer.locked || flagIn(node, "locked");
    if (const std::string tint = textIn(node, "tintcolor"); tint.starts_with('#')) {
      looks.tint = multiplied(outer.tint, *colourIn(node, "tintcolor"));
    } else if (!tint.empty()) {
      draft_.notes.add(place, "a tint that does not start with # is ignored, as Tiled does");
    }
    looks.properties = propertiesAndClassOf(node, file_, draft_, place);
    exchange::inherit(looks.properties, outer.properties);
    if (const std::string mode = textIn(node, "mode"); !mode.empty() && mode != "normal")
      draft_.notes.add(place, "blend modes are not kept");
    return looks;
  }

  void setGrid(std::int64_t columns, std::int64_t rows) {
    draft_.setGrid(columns, rows, wholeIn(map_, "tilewidth"), wholeIn(map_, "tileheight"));
    const auto tileLayers = std::ranges::count_if(layers_, [](const FlatLayer& layer) {
      return std::string_view(layer.node.name()) == "layer";
    });
    draft_.reserveCells(columns * rows * tileLayers);
  }

  /// The cells of a layer or chunk, whose own attributes give its size.
  static std::vector<Tile> cellsOf(pugi::xml_node data, pugi::xml_node holder,
                                   pugi::xml_node sized) {
    const int columns = wholeIn(sized, "width");
    const int rows = wholeIn(sized, "height");
    if (std::min(columns, rows) < 0 || std::max(columns, rows) > kLargestMapSide) {
      throw Error(fmt::format("it is {} x {} tiles; the limit is {} on a side", columns, rows,
                              kLargestMapSide));
    }
    return decodeTiles(data, holder, static_cast<std::size_t>(columns) * rows);
  }

  /// For tiles that do not simply fill the map.
  void gather(FlatLayer& layer) {
    const pugi::xml_node data = layer.node.child("data");
    const auto add = [&](pugi::xml_node holder, pugi::xml_node sized) {
      const int columns = wholeIn(sized, "width");
      const int left = wholeIn(sized, "x");
      const int top = wholeIn(sized, "y");
      // A loose cell takes three times the room of one in a grid.
      draft_.reserveCells(3 * std::abs(std::int64_t{columns} * wholeIn(sized, "height")));
      int index = 0;
      for (const Tile tile : cellsOf(data, holder, sized)) {
        if (!tile.empty())
          layer.cells.push_back({left + index % columns, top + index / columns, tile});
        ++index;
      }
    };
    for (const pugi::xml_node chunk : data.children("chunk")) add(chunk, chunk);
    if (data.child("chunk").empty() && !data.first_child().empty()) add(data, layer.node);
  }

  void fitInfinite() {
    constexpr std::int64_t kFar = std::int64_t{1} << 40;
    std::array<std::int64_t, 2> low{kFar, kFar};
    std::array<std::int64_t, 2> high{-kFar, -kFar};
    for (FlatLayer& layer : layers_) {
      within(layer.place, [&] { gather(layer); });
      for (const TileChange& cell : layer.cells) {
        const std::array<std::int64_t, 2> square{cell.column & -kInfiniteStep,
                                                 cell.row & -kInfiniteStep};
        low = {std::min(low[0], square[0]), std::min(low[1], square[1])};
        high = {std::max(high[0], square[0] + kInfiniteStep),
                std::max(high[1], square[1] + kInfiniteStep)};
      }
    }
    if (low[0] == kFar) return setGrid(wholeIn(map_, "width"), wholeIn(map_, "height"));
    setGrid(high[0] - low[0], high[1] - low[1]);
    draft_.map =
        draft_.withNumber("the map", draft_.map, kMap.sourceColumn, static_cast<double>(low[0]));
    draft_.map =
        draft_.withNumber("the map", draft_.map, kMap.sourceRow, static_cast<double>(low[1]));
  }

  Tiles tilesOf(FlatLayer& layer) {
    const int columns = draft_.map.getInt(kMap.columns);
    const int rows = draft_.map.getInt(kMap.rows);
    const pugi::xml_node node = layer.node;
    const pugi::xml_node data = node.child("data");
    if (!flagIn(map_, "infinite")) {
      if (wholeIn(node, "width") == columns && wholeIn(node, "height") == rows &&
          wholeIn(node, "x") == 0 && wholeIn(node, "y") == 0 && data.child("chunk").empty())
        return {columns, rows, cellsOf(data, data, node)};
      gather(layer);
    }
    std::vector<TileChange> cells = std::move(layer.cells);
    for (TileChange& cell : cells) {
      cell.column -= draft_.map.getInt(kMap.sourceColumn);
      cell.row -= draft_.map.getInt(kMap.sourceRow);
    }
    Tiles tiles = Tiles(columns, rows).with(cells);
    if (tiles.filledCount() < cells.size())
      draft_.notes.add(layer.place, "tiles outside the map are not kept");
    return tiles;
  }

  /// `offset` is the layer's own, in the level.
  Record layerRecord(const Schema& kind, FlatLayer& layer, Point offset) {
    Inherited& looks = layer.looks;
    std::string key = exchange::takeProperty(looks.properties, exchange::kIdProperty);
    if (!isKey(key)) key = fmt::format("tiled_{}", std::max(0, wholeIn(layer.node, "id")));
    while (!layerKeys_.insert(key).second)
      key = fmt::format("tiled_layer_{}_{}", layerKeys_.size(), ++clashes_);
    const std::string name = textIn(layer.node, "name");
    Record record = Record(kind, key)
                        .withLean(kLayer.label, name == key ? "" : name)
                        .withLean(kLayer.visible, looks.visible)
                        .withLean(kLayer.locked, looks.locked)
                        .withLean(kLayer.tint, looks.tint == kNoTint ? "" : colourText(looks.tint))
                        .withLean(kLayer.group, looks.group);
    for (const auto& [field, value] : {std::pair{&kLayer.opacity, looks.opacity},
                                       {&kLayer.x, offset.x},
                                       {&kLayer.y, offset.y},
                                       {&kLayer.parallaxX, looks.parallax.x},
                                       {&kLayer.parallaxY, looks.parallax.y}})
      record = draft_.withNumber(layer.place, record, *field, value);
    if (&kind == &kTileLayer)
      record =
          record.withLean(kTileLayer.terrain, draft_.terrainFrom(layer.place, looks.properties));
    record = draft_.withFields(layer.place, record, looks.properties,
                               [](const Field& field) { return field.key.starts_with("scroll_"); });
    return record.withLean(kLayer.properties, exchange::propertyList(looks.properties));
  }

  void readLayer(FlatLayer& layer, ObjectReader& objects) {
    const std::string_view kind = layer.node.name();
    const Inherited& looks = layer.looks;
    const Point shifted = looks.offset - exchange::sourceOrigin(draft_.map);
    if (kind == "layer") {
      draft_.layers.push_back(
          layerRecord(kTileLayer, layer, looks.offset).with(kTileLayer.tiles, tilesOf(layer)));
    } else if (kind == "imagelayer") {
      const pugi::xml_node image = layer.node.child("image");
      const std::string path = picturePath(image, file_, draft_, layer.place);
      if (!path.empty()) draft_.pictureSize(layer.place, path);
      if (colourIn(image, "trans"))
        draft_.notes.add(layer.place, "an image layer's transparent colour is not kept");
      draft_.layers.push_back(layerRecord(kImageLayer, layer, shifted)
                                  .withLean(kImageLayer.picture, path)
                                  .withLean(kImageLayer.repeatX, flagIn(layer.node, "repeatx"))
                                  .withLean(kImageLayer.repeatY, flagIn(layer.node, "repeaty")));
    } else {
      const Record record =
          layerRecord(kObjectLayer, layer, looks.offset)
              .withLean(kObjectLayer.above, static_cast<double>(draft_.layers.size()));
      const bool plain = record.key() == kPlainObjectLayer;
      if (!plain) draft_.objectLayers.push_back(record);
      if (looks.opacity != 1 || looks.tint != kNoTint || looks.parallax != Point{1, 1})
        draft_.notes.add(layer.place,
                         "an object layer's opacity, tint and parallax do not act on its objects");
      objects.readLayer(layer.node, {plain ? "" : record.key(), shifted, looks.visible});
    }
  }

  void addTilesets() {
    if (tilesets_.size() > kMostListItems)
      throw Error(fmt::format("there are more than {} tilesets", kMostListItems));
    for (auto entry = tilesets_.begin(); entry != tilesets_.end();) {
      const auto& [first, tileset] = *entry++;
      if (tileset->id == kLooksTileset && draft_.exported) continue;
      const std::string_view name = tileset->record.text(kTileset.label);
      const std::string key = freshKey(
          List(draft_.tilesets), isKey(tileset->id) ? tileset->id : fmt::format("tiled {}", name));
      const double room = (entry == tilesets_.end() ? Tile::kNumberMask + 1 : entry->first) - first;
      draft_.tilesets.push_back(
          tileset->record.withKey(key)
              .withLean(kTileset.label, name == key ? "" : std::string(name))
              .withLean(kTileset.first, 1.0 * first)
              .withLean(kTileset.count, std::min(room, tileset->record.get(kTileset.count))));
    }
  }

  pugi::xml_node map_;
  exchange::Draft& draft_;
  const std::string& file_;
  TilesetReader reader_;
  TilesetsByGid tilesets_;
  std::vector<FlatLayer> layers_;
  std::set<std::string> layerKeys_;
  int clashes_ = 0;
};

}  // namespace

void readMap(std::string bytes, exchange::Draft& draft) {
  const pugi::xml_document document =
      parseInPlace(draft.request.source, bytes, "map", draft.request.assets);
  MapReader(document.child("map"), draft).read();
}

}  // namespace sandtable::tiled
