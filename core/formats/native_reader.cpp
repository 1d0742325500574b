#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/formats/json_tree.h"
#include "core/formats/native.h"
#include "core/formats/tile_rows.h"
#include "core/level/edits.h"
#include "core/level/error.h"

namespace sandtable {
namespace {

using Json = JsonNode::Kind;

const JsonNode& expect(const JsonNode&& temporary, Json kind, std::string_view what) = delete;
const JsonNode& expect(const JsonNode& node, Json kind, std::string_view what) {
  if (node.kind != kind) throw Error(fmt::format("expected {}", what));
  return node;
}

class NativeReader {
 public:
  explicit NativeReader(const FieldTable& table) : table_(table) {}

  Level read(const JsonNode& root) {
    try {
      return Level(readRecord(root, kLevel, {}, "sandtable"));
    } catch (const Error& error) {
      // The trail is not unwound, so it still names the place.
      throw Error(fmt::format("{}", fmt::join(trail_, ".")), error.what());
    }
  }

  Record read(const JsonNode& item, const ListField& list) { return readPart(item, list, {}); }

 private:
  /// `marker` is a member that the caller has read already.
  Record readRecord(const JsonNode& node, const Schema& schema, std::string key,
                    std::string_view marker) {
    std::vector<Assignment> values;
    values.reserve(node.children.size());
    std::uint64_t seen = 0;
    for (const JsonNode& member : expect(node, Json::Object, "an object, in { }").children) {
      if (!marker.empty() && member.name == marker) {
        if (&member == node.member(marker)) continue;
        throw Error(fmt::format("\"{}\" is given twice", marker));
      }
      const Field& field = fieldNamed(schema, member.name);
      trail_.push_back(member.name);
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
      trail_.push_back(std::to_string(rows));
      const std::size_t before = cells.size();
      parseTileRow(expect(row, Json::Text, "a row of tiles, in quotes").text, cells);
      const std::size_t length = cells.size() - before;
      if (rows++ == 0) columns = length;
      if (length != columns)
        throw Error(fmt::format("this row has {} tiles, but the first has {}", length, columns));
      if (rows > kLargestMapSide || columns > kLargestMapSide) {
        throw Error(fmt::format("a map may be at most {} tiles on a side", kLargestMapSide));
      }
      trail_.pop_back();
    }
    return {static_cast<int>(columns), rows, cells};
  }

  List readList(const JsonNode& node, const Field& field) {
    const bool keyed = field.keying != Keying::Position;
    expect(node, keyed ? Json::Object : Json::Array,
           keyed ? "items by key, in { }" : "a list, in [ ]");
    std::vector<Record> items;
    std::vector<std::string_view> keys;
    for (const JsonNode& item : node.children) {
      trail_.push_back(keyed ? item.name : std::to_string(items.size()));
      if (keyed && !isKey(item.name))
        throw Error("a key has only a to z, 0 to 9 and _, and no digit first");
      if (keyed) keys.push_back(item.name);
      items.push_back(readPart(item, field, item.name));
      trail_.pop_back();
    }
    if (!std::ranges::is_sorted(keys)) std::ranges::sort(keys);
    if (const auto twice = std::ranges::adjacent_find(keys); twice != keys.end()) {
      throw Error(fmt::format("\"{}\" is given twice", *twice));
    }
    return List(std::move(items), field.keying);
  }

  const FieldTable& table_;
  Keys trail_;
};

}  // namespace

Level readNative(const FieldTable& table, std::string_view text) {
  return readNative(table, parseJson(text));
}

Level readNative(const FieldTable& table, const JsonNode& root) {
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
  return NativeReader(table).read(root);
}

Record readNativeItem(const FieldTable& table, const ListField& list, std::string_view text) {
  return NativeReader(table).read(parseJson(text), list);
}

}  // namespace sandtable
