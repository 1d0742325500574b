#include "core/level/merge.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/level/edits.h"

namespace sandtable {
namespace {

/// One place in the three revisions.
template <class T>
struct Sides {
  T base;
  T ours;
  T theirs;

  template <class Part>
  auto map(Part part) const {
    return Sides<std::decay_t<decltype(part(base))>>{part(base), part(ours), part(theirs)};
  }
  /// The result, unless both changed it in different ways.
  [[nodiscard]] const T* agreed() const {
    if (theirs == base || ours == theirs) return &ours;
    return ours == base ? &theirs : nullptr;
  }
};

/// Takes what is unset, or of another kind, as empty.
template <class T>
Sides<T> sidesAs(const Sides<Value>& sides) {
  return sides.map([](const Value& value) {
    const T* held = std::get_if<T>(&value);
    return held != nullptr ? *held : T();
  });
}

std::string sideText(const Value& value) {
  if (std::holds_alternative<std::monostate>(value)) return "unset";
  const std::string text = valueText(value);
  return text.empty() ? "something else" : fmt::format("\"{}\"", text);
}

/// Every key of either side. Ours give the order, unless only they have changed it; a new key
/// stays after the one it followed.
Keys mergedOrder(const Sides<List>& lists) {
  const auto common = lists.map([&](const List& list) {
    Keys keys = list.keys();
    std::erase_if(keys, [&](const std::string& key) {
      return !lists.base.find(key) || !lists.ours.find(key) || !lists.theirs.find(key);
    });
    return keys;
  });
  const bool theirOrder = common.ours == common.base && common.theirs != common.base;
  Keys order = (theirOrder ? lists.theirs : lists.ours).keys();
  auto place = order.begin();
  for (const std::string& key : (theirOrder ? lists.ours : lists.theirs).keys()) {
    const auto found = std::ranges::find(order, key);
    place = (found != order.end() ? found : order.insert(place, key)) + 1;
  }
  return order;
}

class Merger {
 public:
  Record fields(const Path& path, const Schema& schema, const Sides<Record>& records) {
    std::vector<Assignment> values;
    for (const Field* field : schema.fields()) {
      const auto stored = records.map([&](const Record& record) {
        return record.has(*field) ? *record.stored(*field) : Value();
      });
      const Value* agreed = stored.agreed();
      values.emplace_back(*field,
                          agreed != nullptr ? *agreed : disputed(path / *field, *field, stored));
    }
    return {schema, records.ours.key(), std::move(values)};
  }

  void conflict(const Path& path, std::string cause) {
    conflicts.push_back({Severity::Error, path, std::move(cause)});
  }

  std::vector<Problem> conflicts;

 private:
  Value disputed(const Path& path, const Field& field, const Sides<Value>& values) {
    if (field.kind == FieldKind::Tiles) return tiles(path, sidesAs<Tiles>(values));
    if (field.kind == FieldKind::List) {
      const List list = field.keying == Keying::Position
                            ? sequence(path, sidesAs<List>(values))
                            : keyed(path, field, sidesAs<List>(values));
      return list.empty() && !std::holds_alternative<List>(values.ours) ? Value() : list;
    }
    if (field.kind == FieldKind::Record) {
      const Sides<Record> parts = sidesAs<Record>(values);
      return field.schema != nullptr ? fields(path, *field.schema, parts) : item(path, parts);
    }
    conflict(path, fmt::format("ours is {} and theirs is {}; it was {}", sideText(values.ours),
                               sideText(values.theirs), sideText(values.base)));
    return values.ours;
  }

  /// Null when it is removed.
  Record item(const Path& path, const Sides<Record>& records) {
    if (const Record* agreed = records.agreed()) return *agreed;
    const auto& [base, ours, theirs] = records;
    if (base && ours.is(base.schema()) && theirs.is(base.schema()))
      return fields(path, base.schema(), records);
    conflict(path, !base     ? "both added it, in different ways"
                   : !ours   ? "we removed it and they changed it"
                   : !theirs ? "we changed it and they removed it"
                             : "one side changed its kind, and the other changed it too");
    return ours;
  }

  List keyed(const Path& path, const Field& field, const Sides<List>& lists) {
    Keys keys;
    if (field.keying == Keying::Id) {
      std::ranges::set_union(lists.ours.keys(), lists.theirs.keys(), std::back_inserter(keys));
    } else {
      keys = mergedOrder(lists);
    }
    std::vector<Record> items;
    for (const std::string& key : keys) {
      Record merged = item(path / key, lists.map([&](const List& list) { return list.find(key); }));
      if (merged) items.push_back(std::move(merged));
    }
    return List(std::move(items), field.keying);
  }

  /// Items without keys can be matched only while they keep their places: each side may have
  /// changed items where they are, or added some at the end.
  List sequence(const Path& path, const Sides<List>& lists) {
    const std::size_t count = lists.base.size();
    const auto keepsPlaces = [&](const List& side) {
      if (side.size() < count) return false;
      const std::vector<Record> old = lists.base.items();
      for (std::size_t i = 0; i < count; ++i) {
        if (side[i] != old[i] && (side.size() > count || std::ranges::count(old, side[i]) > 0))
          return false;
      }
      return true;
    };
    if (!keepsPlaces(lists.ours) || !keepsPlaces(lists.theirs)) {
      conflict(path, "both changed this list, and one added, removed or moved items in it");
      return lists.ours;
    }
    std::vector<Record> items = lists.ours.items();
    for (std::size_t i = 0; i < count; ++i)
      items[i] = item(path / i, lists.map([&](const List& list) { return list[i]; }));
    for (std::size_t i = count; i < lists.theirs.size(); ++i) {
      if (i >= lists.ours.size() || lists.ours[i] != lists.theirs[i])
        items.push_back(lists.theirs[i]);
    }
    return List(std::move(items));
  }

  Tiles tiles(const Path& path, const Sides<Tiles>& grids) {
    const auto& [base, ours, theirs] = grids;
    const auto fits = [&grids](const Tiles& grid) {
      return grid.columns() == grids.ours.columns() && grid.rows() == grids.ours.rows();
    };
    if (!fits(theirs) || (base.rows() > 0 && !fits(base))) {
      conflict(path, "both changed these tiles, and the layer was resized");
      return ours;
    }
    std::vector<TileChange> taken;
    std::vector<TileChange> clashes;
    for (int row = 0; row < ours.rows(); ++row) {
      for (int column = 0; column < ours.columns(); ++column) {
        const auto cell = grids.map([&](const Tiles& grid) { return grid.at(column, row); });
        const Tile* agreed = cell.agreed();
        if (agreed != &cell.ours)
          (agreed != nullptr ? taken : clashes).push_back({column, row, cell.theirs});
      }
    }
    if (!clashes.empty()) {
      conflict(path, fmt::format(
                         "both painted {} of its cells differently, the first at column {}, row {}",
                         clashes.size(), clashes[0].column, clashes[0].row));
    }
    return ours.with(taken);
  }
};

/// Each side numbers a new tileset's tiles from the same free number.
void checkTilesets(const Sides<Level>& levels, Merger& merger) {
  const auto sets = levels.map([](const Level& level) { return level.map().get(kMap.tilesets); });
  const auto end = [](const Record& set) {
    return set.get(kTileset.first) + set.get(kTileset.count);
  };
  for (const Record& ours : sets.ours) {
    for (const Record& theirs : sets.theirs) {
      if (ours.key() == theirs.key() || ours == sets.base.find(ours.key()) ||
          theirs == sets.base.find(theirs.key()))
        continue;
      if (ours.get(kTileset.first) < end(theirs) && theirs.get(kTileset.first) < end(ours)) {
        merger.conflict(Path(kLevel.map) / kMap.tilesets / theirs.key(),
                        fmt::format("it uses the same tile numbers as our \"{}\"", ours.key()));
      }
    }
  }
}

std::vector<Problem> errorsIn(const Level& level) {
  std::vector<Problem> errors = validate(level);
  std::erase_if(errors, [](const Problem& problem) { return problem.severity != Severity::Error; });
  return errors;
}

}  // namespace

Merged mergeLevels(const Level& base, const Level& ours, const Level& theirs) {
  Merger merger;
  const Level merged(merger.fields({}, kLevel, {base.root(), ours.root(), theirs.root()}));
  checkTilesets({base, ours, theirs}, merger);
  if (errorsIn(ours).empty() && errorsIn(theirs).empty()) {
    for (const Problem& error : errorsIn(merged)) merger.conflict(error.path, error.cause);
  }
  return {merged, std::move(merger.conflicts)};
}

}  // namespace sandtable
