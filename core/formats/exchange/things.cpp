#include "core/formats/exchange/things.h"

#include <fmt/format.h>

#include <cmath>
#include <set>
#include <unordered_map>

#include "core/formats/asset_paths.h"
#include "core/formats/exchange/stamp.h"
#include "core/formats/native.h"
#include "core/level/error.h"

namespace sandtable::exchange {
namespace {

/// Tile objects without a class get a type for each picture, until there are this many types.
constexpr std::size_t kMostPictureTypes = 200;

/// Tiled writes six significant digits.
bool near(double a, double b) { return std::abs(a - b) <= 1e-3 + 1e-5 * std::abs(a); }
bool near(Point a, Point b) { return near(a.x, b.x) && near(a.y, b.y); }

bool looksAlike(const Appearance& a, const Appearance& b) {
  return a.shape == b.shape && near(a.size, b.size) && a.flipX == b.flipX && a.flipY == b.flipY &&
         (a.picture == b.picture || a.picture.path.empty()) &&
         std::ranges::equal(a.points, b.points, [](Point p, Point q) { return near(p, q); });
}

std::pair<Point, Point> boundsOf(const Points& points) {
  Point low = points.empty() ? Point{} : points[0];
  Point high = low;
  for (const Point point : points) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  return {low, high};
}

/// A unit stands at the middle of its outline.
void centre(MapObject& object) {
  const auto [low, high] = boundsOf(object.points);
  const Point middle = (low + high) * 0.5;
  for (Point& point : object.points) point = tidy(point - middle);
  object.position = object.position + rotated(middle, direction(object.heading));
}

const Schema& kindOf(const MapObject& object) {
  if (sameName(object.className, kSpawner.kindKey)) return kSpawner;
  const bool polygon = object.shape == ObjectShape::Polygon;
  if (object.shape == ObjectShape::Polyline ||
      (polygon && sameName(object.className, kPath.kindKey)))
    return kPath;
  if (object.shape == ObjectShape::Text) return kMarker;
  if (object.shape == ObjectShape::Picture ||
      !(object.className.empty() || sameName(object.className, kRegion.kindKey)))
    return kUnit;
  return object.shape == ObjectShape::Point ? static_cast<const Schema&>(kMarker) : kRegion;
}

bool setsThing(const Field& field) { return !isGeometry(field) && &field != &kUnit.type; }
bool setsOverride(const Field& field) { return !isGeometry(field) && isOverridable(field); }

class ThingMaker {
 public:
  explicit ThingMaker(Draft& draft) : draft_(draft) {
    if (draft.exported)
      exporter_.emplace(*draft.exported, draft.request.levelFile, draft.request.assets);
  }

  std::vector<Record> run() {
    std::vector<Record> things;
    things.reserve(draft_.objects.size());
    for (const MapObject& object : draft_.objects) {
      if (&kindOf(object) == &kPath) paths_.insert(object.key);
      if (std::ranges::any_of(object.properties, needsUnit) && !object.className.empty())
        unitClasses_.insert(object.className);
    }
    const Point origin = sourceOrigin(draft_.map);
    // Each thing takes the memory that the objects before it have left.
    for (; !draft_.objects.empty(); draft_.objects.pop_front()) {
      MapObject& object = draft_.objects.front();
      things.push_back(thingFor(object, fingerprint(object, origin)));
    }
    return things;
  }

 private:
  struct ObjectClass {
    Record type;  ///< Resolved.
    Appearance usual;
    Record plain;  ///< A unit that looks as usual, to be shared by the many that do.
  };

  static bool needsUnit(const Property& property) {
    return std::ranges::any_of(
        std::array<const Field*, 6>{&kType.health, &kType.armour, &kType.speed, &kType.team,
                                    &kType.weapons, &kType.flies},
        [&](const Field* field) { return sameName(field->key, property.name); });
  }

  Record number(const MapObject& object, const Record& record, const Field& field, double value) {
    return draft_.withNumber(object.place, record, field, tidy(value));
  }

  Points pointsOf(const MapObject& object) {
    Points points = object.points;
    for (Point& point : points) {
      point = {draft_.held(object.place, kThing.x, tidy(point.x)),
               draft_.held(object.place, kThing.y, tidy(point.y))};
    }
    return points;
  }

  /// The fields of a type that give it the object's shape and, over `look`, its picture.
  Record typeShapedLike(const MapObject& object, Record look) {
    Record type(kType);
    const auto [low, high] = boundsOf(object.points);
    const Point size = object.shape == ObjectShape::Polygon ? high - low : object.size;
    const auto set = [&](const Field& field, double value) {
      type = type.with(field, draft_.held(object.place, field, tidy(value)));
    };
    if (object.shape == ObjectShape::Point || object.shape == ObjectShape::Ellipse) {
      type = type.with(kType.shape, "circle");
      set(kType.radius, object.shape == ObjectShape::Point ? 8 : (size.x + size.y) / 4);
      if (size.x != size.y) draft_.notes.add(object.place, "a unit's ellipse becomes a circle");
    } else {
      type = type.with(kType.shape, "box");
      set(kType.width, size.x);
      set(kType.height, size.y);
    }
    look = look.over(Record(kLook));
    if (object.shape == ObjectShape::Polygon)
      look = look.with(kLook.figure, "polygon").with(kLook.points, pointsOf(object));
    if (object.shape == ObjectShape::Picture) {
      if (!object.picture.path.empty()) {
        look = withCroppedPicture(look.with(kLook.figure, "picture").with(kLook.frames, {}),
                                  kLook.picture, kLook.crop, object.picture);
      }
      const Point growth = exporter_ ? exporter_->growthByBase(look) : Point{1, 1};
      look = number(object, number(object, look, kLook.width, size.x / growth.x), kLook.height,
                    size.y / growth.y)
                 .withLean(kLook.flipX, object.flipX)
                 .withLean(kLook.flipY, object.flipY);
    }
    return type.withLean(kType.look, look);
  }

  std::string classOf(const MapObject& object) const {
    if (!object.className.empty()) return object.className;
    const TilePicture& picture = object.picture;
    std::string name = std::filesystem::path(picture.path).stem().string();
    if (picture.width > 0) name += fmt::format(" {} {}", picture.x, picture.y);
    const bool room = draft_.game.get(kLevel.types).size() < kMostPictureTypes;
    return !name.empty() && (room || classes_.contains(name)) ? name : "Scenery";
  }

  Record madeType(MapObject& object, const std::string& name) {
    const Colour colour = object.colour.value_or(Colour{0xa0, 0xa0, 0xa4});
    Record look(kLook);
    if (object.shape != ObjectShape::Picture || object.picture.path.empty()) {
      look = look.with(kLook.fill, colourText({colour.red, colour.green, colour.blue, 0x50}))
                 .with(kLook.outline, colourText(colour));
    }
    Record type = typeShapedLike(object, look);
    type = type.withLean(kType.shape, type.value(kType.shape));
    if (!unitClasses_.contains(name)) type = type.with(kType.role, "scenery");
    const Property* role = findProperty(object.properties, kType.role.key);
    if (role != nullptr && listsWord(kBodyRoles, role->value))
      type = type.withLean(kType.role, role->value);
    const auto layer = std::ranges::find(draft_.objectLayers, object.layer, &Record::key);
    return type.withLean(kType.drawOrder, std::min(kType.drawOrder.max,
                                                   1.0 * (layer - draft_.objectLayers.begin())));
  }

  ObjectClass& classFor(MapObject& object) {
    const std::string name = classOf(object);
    const auto [entry, added] = classes_.try_emplace(name);
    if (!added) return entry->second;
    std::string key = draft_.named(kLevel.types, name).key();
    if (key.empty() || Level(draft_.game).resolvedType(key).get(kType.role) == Role::Shot)
      key = draft_.add(kLevel.types, madeType(object, name), name);
    return entry->second = {Level(draft_.game).resolvedType(key), object, {}};
  }

  /// `unit` is null unless Sandtable exported the object.
  Record shapedUnit(const Record& unit, const MapObject& object, const ObjectClass& group,
                    bool reshaped) {
    const Record& type = group.type;
    Record overrides = unit.get(kUnit.overrides).over(Record(kType));
    // The map shapes scenery. A fighting unit keeps its type's shape, unless this one stands out.
    const bool mapDecides = type.get(kType.role) == Role::Scenery || unit ||
                            static_cast<const Appearance&>(object) != group.usual;
    if (reshaped && object.shape != ObjectShape::Point && mapDecides) {
      const Record shaped = typeShapedLike(object, overrides.over(type).get(kType.look));
      for (const auto& [field, value] : shaped.assignments())
        overrides = overrides.withLean(*field, value, type);
    }
    if (object.hidden) {
      const Record shown = overrides.over(type).get(kType.look).over(Record(kLook));
      overrides = overrides.withLean(kType.look, shown.with(kLook.figure, "none"), type);
    }
    return unit.over(Record(kUnit))
        .with(kUnit.type, type.key())
        .withLean(kUnit.overrides, overrides);
  }

  Record asUnit(const Record& exported, MapObject& object, bool reshaped) {
    if (reshaped && object.shape == ObjectShape::Polygon) centre(object);
    ObjectClass& group = classFor(object);
    const bool plain =
        !exported && !object.hidden && static_cast<const Appearance&>(object) == group.usual;
    Record unit =
        plain && group.plain ? group.plain : shapedUnit(exported, object, group, reshaped);
    if (plain) group.plain = unit;
    if (object.properties.empty()) return unit;
    std::erase(object.properties, Property{"role", std::string(group.type.text(kType.role))});
    const Record before = unit.has(kUnit.overrides) ? unit.get(kUnit.overrides) : noOverrides_;
    const Record after =
        draft_.withFields(object.place, before, object.properties, setsOverride, group.type);
    return after.sameAs(before) ? unit : unit.withLean(kUnit.overrides, after);
  }

  Record asSpawner(Record spawner, const MapObject& object) {
    switch (object.shape) {
      case ObjectShape::Point: return spawner.with(kSpawner.shape, {});
      case ObjectShape::Ellipse:
        return number(object, spawner.with(kSpawner.shape, "ring"), kSpawner.radius,
                      (object.size.x + object.size.y) / 4);
      case ObjectShape::Polyline:
      case ObjectShape::Polygon: {
        const auto [low, high] = boundsOf(object.points);
        return number(object, spawner.with(kSpawner.shape, "line"), kSpawner.length,
                      lengthOf(high - low));
      }
      default:
        spawner = number(object, spawner.with(kSpawner.shape, "rectangle"), kSpawner.width,
                         object.size.x);
        return number(object, spawner, kSpawner.height, object.size.y);
    }
  }

  /// For all kinds but units.
  Record shaped(Record thing, const MapObject& object) {
    const bool polygon = object.shape == ObjectShape::Polygon;
    if (thing.is(kSpawner)) return asSpawner(thing, object);
    if (thing.is(kPath))
      return thing.withLean(kPath.points, pointsOf(object)).withLean(kPath.closed, polygon);
    if (thing.is(kRegion) && polygon)
      return thing.with(kRegion.shape, "polygon").withLean(kRegion.points, pointsOf(object));
    if (thing.is(kRegion)) {
      thing = thing.withLean(kRegion.shape,
                             object.shape == ObjectShape::Ellipse ? "ellipse" : "rectangle");
      return number(object, number(object, thing, kRegion.width, object.size.x), kRegion.height,
                    object.size.y);
    }
    if (object.shape != ObjectShape::Text) return thing;
    thing = number(object, number(object, thing, kMarker.width, object.size.x), kMarker.height,
                   object.size.y);
    return number(object, thing, kMarker.size, object.textSize)
        .withLean(kMarker.text, object.text)
        .withLean(kMarker.colour, colourText(object.colour.value_or(Colour{})));
  }

  /// The thing as Sandtable exported it; null for any other object.
  Record exportedThing(MapObject& object) {
    const std::string text = takeProperty(object.properties, kNativeProperty);
    if (text.empty() || !exporter_) return {};
    try {
      const Record thing = rebased(readNativeItem(draft_.request.table, kLevel.things, text),
                                   draft_.request.source, draft_.request.levelFile);
      const bool typeGone =
          thing.is(kUnit) && !draft_.game.get(kLevel.types).find(thing.text(kUnit.type));
      return typeGone ? Record() : thing;
    } catch (const Error& error) {
      throw Error(fmt::format("{}, property \"{}\"", object.place, kNativeProperty), error.what());
    }
  }

  /// Only what was changed in the other program is taken from an exported object.
  Record thingFor(MapObject& object, Fingerprint source) {
    Record thing = exportedThing(object);
    std::optional<MapObject> was;
    if (thing) was = exporter_->objectFor(thing);
    if (was && was->className != object.className &&
        (!thing.is(kUnit) || &kindOf(object) != &kUnit))
      was.reset();
    if (was) {
      const Properties own = propertiesIn(thing.get(kThing.properties));
      std::erase_if(object.properties, [&](const Property& given) {
        const Property* before = findProperty(was->properties, given.name);
        if (before == nullptr || findProperty(own, given.name) != nullptr) return false;
        const auto now = parseReal(given.value);
        const auto then = parseReal(before->value);
        return now && then ? near(*now, *then) : given.value == before->value;
      });
      object.hidden = object.hidden && !was->hidden;
    } else {
      thing = &kindOf(object) == &kUnit ? Record() : Record(kindOf(object));
    }

    const bool reshaped = !was || !looksAlike(object, *was) || object.text != was->text;
    if (!thing || thing.is(kUnit)) {
      thing = asUnit(thing, object, reshaped);
    } else {
      if (reshaped) thing = shaped(thing, object);
      if (!object.className.empty() && !sameName(object.className, thing.schema().kindKey))
        object.properties.push_back({std::string(kClassProperty), object.className});
    }
    return placed(withDetails(thing, object), object, was, source);
  }

  /// Sets the fields that all things have, in one step, since a map may have very many.
  Record placed(const Record& body, const MapObject& object, const std::optional<MapObject>& was,
                Fingerprint source) {
    std::vector<Assignment>& values = scratch_;
    values.clear();
    const auto setNumber = [&](const RealField& field, bool kept, double given) {
      const double value = kept ? body.get(field) : draft_.held(object.place, field, tidy(given));
      if (value != field.initial || (kept && body.has(field))) values.emplace_back(field, value);
    };
    const bool unmoved = was && near(object.position, was->position);
    if (!object.name.empty()) values.emplace_back(kThing.label, object.name);
    setNumber(kThing.x, unmoved, object.position.x);
    setNumber(kThing.y, unmoved, object.position.y);
    setNumber(kThing.heading, was && near(object.heading, was->heading),
              std::fmod(object.heading, 360));
    setNumber(kThing.drawOrder, was || !body.is(kUnit) || body.has(kThing.drawOrder),
              static_cast<double>(object.order));
    if (!object.properties.empty())
      values.emplace_back(kThing.properties, propertyList(object.properties));
    if (!object.layer.empty()) values.emplace_back(kThing.layer, object.layer);
    for (const Assignment& set : body.assignments()) {
      if (set.field->index > kThing.imported.index) values.push_back(set);
    }
    return stamped(body.schema(), object.key, values, source);
  }

  Record withDetails(Record thing, MapObject& object) {
    if (object.properties.empty() && !thing.is(kSpawner)) return thing;
    // A property can name any object, but the field takes only a path.
    const auto notPath =
        std::ranges::stable_partition(object.properties, [&](const Property& given) {
          return given.kind != PropertyKind::Object || paths_.contains(given.value);
        });
    const Properties others(notPath.begin(), notPath.end());
    object.properties.erase(notPath.begin(), notPath.end());
    thing = draft_.withFields(object.place, thing, object.properties, setsThing);
    object.properties.insert(object.properties.end(), others.begin(), others.end());
    if (thing.is(kSpawner) && thing.text(kSpawner.type).empty() &&
        isRelevant(thing, kSpawner.type)) {
      draft_.notes.add(object.place,
                       "a spawner needs a \"type\" property; until then it has no waves");
      thing = thing.with(kSpawner.schedule, "waves");
    }
    return thing;
  }

  Draft& draft_;
  std::optional<ObjectMaker> exporter_;
  std::unordered_map<std::string, ObjectClass> classes_;
  std::set<std::string> unitClasses_;
  std::set<std::string> paths_;
  Record noOverrides_{kType};
  std::vector<Assignment> scratch_;
};

}  // namespace

std::vector<Record> thingsFrom(Draft& draft) { return ThingMaker(draft).run(); }

}  // namespace sandtable::exchange
