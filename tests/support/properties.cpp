#include "tests/support/properties.h"

#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "core/level/edits.h"
#include "core/level/error.h"
#include "core/level/references.h"
#include "core/level/validate.h"
#include "tests/support/levels.h"

namespace sandtable::test {
namespace {

std::string anyKey() { return pickFrom(Keys{"a", "b", "c", "kind", "_9", "long_key_2", "z"}); }

double anyReal(const Field& field) {
  return pickFrom(std::array{field.initial, field.min, field.max, 0.1 + 0.2, -1e-300, 1e21,
                             9007199254740993.0, static_cast<double>(pick(50)), pick(1000) / 7.0});
}

std::string anyText() {
  using namespace std::string_literals;
  return pickFrom(Keys{"", "plain", " padded ", "q\"uo\\te", "two\r\nlines\t", "Größe 塔 🚀",
                       "<b>&amp;", "nul\0inside"s, "{a} {{", "12"});
}

Tiles anyTiles() {
  const int columns = 1 + pick(40);
  const int rows = 1 + pick(3);
  std::vector<TileChange> changes(pick(6));
  for (TileChange& change : changes) {
    const std::uint32_t number = pickFrom(std::array{1U, 17U, Tile::kNumberMask});
    change = {pick(columns), pick(rows), {number | static_cast<std::uint32_t>(pick(8)) << 29U}};
  }
  return Tiles(columns, rows).with(changes);
}

Record anyRecordOf(const Schema& schema, std::string key, int depth) {
  Record record(schema, std::move(key));
  for (int count = depth < 0 || schema.fields().empty() ? 0 : pick(6); count > 0; --count) {
    const Field& field = *pickFrom(schema.fields());
    record = record.with(field, anyValue(field, depth));
  }
  return record;
}

/// Null for a family with no members.
Record anyPart(const Field& field, int depth) {
  const auto kinds = table().kinds(field.family);
  if (field.schema == nullptr && kinds.empty()) return {};
  const bool keyed = field.kind == FieldKind::List && field.keying != Keying::Position;
  return anyRecordOf(field.schema != nullptr ? *field.schema : *pickFrom(kinds),
                     keyed ? anyKey() : std::string(), depth);
}

List anyList(const Field& field, int depth) {
  std::vector<Record> items;
  for (int count = pick(4); count > 0; --count) {
    const Record item = anyPart(field, depth);
    if (item && (item.key().empty() || std::ranges::count(items, item.key(), &Record::key) == 0))
      items.push_back(item);
  }
  return List(std::move(items), field.keying);
}

void collectNumbers(const Record& record, const Path& path, std::vector<Path>& found) {
  if (!record) return;
  for (const Field* field : record.schema().fields()) {
    const Value* value = record.stored(*field);
    if (std::get_if<double>(value) != nullptr) found.push_back(path / *field);
    if (const Record* part = std::get_if<Record>(value))
      collectNumbers(*part, path / *field, found);
    const List* list = std::get_if<List>(value);
    for (std::size_t i = 0; list != nullptr && i < list->size(); ++i)
      collectNumbers((*list)[i], (path / *field).item((*list)[i], i), found);
  }
}

/// Keeps the game about its size, which an arbitrary count or capacity would not.
Level anyGentleEdit(const Level& level) {
  const List& things = level.things();
  const int kind = things.empty() ? 0 : pick(8);
  if (kind < 5) {
    std::vector<Path> numbers;
    collectNumbers(level.root(), {}, numbers);
    if (numbers.empty()) return level;
    const Path path = pickFrom(numbers);
    const Located found = locate(level, path);
    const double value = std::get<double>(found.value) * pickFrom(std::array{0.5, 0.8, 1.25});
    return withValue(level, path, found.field->whole ? std::round(value) : value);
  }
  const Record thing = pickFrom(things);
  if (kind == 5) return withThings(level, {}, {thing.key()});
  const Point to = positionOf(thing) + Point{pick(80) - 40.0, pick(80) - 40.0};
  return withThings(level, {movedTo(kind == 6 ? thing : thing.withKey(anyKey()), to)});
}

}  // namespace

bool holds(const std::function<void()>& property, int cases) {
  rc::detail::TestParams params = rc::detail::configuration().testParams;
  params.maxSuccess = params.maxSuccess * cases / 100;
  const auto result =
      rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata(), params);
  if (result.is<rc::detail::SuccessResult>()) return true;
  rc::detail::printResultMessage(result, std::cerr);
  std::cerr << '\n';
  return false;
}

void require(bool condition, const std::string& what) {
  if (!condition) RC_FAIL(what);
}

int pick(std::size_t count) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, static_cast<int>(count)));
}

Value anyValue(const Field& field, int depth) {
  switch (field.kind) {
    case FieldKind::Flag: return pick(2) == 1;
    case FieldKind::Real: return anyReal(field);
    case FieldKind::Number:
      if (pick(2) == 0) return anyReal(field);
      return pickFrom(Keys{"1..2", "a * 2", "types.b.live + 1..a", "1 +"});
    case FieldKind::Choice: return std::string(pickFrom(field.choices).key);
    case FieldKind::Colour: return pickFrom(Keys{"#102030", "#A0B0C080", ""});
    case FieldKind::Reference: return pick(4) == 0 ? std::string() : anyKey();
    case FieldKind::References: return Keys(pick(3), anyKey());
    case FieldKind::Points: return Points(pick(3), {anyReal(kThing.x), anyReal(kThing.y)});
    case FieldKind::Tiles: return anyTiles();
    case FieldKind::Record: return pick(5) == 0 ? Record() : anyPart(field, depth - 1);
    case FieldKind::List: return anyList(field, depth - 1);
    default: return anyText();
  }
}

Level anyLevel() {
  Record root(kLevel);
  for (const Field* field : kLevel.fields()) {
    if (pick(3) > 0) root = root.with(*field, anyValue(*field, 4));
  }
  return Level(root);
}

Path anyPath(const Level& level) {
  Path path = Path(*pickFrom(kLevel.fields()));
  while (pick(8) > 0) {
    const Located found = locate(level, path);
    const List* list = std::get_if<List>(&found.value);
    const Record record = list == nullptr ? recordAt(level, path) : Record();
    if (list != nullptr && !list->empty()) {
      const int index = pick(list->size());
      path = path.item((*list)[index], index);
    } else if (record && !record.schema().fields().empty()) {
      path = path / *pickFrom(record.schema().fields());
    } else {
      break;
    }
  }
  return path;
}

Level anyEdit(const Level& level) {
  const Path path = anyPath(level);
  const Located found = locate(level, path);
  const int kind = pick(3);
  try {
    if (found.isItem) {
      if (kind == 0) return withRemoved(level, path);
      if (kind == 1 && found.field->keying != Keying::Position)
        return withRenamed(level, path, anyKey());
      return withMoved(level, path, pick(3));
    }
    if (kind == 0) return withValue(level, path, {});
    if (kind == 1 && found.field->kind == FieldKind::List) {
      const Record item = anyPart(*found.field, 1);
      return item ? withInserted(level, path, item, pick(3)) : level;
    }
    return withValue(level, path, anyValue(*found.field));
  } catch (const Error& error) {
    require(std::string_view(error.what()).ends_with("already taken"), error.what());
    return level;
  }
}

Level anyValidEdit(const Level& level) {
  const Level edited = anyGentleEdit(level);
  return errorFrom([&] { requireValid(edited, &level); }).empty() ? edited : level;
}

}  // namespace sandtable::test
