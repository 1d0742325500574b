#include "core/formats/exchange/stamp.h"

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>
#include <charconv>
#include <cmath>

#include "core/formats/asset_paths.h"
#include "core/formats/tile_rows.h"

namespace sandtable::exchange {
namespace {

class Digest {
 public:
  void add(std::string_view text) { hash_ = XXH3_64bits_withSeed(text.data(), text.size(), hash_); }
  [[gnu::flatten]] void add(std::uint64_t bits) {
    hash_ = XXH3_64bits_withSeed(&bits, sizeof bits, hash_);
  }
  /// Rounded, since shifting a position and back changes its last bits.
  void add(double number) { add(std::bit_cast<std::uint64_t>(std::round(number * 4096) + 0.0)); }
  void add(Point point) {
    add(point.x);
    add(point.y);
  }
  void addPath(std::string_view path) { add(path.substr(path.rfind('/') + 1)); }

  [[nodiscard]] std::uint64_t value() const { return hash_; }

 private:
  std::uint64_t hash_ = 0;
};

void addTiles(Digest& digest, const Tiles& tiles, const Record& map) {
  const TileIndex index(map.get(kMap.tilesets));
  const auto firstColumn =
      static_cast<std::uint32_t>(static_cast<int>(limited(map, kMap.sourceColumn)));
  const auto firstRow = static_cast<std::uint32_t>(static_cast<int>(limited(map, kMap.sourceRow)));
  TileMemo meaningOf([&](Tile tile) {
    const TileEntry entry = index.find(tile);
    return XXH3_64bits_withSeed(entry.tileset.key().data(), entry.tileset.key().size(),
                                renumbered(tile, entry.index).bits);
  });
  std::vector<Tile> cells(tiles.columns());
  std::vector<std::uint64_t> words;
  for (int row = 0; row < tiles.rows(); ++row) {
    copyRow(tiles, row, cells);
    words.clear();
    for (int column = 0; column < tiles.columns(); ++column) {
      if (cells[column].empty()) continue;
      words.push_back(meaningOf(cells[column]));
      words.push_back(std::uint64_t{firstRow + row} << 32U | (firstColumn + column));
    }
    if (!words.empty()) digest.add(XXH3_64bits(words.data(), words.size() * sizeof words[0]));
  }
}

void addRecord(Digest& digest, const Record& record, const Record& map) {
  for (const auto& [field, value] : record.assignments()) {
    const bool shifts = record.is(kImageLayer) && listsWord("x y", field->key);
    if (field->internal || field == &kTileset.first || shifts) continue;
    digest.add(field->key);
    if (const auto* text = std::get_if<std::string>(&value)) {
      holdsPath(*field) || field == &kProperty.value ? digest.addPath(*text) : digest.add(*text);
    } else if (const double* number = std::get_if<double>(&value)) {
      digest.add(*number);
    } else if (const bool* flag = std::get_if<bool>(&value)) {
      digest.add(*flag ? 1.0 : 0.0);
    } else if (const Tiles* tiles = std::get_if<Tiles>(&value)) {
      addTiles(digest, *tiles, map);
    } else if (const List* list = std::get_if<List>(&value)) {
      for (const Record& item : *list) addRecord(digest, item, map);
    }
  }
}

std::uint64_t fieldsSetIn(std::span<const Assignment> values) {
  std::uint64_t bits = 0;
  for (const Assignment& set : values) bits |= std::uint64_t{1} << set.field->index;
  return bits;
}

const Field& stampField(const Schema& kind) { return *kind.find(kThing.imported.key); }

std::uint64_t ownerOf(std::string_view key) { return XXH3_64bits(key.data(), key.size()) >> 40U; }

}  // namespace

Point sourceOrigin(const Record& map) {
  return {map.get(kMap.sourceColumn) * map.get(kMap.tileWidth),
          map.get(kMap.sourceRow) * map.get(kMap.tileHeight)};
}

Fingerprint fingerprint(const Record& record, const Record& map) {
  Digest digest;
  addRecord(digest, record, map);
  if (record.is(kImageLayer))
    digest.add(sourceOrigin(map) + Point{record.get(kLayer.x), record.get(kLayer.y)});
  return static_cast<Fingerprint>(digest.value());
}

Fingerprint fingerprint(const MapObject& object, Point origin) {
  Digest digest;
  for (const std::string* text : {&object.name, &object.className, &object.layer, &object.text})
    digest.add(*text);
  const TilePicture& picture = object.picture;
  for (const int number :
       {static_cast<int>(object.shape), picture.x, picture.y, picture.width, picture.height,
        int{object.flipX}, int{object.flipY}, int{object.hidden}})
    digest.add(static_cast<double>(number));
  digest.addPath(picture.path);
  for (const Point point :
       {object.position + origin, object.size, {object.heading, object.textSize}})
    digest.add(point);
  for (const Point point : object.points) digest.add(point);
  if (object.colour) digest.add(colourText(*object.colour));
  for (const Property& property : object.properties) {
    digest.add(property.name);
    property.kind == PropertyKind::File ? digest.addPath(property.value)
                                        : digest.add(property.value);
  }
  return static_cast<Fingerprint>(digest.value());
}

Record stamped(const Schema& kind, std::string key, std::span<Assignment> values,
               Fingerprint source) {
  const auto overrides = std::ranges::find(values, &kUnit.overrides, &Assignment::field);
  const std::uint64_t overridden =
      overrides == values.end() ? 0 : fieldsSetIn(std::get<Record>(overrides->value).assignments());
  std::array<char, 4 * 17> stamp{};
  char* end = stamp.data();
  for (const std::uint64_t part :
       {ownerOf(key), std::uint64_t{source}, fieldsSetIn(values), overridden}) {
    if (end != stamp.data()) *end++ = '.';
    end = std::to_chars(end, end + 16, part, 16).ptr;
  }
  const Field& field = stampField(kind);
  const auto place = std::ranges::find_if(
      values, [&](const Assignment& set) { return set.field->index > field.index; });
  std::vector<Assignment> all;
  all.reserve(values.size() + 1);
  std::move(values.begin(), place, std::back_inserter(all));
  all.emplace_back(field, std::string(stamp.data(), end));
  std::move(place, values.end(), std::back_inserter(all));
  return {kind, std::move(key), std::move(all)};
}

Record stamped(const Record& record, Fingerprint source) {
  std::vector<Assignment> values(record.assignments().begin(), record.assignments().end());
  return stamped(record.schema(), record.key(), values, source);
}

std::optional<Stamp> stampOf(const Record& record) {
  std::string_view text = record ? record.text(stampField(record.schema())) : "";
  std::array<std::uint64_t, 4> parts{};
  for (std::uint64_t& part : parts) {
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), part, 16);
    if (failure != std::errc()) return std::nullopt;
    text.remove_prefix(std::min<std::size_t>(end - text.data() + 1, text.size()));
  }
  if (parts[0] != ownerOf(record.key())) return std::nullopt;
  return Stamp{static_cast<Fingerprint>(parts[1]), parts[2], parts[3]};
}

std::string hashedKey(std::string_view prefix, std::string_view text) {
  return fmt::format("{}{:012x}", prefix, XXH3_64bits(text.data(), text.size()) >> 16U);
}

}  // namespace sandtable::exchange
