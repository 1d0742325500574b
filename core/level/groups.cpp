#include "core/level/groups.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/level/drafting/arrangements.h"
#include "core/level/edits.h"
#include "core/level/error.h"

namespace sandtable {
namespace {

/// Turning an instance and turning it back must not count as a change.
constexpr double kGroupGrain = 1e4;
constexpr double kGroupSlack = 0.01;

double toGrain(double value) { return std::round(value * kGroupGrain) / kGroupGrain + 0.0; }

Record tagged(const Record& thing, const Membership& as) {
  return thing.with(kThing.group, as.group + "/" + as.instance + "/" + as.member);
}

Record renamedThing(const Record& thing, const IdMap& ids) {
  const auto rename = [&](const std::string& id) {
    const auto found = ids.find(id);
    return found != ids.end() ? found->second : id;
  };
  return withThingReferences(thing, rename).withKey(rename(thing.key()));
}

Record posed(const Record& thing, Point at, double heading) {
  const auto limited = [](double value) {
    return std::clamp(toGrain(value), -kCoordinateLimit, kCoordinateLimit);
  };
  const double within = toGrain(std::remainder(heading, 360));
  return movedTo(thing, {limited(at.x), limited(at.y)})
      .withLean(kThing.heading, within == -180 ? 180 : within);
}

/// Where an instance lies, and which placed thing is which member.
struct Instance {
  std::string group;
  std::string id;
  Point origin{};
  double turn = 0;
  IdMap memberOfThing{};
  IdMap thingOfMember{};

  void bind(const std::string& member, const std::string& thing) {
    memberOfThing[thing] = member;
    thingOfMember[member] = thing;
  }
  [[nodiscard]] Record asMember(const Record& thing) const {
    return posed(renamedThing(thing, memberOfThing),
                 rotated(positionOf(thing) - origin, direction(-turn)),
                 thing.get(kThing.heading) - turn)
        .with(kThing.group, {})
        .with(kThing.imported, {});
  }
  [[nodiscard]] Record asThing(const Record& member) const {
    return tagged(posed(renamedThing(member, thingOfMember),
                        origin + rotated(positionOf(member), direction(turn)),
                        member.get(kThing.heading) + turn),
                  {group, id, member.key()});
  }
};

Instance instanceFrom(const std::vector<Record>& things, const List& members) {
  const Membership first = *membershipOf(things.front());
  Instance instance{first.group, first.instance, middleOf(things)};
  std::map<std::array<long, 3>, int> votes;
  std::pair best{0, 0.0};
  for (const Record& thing : things) {
    const std::string key = membershipOf(thing)->member;
    const Record& member = members.find(key);
    if (!member || instance.thingOfMember.contains(key)) continue;
    instance.bind(key, thing.key());
    const double turn = std::remainder(thing.get(kThing.heading) - member.get(kThing.heading), 360);
    const Point origin = positionOf(thing) - rotated(positionOf(member), direction(turn));
    const int count = ++votes[{std::lround((turn + 360) * 10) % 3600, std::lround(origin.x * 10),
                               std::lround(origin.y * 10)}];
    if (const std::pair score{count, -std::abs(turn)}; score > best) {
      best = score;
      instance.origin = origin;
      instance.turn = turn;
    }
  }
  return instance;
}

bool nearlyEqual(const Value& a, const Value& b) {
  const double* x = std::get_if<double>(&a);
  const double* y = std::get_if<double>(&b);
  return x != nullptr && y != nullptr ? std::abs(*x - *y) < kGroupSlack : a == b;
}

/// Takes the group's changes, except in fields where the instance differs from what the group was.
Record following(Record own, const Record& was, const Record& now, const Schema& kind) {
  if (!own) own = Record(kind);
  for (const Field* field : kind.fields()) {
    const bool isPose = field->key == kThing.x.key || field->key == kThing.y.key ||
                        field->key == kThing.heading.key;
    const auto same = [&](const Record& a, const Record& b) {
      return isPose ? nearlyEqual(a.value(*field), b.value(*field))
                    : a.has(*field) == b.has(*field) && a.value(*field) == b.value(*field);
    };
    if (same(was, now)) continue;
    if (same(own, was)) {
      own = own.with(*field, now.has(*field) ? now.value(*field) : Value());
    } else if (field == &kUnit.overrides) {
      own = own.with(*field, following(own.get(kUnit.overrides), was.get(kUnit.overrides),
                                       now.get(kUnit.overrides), kType));
    }
  }
  return own;
}

void followGroup(const std::vector<Record>& things, const List& was, const List& now,
                 const NewThingId& newId, std::vector<Record>& put, Keys& erase) {
  Instance instance = instanceFrom(things, was);
  for (const Record& member : now) {
    if (!was.find(member.key())) instance.bind(member.key(), newId());
  }
  for (const Record& member : now) {
    if (!was.find(member.key())) put.push_back(instance.asThing(member));
  }
  for (const Record& thing : things) {
    const Record own = instance.asMember(thing);
    const Record& before = was.find(own.key());
    const Record& after = now.find(own.key());
    if (!before || !before.is(own.schema())) continue;
    if (!after) {
      erase.push_back(thing.key());
    } else if (const Record next = following(own, before, after, own.schema()); next != own) {
      put.push_back(instance.asThing(next));
    }
  }
}

Keys idsOf(const std::vector<Record>& things) { return List(things).keys(); }

/// Tags the things as the instance, and returns them as the group's members.
List enrol(Instance& instance, std::vector<Record>& things, const NewThingId& newId) {
  for (const Record& thing : things) {
    if (!instance.memberOfThing.contains(thing.key())) instance.bind(newId(), thing.key());
  }
  std::vector<Record> members;
  for (Record& thing : things) {
    members.push_back(instance.asMember(thing));
    thing = tagged(thing, {instance.group, instance.id, members.back().key()});
  }
  return List(std::move(members), Keying::Id);
}

const List& membersOf(const Level& level, std::string_view group) {
  return level.list(kLevel.groups).find(group).get(kThingGroup.things);
}

}  // namespace

std::optional<Membership> membershipOf(const Record& thing) {
  const std::string_view tag = thing.text(kThing.group);
  const std::size_t first = tag.find('/');
  const std::size_t last = tag.rfind('/');
  if (first == last) return std::nullopt;
  return Membership{std::string(tag.substr(0, first)),
                    std::string(tag.substr(first + 1, last - first - 1)),
                    std::string(tag.substr(last + 1))};
}

Record withThingReferences(const Record& record,
                           const std::function<std::string(const std::string&)>& rewrite) {
  Record result = record;
  for (const auto& [field, value] : record.assignments()) {
    if (field->kind == FieldKind::Reference && field->refersTo == Collection::Things) {
      const auto& id = std::get<std::string>(value);
      if (std::string next = rewrite(id); next != id) result = result.with(*field, std::move(next));
    } else if (const Record* part = std::get_if<Record>(&value)) {
      if (const Record next = withThingReferences(*part, rewrite); !next.sameAs(*part))
        result = result.with(*field, next);
    } else if (const List* list = std::get_if<List>(&value)) {
      std::vector<Record> items;
      for (const Record& item : *list) items.push_back(withThingReferences(item, rewrite));
      if (!std::ranges::equal(items, *list, &Record::sameAs))
        result = result.with(*field, List(std::move(items), field->keying));
    }
  }
  return result;
}

std::vector<Record> copiesOf(const Level& level, std::vector<Record> things, const IdMap& ids,
                             const NewThingId& newId) {
  struct Copied {
    std::size_t members = 0;
    std::string id;
  };
  std::map<std::string, Copied> instances;
  for (const Record& thing : things) {
    const auto in = membershipOf(thing);
    if (in && instances[in->instance].members++ == 0) instances[in->instance].id = newId();
  }
  for (Record& thing : things) {
    const auto in = membershipOf(thing);
    // A copy did not come from the imported file.
    thing = renamedThing(thing, ids).with(kThing.imported, {}).with(kThing.group, {});
    const std::size_t whole = in ? membersOf(level, in->group).size() : 0;
    if (whole > 0 && 2 * instances[in->instance].members > whole)
      thing = tagged(thing, {in->group, instances[in->instance].id, in->member});
  }
  return things;
}

Point middleOf(const std::vector<Record>& things) {
  Points positions;
  for (const Record& thing : things) positions.push_back(positionOf(thing));
  return positions.empty() ? Point() : middleOf(positions);
}

Grouped withGroupSaved(const Level& level, const std::vector<Record>& things,
                       const std::string& label, const NewThingId& newId) {
  // A random key, so that a group pasted from another level is never taken for one of this.
  Instance instance{newId(), newId(), middleOf(things)};
  std::vector<Record> placed = things;
  const Record group(
      kThingGroup, instance.group,
      {{kThingGroup.label, label}, {kThingGroup.things, enrol(instance, placed, newId)}});
  return {withThings(withInserted(level, Path(kLevel.groups), group), placed), idsOf(placed)};
}

Grouped withGroupPlaced(const Level& level, const std::string& group, Point at,
                        const NewThingId& newId) {
  Instance instance{group, newId(), at};
  const List& members = membersOf(level, group);
  for (const Record& member : members) instance.bind(member.key(), newId());
  std::vector<Record> placed;
  for (const Record& member : members) placed.push_back(instance.asThing(member));
  return {withThings(level, placed), idsOf(placed)};
}

Grouped withGroupUpdated(const Level& level, const std::vector<Record>& things,
                         const NewThingId& newId) {
  std::optional<Membership> source;
  std::vector<Record> joining;
  for (const Record& thing : things) {
    const auto in = membershipOf(thing);
    if (!in || !level.list(kLevel.groups).indexOf(in->group)) {
      joining.push_back(thing);
    } else if (source && source->instance != in->instance) {
      throw Error("The selection has parts of several instances. Select the one to follow.");
    } else {
      source = in;
    }
  }
  if (!source) throw Error("Select a part of the instance that the others are to follow.");
  const List& was = membersOf(level, source->group);
  auto instances = instancesOf(level, source->group);
  std::vector<Record> put = std::move(instances.extract(source->instance).mapped());
  // A tie goes to the first, and what is selected is likelier to be what was moved.
  const List selected(things, Keying::Id);
  std::ranges::stable_partition(put,
                                [&](const Record& thing) { return !selected.find(thing.key()); });
  Instance instance = instanceFrom(put, was);
  put.insert(put.end(), joining.begin(), joining.end());
  const List now = enrol(instance, put, newId);
  Keys ids = idsOf(put);
  Keys erase;
  for (const auto& [id, others] : instances) followGroup(others, was, now, newId, put, erase);
  const Level next =
      withValue(level, Path(kLevel.groups) / source->group / kThingGroup.things, now);
  return {withThings(next, std::move(put), erase), std::move(ids)};
}

Level withDetached(const Level& level, std::vector<Record> things) {
  std::erase_if(things, [](const Record& thing) { return !thing.has(kThing.group); });
  for (Record& thing : things) thing = thing.with(kThing.group, {});
  return withThings(level, std::move(things));
}

Level withGroupRemoved(const Level& level, const std::string& group) {
  Level next = withRemoved(level, Path(kLevel.groups) / group);
  for (auto& [id, things] : instancesOf(level, group)) next = withDetached(next, std::move(things));
  return next;
}

std::map<std::string, std::vector<Record>> instancesOf(const Level& level, std::string_view group) {
  std::map<std::string, std::vector<Record>> instances;
  for (const Record& thing : level.things()) {
    const auto in = membershipOf(thing);
    if (in && in->group == group) instances[in->instance].push_back(thing);
  }
  return instances;
}

Keys wholeInstances(const Level& level, const std::vector<Record>& things) {
  std::set<std::string> instances;
  Keys ids;
  for (const Record& thing : things) {
    if (const auto in = membershipOf(thing)) {
      instances.insert(in->instance);
    } else {
      ids.push_back(thing.key());
    }
  }
  if (instances.empty()) return ids;
  for (const Record& thing : level.things()) {
    const auto in = membershipOf(thing);
    if (in && instances.contains(in->instance)) ids.push_back(thing.key());
  }
  return ids;
}

}  // namespace sandtable
