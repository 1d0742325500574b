#include "core/formats/exchange/map_object.h"

namespace sandtable::exchange {

bool isGeometry(const Field& field) {
  return listsWord("x y heading width height radius shape closed extends", field.key);
}

ObjectMaker::ObjectMaker(const Level& level, std::string file, const Assets& assets)
    : start_(level), file_(std::move(file)), assets_(assets) {}

Properties ObjectMaker::statsOf(const Record& record) const {
  Properties stats;
  if (!record) return stats;
  for (const Field* field : record.schema().fields()) {
    const bool always = field == &kType.health || field == &kWeapon.damage ||
                        field == &kWeapon.interval || field == &kWeapon.range;
    if ((always || record.has(*field)) && isScalar(*field) && !isGeometry(*field) &&
        field->key != kThing.drawOrder.key && isRelevant(record, *field))
      stats.push_back(propertyOf(start_, record, *field));
  }
  return stats;
}

Point ObjectMaker::pictureSize(const std::string& written) {
  const auto [entry, added] = pictureSizes_.try_emplace(written);
  if (added) {
    const PictureSize size = assets_.pictureSize(assetPath(file_, written)).value_or(PictureSize{});
    entry->second = {static_cast<double>(size.width), static_cast<double>(size.height)};
  }
  return entry->second;
}

std::pair<TilePicture, Point> ObjectMaker::frameOf(const Record& look) {
  TilePicture picture = croppedPicture(look, kLook.picture, kLook.crop);
  Point size = pictureSize(picture.path);
  if (picture.width > 0) size = {1.0 * picture.width, 1.0 * picture.height};
  if (const double frames = limited(look, kLook.frames); frames > 1) {
    picture.width = std::max(1, static_cast<int>(size.x / frames));
    picture.height = static_cast<int>(size.y);
    size.x = picture.width;
  }
  return {picture, size};
}

LookPictures ObjectMaker::picturesOf(const Record& unit) {
  const Record look = start_.level().resolvedUnit(unit).get(kType.look);
  return {frameOf(look).first, std::string(look.text(kLook.base))};
}

Point ObjectMaker::growthByBase(const Record& look) {
  if (look.text(kLook.base).empty()) return {1, 1};
  const Point frame = frameOf(look).second;
  const Point base = pictureSize(std::string(look.text(kLook.base)));
  if (frame.x == 0 || frame.y == 0) return {1, 1};
  return {std::max(1.0, base.x / frame.x), std::max(1.0, base.y / frame.y)};
}

MapObject ObjectMaker::unitOf(const Record& resolved) {
  MapObject object;
  object.properties = statsOf(resolved);
  inherit(object.properties, propertiesIn(resolved.get(kType.properties)));
  const Record& look = resolved.get(kType.look);
  const Figure figure = look.get(kLook.figure);
  object.hidden = figure == Figure::None;
  const std::string path(look.text(kLook.picture));
  if ((figure == Figure::Picture || object.hidden) && pictureSize(path).x > 0) {
    const auto [frame, size] = frameOf(look);
    const Point growth = growthByBase(look);
    object.shape = ObjectShape::Picture;
    object.picture = frame;
    object.size = {growth.x * (look.get(kLook.width) > 0 ? look.get(kLook.width) : size.x),
                   growth.y * (look.get(kLook.height) > 0 ? look.get(kLook.height) : size.y)};
    object.flipX = look.get(kLook.flipX);
    object.flipY = look.get(kLook.flipY);
  } else if (figure == Figure::Polygon && !look.get(kLook.points).empty()) {
    object.shape = ObjectShape::Polygon;
    object.points = look.get(kLook.points);
  } else if (resolved.get(kType.shape) == ShapeKind::Circle) {
    object.shape = ObjectShape::Ellipse;
    object.size = Point{2, 2} * start_.mean(resolved, kType.radius);
  } else {
    object.shape = ObjectShape::Rectangle;
    object.size = {start_.mean(resolved, kType.width), start_.mean(resolved, kType.height)};
  }
  return object;
}

void ObjectMaker::shapeSpawner(const Record& spawner, MapObject& object) const {
  const auto mean = [&](const NumberField& field) { return start_.mean(spawner, field); };
  switch (spawner.get(kSpawner.shape)) {
    case SpawnShape::Rectangle:
      object.shape = ObjectShape::Rectangle;
      object.size = {mean(kSpawner.width), mean(kSpawner.height)};
      break;
    case SpawnShape::Grid:
      object.shape = ObjectShape::Rectangle;
      object.size = Point{mean(kSpawner.columns), mean(kSpawner.rows)} * mean(kSpawner.pitch);
      break;
    case SpawnShape::Ring:
      object.shape = ObjectShape::Ellipse;
      object.size = Point{2, 2} * mean(kSpawner.radius);
      break;
    case SpawnShape::Line:
      object.shape = ObjectShape::Polyline;
      object.points = {{0, -mean(kSpawner.length) / 2}, {0, mean(kSpawner.length) / 2}};
      break;
    default: break;
  }
}

MapObject ObjectMaker::objectFor(const Record& thing) {
  MapObject object;
  if (thing.is(kUnit)) {
    const std::string_view type = thing.text(kUnit.type);
    auto plain = plainUnits_.find(type);
    if (plain == plainUnits_.end())
      plain = plainUnits_.emplace(type, unitOf(start_.level().resolvedType(type))).first;
    object =
        thing.has(kUnit.overrides) ? unitOf(start_.level().resolvedUnit(thing)) : plain->second;
    object.className = type;
    if (thing.has(kUnit.path)) object.properties.push_back(propertyOf(start_, thing, kUnit.path));
  } else if (thing.is(kSpawner)) {
    object.className = kSpawner.kindKey;
    object.properties = statsOf(thing);
    shapeSpawner(thing, object);
  } else if (thing.is(kPath)) {
    object.shape = thing.get(kPath.closed) ? ObjectShape::Polygon : ObjectShape::Polyline;
    if (thing.get(kPath.closed)) object.className = kPath.kindKey;
    object.points = thing.get(kPath.points);
  } else if (thing.is(kRegion) && thing.get(kRegion.shape) == RegionShape::Polygon) {
    object.shape = ObjectShape::Polygon;
    object.points = thing.get(kRegion.points);
  } else if (thing.is(kRegion)) {
    const bool round = thing.get(kRegion.shape) == RegionShape::Ellipse;
    object.shape = round ? ObjectShape::Ellipse : ObjectShape::Rectangle;
    object.size = {thing.get(kRegion.width), thing.get(kRegion.height)};
  } else if (thing.is(kMarker) && thing.has(kMarker.text)) {
    object.shape = ObjectShape::Text;
    object.size = {thing.get(kMarker.width), thing.get(kMarker.height)};
    object.text = thing.text(kMarker.text);
    object.textSize = thing.get(kMarker.size);
    object.colour = thing.get(kMarker.colour);
  }
  object.key = thing.key();
  object.name = thing.text(kThing.label);
  object.layer = thing.text(kThing.layer);
  object.position = positionOf(thing);
  object.heading = thing.get(kThing.heading);
  Properties own = propertiesIn(thing.get(kThing.properties));
  if (object.className.empty()) object.className = takeProperty(own, kClassProperty);
  inherit(own, object.properties);
  object.properties = std::move(own);
  return object;
}

}  // namespace sandtable::exchange
