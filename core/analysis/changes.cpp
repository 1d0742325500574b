#include "core/analysis/changes.h"

#include <algorithm>
#include <map>

#include "core/level/edits.h"

namespace sandtable::analysis {
namespace {

constexpr std::size_t kMostTunedValues = 1000;

class ChangeFinder {
 public:
  ChangeFinder(const Level& before, const Level& after, std::size_t limit)
      : before_(before), after_(after), limit_(limit) {}

  std::vector<Change> run() {
    compareFields({}, kLevel, before_.root(), after_.root());
    return std::move(changes_);
  }

 private:
  void compareFields(const Path& path, const Schema& schema, const Record& was, const Record& now) {
    for (const Field* field : schema.fields()) {
      if (field == &kLevel.tunings || changes_.size() >= limit_) continue;
      if (!was.has(*field) && !now.has(*field)) continue;
      const Path place = path / *field;
      compareValues(place, *field, locate(before_, place).value, locate(after_, place).value);
    }
  }

  void compareValues(const Path& path, const Field& field, const Value& was, const Value& now) {
    if (const List* list = std::get_if<List>(&was)) {
      compareLists(path, field, *list, std::get<List>(now));
    } else if (const Record* part = std::get_if<Record>(&was);
               part != nullptr && field.schema != nullptr) {
      compareFields(path, *field.schema, *part, std::get<Record>(now));
    } else if (part != nullptr && *part && std::get<Record>(now).is(part->schema())) {
      compareFields(path, part->schema(), *part, std::get<Record>(now));
    } else if (was != now) {
      add({path, was, now});
    }
  }

  void compareLists(const Path& path, const Field& field, const List& was, const List& now) {
    if (was.sameAs(now)) return;
    const auto byKey = [&](const Record& old, const Record& item) {
      compareItems(path / (old ? old : item).key(), old, item);
    };
    if (field.keying == Keying::Id) {
      List::compare(was, now, byKey);
    } else if (field.keying == Keying::Key) {
      for (const Record& old : was) byKey(old, now.find(old.key()));
      for (const Record& item : now) {
        if (!was.find(item.key())) byKey({}, item);
      }
    } else if (was.size() == now.size()) {
      for (std::size_t i = 0; i < was.size(); ++i) compareItems(path / i, was[i], now[i]);
    } else {
      add({path, was, now});
    }
  }

  void compareItems(const Path& path, const Record& was, const Record& now) {
    if (was.sameAs(now)) return;
    if (was && now.is(was.schema())) {
      compareFields(path, was.schema(), was, now);
    } else {
      add({path, was ? Value(was) : Value(), now ? Value(now) : Value()});
    }
  }

  void add(Change change) {
    if (changes_.size() < limit_) changes_.push_back(std::move(change));
  }

  const Level& before_;
  const Level& after_;
  std::size_t limit_;
  std::vector<Change> changes_;
};

using TunedValues = std::map<std::string, std::string>;

TunedValues valuesOf(const Record& set) {
  TunedValues values;
  for (const Record& entry : set.get(kTuning.values))
    values.emplace(entry.text(kTunedValue.path), entry.text(kTunedValue.value));
  return values;
}

Record withValues(const Record& set, const TunedValues& values) {
  std::vector<Record> entries;
  for (const auto& [path, value] : values)
    entries.push_back(
        Record(kTunedValue).with(kTunedValue.path, path).with(kTunedValue.value, value));
  return set.with(kTuning.values, List(std::move(entries)));
}

}  // namespace

bool Change::isScalar() const {
  return std::holds_alternative<bool>(after) || std::holds_alternative<double>(after) ||
         std::holds_alternative<std::string>(after) || std::holds_alternative<Keys>(after);
}

std::vector<Change> changesBetween(const Level& before, const Level& after, std::size_t limit) {
  return ChangeFinder(before, after, limit).run();
}

Level withReverted(const Level& level, const Change& change) {
  if (std::holds_alternative<std::monostate>(change.after))
    return withInserted(level, change.path.parent(), std::get<Record>(change.before));
  return withValue(level, change.path, change.before);
}

Level withAllReverted(const Level& level, const Level& before) {
  return Level(before.root().withLean(kLevel.tunings, level.list(kLevel.tunings)));
}

Level withTuningKept(const Level& level, const Level& before, const std::string& label,
                     const std::string& originalLabel) {
  std::vector<Record> sets = level.list(kLevel.tunings).items();
  const auto named = [&](const std::string& name) {
    return Record(kTuning, freshKey(List(sets), name)).with(kTuning.label, name);
  };
  if (sets.empty()) sets.push_back(named(originalLabel));
  if (std::ranges::count(sets, label, &Record::name) == 0) sets.push_back(named(label));

  TunedValues old;
  for (const Change& change : changesBetween(before, level, kMostTunedValues)) {
    if (change.isScalar()) old.emplace(change.path.text(), valueText(change.before));
  }
  TunedValues present;
  for (Record& set : sets) {
    TunedValues values = valuesOf(set);
    values.insert(old.begin(), old.end());
    for (const auto& [path, value] : values) {
      if (const auto found = tryLocate(level, Path(path))) present[path] = valueText(found->value);
    }
    set = withValues(set, values);
  }
  Record& kept = *std::ranges::find(sets, label, &Record::name);
  kept = withValues(kept, present);
  return withValue(level, Path(kLevel.tunings), List(std::move(sets)));
}

Level withTuningApplied(const FieldTable& table, const Level& level, const Record& set) {
  Level tuned = level;
  for (const auto& [path, value] : valuesOf(set)) {
    // A placed thing or a type that has been deleted since has nothing left to tune.
    if (tryLocate(tuned, Path(path).parent()))
      tuned = withSetting(table, tuned, std::string(path).append("=").append(value));
  }
  return tuned;
}

bool isTuningInEffect(const Level& level, const Record& set) {
  return std::ranges::all_of(valuesOf(set), [&](const auto& entry) {
    const auto found = tryLocate(level, Path(entry.first));
    return !found || valueText(found->value) == entry.second;
  });
}

}  // namespace sandtable::analysis
