#include "core/formats/tiled/object_reader.h"

#include <fmt/format.h>

#include <limits>

#include "core/formats/tiled/tile_data.h"

namespace sandtable::tiled {
namespace {

using exchange::MapObject;
using exchange::ObjectShape;

Points parsePoints(std::string_view text) {
  Points points;
  while (!(text = trimmed(text)).empty()) {
    const std::string_view pair = text.substr(0, text.find_first_of(" \t\r\n"));
    text.remove_prefix(pair.size());
    const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
    const std::optional<double> x = parseReal(pair.substr(0, comma));
    const std::optional<double> y = parseReal(pair.substr(comma + 1));
    if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > kLargestAmount)
      throw Error(fmt::format("\"{:.40}\" is not a point; expected x,y", pair));
    points.push_back({*x, *y});
  }
  return points;
}

/// Found in one pass, as a search for each would be a tenth of the time that a large map takes.
struct ObjectAttributes {
  pugi::xml_attribute x, y, width, height, name, className, gid, rotation, visible, opacity;

  void take(pugi::xml_node node) {
    for (auto given = node.first_attribute(); !given.empty(); given = given.next_attribute()) {
      const std::string_view key = given.name();
      if (key == "x") x = given;
      if (key == "y") y = given;
      if (key == "width") width = given;
      if (key == "height") height = given;
      if (key == "name") name = given;
      if ((key == "class" || key == "type") && *given.value() != '\0') className = given;
      if (key == "gid") gid = given;
      if (key == "rotation") rotation = given;
      if (key == "visible") visible = given;
      if (key == "opacity") opacity = given;
    }
  }
};

pugi::xml_node shapeIn(pugi::xml_node object) {
  return object.find_child([](pugi::xml_node child) {
    return listsWord("point ellipse capsule polygon polyline text", child.name());
  });
}

}  // namespace

const ObjectReader::Template& ObjectReader::templateAt(const std::string& written) {
  const auto [entry, added] = templates_.try_emplace(written);
  Template& found = entry->second;
  if (!added || written.empty()) return found;
  const std::string file =
      assetPath(draft_.request.levelFile, draft_.pathFor(draft_.request.source, written));
  std::string bytes;
  try {
    bytes = draft_.request.assets.read(file);
  } catch (const Error& error) {
    draft_.notes.add(
        "", fmt::format("{}; the objects made from it keep only their own values", error.what()));
    return found;
  }
  within(file, [&] {
    found.document = parseFile(file, bytes, "template");
    found.object = found.document.child("template").child("object");
    found.tilesets = reader_.readAll(found.document.child("template"), file);
    found.properties = propertiesOf(found.object, file, draft_, file);
  });
  return found;
}

void ObjectReader::readShape(pugi::xml_node owner, MapObject& object) {
  const pugi::xml_node shape = shapeIn(owner);
  const std::string_view kind = shape.name();
  if (kind == "polygon" || kind == "polyline") {
    object.shape = kind == "polygon" ? ObjectShape::Polygon : ObjectShape::Polyline;
    object.points = parsePoints(shape.attribute("points").value());
    object.size = {};
  } else if (kind == "text") {
    object.shape = ObjectShape::Text;
    object.text = shape.text().get();
    object.textSize = realIn(shape, "pixelsize", 16);
    object.colour = colourIn(shape, "color");
    if (shape.find_attribute([](pugi::xml_attribute given) {
          return !listsWord("pixelsize color wrap", given.name());
        }))
      draft_.notes.add(object.place, "the font, style and alignment of text are not kept");
  } else if (kind == "point" || object.size == Point{}) {
    object.size = {};
  } else {
    object.shape = kind == "ellipse" ? ObjectShape::Ellipse : ObjectShape::Rectangle;
    if (kind == "capsule") draft_.notes.add(object.place, "a capsule becomes a rectangle");
  }
}

Point ObjectReader::readTile(double gid, const TilesetsByGid& tilesets, MapObject& object,
                             Point& shift) {
  if (gid < 0 || gid > std::numeric_limits<std::uint32_t>::max())
    throw Error(fmt::format("{} is not a tile number", realText(gid)));
  const Tile tile = tileOfGid(static_cast<std::uint32_t>(gid));
  object.shape = ObjectShape::Picture;
  object.flipX = tile.has(Tile::kFlipX);
  object.flipY = tile.has(Tile::kFlipY);
  if (tile.has(Tile::kFlipDiagonal))
    draft_.notes.add(object.place, "an object's diagonal flip is not kept");
  const auto after = tilesets.upper_bound(tile.number());
  if (after == tilesets.begin()) {
    draft_.notes.add(object.place, "its tile is in no tileset");
    return {0, 1};
  }
  const auto& [first, tileset] = *std::prev(after);
  const Record& record = tileset->record;
  TileEntry entry{record, {}, tile.number() - first};
  Point own{record.get(kTileset.tileWidth), record.get(kTileset.tileHeight)};
  if (const auto data = tileset->tiles.find(entry.index); data != tileset->tiles.end()) {
    entry.detail = data->second.detail;
    if (data->second.size.x > 0 && data->second.size.y > 0) own = data->second.size;
    exchange::Properties inherited = data->second.properties;
    const std::string tileClass = exchange::takeProperty(inherited, exchange::kClassProperty);
    if (object.className.empty()) object.className = tileClass;
    exchange::inherit(object.properties, inherited);
    if (entry.detail.has(kTileDetail.frames))
      draft_.notes.add(object.place, "a tile object is not animated");
  }
  if (tileset->id != kLooksTileset || !draft_.exported) object.picture = pictureOf(entry);
  if (object.size.x == 0) object.size.x = own.x;
  if (object.size.y == 0) object.size.y = own.y;
  shift = {record.get(kTileset.offsetX) * object.size.x / own.x,
           record.get(kTileset.offsetY) * object.size.y / own.y};
  return tileset->anchor;
}

std::string ObjectReader::keyFor(int id, const std::string& exported) {
  // An object that was copied in Tiled has the properties of its original, the id among them.
  if (isKey(exported) && keys_.insert(exported).second)
    return restoredKeys_[thingKey(id)] = exported;
  std::string key = thingKey(std::max(id, 0));
  for (std::size_t copy = keys_.size(); !keys_.insert(key).second; ++copy)
    key = fmt::format("{}_{}", thingKey(std::max(id, 0)), copy);
  return key;
}

MapObject ObjectReader::read(pugi::xml_node node) {
  const Template& pattern = templateAt(textIn(node, "template"));
  ObjectAttributes given;
  given.take(pattern.object);
  const pugi::xml_attribute patternGid = given.gid;
  given.take(node);
  MapObject object;
  const int id = wholeIn(node, "id");
  object.place = "object " + std::to_string(id);
  object.name = given.name.value();
  object.className = given.className.value();
  object.size = {realOf(given.width), realOf(given.height)};
  object.heading = realOf(given.rotation);
  object.hidden = !given.visible.as_bool(true);
  if (realOf(given.opacity, 1) != 1)
    draft_.notes.add(object.place, "an object's opacity is not kept");
  object.properties = propertiesOf(node, draft_.request.source, draft_, object.place);
  object.key = keyFor(id, exchange::takeProperty(object.properties, exchange::kIdProperty));
  exchange::inherit(object.properties, pattern.properties);

  Point anchor;
  Point shift;
  if (const double gid = realOf(given.gid); gid != 0) {
    anchor = readTile(gid, given.gid == patternGid ? pattern.tilesets : tilesets_, object, shift);
  } else {
    readShape(shapeIn(node).empty() ? pattern.object : node, object);
  }
  // Tiled turns an object about its origin.
  const Point toCentre{(0.5 - anchor.x) * object.size.x, (0.5 - anchor.y) * object.size.y};
  object.position = Point{realOf(given.x), realOf(given.y)} +
                    rotated(toCentre + shift, direction(object.heading));
  heights_.emplace_back(realOf(given.y), draft_.objects.size());
  return object;
}

void ObjectReader::readLayer(pugi::xml_node node, const ObjectLayer& layer) {
  const std::size_t first = draft_.objects.size();
  if (first == 0) {
    draft_.objects.reserve(std::distance(node.begin(), node.end()));
    keys_.reserve(draft_.objects.capacity());
  }
  heights_.clear();
  for (const pugi::xml_node child : node.children("object")) {
    try {
      MapObject& object = draft_.objects.emplace_back(read(child));
      object.layer = layer.key;
      object.position = object.position + layer.offset;
      object.hidden = object.hidden || !layer.visible;
    } catch (const Error& error) {
      throw Error("object " + textIn(child, "id"), error.what());
    }
  }
  if (textIn(node, "draworder") != "index") std::ranges::sort(heights_);
  for (std::size_t rank = 0; rank < heights_.size(); ++rank)
    draft_.objects[heights_[rank].second].order = first + rank;
}

void ObjectReader::relinkProperties() {
  if (restoredKeys_.empty()) return;
  for (MapObject& object : draft_.objects) {
    for (exchange::Property& property : object.properties) {
      const auto restored = restoredKeys_.find(property.value);
      if (property.kind == PropertyKind::Object && restored != restoredKeys_.end())
        property.value = restored->second;
    }
  }
}

}  // namespace sandtable::tiled
