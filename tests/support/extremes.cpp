#include "tests/support/extremes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/level/edits.h"
#include "core/level/readings.h"
#include "core/level/references.h"
#include "core/sim/simulation.h"

namespace sandtable::test {
namespace {

constexpr double kSmallCrowd = 200;

using RecordVisitor = std::function<void(const Record&, const Path&)>;

void visitRecords(const Record& record, const Path& path, const RecordVisitor& visit) {
  if (!record) return;
  visit(record, path);
  for (const auto& [field, value] : record.assignments()) {
    if (const Record* part = std::get_if<Record>(&value)) visitRecords(*part, path / *field, visit);
    const List* list = std::get_if<List>(&value);
    for (std::size_t i = 0; list != nullptr && i < list->size(); ++i)
      visitRecords((*list)[i], (path / *field).item((*list)[i], i), visit);
  }
}

class ExtremeMaker {
 public:
  ExtremeMaker(const FieldTable& table, const Level& level, const Picker& pick)
      : table_(table), level_(level), pick_(pick) {}

  Level changed() const {
    // By kind first, or the many placed things would take nearly every turn.
    std::map<std::string_view, std::vector<std::pair<Path, const Field*>>> byKind;
    visitRecords(level_.root(), {}, [&](const Record& record, const Path& path) {
      const auto fields = record.schema().fields();
      if (!fields.empty()) byKind[record.schema().kindKey].emplace_back(path, oneOf(fields));
    });
    const auto [owner, field] =
        oneOf(std::next(byKind.begin(), static_cast<int>(pick_(byKind.size())))->second);
    const Path path = owner / *field;
    if (field->kind == FieldKind::List && pick_(8) > 0)
      return withInserted(level_, path, newRecord(*field, path));
    return withValue(level_, path, valueFor(*field, path));
  }

 private:
  template <class Items>
  std::ranges::range_value_t<Items> oneOf(const Items& items) const {
    return items[pick_(std::size(items))];
  }

  double real(const Field& field) const {
    const double step = field.whole ? 1 : oneOf(std::array{5e-324, 1e-30, 1e-9, 1e-3});
    return std::clamp(oneOf(std::array{field.min, field.max, field.min + step, field.max - step,
                                       0.0, step, 1.0, -1.0}),
                      field.min, field.max);
  }

  std::string formula(const Field& field) const {
    const std::string name = oneOf(formulaNames(level_, field.perEvent));
    return oneOf(Keys{"1 / 0", "0 / 0", "sqrt(-1)", "1e308", "-1e308", "1e-308", "0.5", name,
                      "1 / " + name, "1e308 * " + name, "-" + name, "1 / (time < 0.05)",
                      "1e300 * time", "1e9 * (time < 0.05)"});
  }

  Value number(const Field& field) const {
    if (pick_(2) == 0) return real(field);
    if (!field.ranged || pick_(2) == 0) return formula(field);
    if (pick_(2) == 0) return formula(field) + ".." + formula(field);
    return realText(field.min) + ".." + realText(field.max);
  }

  std::string key(const Field& field, const Path& path) const {
    const List targets = field.refersTo == Collection::Modes ? modesAround(level_, path)
                                                             : level_.list(field.refersTo);
    Keys keys;
    for (const Record& target : targets) {
      if (suits(level_, field, target)) keys.push_back(target.key());
    }
    return keys.empty() ? std::string() : oneOf(keys);
  }

  Record newRecord(const Field& field, const Path& path) const {
    const bool keyed = field.kind == FieldKind::List && field.keying != Keying::Position;
    Record record(field.schema != nullptr ? *field.schema : *oneOf(table_.kinds(field.family)),
                  keyed ? freshKey(std::get<List>(locate(level_, path).value), "added") : "");
    for (const Field* member : record.schema().fields()) {
      if (member->required || (member->kind != FieldKind::Record && pick_(4) == 0))
        record = record.with(*member, valueFor(*member, path));
    }
    return record;
  }

  Value valueFor(const Field& field, const Path& path) const {
    switch (field.kind) {
      case FieldKind::Flag: return pick_(2) == 0;
      case FieldKind::Real: return real(field);
      case FieldKind::Number: return number(field);
      case FieldKind::Condition: return formula(field);
      case FieldKind::Template: return "{" + formula(field) + "}";
      case FieldKind::Choice: return std::string(oneOf(field.choices).key);
      case FieldKind::Reference: return key(field, path);
      case FieldKind::References: return Keys(1 + pick_(4), key(field, path));
      case FieldKind::Record: return newRecord(field, path);
      case FieldKind::Points: {
        Points points(pick_(4));
        for (Point& point : points) point = {real(kThing.x), real(kThing.y)};
        return points;
      }
      default: return {};
    }
  }

  const FieldTable& table_;
  const Level& level_;
  const Picker& pick_;
};

std::string flawIn(const sim::Frame& frame) {
  for (const sim::Sprite& sprite : frame.sprites) {
    if (!std::isfinite(sprite.x + sprite.y + sprite.facingX + sprite.facingY + sprite.health)) {
      return fmt::format("a {} is at {}, {}, facing {}, {} with health {}",
                         (*frame.breeds)[sprite.breed].key(), sprite.x, sprite.y, sprite.facingX,
                         sprite.facingY, sprite.health);
    }
  }
  if (!std::ranges::all_of(frame.variables, [](double value) { return std::isfinite(value); }))
    return "a variable is not finite";
  if (!frame.fault.empty() &&
      !tryLocate(frame.level, Path(frame.fault.substr(0, frame.fault.find(':')))))
    return "the pause names no field: " + frame.fault;
  return {};
}

}  // namespace

Level withExtreme(const FieldTable& table, const Level& level, const Picker& pick) {
  return ExtremeMaker(table, level, pick).changed();
}

Level withSmallCrowds(const Level& level) {
  Level small = level;
  const auto held = [](std::string_view end) {
    return fmt::format("min({}, {})", end, kSmallCrowd);
  };
  visitRecords(level.root(), {}, [&](const Record& record, const Path& path) {
    for (const auto& [field, value] : record.assignments()) {
      if (field->kind != FieldKind::Number || field->max != kLargestPool) continue;
      const std::string text = valueText(value);
      const auto ends = splitRange(text);
      if (parseReal(text).value_or(HUGE_VAL) > kSmallCrowd) {
        small = withValue(small, path / *field,
                          ends ? held(ends->first) + ".." + held(ends->second) : held(text));
      }
    }
  });
  return small;
}

std::string flawInPlaying(const Level& level, int ticks) {
  constexpr std::size_t kMostSprites = 20'000;
  sim::Simulation game(level, {.autopilot = true});
  game.apply(sim::SetPointer{{100, 100}});
  for (const Record& control : level.list(kLevel.controls))
    game.apply(sim::SetControl{control.key(), true});
  for (const Record& offer : level.list(kLevel.offers))
    game.apply(sim::Build{offer.key(), {100, 100}});
  for (int tick = 0; tick < ticks; ++tick) {
    game.step();
    const sim::Frame frame = game.frame();
    if (std::string flaw = flawIn(frame); !flaw.empty()) return flaw;
    if (frame.sprites.size() > kMostSprites || !frame.fault.empty()) break;
  }
  for (const sim::Metric& metric : game.metrics()) {
    if (!std::isfinite(metric.value)) return metric.name + " is not finite";
  }
  return {};
}

}  // namespace sandtable::test
