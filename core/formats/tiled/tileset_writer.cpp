#include "core/formats/tiled/tileset_writer.h"

#include <fmt/format.h>

#include <cmath>

#include "core/formats/import.h"
#include "core/formats/native.h"
#include "core/formats/tiled/tileset_reader.h"

namespace sandtable::tiled {
namespace {

/// A tileset's terrain is written tile by tile.
constexpr double kMostDescribedTiles = 65536;

bool isCollection(const Record& tileset) {
  return tileset.text(kTileset.picture).empty() &&
         (tileset.get(kTileset.runs).empty() ||
          std::ranges::any_of(tileset.get(kTileset.details), [](const Record& detail) {
            return detail.has(kTileDetail.picture);
          }));
}

}  // namespace

TypedValue typedValue(const exchange::Property& property, const ObjectIds& ids) {
  const std::string& value = property.value;
  switch (property.kind) {
    case PropertyKind::Int:
    case PropertyKind::Float: {
      const std::optional<double> number = parseReal(value);
      if (!number) break;
      const bool whole = property.kind == PropertyKind::Int && *number == std::floor(*number);
      return {whole ? "int" : "float", *number};
    }
    case PropertyKind::Bool: return {"bool", listsWord("true 1", value)};
    case PropertyKind::Colour: {
      const std::optional<Colour> colour = parseColour(value);
      return {"color", colour ? tiledColour(*colour) : ""};
    }
    case PropertyKind::File: return {"file", value};
    case PropertyKind::Object: return {"object", ids ? ids(value) : 0};
    case PropertyKind::Text: break;
  }
  return {"string", value};
}

void setProperties(JsonValue& owner, exchange::Properties properties, std::string_view classKey,
                   const ObjectIds& ids) {
  const std::string className =
      classKey.empty() ? "" : exchange::takeProperty(properties, exchange::kClassProperty);
  if (!className.empty()) owner.set(classKey, className);
  JsonValue list = JsonValue::array();
  for (const exchange::Property& property : properties) {
    auto [type, value] = typedValue(property, ids);
    list.add(JsonValue::object()
                 .set("name", property.name)
                 .set("type", type)
                 .set("value", std::move(value)));
  }
  if (!list.empty()) owner.set("properties", std::move(list));
}

TilesetWriter::TilesetWriter(const Level& level, const std::string& target, const Assets& assets,
                             exchange::Notes& notes)
    : level_(level),
      target_(target),
      assets_(assets),
      notes_(notes),
      firstLook_(nextTileNumber(level.map().get(kMap.tilesets))) {
  for (const Record& tileset : level.map().get(kMap.tilesets)) {
    // An offset would move an object that showed one of its tiles.
    if (tileset.has(kTileset.offsetX) || tileset.has(kTileset.offsetY)) continue;
    const auto first = static_cast<std::uint32_t>(limited(tileset, kTileset.first));
    for (const Record& detail : tileset.get(kTileset.details)) {
      const auto index = static_cast<std::uint32_t>(limited(detail, kTileDetail.index));
      if (detail.has(kTileDetail.picture))
        numbers_.try_emplace({pictureOf({tileset, detail, index})}, first + index);
    }
    const double count = tileset.has(kTileset.picture)
                             ? std::min(tileset.get(kTileset.count), kMostDescribedTiles)
                             : 0;
    for (std::uint32_t index = 0; index < count; ++index)
      numbers_.try_emplace({pictureOf({tileset, {}, index})}, first + index);
  }
}

std::string TilesetWriter::plan(std::string_view name, PictureSize size,
                                std::vector<PictureToWrite::Piece> pieces) {
  const Record& named = pictureNames_.emplace_back(kTileset, freshKey(List(pictureNames_), name));
  std::string path =
      fmt::format("{}-art/{}.png", std::filesystem::path(target_).stem().string(), named.key());
  pictures_.push_back({assetPath(target_, path), size, std::move(pieces)});
  return path;
}

const TilesetWriter::Written& TilesetWriter::written(const exchange::LookPictures& look) {
  const TilePicture& picture = look.picture;
  const auto [entry, added] = written_.try_emplace(look, Written{picture.path, {}});
  Written& result = entry->second;
  if (!added) return result;
  TilePicture source = picture;
  source.path = assetPath(target_, picture.path);
  const std::optional<PictureSize> size = assets_.pictureSize(source.path);
  if (!size) {
    notes_.add("", fmt::format("the picture \"{}\" is missing or cannot be read", picture.path));
    return result;
  }
  result.size = picture.width > 0 ? PictureSize{picture.width, picture.height} : *size;
  const std::string name = std::filesystem::path(picture.path).stem().string();
  const std::string base = assetPath(target_, look.base);
  if (const auto under = base.empty() ? std::nullopt : assets_.pictureSize(base)) {
    const PictureSize over = result.size;
    result.size = {std::max(over.width, under->width), std::max(over.height, under->height)};
    const auto centred = [&](const TilePicture& piece, PictureSize own) {
      return PictureToWrite::Piece{piece,
                                   {},
                                   (result.size.width - own.width) / 2,
                                   (result.size.height - own.height) / 2,
                                   own};
    };
    result.path = plan(name, result.size, {centred({base}, *under), centred(source, over)});
  } else if (picture.width > 0 || picture.path.starts_with(kBuiltinPrefix) ||
             extensionOf(picture.path).starts_with(".svg")) {
    result.path = plan(name, result.size, {{source, {}, 0, 0, result.size}});
  }
  return result;
}

void TilesetWriter::setImage(JsonValue& owner, const Written& picture) {
  owner.set("image", picture.path);
  if (picture.size.width > 0)
    owner.set("imagewidth", picture.size.width).set("imageheight", picture.size.height);
}

void TilesetWriter::setPicture(JsonValue& owner, const TilePicture& picture) {
  if (!picture.path.empty()) setImage(owner, written({picture}));
}

std::uint32_t TilesetWriter::numberFor(const exchange::LookPictures& look) {
  const auto [entry, added] = numbers_.try_emplace(look, firstLook_ + looks_.size());
  if (added) looks_.push_back(look);
  return entry->second;
}

exchange::Properties TilesetWriter::terrainProperties(std::string_view terrain) const {
  const Record& record = level_.list(kLevel.terrains).find(terrain);
  if (!record) return {};
  exchange::Properties properties{{"terrain", record.key()}};
  const StartValues constants{Level()};
  for (const Assignment& set : record.assignments()) {
    if (exchange::isScalar(*set.field))
      properties.push_back(exchange::propertyOf(constants, record, *set.field));
  }
  return properties;
}

void TilesetWriter::setColourSheet(JsonValue& owner, const Record& tileset) {
  std::vector<PictureToWrite::Piece> pieces;
  PictureSize size{1, 1};
  for (std::uint32_t index = 0; index < std::min(tileset.get(kTileset.count), kMostDescribedTiles);
       ++index) {
    const TileEntry entry{tileset, {}, index};
    const TilePicture cell = pictureOf(entry);
    size = {std::max(size.width, cell.x + cell.width), std::max(size.height, cell.y + cell.height)};
    if (const Record& terrain = level_.list(kLevel.terrains).find(terrainOf(entry)))
      pieces.push_back({{},
                        terrain.get(kTerrain.colour).value_or(Colour{}),
                        cell.x,
                        cell.y,
                        {cell.width, cell.height}});
  }
  owner.set("image", plan(tileset.name(), size, std::move(pieces)))
      .set("imagewidth", size.width)
      .set("imageheight", size.height);
}

JsonValue TilesetWriter::tilesOf(const Record& tileset, bool sheet) {
  std::map<std::uint32_t, Record> described;
  for (const Record& detail : tileset.get(kTileset.details))
    described[static_cast<std::uint32_t>(limited(detail, kTileDetail.index))] = detail;
  for (std::uint32_t index = 0;
       sheet && index < std::min(tileset.get(kTileset.count), kMostDescribedTiles); ++index) {
    if (!terrainOf({tileset, {}, index}).empty()) described.try_emplace(index);
  }
  JsonValue tiles = JsonValue::array();
  for (const auto& [index, detail] : described) {
    const TileEntry entry{tileset, detail, index};
    JsonValue tile = JsonValue::object().set("id", index);
    exchange::Properties properties = exchange::propertiesIn(detail.get(kTileDetail.properties));
    exchange::inherit(properties, terrainProperties(terrainOf(entry)));
    setProperties(tile, properties, "type");
    if (!sheet) setPicture(tile, pictureOf(entry));
    JsonValue frames = JsonValue::array();
    for (const Record& frame : detail.get(kTileDetail.frames)) {
      frames.add(JsonValue::object()
                     .set("tileid", frame.get(kTileFrame.index))
                     .set("duration", std::round(frame.get(kTileFrame.duration) * 1000)));
    }
    if (!frames.empty()) tile.set("animation", std::move(frames));
    tiles.add(std::move(tile));
  }
  return tiles;
}

JsonValue TilesetWriter::tilesetOf(const Record& tileset) {
  const bool sheet = !isCollection(tileset);
  JsonValue tiles = tilesOf(tileset, sheet);
  JsonValue json = JsonValue::object();
  json.set("firstgid", tileset.get(kTileset.first))
      .set("name", tileset.name())
      .set("tilewidth", tileset.get(kTileset.tileWidth))
      .set("tileheight", tileset.get(kTileset.tileHeight))
      .set("spacing", tileset.get(kTileset.spacing))
      .set("margin", tileset.get(kTileset.margin))
      .set("tilecount",
           sheet ? tileset.get(kTileset.count) : static_cast<double>(tiles.node.children.size()))
      .set("columns", sheet ? tileset.get(kTileset.columns) : 0);
  if (const TileFit fit = tileset.get(kTileset.fit); fit != TileFit::Own)
    json.set("tilerendersize", "grid")
        .set("fillmode", fit == TileFit::Contain ? "preserve-aspect-fit" : "stretch");
  if (tileset.has(kTileset.offsetX) || tileset.has(kTileset.offsetY)) {
    json.set("tileoffset", JsonValue::object()
                               .set("x", std::round(tileset.get(kTileset.offsetX)))
                               .set("y", std::round(tileset.get(kTileset.offsetY))));
  }
  exchange::Properties properties = exchange::propertiesIn(tileset.get(kTileset.properties));
  properties.push_back({std::string(exchange::kIdProperty), tileset.key()});
  if (tileset.has(kTileset.runs)) {
    const Record runs = Record(kTileset).with(kTileset.runs, tileset.get(kTileset.runs));
    properties.push_back(
        {std::string(exchange::kNativeProperty), writeNativeItem(kMap.tilesets, runs)});
  }
  setProperties(json, properties, "class");
  setPicture(json, {std::string(tileset.text(kTileset.picture))});
  if (sheet && tileset.text(kTileset.picture).empty()) setColourSheet(json, tileset);
  if (const auto transparent = tileset.get(kTileset.transparent))
    json.set("transparentcolor", tiledColour(*transparent));
  if (!tiles.empty()) json.set("tiles", std::move(tiles));
  return json;
}

JsonValue TilesetWriter::looksTileset() {
  JsonValue tiles = JsonValue::array();
  PictureSize largest{1, 1};
  for (const exchange::LookPictures& look : looks_) {
    JsonValue tile = JsonValue::object().set("id", tiles.node.children.size());
    setImage(tile, written(look));
    tiles.add(std::move(tile));
    const PictureSize size = written(look).size;
    largest = {std::max(largest.width, size.width), std::max(largest.height, size.height)};
  }
  JsonValue json = JsonValue::object()
                       .set("firstgid", firstLook_)
                       .set("name", "Units")
                       .set("tilewidth", largest.width)
                       .set("tileheight", largest.height)
                       .set("spacing", 0)
                       .set("margin", 0)
                       .set("tilecount", looks_.size())
                       .set("columns", 0);
  setProperties(json, {{std::string(exchange::kIdProperty), std::string(kLooksTileset)}}, "");
  return std::move(json).set("tiles", std::move(tiles));
}

JsonValue TilesetWriter::tilesets() {
  std::vector<Record> ordered = level_.map().get(kMap.tilesets).items();
  std::ranges::stable_sort(ordered, {},
                           [](const Record& tileset) { return tileset.get(kTileset.first); });
  JsonValue all = JsonValue::array();
  for (const Record& tileset : ordered) all.add(tilesetOf(tileset));
  if (!looks_.empty()) all.add(looksTileset());
  return all;
}

}  // namespace sandtable::tiled
