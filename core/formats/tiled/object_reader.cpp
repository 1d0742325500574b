#include "core/formats/tiled/object_reader.h"

#include <fmt/format.h>

#include <limits>
#include <utility>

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
  pugi::xml_attribute id, pattern, x, y, width, height, name, className, gid, rotation, visible,
      opacity;

  void take(pugi::xml_node node) {
    for (auto given = node.first_attribute(); !given.empty(); given = given.next_attribute()) {
      const std::string_view key = given.name();
      if (key == "id") id = given;
      if (key == "template") pattern = given;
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

/// Leaf by leaf, since pugixml recurses through what it removes, and a file may nest without end.
void removeFirstChild(pugi::xml_node parent) {
  pugi::xml_node node = parent.first_child();
  while (node != parent) {
    if (const pugi::xml_node inner = node.first_child()) {
      node = inner;
    } else {
      const pugi::xml_node leaf = std::exchange(node, node.parent());
      node.remove_child(leaf);
    }
  }
}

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

const ObjectReader::TileSource& ObjectReader::tileSource(const TilesetsByGid& tilesets,
                                                         std::uint32_t number) {
  const auto [known, added] = tileSources_.try_emplace({&tilesets, number});
  TileSource& source = known->second;
  if (!added) return source;
  const auto after = tilesets.upper_bound(number);
  if (after == tilesets.begin()) return source;
  const auto& [first, tileset] = *std::prev(after);
  const Record& record = tileset->record;
  TileEntry entry{record, {}, number - first};
  source.tileset = tileset.get();
  source.size = {record.get(kTileset.tileWidth), record.get(kTileset.tileHeight)};
  source.offset = {record.get(kTileset.offsetX), record.get(kTileset.offsetY)};
  if (const auto data = tileset->tiles.find(entry.index); data != tileset->tiles.end()) {
    entry.detail = data->second.detail;
    if (data->second.size.x > 0 && data->second.size.y > 0) source.size = data->second.size;
    source.properties = data->second.properties;
    source.className = exchange::takeProperty(source.properties, exchange::kClassProperty);
    source.animated = entry.detail.has(kTileDetail.frames);
  }
  if (tileset->id != kLooksTileset || !draft_.exported) source.picture = pictureOf(entry);
  return source;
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
  const TileSource& source = tileSource(tilesets, tile.number());
  if (source.tileset == nullptr) {
    draft_.notes.add(object.place, "its tile is in no tileset");
    return {0, 1};
  }
  if (object.className.empty()) object.className = source.className;
  exchange::inherit(object.properties, source.properties);
  if (source.animated) draft_.notes.add(object.place, "a tile object is not animated");
  object.picture = source.picture;
  if (object.size.x == 0) object.size.x = source.size.x;
  if (object.size.y == 0) object.size.y = source.size.y;
  shift = {source.offset.x * object.size.x / source.size.x,
           source.offset.y * object.size.y / source.size.y};
  return source.tileset->anchor;
}

bool ObjectReader::claim(const std::string& key) {
  const std::size_t id = objectIdIn(key);
  if (id == 0) return claimedKeys_.insert(key).second;
  if (id >= claimedIds_.size()) claimedIds_.resize(2 * id);
  if (claimedIds_[id]) return false;
  claimedIds_[id] = true;
  return true;
}

std::string ObjectReader::keyFor(int id, const std::string& exported) {
  // An object that was copied in Tiled has the properties of its original, the id among them.
  if (isKey(exported) && claim(exported)) return restoredKeys_[thingKey(id)] = exported;
  std::string key = thingKey(std::max(id, 0));
  for (std::size_t copy = draft_.objects.size() - 1; !claim(key); ++copy)
    key = fmt::format("{}_{}", thingKey(std::max(id, 0)), copy);
  return key;
}

void ObjectReader::read(pugi::xml_node node, MapObject& object) {
  ObjectAttributes given;
  given.take(node);
  const int id = wholeOf(given.id);
  const bool ownTile = !given.gid.empty();
  const Template& pattern = templateAt(given.pattern.value());
  if (!pattern.object.empty()) {
    given.take(pattern.object);
    given.take(node);
  }
  object.place.append("object ").append(fmt::format_int(id).c_str());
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
    anchor = readTile(gid, ownTile ? tilesets_ : pattern.tilesets, object, shift);
  } else {
    readShape(shapeIn(node).empty() ? pattern.object : node, object);
  }
  // Tiled turns an object about its origin.
  const Point toCentre{(0.5 - anchor.x) * object.size.x, (0.5 - anchor.y) * object.size.y};
  const Point origin{realOf(given.x), realOf(given.y)};
  object.position = origin + rotated(toCentre + shift, direction(object.heading));
  heights_.emplace_back(origin.y, draft_.objects.size() - 1);
}

void ObjectReader::readLayer(pugi::xml_node node, const ObjectLayer& layer) {
  const std::size_t first = draft_.objects.size();
  heights_.clear();
  for (pugi::xml_node child; !(child = node.first_child()).empty(); removeFirstChild(node)) {
    if (std::string_view(child.name()) != "object") continue;
    try {
      MapObject& object = draft_.addObject();
      read(child, object);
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
