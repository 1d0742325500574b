#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/formats/json_tree.h"
#include "core/formats/native.h"
#include "core/formats/tile_rows.h"
#include "core/level/edits.h"
#include "core/level/error.h"
#include "core/level/validate.h"

namespace sandtable {
namespace {

using Json = JsonNode::Kind;

const JsonNode& expect(const JsonNode&& temporary, Json kind, std::string_view what) = delete;
const JsonNode& expect(const JsonNode& node, Json kind, std::string_view what) {
  if (node.kind != kind) throw Error(fmt::format("expected {}", what));
  return node;
}

void requireKnownVersion(const JsonNode& root) {
  const JsonNode* version = root.member("sandtable");
  if (version == nullptr || version->kind != Json::Number || version->number < 1 ||
      version->number != std::floor(version->number)) {
    throw Error(
        fmt::format("not a Sandtable level: it does not say \"sandtable\": {}", kFormatVersion));
  }
  if (version->number > kFormatVersion) {
    throw Error(fmt::format(
        "saved in format version {} by a newer Sandtable; this one reads up to version {}",
        version->number, kFormatVersion));
  }
}

void requireUniqueKeys(const List& sorted) {
  if (const auto twice = std::ranges::adjacent_find(sorted, {}, &Record::key);
      twice != sorted.end())
    throw Error(fmt::format("\"{}\" is given twice", twice->key()));
}

class NativeReader {
 public:
  explicit NativeReader(const FieldTable& table) : table_(table) {}

  Level read(const JsonNode& root) {
    requireKnownVersion(root);
    try {
      return Level(readRecord(root, kLevel, {}, "sandtable"));
    } catch (const Error& error) {
      // The trail is not unwound, so it still names the place.
      throw Error(place(), error.what());
    }
  }

  Record read(const JsonNode& item, const ListField& list) { return readPart(item, list, {}); }

  /// Reads a placed thing ahead of the rest. A faulty one is left for `read` to report in its turn.
  bool harvest(const JsonNode& thing) {
    if (faulty_) return true;
    if (things_.size() == kMostThings)
      throw Error(kLevel.things.key,
                  fmt::format("there are more than the limit of {}", kMostThings));
    try {
      faulty_ = !isKey(thing.name);
      if (!faulty_) things_.push_back(readPart(thing, kLevel.things, thing.name));
    } catch (const Error&) {
      faulty_ = true;
      trail_.clear();
    }
    return !faulty_;
  }

 private:
  /// `marker` is a member that the caller has read already.
  Record readRecord(const JsonNode& node, const Schema& schema, std::string key,
                    std::string_view marker) {
    std::vector<Assignment> values;
    values.reserve(node.children.size() - (marker.empty() ? 0 : 1));
    std::uint64_t seen = 0;
    for (const JsonNode& member : expect(node, Json::Object, "an object, in { }").children) {
      if (!marker.empty() && member.name == marker) {
        if (&member == node.member(marker)) continue;
        throw Error(fmt::format("\"{}\" is given twice", marker));
      }
      const Field& field = fieldNamed(schema, member.name);
      trail_.emplace_back(field.key);
      if ((std::exchange(seen, seen | 1ULL << field.index) >> field.index & 1U) != 0)
        throw Error("given twice");
      values.emplace_back(field, readValue(member, field));
      trail_.pop_back();
    }
    return {schema, std::move(key), std::move(values)};
  }

  Record readPart(const JsonNode& node, const Field& field, std::string key) {
    if (field.schema != nullptr) return readRecord(node, *field.schema, std::move(key), {});
    const JsonNode* kind = expect(node, Json::Object, "an object with a \"kind\"").member("kind");
    if (kind == nullptr) throw Error("\"kind\" is missing");
    return readRecord(node, table_.kind(field.family, kind->text), std::move(key), "kind");
  }

  Value readValue(const JsonNode& node, const Field& field) {
    switch (field.kind) {
      case FieldKind::Flag: return expect(node, Json::Flag, "true or false").number != 0;
      case FieldKind::Real:
      case FieldKind::Number:
        if (node.kind == Json::Text) return parseValue(table_, field, node.text);
        return expect(node, Json::Number, "a number").number;
      case FieldKind::References: {
        Keys keys;
        for (const JsonNode& key : expect(node, Json::Array, "a list of keys, in [ ]").children) {
          keys.push_back(expect(key, Json::Text, "a key, in quotes").text);
        }
        return keys;
      }
      case FieldKind::Points: return readPoints(node);
      case FieldKind::Tiles: return readTiles(node);
      case FieldKind::Record: return node.kind == Json::Null ? Record() : readPart(node, field, {});
      case FieldKind::List: return readList(node, field);
      default: return expect(node, Json::Text, "text, in quotes").text;
    }
  }

  static Points readPoints(const JsonNode& node) {
    constexpr std::string_view kWhat = "a list of points, such as [[0, 0], [10, 5]]";
    Points points;
    for (const JsonNode& pair : expect(node, Json::Array, kWhat).children) {
      if (expect(pair, Json::Array, kWhat).children.size() != 2)
        throw Error(fmt::format("expected {}", kWhat));
      points.push_back({expect(pair.children[0], Json::Number, kWhat).number,
                        expect(pair.children[1], Json::Number, kWhat).number});
    }
    return points;
  }

  Tiles readTiles(const JsonNode& node) {
    std::vector<Tile> cells;
    std::size_t columns = 0;
    int rows = 0;
    for (const JsonNode& row : expect(node, Json::Array, "a list of rows, in [ ]").children) {
      trail_.emplace_back(static_cast<std::size_t>(rows));
      const std::size_t before = cells.size();
      parseTileRow(expect(row, Json::Text, "a row of tiles, in quotes").text, cells);
      const std::size_t length = cells.size() - before;
      if (rows++ == 0) columns = length;
      if (length != columns)
        throw Error(fmt::format("this row has {} tiles, but the first has {}", length, columns));
      if (rows > kLargestMapSide) throw tooManyTilesOnASide();
      trail_.pop_back();
    }
    return {static_cast<int>(columns), rows, cells};
  }

  List readList(const JsonNode& node, const Field& field) {
    const bool keyed = field.keying != Keying::Position;
    expect(node, keyed ? Json::Object : Json::Array,
           keyed ? "items by key, in { }" : "a list, in [ ]");
    std::vector<Record> items;
    if (&field == &kLevel.things) items.swap(things_);
    for (const JsonNode& item : node.children) {
      trail_.push_back(keyed ? Step(item.name) : Step(items.size()));
      if (keyed && !isKey(item.name))
        throw Error("a key has only a to z, 0 to 9 and _, and no digit first");
      items.push_back(readPart(item, field, item.name));
      trail_.pop_back();
    }
    List list(std::move(items), field.keying);
    if (keyed)
      requireUniqueKeys(field.keying == Keying::Id ? list : List(list.items(), Keying::Id));
    return list;
  }

  [[nodiscard]] std::string place() const {
    Path path;
    for (const Step& step : trail_) path = std::visit([&](auto held) { return path / held; }, step);
    return path.text();
  }

  /// A key, or a position in a list.
  using Step = std::variant<std::string_view, std::size_t>;

  const FieldTable& table_;
  std::vector<Step> trail_;
  std::vector<Record> things_;
  bool faulty_ = false;
};

}  // namespace

Level readNative(const FieldTable& table, std::string_view text) {
  NativeReader reader(table);
  const JsonHarvest things{kLevel.things.key,
                           [&](const JsonNode& thing) { return reader.harvest(thing); }};
  return reader.read(parseJson(text, {}, things));
}

Level readNative(const FieldTable& table, const JsonNode& root) {
  return NativeReader(table).read(root);
}

Record readNativeItem(const FieldTable& table, const ListField& list, std::string_view text) {
  return NativeReader(table).read(parseJson(text), list);
}

}  // namespace sandtable
