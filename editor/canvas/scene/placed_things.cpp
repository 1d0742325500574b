#include "editor/canvas/scene/placed_things.h"

#include <algorithm>

#include "editor/canvas/painting.h"
#include "editor/canvas/scene/zones.h"
#include "editor/document/convert.h"

namespace sandtable::editor {
namespace {

/// In a larger crowd nobody sees which is on top, and sorting would cost the frame.
constexpr std::size_t kMostSortedUnits = 5000;
constexpr std::size_t kMostPreviewedZones = 40;
constexpr std::size_t kMostNamedZones = 300;
constexpr std::size_t kMostOutlinedZones = 5000;
/// Screen pixels round a zone that its name may cover.
constexpr double kNameMargin = 130;

bool changesLook(const Record& overrides) {
  constexpr std::array<const Field*, 8> kSeen{&kType.look,   &kType.team,  &kType.drawOrder,
                                              &kType.shape,  &kType.width, &kType.height,
                                              &kType.radius, &kType.parts};
  return overrides &&
         std::ranges::any_of(kSeen, [&](const Field* field) { return overrides.has(*field); });
}

/// What its overrides alone say of its size; its type's is added when it is looked for.
double restyledReach(const Record& overrides) {
  const Record& look = overrides.get(kType.look);
  return std::max({look.get(kLook.width), look.get(kLook.height),
                   look.has(kLook.picture) ? 512.0 : 0.0, overrides.get(kType.width).constant,
                   overrides.get(kType.height).constant, 2 * overrides.get(kType.radius).constant});
}

Instance instanceOf(const PlacedEntry& unit, ArtId art, bool turns, std::uint32_t frame = 0) {
  return {unit.x, unit.y, turns ? unit.facingX : 1, turns ? unit.facingY : 0, art, frame};
}

Keys idsOf(const std::vector<const PlacedEntry*>& entries) {
  Keys ids;
  for (const PlacedEntry* entry : entries) ids.push_back(entry->thing.key());
  return ids;
}

}  // namespace

PlacedThings::PlacedThings(const Document& document, Wardrobe& wardrobe)
    : document_(document), wardrobe_(wardrobe) {
  followLevel();
}

PlacedEntry PlacedThings::entryFor(const Record& thing) {
  const Point at = positionOf(thing);
  const Point facing =
      thing.has(kThing.heading) ? direction(thing.get(kThing.heading)) : Point{1, 0};
  PlacedEntry entry{thing, static_cast<float>(at.x), static_cast<float>(at.y),
                    static_cast<float>(facing.x), static_cast<float>(facing.y)};
  if (!thing.is(kUnit)) {
    entry.reach = static_cast<float>(zoneReach(thing));
    return entry;
  }
  const std::string_view type = thing.text(kUnit.type);
  auto slot = typeSlots_.find(type);
  if (slot == typeSlots_.end())
    slot = typeSlots_.emplace(type, static_cast<std::uint32_t>(typeSlots_.size())).first;
  entry.typeSlot = slot->second;
  entry.variant = static_cast<std::uint16_t>(std::hash<std::string>()(thing.key()));
  entry.restyled = changesLook(thing.get(kUnit.overrides));
  if (entry.restyled) entry.reach = static_cast<float>(restyledReach(thing.get(kUnit.overrides)));
  return entry;
}

void PlacedThings::followLevel() {
  const Level before = std::exchange(level_, document_.level());
  for (const ListField* list : {&kLevel.types, &kLevel.teams, &kLevel.vars}) {
    if (!before.list(*list).sameAs(level_.list(*list))) edition_ = 0;
  }
  List::compare(before.things(), level_.things(), [&](const Record& was, const Record& now) {
    if (was && !restyled_.empty()) restyled_.erase(was.key());
    if (was && (!now || was.is(kUnit) != now.is(kUnit)))
      (was.is(kUnit) ? units_ : zones_).erase(was.key());
    if (now) (now.is(kUnit) ? units_ : zones_).put(entryFor(now));
  });
}

void PlacedThings::mark(const std::string& id, bool selected) {
  PlacedEntry* entry = units_.find(id);
  if (entry == nullptr) entry = zones_.find(id);
  if (entry != nullptr) entry->selected = selected;
}

void PlacedThings::followSelection() {
  for (const std::string& id : selected_) mark(id, false);
  selected_ = document_.selection().things;
  for (const std::string& id : selected_) mark(id, true);
}

void PlacedThings::dress() {
  if (edition_ == wardrobe_.edition() && costumes_.size() == typeSlots_.size()) return;
  edition_ = wardrobe_.edition();
  restyled_.clear();
  costumes_.resize(typeSlots_.size());
  reach_ = 0;
  for (const auto& [type, slot] : typeSlots_) {
    costumes_[slot] = wardrobe_.costume(level_.resolvedType(type), document_.startValues());
    reach_ = std::max<double>(reach_, costumes_[slot].reach);
  }
}

const Costume& PlacedThings::costumeOf(const PlacedEntry& unit) {
  if (!unit.restyled) return costumes_[unit.typeSlot];
  const auto [found, isNew] = restyled_.try_emplace(unit.thing.key());
  if (isNew)
    found->second = wardrobe_.costume(level_.resolvedUnit(unit.thing), document_.startValues());
  return found->second;
}

bool PlacedThings::drawnBefore(const PlacedEntry& a, const PlacedEntry& b) {
  const auto rank = [&](const PlacedEntry& unit) {
    return std::tuple<int, double, float, const std::string&>(
        costumeOf(unit).order, unit.thing.get(kThing.drawOrder), unit.y, unit.thing.key());
  };
  return rank(a) < rank(b);
}

void PlacedThings::addUnits(DrawList& list, const QRectF& area) {
  dress();
  const auto add = [&](const PlacedEntry& unit) {
    const Costume& costume = unit.restyled ? costumeOf(unit) : costumes_[unit.typeSlot];
    const bool hasVariants = costume.frames > 1 && costume.frameRate == 0;
    const std::uint32_t frame = hasVariants ? unit.variant % costume.frames : 0;
    if (costume.base != ArtId::None) list.add(costume.order, instanceOf(unit, costume.base, false));
    list.add(costume.order, instanceOf(unit, costume.body, costume.turns, frame));
    if (unit.selected)
      list.add(DrawList::kMarkOrder, instanceOf(unit, costume.outline, costume.turns));
  };
  std::vector<const PlacedEntry*> first;
  units_.forEachIn(grown(area, reach_), [&](const PlacedEntry& unit) {
    if (first.size() > kMostSortedUnits) {
      add(unit);
    } else {
      first.push_back(&unit);
    }
  });
  if (first.size() <= kMostSortedUnits)
    std::ranges::sort(first, [&](auto* a, auto* b) { return drawnBefore(*a, *b); });
  for (const PlacedEntry* unit : first) add(*unit);
}

void PlacedThings::addSelectedOutlines(DrawList& list, const QRectF& area) {
  if (selected_.empty()) return;
  dress();
  units_.forEachIn(grown(area, reach_), [&](const PlacedEntry& unit) {
    if (!unit.selected) return;
    const Costume& costume = costumeOf(unit);
    list.add(DrawList::kMarkOrder, instanceOf(unit, costume.outline, costume.turns));
  });
}

void PlacedThings::paintZones(QPainter& painter, const QRectF& area, double zoom, bool previews) {
  std::vector<const PlacedEntry*> seen;
  zones_.forEachIn(grown(area, kNameMargin / zoom),
                   [&](const PlacedEntry& zone) { seen.push_back(&zone); });
  if (seen.size() > kMostOutlinedZones) {
    std::array<QPolygonF, 2> points;
    for (const PlacedEntry* zone : seen)
      points.at(zone->selected ? 1 : 0) << QPointF(zone->x, zone->y);
    painter.setPen(QPen(Qt::lightGray, 0));
    painter.drawPoints(points[0]);
    painter.setPen(QPen(Qt::cyan, 0));
    painter.drawPoints(points[1]);
    return;
  }
  if (seen.size() > kMostNamedZones) {
    std::ranges::partition(seen, std::logical_not(), &PlacedEntry::selected);
  } else {
    std::ranges::sort(seen, {}, [](const PlacedEntry* zone) {
      return std::tuple<bool, double, const std::string&>(
          zone->selected, zone->thing.get(kThing.drawOrder), zone->thing.key());
    });
  }
  const ZoneDetail detail = seen.size() > kMostNamedZones                    ? ZoneDetail::Outline
                            : previews && seen.size() <= kMostPreviewedZones ? ZoneDetail::Previewed
                                                                             : ZoneDetail::Named;
  for (const PlacedEntry* zone : seen)
    paintZone(painter, zone->thing, document_.startValues(), wardrobe_, detail, zone->selected);
}

void PlacedThings::paintCollisionShapes(QPainter& painter, const QRectF& area) {
  dress();
  std::size_t painted = 0;
  units_.forEachIn(grown(area, reach_), [&](const PlacedEntry& unit) {
    if (++painted <= kMostSortedUnits)
      painter.drawPath(costumeOf(unit).shape.translated(unit.x, unit.y));
  });
}

Keys PlacedThings::unitsAt(Point at, double zoom) {
  dress();
  const double slack = 3 / zoom;
  std::vector<const PlacedEntry*> hits;
  units_.forEachIn(grown({qt(at), qt(at)}, reach_ + slack), [&](const PlacedEntry& unit) {
    if (costumeOf(unit).covers(at - Point{unit.x, unit.y}, {unit.facingX, unit.facingY}, slack))
      hits.push_back(&unit);
  });
  std::ranges::sort(hits, [&](auto* a, auto* b) { return drawnBefore(*b, *a); });
  return idsOf(hits);
}

Keys PlacedThings::zonesAt(Point at, double zoom) const {
  std::vector<const PlacedEntry*> hits;
  zones_.forEachIn(grown({qt(at), qt(at)}, kNameMargin / zoom), [&](const PlacedEntry& zone) {
    if (hits.size() < kMostNamedZones && touchesZone(zone.thing, document_.startValues(), at, zoom))
      hits.push_back(&zone);
  });
  return idsOf(hits);
}

Keys PlacedThings::zonesAround(Point at) const {
  std::vector<const PlacedEntry*> hits;
  zones_.forEachIn({qt(at), qt(at)}, [&](const PlacedEntry& zone) {
    if (zoneEncloses(zone.thing, document_.startValues(), at)) hits.push_back(&zone);
  });
  std::ranges::sort(hits, {}, &PlacedEntry::reach);
  return idsOf(hits);
}

Keys PlacedThings::unitsIn(const QRectF& area) const {
  Keys ids;
  units_.forEachIn(area, [&](const PlacedEntry& unit) {
    if (area.contains(unit.x, unit.y)) ids.push_back(unit.thing.key());
  });
  return ids;
}

Keys PlacedThings::zonesIn(const QRectF& area) const {
  Keys ids;
  zones_.forEachIn(area, [&](const PlacedEntry& zone) {
    const QPainterPath outline = zoneOutline(zone.thing, document_.startValues());
    const QRectF bounds = outline.isEmpty() ? QRectF(zone.x, zone.y, 0, 0) : outline.boundingRect();
    if (area.contains(bounds.topLeft()) && area.contains(bounds.bottomRight()))
      ids.push_back(zone.thing.key());
  });
  return ids;
}

QRectF PlacedThings::boundsOf(const PlacedEntry& entry) {
  const QPointF at(entry.x, entry.y);
  if (entry.thing.is(kUnit)) {
    const Costume& costume = costumeOf(entry);
    return placement(at, costume.turns ? QPointF(entry.facingX, entry.facingY) : QPointF(1, 0))
        .mapRect(centredBox(costume.size.expandedTo({1, 1})));
  }
  const QPainterPath outline = zoneOutline(entry.thing, document_.startValues());
  return grown(outline.isEmpty() ? QRectF(at, at) : outline.boundingRect(), 0.5);
}

QRectF PlacedThings::boundsOf(const Keys& things) {
  dress();
  QRectF bounds;
  for (const std::string& id : things) {
    const PlacedEntry* entry = units_.find(id);
    if (entry == nullptr) entry = zones_.find(id);
    if (entry != nullptr) bounds |= boundsOf(*entry);
  }
  return bounds;
}

QRectF PlacedThings::boundsOfAll() {
  dress();
  const QRectF everywhere = grown({}, 2 * kCoordinateLimit);
  QRectF bounds;
  units_.forEachIn(everywhere, [&](const PlacedEntry& unit) {
    bounds |= grown({unit.x, unit.y, 0, 0}, costumes_[unit.typeSlot].reach + 1);
  });
  zones_.forEachIn(everywhere, [&](const PlacedEntry& zone) { bounds |= boundsOf(zone); });
  return bounds;
}

double weaponRange(const Record& type, const StartValues& values) {
  double range = 0;
  for (const std::string& key : type.get(kType.weapons)) {
    if (const Record& weapon = values.level().list(kLevel.weapons).find(key))
      range = std::max(range, values.mean(weapon, kWeapon.range));
  }
  return range;
}

}  // namespace sandtable::editor
