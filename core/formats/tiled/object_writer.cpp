#include "core/formats/tiled/object_writer.h"

#include <cmath>

#include "core/formats/native.h"
#include "core/formats/tiled/map_reader.h"
#include "core/formats/tiled/tiled_file.h"

namespace sandtable::tiled {
namespace {

constexpr std::uint64_t bitsOf(const auto&... fields) {
  return ((std::uint64_t{1} << fields.index) | ...);
}

/// An import takes these from the object itself.
constexpr std::uint64_t kRestoredFields = bitsOf(kThing.label, kThing.layer, kThing.imported);
constexpr std::uint64_t kPlacementFields =
    kRestoredFields | bitsOf(kThing.x, kThing.y, kThing.heading, kThing.drawOrder, kThing.group);

JsonValue shapeMembers(const exchange::MapObject& object) {
  using exchange::ObjectShape;
  JsonValue json = JsonValue::object();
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
    JsonValue points = JsonValue::array();
    for (const Point point : object.points.empty() ? Points(1) : object.points)
      points.add(JsonValue::object().set("x", point.x).set("y", point.y));
    json.set(object.shape == ObjectShape::Polygon ? "polygon" : "polyline", std::move(points));
  }
  return json;
}

}  // namespace

ObjectWriter::ObjectWriter(const Level& level, exchange::ObjectMaker& maker,
                           TilesetWriter& tilesets, bool json)
    : things_(level.things()), maker_(maker), tilesets_(tilesets), json_(json) {
  for (const Record& thing : things_)
    firstNewId_ = std::max(firstNewId_, objectIdIn(thing.key()) + 1);
  const List& layers = level.map().get(kMap.objectLayers);
  int newId = firstNewId_;
  for (const Record& thing : things_) {
    const int keptId = objectIdIn(thing.key());
    byLayer_[layers.find(thing.text(kThing.layer)).key()].push_back(
        {thing.get(kThing.drawOrder), &thing, thing.is(kUnit) ? &sharedStencil(thing) : nullptr,
         keptId > 0 ? keptId : newId, keptId > 0});
    ++newId;
  }
}

int ObjectWriter::idOf(std::string_view key) const {
  const std::optional<std::size_t> index = things_.indexOf(key);
  if (!index) return 0;
  return objectIdIn(key) > 0 ? objectIdIn(key) : firstNewId_ + static_cast<int>(*index);
}

ObjectWriter::Stencil ObjectWriter::stencilFor(const Record& thing) {
  const exchange::MapObject object = maker_.objectFor(thing);
  const bool picture = object.shape == exchange::ObjectShape::Picture;
  Stencil stencil{.className = object.className,
                  .size = object.size,
                  .toOrigin = {-object.size.x / 2, object.size.y / (picture ? 2 : -2)},
                  .hidden = object.hidden,
                  .properties = {},
                  .shape = shapeMembers(object)};
  if (picture) {
    stencil.gid = tilesets_.numberFor(maker_.picturesOf(thing)) |
                  (object.flipX ? Tile::kFlipX : 0) | (object.flipY ? Tile::kFlipY : 0);
  }
  scratch_.flush();
  Markup markup(scratch_, json_);
  const ObjectIds ids = [this](std::string_view key) { return idOf(key); };
  for (const exchange::Property& property : object.properties)
    markup.property(property.name, typedValue(property, ids));
  stencil.properties = scratch_.text();
  return stencil;
}

const ObjectWriter::Stencil& ObjectWriter::sharedStencil(const Record& unit) {
  scratch_.flush();
  if (unit.has(kUnit.overrides) || unit.has(kUnit.path) || unit.has(kThing.properties)) {
    writeNativeItem(scratch_, kLevel.things, unit, kPlacementFields);
  } else {
    scratch_ << JsonString{unit.text(kUnit.type)};
  }
  const auto [entry, added] = stencils_.try_emplace(std::string(scratch_.text()));
  if (added) entry->second = stencilFor(unit);
  return entry->second;
}

void ObjectWriter::write(Markup& markup, const Entry& entry, const Stencil& stencil,
                         Point layerOffset) {
  const Record& thing = *entry.thing;
  const double heading = thing.get(kThing.heading);
  const Point origin =
      positionOf(thing) - layerOffset + rotated(stencil.toOrigin, direction(heading));
  markup.openObject(entry.id);
  markup.attribute("name", thing.text(kThing.label));
  markup.attribute("type", stencil.className);
  if (stencil.gid != 0) markup.attribute("gid", stencil.gid);
  markup.attribute("x", exchange::tidy(origin.x));
  markup.attribute("y", exchange::tidy(origin.y));
  markup.attribute("width", stencil.size.x, 0);
  markup.attribute("height", stencil.size.y, 0);
  markup.attribute("rotation", heading, 0);
  markup.visibility(!stencil.hidden);
  markup.openProperties();
  markup.properties(stencil.properties);
  if (!entry.idGivesKey) markup.property(exchange::kIdProperty, thing.key());
  scratch_.flush();
  writeNativeItem(scratch_, kLevel.things, thing, kRestoredFields);
  markup.property(exchange::kNativeProperty, scratch_.text());
  markup.closeObject(stencil.shape);
}

void ObjectWriter::write(Markup& markup, const Record& layer) {
  std::vector<Entry>& entries = byLayer_[layer.key() == kPlainObjectLayer ? "" : layer.key()];
  std::ranges::stable_sort(entries, {}, &Entry::drawOrder);
  const Point offset{layer.get(kLayer.x), layer.get(kLayer.y)};
  // Things lie in memory by id, so in draw order each would be a wait if not fetched in batches.
  constexpr std::size_t kBatch = 32;
  for (std::size_t first = 0; first < entries.size(); first += kBatch) {
    const auto batch = std::span(entries).subspan(first, std::min(kBatch, entries.size() - first));
    for (const Entry& entry : batch) __builtin_prefetch(entry.thing);
    for (const Entry& entry : batch) __builtin_prefetch(&entry.thing->key());
    for (const Entry& entry : batch) {
      for (const Assignment& set : entry.thing->assignments()) __builtin_prefetch(&set);
    }
    for (const Entry& entry : batch) {
      if (entry.stencil != nullptr) {
        write(markup, entry, *entry.stencil, offset);
      } else {
        write(markup, entry, stencilFor(*entry.thing), offset);
      }
    }
  }
}

}  // namespace sandtable::tiled
