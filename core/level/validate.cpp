#include "core/level/validate.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/level/error.h"
#include "core/level/formula.h"
#include "core/level/readings.h"
#include "core/level/references.h"
#include "core/level/start_values.h"
#include "core/level/text_template.h"

namespace sandtable {
namespace {

constexpr std::size_t kMostProblems = 1000;

void checkLimits(const Field& field, double value) {
  if (!(value >= field.min && value <= field.max)) {
    throw Error(fmt::format("{} is out of range; it must be from {} to {}", realText(value),
                            realText(field.min), realText(field.max)));
  }
  if (field.whole && value != std::floor(value))
    throw Error(fmt::format("{} must be a whole number", realText(value)));
}

void checkChoice(const Field& field, const std::string& text) {
  if (std::ranges::count(field.choices, text, &Choice::key) > 0) return;
  Keys known;
  for (const Choice& choice : field.choices) known.emplace_back(choice.key);
  throw Error(unknownName("choice", text, known));
}

std::size_t mostItems(const Field& field) {
  if (&field == &kLevel.things) return kMostThings;
  if (&field == &kLevel.teams) return kMostTeams;
  if (&field == &kLevel.controls) return kMostControls;
  if (&field == &kType.lookChanges) return kMostLookChanges;
  if (&field == &kType.weapons) return kMostWeapons;
  return field.keying == Keying::Key ? kMostListItems : kMostThings;
}

void checkCount(const Field& field, std::size_t count) {
  if (count > mostItems(field))
    throw Error(fmt::format("there are {}; the limit is {}", count, mostItems(field)));
}

/// Whether a placed thing that was valid in one level must be valid in the other.
bool sameContextForThings(const Level& a, const Level& b) {
  const auto sameKeys = [&](const Field* field) {
    if (field->keying != Keying::Key) return true;
    return std::get<List>(a.root().value(*field)).keys() ==
           std::get<List>(b.root().value(*field)).keys();
  };
  const auto sameOutline = [](const Record& x, const Record& y) {
    return x.text(kType.role) == y.text(kType.role) &&
           x.text(kType.extends) == y.text(kType.extends) &&
           x.get(kType.modes).keys() == y.get(kType.modes).keys();
  };
  return std::ranges::all_of(kLevel.fields(), sameKeys) &&
         std::ranges::equal(a.types(), b.types(), sameOutline);
}

class Validator {
 public:
  Validator(const Level& level, const Level* lastValid)
      : level_(level), lastValid_(lastValid), start_(level) {}

  std::vector<Problem> run() {
    checkRecord(level_.root());
    return std::move(problems_);
  }

 private:
  [[nodiscard]] Path here() const {
    Path path;
    for (const std::string_view step : trail_) path = path / step;
    return path;
  }

  void report(Severity severity, const Path& path, std::string cause) {
    if (problems_.size() < kMostProblems) problems_.push_back({severity, path, std::move(cause)});
  }

  template <class Check>
  void within(std::string_view step, Check check) {
    if (problems_.size() >= kMostProblems) return;
    trail_.push_back(step);
    try {
      check();
    } catch (const Error& error) {
      report(Severity::Error, here(), error.what());
    }
    trail_.pop_back();
  }

  void checkRecord(const Record& record) {
    if (!record) return;
    for (const Assignment& set : record.assignments()) {
      within(set.field->key, [&] { checkValue(*set.field, set.value); });
    }
    for (const Field* field : record.schema().fields()) {
      if (field->required && record.text(*field).empty() && isRelevant(record, *field)) {
        report(Severity::Error, here() / *field, "nothing is chosen");
      }
    }
    if (record.is(kType) && !record.key().empty()) checkType(record);
    if (record.is(kVariable)) checkVariable(record);
    if (record.is(kMap)) checkMapSize(record);
    if (record.is(kTileLayer)) checkTileLayer(record);
    if (record.is(kSpawner) && record.get(kSpawner.shape) == SpawnShape::Path &&
        record.text(kSpawner.path).empty()) {
      report(Severity::Error, here() / kSpawner.path,
             "a spawner shaped like its path needs a path");
    }
  }

  void checkValue(const Field& field, const Value& value) {
    if (const double* real = std::get_if<double>(&value)) {
      checkLimits(field, *real);
    } else if (const auto* text = std::get_if<std::string>(&value)) {
      checkText(field, *text);
    } else if (const Keys* keys = std::get_if<Keys>(&value)) {
      checkCount(field, keys->size());
      for (const std::string& key : *keys) checkReference(field, key);
    } else if (const Points* points = std::get_if<Points>(&value)) {
      for (const Point point : *points) {
        checkLimits(kThing.x, point.x);
        checkLimits(kThing.y, point.y);
      }
    } else if (const Record* part = std::get_if<Record>(&value)) {
      if (&field == &kUnit.overrides) checkOverrides(*part);
      checkRecord(*part);
    } else if (const List* list = std::get_if<List>(&value)) {
      checkList(field, *list);
    }
  }

  void checkList(const Field& field, const List& list) {
    checkCount(field, list.size());
    // A group's members name one another, and are checked once they are placed.
    if (&field == &kThingGroup.things) return;
    std::size_t index = 0;
    for (const Record& item : &field == &kLevel.things ? thingsToCheck() : list) {
      const std::string position =
          field.keying == Keying::Position ? std::to_string(index++) : std::string();
      within(position.empty() ? item.key() : position, [&] {
        if (position.empty() && !isKey(item.key()))
          throw Error("a key has only a to z, 0 to 9 and _, and no digit first");
        checkRecord(item);
      });
    }
  }

  [[nodiscard]] List thingsToCheck() const {
    if (lastValid_ == nullptr || !sameContextForThings(*lastValid_, level_)) return level_.things();
    std::vector<Record> changed;
    bool targetGone = false;
    List::compare(lastValid_->things(), level_.things(), [&](const Record& was, const Record& now) {
      targetGone = targetGone || (was && !now.is(was.schema()));
      if (now) changed.push_back(now);
    });
    return targetGone ? level_.things() : List(std::move(changed));
  }

  void checkText(const Field& field, const std::string& text) {
    if (text.empty() && field.kind != FieldKind::Choice) return;
    switch (field.kind) {
      case FieldKind::Number: checkNumber(field, text); break;
      case FieldKind::Condition:
        if (splitRange(text)) throw Error("a condition cannot be a range");
        std::ignore = start_.evaluate(text, field.perEvent);
        break;
      case FieldKind::Template:
        for (const TemplatePiece& piece : parseTemplate(text)) {
          if (piece.hasFormula()) checkText(kHud.shown, piece.text.empty() ? " " : piece.text);
        }
        break;
      case FieldKind::Choice: checkChoice(field, text); break;
      case FieldKind::Reference: checkReference(field, text); break;
      case FieldKind::Colour:
        if (!parseColour(text))
          throw Error(fmt::format("\"{}\" is not a colour; write #rrggbb or #rrggbbaa", text));
        break;
      default: break;
    }
  }

  void checkNumber(const Field& field, const std::string& text) {
    const auto ends = splitRange(text);
    if (ends && !field.ranged) throw Error("this field takes a number or a formula, not a range");
    const Span span = start_.evaluate(text, field.perEvent);
    if (ends) {
      const auto low = parseReal(ends->first);
      const auto high = parseReal(ends->second);
      if (low) checkLimits(field, *low);
      if (high) checkLimits(field, *high);
      if (low && high && *low > *high) throw Error("a range goes from low to high");
    }
    if (!field.perEvent && !std::isfinite(span.low + span.high)) {
      report(Severity::Warning, here(),
             fmt::format("\"{}\" does not give a number at the start", text));
    }
  }

  void checkReference(const Field& field, const std::string& key) const {
    const bool isMode = field.refersTo == Collection::Modes;
    const List targets = isMode ? modesAround(level_, here()) : level_.list(field.refersTo);
    const Record& target = targets.find(key);
    const Schema* schema = fieldOf(field.refersTo).schema;
    if (!target) {
      // Suggestions cost a pass over the targets, which is too much for each of many problems.
      const bool suggest = targets.size() <= kMostListItems || problems_.empty();
      throw Error(unknownName(schema != nullptr ? schema->kindKey : "placed thing", key,
                              suggest ? targets.keys() : Keys()));
    }
    if (!suits(level_, field, target))
      throw Error(fmt::format("\"{}\" does not fit here; it must be one of: {}", key, field.only));
  }

  static void checkOverrides(const Record& overrides) {
    for (const Assignment& set : overrides.assignments()) {
      if (!isOverridable(*set.field))
        throw Error(fmt::format("a placed unit cannot override \"{}\"", set.field->key));
    }
  }

  void checkType(const Record& type) {
    const Keys lineage = level_.lineage(type.key());
    const Record& beyond =
        level_.types().find(level_.types().find(lineage.back()).text(kType.extends));
    if (beyond && std::ranges::count(lineage, beyond.key()) == 0)
      throw Error(fmt::format("inheritance goes through more than {} types", lineage.size()));
    if (beyond.key() == type.key()) {
      report(Severity::Error, here() / kType.extends,
             fmt::format("inheritance goes in a circle: {}", fmt::join(lineage, ", ")));
    }
    const Record resolved = level_.resolvedType(type.key());
    double longest = 0;
    for (const std::string& key : resolved.get(kType.weapons)) {
      longest =
          std::max(longest, start_.mean(level_.list(kLevel.weapons).find(key), kWeapon.range));
    }
    const double standOff = start_.span(resolved, kType.standOff).high;
    if (longest > 0 && standOff > longest) {
      report(Severity::Warning, here() / kType.standOff,
             fmt::format("it stops {} px from its target, but its weapons reach only {} px",
                         standOff, longest));
    }
  }

  void checkVariable(const Record& variable) {
    if (isReservedName(variable.key()))
      throw Error("formulas already use this name; choose another");
    const std::string text = variable.get(kVariable.start).text;
    const List& variables = level_.list(kLevel.vars);
    for (std::size_t i = variables.indexOf(variable.key()).value_or(0);
         i < variables.size() && !text.empty(); ++i) {
      if (withNameRenamed(text, kLevel.vars, variables[i].key(), "") != text) {
        report(Severity::Error, here() / kVariable.start,
               fmt::format("it reads \"{}\", but only the variables above it have a value yet",
                           variables[i].key()));
      }
    }
  }

  static void checkMapSize(const Record& map) {
    const Point size{map.get(kMap.columns) * map.get(kMap.tileWidth),
                     map.get(kMap.rows) * map.get(kMap.tileHeight)};
    if (std::max(size.x, size.y) > kCoordinateLimit)
      throw Error(fmt::format("it is {} x {} px; the limit is {} on a side", size.x, size.y,
                              kCoordinateLimit));
  }

  void checkTileLayer(const Record& layer) {
    const Tiles& tiles = layer.get(kTileLayer.tiles);
    const double columns = level_.map().get(kMap.columns);
    const double rows = level_.map().get(kMap.rows);
    if (tiles.rows() > 0 && (tiles.columns() != columns || tiles.rows() != rows)) {
      report(Severity::Warning, here(),
             fmt::format("the layer is {} x {} tiles, but the map is {} x {}", tiles.columns(),
                         tiles.rows(), columns, rows));
    }
  }

  const Level& level_;
  const Level* lastValid_;
  StartValues start_;
  std::vector<std::string_view> trail_;
  std::vector<Problem> problems_;
};

}  // namespace

std::vector<Problem> validate(const Level& level, const Level* lastValid) {
  return Validator(level, lastValid).run();
}

void requireValid(const Level& level, const Level* lastValid) {
  for (const Problem& problem : validate(level, lastValid)) {
    if (problem.severity == Severity::Error) throw Error(problem.text());
  }
}

}  // namespace sandtable
