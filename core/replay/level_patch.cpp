#include "core/replay/level_patch.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "core/formats/native.h"
#include "core/level/edits.h"
#include "core/level/error.h"
#include "core/replay/json_access.h"

// A patch has any of these members:
//   "set"    a level, whose top-level fields replace the old ones
//   "clear"  the top-level fields that are no longer set
//   "items"  a level, whose list items replace the old ones of the same key, or add placed things
//   "erase"  the ids of placed things that are gone
//   "paint"  for each tile layer's key: column, row, tile, column, row, tile, ...

namespace sandtable::replay {
namespace {

/// Appends the cells that differ, as numbers. The grids are of one size.
void appendPaint(const Tiles& before, const Tiles& after, std::vector<std::uint32_t>& numbers) {
  constexpr int kSide = Tiles::kChunkSide;
  for (int top = 0; top < after.rows(); top += kSide) {
    for (int left = 0; left < after.columns(); left += kSide) {
      if (before.chunk(left / kSide, top / kSide) == after.chunk(left / kSide, top / kSide))
        continue;
      for (int cell = 0; cell < kSide * kSide; ++cell) {
        const int column = left + cell % kSide;
        const int row = top + cell / kSide;
        if (before.at(column, row) == after.at(column, row)) continue;
        numbers.insert(numbers.end(),
                       {static_cast<std::uint32_t>(column), static_cast<std::uint32_t>(row),
                        after.at(column, row).bits});
      }
    }
  }
}

/// The members of "paint", or nothing if the maps differ in more than their cells.
std::optional<Keys> paintBetween(const Record& before, const Record& after) {
  if (!before || !after || before.with(kMap.layers, {}) != after.with(kMap.layers, {}))
    return std::nullopt;
  const List& was = before.get(kMap.layers);
  const List& now = after.get(kMap.layers);
  if (was.size() != now.size() || now.empty()) return std::nullopt;
  Keys members;
  for (std::size_t i = 0; i < now.size(); ++i) {
    if (was[i] == now[i]) continue;
    if (!was[i].is(kTileLayer) || !now[i].is(kTileLayer)) return std::nullopt;
    const Tiles& old = was[i].get(kTileLayer.tiles);
    const Tiles& painted = now[i].get(kTileLayer.tiles);
    if (was[i].with(kTileLayer.tiles, painted) != now[i] || old.rows() == 0 ||
        old.rows() != painted.rows() || old.columns() != painted.columns()) {
      return std::nullopt;
    }
    std::vector<std::uint32_t> numbers;
    appendPaint(old, painted, numbers);
    members.push_back(fmt::format("{}: [{}]", jsonText(now[i].key()), fmt::join(numbers, ",")));
  }
  return members;
}

Level painted(const Level& level, const JsonNode& layer) {
  const Path path = Path(kLevel.map) / kMap.layers / layer.name / kTileLayer.tiles;
  const std::vector<JsonNode>& numbers = layer.children;
  if (numbers.size() % 3 != 0) throw Error(layer.name, "expected a column, a row and a tile");
  std::vector<TileChange> changes;
  for (std::size_t i = 0; i < numbers.size(); i += 3) {
    const auto bits = wholeOf(numbers[i + 2], std::numeric_limits<std::uint32_t>::max());
    changes.push_back({static_cast<int>(wholeOf(numbers[i], kLargestMapSide)),
                       static_cast<int>(wholeOf(numbers[i + 1], kLargestMapSide)),
                       {static_cast<std::uint32_t>(bits)}});
  }
  return withValue(level, path, std::get<Tiles>(locate(level, path).value).with(changes));
}

List withItemsReplaced(const List& list, const Field& field, const List& changed) {
  if (field.keying == Keying::Id) return list.merged(changed.items());
  std::vector<Record> items = list.items();
  for (const Record& item : changed) items[itemIndex(list, field, item.key())] = item;
  return List(std::move(items));
}

}  // namespace

std::string levelLine(const Level& level) {
  const std::string text = writeNative(level);
  std::string line;
  bool indent = false;
  for (const char letter : text) {
    indent = letter == '\n' || (indent && letter == ' ');
    if (!indent) line += letter;
  }
  return line;
}

std::string patchJson(const Level& before, const Level& after) {
  Record set(kLevel);
  Record items(kLevel);
  Keys clear;
  Keys erase;
  Keys paint;
  for (const Field* field : kLevel.fields()) {
    const Value* was = before.root().stored(*field);
    const Value* now = after.root().stored(*field);
    const List* wasList = std::get_if<List>(was);
    const List* nowList = std::get_if<List>(now);
    std::vector<Record> changed;
    if (now == nullptr) {
      if (was != nullptr) clear.push_back(jsonText(field->key));
    } else if (wasList != nullptr && field->keying == Keying::Id) {
      List::compare(*wasList, *nowList, [&](const Record& old, const Record& item) {
        if (!item) erase.push_back(jsonText(old.key()));
        if (item && item != old) changed.push_back(item);
      });
    } else if (was != nullptr && *was == *now) {
      continue;
    } else if (wasList != nullptr && field->keying == Keying::Key &&
               wasList->keys() == nowList->keys()) {
      for (std::size_t i = 0; i < nowList->size(); ++i) {
        if ((*wasList)[i] != (*nowList)[i]) changed.push_back((*nowList)[i]);
      }
    } else if (auto cells =
                   field == &kLevel.map ? paintBetween(before.map(), after.map()) : std::nullopt) {
      paint = std::move(*cells);
    } else {
      set = set.with(*field, *now);
    }
    if (!changed.empty()) items = items.with(*field, List(std::move(changed), field->keying));
  }

  Keys members;
  if (!set.assignments().empty()) members.push_back("\"set\": " + levelLine(Level(set)));
  if (!clear.empty()) members.push_back(fmt::format("\"clear\": [{}]", fmt::join(clear, ", ")));
  if (!items.assignments().empty()) members.push_back("\"items\": " + levelLine(Level(items)));
  if (!erase.empty()) members.push_back(fmt::format("\"erase\": [{}]", fmt::join(erase, ", ")));
  if (!paint.empty()) members.push_back(fmt::format("\"paint\": {{{}}}", fmt::join(paint, ", ")));
  return fmt::format("{{{}}}", fmt::join(members, ", "));
}

Level patched(const FieldTable& table, const Level& before, const JsonNode& patch) {
  Record root = before.root();
  for (const JsonNode& part : patch.children) {
    if (part.name == "set") {
      root = readNative(table, part).root().over(root);
    } else if (part.name == "clear") {
      for (const JsonNode& key : part.children) root = root.with(fieldNamed(kLevel, key.text), {});
    } else if (part.name == "items") {
      const Level items = readNative(table, part);
      for (const auto& [field, value] : items.root().assignments()) {
        if (field->keying == Keying::Position) throw Error(field->key, "not a list with keys");
        root = root.with(*field, withItemsReplaced(std::get<List>(root.value(*field)), *field,
                                                   std::get<List>(value)));
      }
    } else if (part.name == "erase") {
      Keys ids;
      for (const JsonNode& id : part.children) ids.push_back(id.text);
      root = root.with(kLevel.things, root.get(kLevel.things).merged({}, ids));
    } else if (part.name == "paint") {
      for (const JsonNode& layer : part.children) root = painted(Level(root), layer).root();
    } else {
      throw Error(unknownName("part of an edit", part.name,
                              Keys{"set", "clear", "items", "erase", "paint"}));
    }
  }
  return Level(root);
}

}  // namespace sandtable::replay
