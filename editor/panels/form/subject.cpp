#include "editor/panels/form/subject.h"

#include <algorithm>
#include <set>

#include "core/level/edits.h"
#include "editor/document/convert.h"
#include "editor/panels/form/items.h"

namespace sandtable::editor {
namespace {

Path underThing(const Path& path, const std::string& thing) {
  Path moved = Path(kLevel.things) / thing;
  for (std::size_t i = 2; i < path.steps().size(); ++i) moved = moved / path.steps()[i];
  return moved;
}

/// Notes the fields, at any depth, in which records differ from a first one.
class Differences {
 public:
  /// Returns whether they differ in a field that none did before.
  bool note(const Record& first, const Record& other) {
    if (first.sameAs(other)) return false;
    if (first && other && !other.is(first.schema())) return noteCommon(first, other);
    bool fresh = false;
    for (const Record* side : {&first, &other}) {
      for (const Assignment& set : side->assignments())
        fresh |= noteField(first, other, *set.field);
    }
    return fresh;
  }

 private:
  bool noteCommon(const Record& first, const Record& other) {
    bool fresh = kinds_.insert(&other.schema()).second;
    for (const Field* field : kThing.fields()) fresh |= noteField(first, other, *field);
    return fresh;
  }

  bool noteField(const Record& first, const Record& other, const Field& field) {
    if (field.kind == FieldKind::Record && field.schema != nullptr)
      return note(std::get<Record>(first.value(field)), std::get<Record>(other.value(field)));
    return !fields_.contains(&field) && first.value(field) != other.value(field) &&
           fields_.insert(&field).second;
  }

  std::set<const Field*> fields_;
  std::set<const Schema*> kinds_;
};

}  // namespace

const Schema* Viewed::schema() const {
  if (samples_.empty()) return nullptr;
  const Schema& first = samples_.front().own.schema();
  const bool alike =
      std::ranges::all_of(samples_, [&](const Sample& sample) { return sample.own.is(first); });
  return alike ? &first : &kThing;
}

bool Viewed::shows(const Field& field) const {
  if (!isOverridable(field) && path_.steps().size() == 3 && isOverridePath(path_ / field))
    return false;
  return std::ranges::all_of(
      samples_, [&](const Sample& sample) { return isRelevant(sample.resolved, field); });
}

FieldState Viewed::state(const Field& field) const {
  FieldState state{path_ / field, samples_.front().resolved.value(field)};
  for (const Sample& sample : samples_) {
    if (&sample != &samples_.front()) state.mixed |= sample.resolved.value(field) != state.value;
    state.overridden |= sample.base && sample.own.has(field) && isOverridable(field);
  }
  return state;
}

void Subject::setThings(const Keys& things) {
  const Level& now = level();
  if (things == things_ && now.things().sameAs(sampled_.things()) &&
      now.types().sameAs(sampled_.types()))
    return;
  if (things != things_) things_ = things;
  sampled_ = now;
  samples_.clear();
  Differences own;
  Differences resolved;
  std::set<std::string, std::less<>> types;
  std::set<std::string, std::less<>> plainTypes;
  Record firstResolved;
  for (const Record& thing : thingsWithIds(now.things(), things)) {
    bool fresh = samples_.empty() || own.note(samples_.front(), thing);
    if (thing.is(kUnit) &&
        (thing.has(kUnit.overrides) || !plainTypes.contains(thing.text(kUnit.type)))) {
      if (!thing.has(kUnit.overrides)) plainTypes.emplace(thing.text(kUnit.type));
      const Record unit = now.resolvedUnit(thing);
      if (!firstResolved) firstResolved = unit;
      fresh |= resolved.note(firstResolved, unit);
      fresh |= types.emplace(thing.text(kUnit.type)).second;
    }
    if (fresh) samples_.push_back(thing);
  }
}

bool Subject::standsForSeveral(const Path& path) const {
  return things_.size() > 1 && path.startsWith(Path(kLevel.things) / things_.front());
}

Viewed Subject::view(const Path& record) const {
  std::vector<Viewed::Sample> samples;
  const auto add = [&](const Path& path) {
    const Record resolved = recordAt(level(), path);
    if (!resolved) return;
    if (resolved.schema().fields().empty()) {
      samples.push_back({resolved, {}, resolved});
    } else {
      const Located inside = locate(level(), path / *resolved.schema().fields().front());
      samples.push_back({inside.owner, inside.base, resolved});
    }
  };
  if (standsForSeveral(record)) {
    for (const Record& thing : samples_) add(underThing(record, thing.key()));
  } else {
    add(record);
  }
  return {record, std::move(samples)};
}

Level Subject::changed(const Level& from, const Path& field, const Change& change) const {
  const auto changedAt = [&](const Level& in, const Path& path) {
    const auto found = tryLocate(in, path);
    return found ? withValue(in, path, change(found->value)) : in;
  };
  if (!standsForSeveral(field)) return changedAt(from, field);

  const Field& changing = *locate(from, field).field;
  const bool isOverride = isOverridePath(field);
  std::vector<Record> things;
  for (const std::string& id : things_) {
    const Record& thing = from.things().find(id);
    if (!thing) continue;
    // The two common cases go without paths, as there may be a hundred thousand things.
    if (field.steps().size() == 3) {
      things.push_back(thing.withLean(changing, change(thing.value(changing))));
    } else if (isOverride) {
      const Record type = from.resolvedType(thing.text(kUnit.type));
      const Record own = thing.has(kUnit.overrides) ? thing.get(kUnit.overrides) : Record(kType);
      const Value value = change((own.has(changing) ? own : type).value(changing));
      things.push_back(thing.withLean(kUnit.overrides, own.withLean(changing, value, type)));
    } else {
      const Level alone(from.root().with(kLevel.things, List({thing}, Keying::Id)));
      things.push_back(changedAt(alone, underThing(field, id)).things()[0]);
    }
  }
  return withThings(from, std::move(things));
}

void Subject::change(const QString& what, const Path& field, const Change& change) const {
  document().edit(what, changed(level(), field, change));
}

void Subject::set(const Path& field, const Value& value, Gesture gesture) const {
  const auto found = tryLocate(level(), field);
  if (!found) return;
  const auto* label = std::get_if<std::string>(&value);
  if (label != nullptr && found->field->key == kType.label.key && !found->owner.key().empty() &&
      field.parent().parent() != Path(kLevel.things)) {
    document().edit(QObject::tr("Rename"), withLabel(level(), field.parent(), *label));
    return;
  }
  const QString what = value.index() == 0 ? QObject::tr("Revert %1") : QObject::tr("Change %1");
  document().edit(what.arg(qt(found->field->label)),
                  changed(level(), field, [&](const Value&) { return value; }), gesture);
}

void Subject::applyToType(const Path& field) const {
  const Located found = locate(level(), field);
  Level next = level();
  for (const Record& unit : samples_) {
    const Path inType = Path(kLevel.types) / unit.text(kUnit.type) / *found.field;
    if (tryLocate(next, inType)) next = withValue(next, inType, found.value);
  }
  document().edit(QObject::tr("Apply %1 to Type").arg(qt(found.field->label)),
                  changed(next, field, [](const Value&) { return Value(); }));
}

bool isOverridePath(const Path& field) {
  const Keys& steps = field.steps();
  return steps.size() == 4 && steps[0] == kLevel.things.key && steps[2] == kUnit.overrides.key;
}

}  // namespace sandtable::editor
