#include "core/formats/ldtk/ldtk_reader.h"

#include <charconv>
#include <numeric>
#include <set>

#include "core/formats/exchange/stamp.h"
#include "core/formats/ldtk/json_view.h"
#include "core/formats/ldtk/tile_stack.h"
#include "core/level/validate.h"

namespace sandtable::ldtk {
namespace {

constexpr std::string_view kPackedCells = "intGridCsv";

struct NamedLevel {
  std::string name;
  JsonView level;
};

std::vector<NamedLevel> levelsOf(JsonView project) {
  if (!project["defs"] || !project["jsonVersion"]) throw Error("not an LDtk project");
  std::vector<NamedLevel> levels;
  for (const JsonView level : project["levels"].items())
    levels.push_back({level["identifier"].text(), level});
  for (const JsonView world : project["worlds"].items()) {
    const std::string prefix =
        project["worlds"].items().size() > 1 ? world["identifier"].text() + "/" : "";
    for (const JsonView level : world["levels"].items())
      levels.push_back({prefix + level["identifier"].text(), level});
  }
  if (levels.empty()) throw Error("the project has no levels");
  return levels;
}

Keys namesOf(const std::vector<NamedLevel>& levels) {
  Keys names;
  for (const NamedLevel& level : levels) names.push_back(level.name);
  return names;
}

/// LDtk gives IntGrid values no meaning, so their names are all there is to go by.
bool soundsBlocking(std::string_view name) {
  const std::string words = freshKey({}, name);
  return std::ranges::any_of(
      std::array{"wall", "collision", "collider", "solid", "obstacle", "blocking"},
      [&](const char* word) { return words.find(word) != std::string::npos; });
}

std::string entityKey(std::string_view iid) { return exchange::hashedKey("ldtk_", iid); }

class LevelReader {
 public:
  LevelReader(JsonView project, JsonView level, exchange::Draft& draft)
      : defs_(project["defs"]), level_(level), draft_(draft) {}

  void read() {
    const auto layers = level_["layerInstances"].items();
    if (layers.size() > kMostListItems)
      throw Error(fmt::format("there are more than {} layers", kMostListItems));
    // Each layer has a grid of its own, and the map needs one that they all fit.
    int cell = 0;
    for (const JsonView layer : layers) {
      if (layer["__type"].text() != "Entities") cell = std::gcd(cell, gridOf(layer));
    }
    if (cell == 0) cell = 16;
    const Point size{level_["pxWid"].real(), level_["pxHei"].real()};
    draft_.setGrid(std::llround(std::ceil(size.x / cell)), std::llround(std::ceil(size.y / cell)),
                   cell, cell);
    centre_ = size * 0.5;
    readSettings();
    readBackground();
    for (std::size_t above = layers.size(); above > 0; --above) {
      const JsonView layer = layers[above - 1];
      place_ = fmt::format("layer \"{}\"", layer["__identifier"].text());
      try {
        readLayer(layer);
      } catch (const Error& error) {
        throw Error(place_, error.what());
      }
    }
  }

 private:
  static int gridOf(JsonView layer) {
    const int grid = layer["__gridSize"].whole();
    if (grid < 1 || grid > kMap.tileWidth.max)
      throw Error(fmt::format("a layer's grid cannot be {} px", grid));
    return grid;
  }

  [[nodiscard]] JsonView definition(std::string_view list, JsonView uid) const {
    for (const JsonView entry : defs_[list].items()) {
      if (uid && entry["uid"].whole() == uid.whole()) return entry;
    }
    return defs_[""];
  }

  [[nodiscard]] std::string pathOf(JsonView written) const {
    return draft_.pathFor(draft_.request.source, written.text());
  }

  void addField(exchange::Properties& properties, const std::string& name, std::string_view type,
                JsonView value) {
    using Kind = JsonNode::Kind;
    const JsonNode& node = value.node();
    if (type.find("EntityRef") != std::string_view::npos && node.kind == Kind::Object) {
      properties.push_back({name, entityKey(value["entityIid"].text()), PropertyKind::Object});
    } else if (node.kind == Kind::Array || node.kind == Kind::Object) {
      draft_.notes.add(
          place_,
          "the members of arrays, points and tile fields become properties with dotted names");
      int index = 0;
      for (const JsonNode& member : node.children)
        addField(properties,
                 name + "." + (member.name.empty() ? std::to_string(index++) : member.name), type,
                 member);
    } else if (node.kind == Kind::Flag) {
      properties.push_back({name, value.flag() ? "true" : "false", PropertyKind::Bool});
    } else if (node.kind == Kind::Number) {
      properties.push_back(
          {name, realText(node.number),
           listsWord("Float Array<Float>", type) ? PropertyKind::Float : PropertyKind::Int});
    } else if (value && listsWord("FilePath Array<FilePath>", type)) {
      properties.push_back({name, pathOf(value), PropertyKind::File});
    } else if (listsWord("Color Array<Color>", type) && parseColour(node.text)) {
      properties.push_back({name, colourText(*parseColour(node.text)), PropertyKind::Colour});
    } else if (value) {
      properties.push_back({name, node.text});
    }
  }

  exchange::Properties fieldsOf(JsonView owner) {
    exchange::Properties properties;
    for (const JsonView field : owner["fieldInstances"].items())
      addField(properties, field["__identifier"].text(), field["__type"].text(), field["__value"]);
    return properties;
  }

  void readSettings() {
    if (draft_.request.into == nullptr) {
      draft_.game = draft_.game.withLean(kLevel.label, level_["identifier"].text());
      if (const auto colour = parseColour(level_["__bgColor"].text()))
        draft_.game = draft_.game.with(kLevel.world,
                                       Record(kWorld).with(kWorld.background, colourText(*colour)));
    }
    draft_.setLevelProperties(fieldsOf(level_));
  }

  void readBackground() {
    const std::string path = pathOf(level_["bgRelPath"]);
    if (path.empty()) return;
    draft_.pictureSize(place_, path);
    const JsonView position = level_["__bgPos"];
    const bool repeats = level_["bgPos"].text() == "Repeat";
    if (position["scale"].at(0).real(1) != 1 || position["scale"].at(1).real(1) != 1)
      draft_.notes.add(place_, "the background picture is not scaled");
    const auto start = [&](std::size_t axis) {
      return position["topLeftPx"].at(axis).real() - position["cropRect"].at(axis).real();
    };
    Record layer = Record(kImageLayer, "ldtk_background")
                       .with(kLayer.label, "Background")
                       .with(kImageLayer.picture, path)
                       .withLean(kImageLayer.repeatX, repeats)
                       .withLean(kImageLayer.repeatY, repeats);
    layer = draft_.withNumber(place_, layer, kLayer.x, start(0));
    draft_.layers.push_back(draft_.withNumber(place_, layer, kLayer.y, start(1)));
  }

  const Record& addTileset(const Record& tileset) {
    const double first = nextTileNumber(List(draft_.tilesets));
    if (first + tileset.get(kTileset.count) > Tile::kNumberMask)
      throw Error("there are too many tiles");
    return draft_.tilesets.emplace_back(tileset.withLean(kTileset.first, first));
  }

  Record withTileData(const Record& tileset, JsonView def) {
    std::map<int, exchange::Properties> tiles;
    for (const JsonView data : def["customData"].items())
      tiles[data["tileId"].whole()].push_back({"data", data["data"].text()});
    for (const JsonView tag : def["enumTags"].items()) {
      for (const JsonView id : tag["tileIds"].items())
        tiles[id.whole()].push_back({tag["enumValueId"].text(), "true", PropertyKind::Bool});
    }
    std::vector<Record> details;
    std::map<std::uint32_t, std::string> terrains;
    for (auto& [index, properties] : tiles) {
      if (index < 0 || index >= tileset.getInt(kTileset.count)) continue;
      if (std::string terrain = draft_.terrainFrom(place_, properties); !terrain.empty())
        terrains[index] = std::move(terrain);
      details.push_back(Record(kTileDetail)
                            .withLean(kTileDetail.index, 1.0 * index)
                            .withLean(kTileDetail.properties, exchange::propertyList(properties)));
    }
    return tileset.withLean(kTileset.details, List(std::move(details)))
        .withLean(kTileset.runs, exchange::terrainRuns(terrains));
  }

  Record tilesetFor(JsonView def) {
    const std::string key = fmt::format("ldtk_{}", std::abs(def["uid"].whole()));
    if (const auto known = std::ranges::find(draft_.tilesets, key, &Record::key);
        known != draft_.tilesets.end())
      return *known;
    const std::string path = pathOf(def["relPath"]);
    if (path.empty()) {
      draft_.notes.add(place_,
                       "LDtk's built-in icons are not part of the project; placeholders stand in");
    } else {
      draft_.pictureSize(place_, path);
    }
    Record tileset = Record(kTileset, key)
                         .withLean(kTileset.label, def["identifier"].text())
                         .withLean(kTileset.picture, path);
    const double side = def["tileGridSize"].real();
    const auto across = [&](const char* cells, const char* pixels) {
      return def[cells].real(std::ceil((def[pixels].real() - 2 * def["padding"].real()) /
                                       std::max(1.0, side + def["spacing"].real())));
    };
    for (const auto& [field, value] :
         {std::pair{&kTileset.tileWidth, side},
          {&kTileset.tileHeight, side},
          {&kTileset.margin, def["padding"].real()},
          {&kTileset.spacing, def["spacing"].real()},
          {&kTileset.columns, across("__cWid", "pxWid")},
          {&kTileset.count, across("__cWid", "pxWid") * across("__cHei", "pxHei")}})
      tileset = draft_.withNumber(place_, tileset, *field, value);
    return addTileset(withTileData(tileset, def));
  }

  Record layerRecord(const Schema& kind, JsonView layer, std::string_view suffix,
                     const Sheet& sheet) {
    const JsonView def = definition("layers", layer["layerDefUid"]);
    std::string key = fmt::format("ldtk_{}{}", std::abs(layer["layerDefUid"].whole()), suffix);
    if (!keys_.insert(key).second) throw Error("the level has this layer twice");
    std::string label = layer["__identifier"].text() + std::string(suffix);
    if (!suffix.empty()) label[label.size() - suffix.size()] = ' ';
    Record record = Record(kind, std::move(key))
                        .withLean(kLayer.label, std::move(label))
                        .withLean(kLayer.visible, layer["visible"].flag(true));
    const Point lag{def["parallaxFactorX"].real(), def["parallaxFactorY"].real()};
    for (const auto& [field, value] :
         {std::pair{&kLayer.opacity, layer["__opacity"].real(1) * sheet.opacity},
          {&kLayer.x, layer["__pxTotalOffsetX"].real() + sheet.offsetX},
          {&kLayer.y, layer["__pxTotalOffsetY"].real() + sheet.offsetY},
          {&kLayer.parallaxX, 1 - lag.x},
          {&kLayer.parallaxY, 1 - lag.y}})
      record = draft_.withNumber(place_, record, *field, value);
    if (lag != Point{}) {
      draft_.map = draft_.map.with(kMap.parallaxFrom, "centre")
                       .withLean(kMap.parallaxX, centre_.x)
                       .withLean(kMap.parallaxY, centre_.y);
      if (def["parallaxScaling"].flag())
        draft_.notes.add(place_, "parallax does not scale a layer");
    }
    return record;
  }

  Record tileLayer(JsonView layer, std::string_view suffix, const Sheet& sheet) {
    const Tiles blank(draft_.map.getInt(kMap.columns), draft_.map.getInt(kMap.rows));
    return layerRecord(kTileLayer, layer, suffix, sheet)
        .with(kTileLayer.tiles, blank.with(sheet.cells));
  }

  void reserveLayers(std::size_t count) {
    draft_.reserveCells(std::int64_t{draft_.map.getInt(kMap.columns)} *
                        draft_.map.getInt(kMap.rows) * static_cast<std::int64_t>(count));
  }

  std::string terrainFor(JsonView layer, JsonView value, int number) {
    const std::string& layerName = layer["__identifier"].text();
    const std::string& own = value["identifier"].text();
    const std::string name = own.empty() ? fmt::format("{} {}", layerName, number) : own;
    if (const Record known = draft_.named(kLevel.terrains, name)) return known.key();
    const bool blocks = soundsBlocking(name);
    draft_.notes.add(
        "", fmt::format("IntGrid value \"{}\" became a terrain that {}", name,
                        blocks ? "blocks ground units, going by its name" : "blocks nothing yet"));
    Record terrain = Record(kTerrain).withLean(kTerrain.blocksGround, blocks);
    if (const auto colour = parseColour(value["color"].text()))
      terrain = terrain.with(kTerrain.colour, colourText(*colour));
    return draft_.add(kLevel.terrains, terrain, name);
  }

  /// A tileset with no picture, whose tiles stand for the values.
  void readIntGrid(JsonView layer, bool covered) {
    std::map<std::uint32_t, std::string> terrains;
    for (const JsonView value :
         definition("layers", layer["layerDefUid"])["intGridValues"].items()) {
      const int number = value["value"].whole();
      if (number > 0 && number < static_cast<int>(Tile::kNumberMask))
        terrains[number - 1] = terrainFor(layer, value, number);
    }
    const double count = terrains.empty() ? 0 : terrains.rbegin()->first + 1;
    const int first =
        addTileset(
            Record(kTileset, fmt::format("ldtk_values_{}", std::abs(layer["layerDefUid"].whole())))
                .with(kTileset.label, layer["__identifier"].text() + " values")
                .withLean(kTileset.count, count)
                .withLean(kTileset.columns, std::clamp(count, 1.0, 16.0))
                .withLean(kTileset.tileWidth, draft_.map.get(kMap.tileWidth))
                .withLean(kTileset.tileHeight, draft_.map.get(kMap.tileHeight))
                .withLean(kTileset.runs, exchange::terrainRuns(terrains)))
            .getInt(kTileset.first);
    if (!layer[kPackedCells]) throw Error("it was saved before LDtk 0.8; save the project again");
    reserveLayers(3);  // With the loose cells.
    const int scale = gridOf(layer) / draft_.map.getInt(kMap.tileWidth);
    const int columns = std::max(1, layer["__cWid"].whole());
    Sheet sheet;
    const std::string& csv = layer[kPackedCells].node().text;
    const char* const end = csv.data() + csv.size();
    std::int64_t index = 0;
    for (const char* next = csv.data(); next < end; ++next, ++index) {
      std::uint32_t value = 0;
      next = std::from_chars(next, end, value).ptr;
      if (value == 0) continue;
      if (!terrains.contains(value - 1))
        throw Error(fmt::format("the IntGrid value {} is not defined", value));
      const std::int64_t left = index % columns * scale;
      const std::int64_t top = index / columns * scale;
      for (auto row = top; row < std::min<std::int64_t>(top + scale, draft_.map.getInt(kMap.rows));
           ++row) {
        for (auto column = left;
             column < std::min<std::int64_t>(left + scale, draft_.map.getInt(kMap.columns));
             ++column)
          sheet.cells.push_back(
              {static_cast<int>(column), static_cast<int>(row), {first + value - 1}});
      }
    }
    const Record record = tileLayer(layer, "_values", sheet);
    draft_.layers.push_back(covered ? record.with(kLayer.visible, false) : record);
  }

  void readTiles(JsonView layer, JsonView def) {
    const Record tileset = tilesetFor(def);
    std::vector<LooseTile> tiles;
    for (const char* list : {"autoLayerTiles", "gridTiles"}) {
      for (const JsonView entry : layer[list].items()) {
        const int index = entry["t"].whole();
        if (index < 0 || index >= tileset.getInt(kTileset.count))
          throw Error(fmt::format("its tileset has no tile {}", index));
        const int flips = entry["f"].whole();
        const Tile tile{static_cast<std::uint32_t>(tileset.getInt(kTileset.first) + index) |
                        ((flips & 1) != 0 ? Tile::kFlipX : 0) |
                        ((flips & 2) != 0 ? Tile::kFlipY : 0)};
        tiles.push_back(
            {entry["px"].at(0).whole(), entry["px"].at(1).whole(), tile, entry["a"].real(1)});
      }
    }
    const std::vector<Sheet> sheets =
        stackTiles(tiles, tileset.getInt(kTileset.tileWidth), draft_, place_);
    reserveLayers(sheets.size());
    if (sheets.size() > 1)
      draft_.notes.add(place_, "tiles that lie on one another are spread over several layers");
    if (!layer["autoLayerTiles"].items().empty())
      draft_.notes.add(place_, "auto-layer rules are not kept; their tiles are");
    for (std::size_t index = 0; index < sheets.size(); ++index)
      draft_.layers.push_back(
          tileLayer(layer, index == 0 ? "" : fmt::format("_{}", index + 1), sheets[index]));
  }

  void readEntities(JsonView layer) {
    const Record record =
        layerRecord(kObjectLayer, layer, "", {})
            .withLean(kObjectLayer.above, static_cast<double>(draft_.layers.size()));
    draft_.objectLayers.push_back(record);
    for (const JsonView entity : layer["entityInstances"].items()) {
      exchange::MapObject& object = draft_.addObject();
      const JsonView def = definition("entities", entity["defUid"]);
      object.className = entity["__identifier"].text();
      object.place = fmt::format("entity \"{}\"", object.className);
      object.key = entityKey(entity["iid"].text());
      for (std::size_t copy = keys_.size(); !keys_.insert(object.key).second; ++copy)
        object.key = entityKey(std::to_string(copy));
      object.layer = record.key();
      object.order = draft_.objects.size() - 1;
      object.size = {entity["width"].real(def["width"].real()),
                     entity["height"].real(def["height"].real())};
      object.position = {record.get(kLayer.x) + entity["px"].at(0).real() +
                             (0.5 - entity["__pivot"].at(0).real()) * object.size.x,
                         record.get(kLayer.y) + entity["px"].at(1).real() +
                             (0.5 - entity["__pivot"].at(1).real()) * object.size.y};
      object.colour = parseColour(def["color"].text());
      object.shape = def["renderMode"].text() == "Ellipse" ? exchange::ObjectShape::Ellipse
                                                           : exchange::ObjectShape::Rectangle;
      const JsonView tile = entity["__tile"];
      if (const std::string path = pathOf(definition("tilesets", tile["tilesetUid"])["relPath"]);
          !path.empty()) {
        draft_.pictureSize(object.place, path);
        object.shape = exchange::ObjectShape::Picture;
        object.picture = {path, tile["x"].whole(), tile["y"].whole(), tile["w"].whole(),
                          tile["h"].whole()};
      } else if (tile) {
        draft_.notes.add(
            object.place,
            "LDtk's built-in icons are not part of the project; a coloured shape stands in");
      }
      object.properties = fieldsOf(entity);
    }
  }

  void readLayer(JsonView layer) {
    const std::string& type = layer["__type"].text();
    const Keys known{"Entities", "IntGrid", "Tiles", "AutoLayer"};
    if (std::ranges::count(known, type) == 0) throw Error(unknownName("layer type", type, known));
    if (type == "Entities") return readEntities(layer);
    const JsonView tileset = definition("tilesets", layer["__tilesetDefUid"]);
    if (type == "IntGrid") readIntGrid(layer, static_cast<bool>(tileset));
    if (tileset) readTiles(layer, tileset);
  }

  JsonView defs_;
  JsonView level_;
  exchange::Draft& draft_;
  Point centre_;
  std::string place_ = "the level";
  std::set<std::string> keys_;
};

}  // namespace

Keys levelNames(std::string_view bytes) {
  return namesOf(levelsOf(parseJson(bytes, kPackedCells)));
}

void readProject(std::string_view bytes, exchange::Draft& draft) {
  const JsonNode project = parseJson(bytes, kPackedCells);
  const std::vector<NamedLevel> levels = levelsOf(project);
  const std::string& wanted = draft.request.part;
  const auto chosen = std::ranges::find_if(levels, [&](const NamedLevel& entry) {
    return wanted.empty() || entry.name == wanted || entry.level["identifier"].text() == wanted;
  });
  if (chosen == levels.end()) throw Error(unknownName("level", wanted, namesOf(levels)));
  if (wanted.empty() && levels.size() > 1) {
    draft.notes.add("",
                    fmt::format("only the first of the project's levels was imported; they are {}",
                                fmt::join(namesOf(levels), ", ")));
  }
  draft.map = draft.map.withLean(kMap.sourceLevel, chosen->name);
  const std::string& separate = chosen->level["externalRelPath"].text();
  if (separate.empty()) return LevelReader(project, chosen->level, draft).read();

  const std::string file = assetPath(draft.request.source, separate);
  const std::string levelBytes = draft.request.assets.read(file);
  try {
    LevelReader(project, parseJson(levelBytes, kPackedCells), draft).read();
  } catch (const Error& error) {
    throw Error(file, error.what());
  }
}

}  // namespace sandtable::ldtk
