#include "core/formats/exchange/reimport.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "core/formats/exchange/stamp.h"
#include "core/level/error.h"

namespace sandtable::exchange {
namespace {

Point extentOf(const Record& map) {
  return {map.get(kMap.columns) * map.get(kMap.tileWidth),
          map.get(kMap.rows) * map.get(kMap.tileHeight)};
}

/// `fresh`, with the fields of `old` that neither it nor the earlier import has set.
Record withAdditions(Record fresh, const Record& old, std::uint64_t imported) {
  for (const auto& [field, value] : old.assignments()) {
    if ((imported >> field->index & 1U) == 0 && !fresh.has(*field))
      fresh = fresh.with(*field, value);
  }
  return fresh;
}

class Merger {
 public:
  Merger(const Level& old, const Level& fresh, Notes& notes)
      : old_(old), fresh_(fresh), notes_(notes), oldTiles_(old.map().get(kMap.tilesets)) {
    if (old.map().has(kMap.source)) shift_ = sourceOrigin(old.map()) - sourceOrigin(fresh.map());
  }

  Level merge() {
    mergeTilesets();
    const List layers = mergedLayers();
    std::erase_if(tilesets_, [&](const Record& tileset) {
      return dropped_.contains(tileset.key()) && !used_.contains(tileset.key());
    });
    const Record map = fresh_.map()
                           .withLean(kMap.tilesets, List(tilesets_, Keying::Key))
                           .withLean(kMap.layers, layers);
    Record root = fresh_.root().with(kLevel.map, map).withLean(kLevel.things, mergedThings());
    const Point before = extentOf(old_.map());
    if (before == Point{} || before == StartValues(old_).worldSize())
      root = withWorldFitted(root, map);
    return Level(root);
  }

 private:
  /// What the source has for a record that the level has too. Null when the level's is to stay.
  static Record updated(const Record& was, const Record& now) {
    const std::optional<Stamp> stamp = stampOf(was);
    if (!stamp || !was.is(now.schema())) return now;
    if (stamp->source == stampOf(now)->source) return {};
    Record merged = now;
    if (now.is(kUnit) && was.has(kUnit.overrides)) {
      const Record own = now.get(kUnit.overrides).over(Record(kType));
      merged = now.withLean(kUnit.overrides,
                            withAdditions(own, was.get(kUnit.overrides), stamp->overrides));
      return withAdditions(merged, was.with(kUnit.overrides, {}), stamp->fields);
    }
    return withAdditions(merged, was, stamp->fields);
  }

  void noteIfEdited(const Record& was) {
    const std::optional<Stamp> stamp = stampOf(was);
    if (!stamp) return;
    Record own = was;
    for (const Assignment& set : was.assignments()) {
      if ((stamp->fields >> set.field->index & 1U) == 0) own = own.with(*set.field, {});
    }
    if (fingerprint(own, old_.map()) != stamp->source) {
      notes_.add(fmt::format("\"{}\"", was.name()),
                 "changed both in the level and in the map; the map's version was taken");
    }
  }

  void mergeTilesets() {
    const List& before = old_.map().get(kMap.tilesets);
    const List& after = fresh_.map().get(kMap.tilesets);
    for (const Record& now : after) {
      const Record& was = before.find(now.key());
      const Record changed = updated(was, now);
      if (changed) noteIfEdited(was);
      tilesets_.push_back(changed ? changed
                                  : was.withLean(kTileset.first, now.get(kTileset.first)));
    }
    for (const Record& was : before) {
      if (after.find(was.key())) continue;
      if (stampOf(was)) dropped_.insert(was.key());
      const double next = nextTileNumber(List(tilesets_));
      if (next + was.get(kTileset.count) > Tile::kNumberMask)
        throw Error("there are too many tiles");
      tilesets_.push_back(was.withLean(kTileset.first, std::max(next, was.get(kTileset.first))));
    }
  }

  /// A layer of the old level, on the new grid and with the new tile numbers.
  Record carried(const Record& layer) {
    if (!layer.is(kTileLayer)) {
      return layer.withLean(kLayer.x, layer.get(kLayer.x) + shift_.x)
          .withLean(kLayer.y, layer.get(kLayer.y) + shift_.y);
    }
    const Record& map = fresh_.map();
    const Tiles& tiles = layer.get(kTileLayer.tiles);
    const auto steps = [&](double pixels, const RealField& side) {
      return static_cast<int>(std::clamp(std::round(pixels / map.get(side)), -1e6, 1e6));
    };
    const int right = steps(shift_.x, kMap.tileWidth);
    const int down = steps(shift_.y, kMap.tileHeight);
    const List tilesets(tilesets_);
    std::map<std::uint32_t, std::uint32_t> numbers;
    std::vector<TileChange> cells;
    for (int row = 0; row < tiles.rows(); ++row) {
      for (int column = 0; column < tiles.columns(); ++column) {
        const Tile tile = tiles.at(column, row);
        if (tile.empty()) continue;
        const auto [number, added] = numbers.try_emplace(tile.number(), tile.number());
        if (const TileEntry entry = added ? oldTiles_.find(tile) : TileEntry{}; entry.tileset) {
          used_.insert(entry.tileset.key());
          number->second = tilesets.find(entry.tileset.key()).getInt(kTileset.first) + entry.index;
        }
        cells.push_back({column + right, row + down, renumbered(tile, number->second)});
      }
    }
    const Tiles moved = Tiles(map.getInt(kMap.columns), map.getInt(kMap.rows)).with(cells);
    if (moved.filledCount() < cells.size())
      notes_.add(fmt::format("\"{}\"", layer.name()), "tiles outside the smaller map were cut off");
    return layer.with(kTileLayer.tiles, moved);
  }

  List mergedLayers() {
    const List& before = old_.map().get(kMap.layers);
    std::vector<Record> layers;
    for (const Record& now : fresh_.map().get(kMap.layers)) {
      const Record& was = before.find(now.key());
      const Record changed = updated(was, now);
      if (changed) noteIfEdited(was);
      layers.push_back(changed ? changed : carried(was));
    }
    // The designer's own layers stay above the layer that they were above.
    std::ptrdiff_t place = 0;
    for (const Record& was : before) {
      const auto kept = std::ranges::find(layers, was.key(), &Record::key);
      if (kept != layers.end()) {
        place = kept - layers.begin() + 1;
      } else if (!stampOf(was)) {
        layers.insert(layers.begin() + place++, carried(was));
      }
    }
    return List(std::move(layers), Keying::Key);
  }

  List mergedThings() {
    std::vector<Record> things;
    const auto keep = [&](const Record& thing) {
      things.push_back(shift_ == Point{} ? thing : movedTo(thing, positionOf(thing) + shift_));
    };
    List::compare(old_.things(), fresh_.things(), [&](const Record& was, const Record& now) {
      if (!now) {
        if (!stampOf(was)) keep(was);
      } else if (const Record changed = updated(was, now)) {
        things.push_back(changed);
      } else {
        keep(was);
      }
    });
    return List(std::move(things), Keying::Id);
  }

  const Level& old_;
  const Level& fresh_;
  Notes& notes_;
  TileIndex oldTiles_;
  Point shift_;
  std::vector<Record> tilesets_;
  std::set<std::string> dropped_;  ///< Tilesets that the source no longer has.
  std::set<std::string> used_;     ///< Tilesets that the designer's layers need.
};

}  // namespace

Level mergeImport(const Level& old, const Level& fresh, Notes& notes) {
  return Merger(old, fresh, notes).merge();
}

Record withWorldFitted(const Record& game, const Record& map) {
  const Point size = extentOf(map);
  if (size.x < 1 || size.y < 1) return game;
  const Record world = game.get(kLevel.world).over(Record(kWorld));
  return game.withLean(kLevel.world,
                       world.withLean(kWorld.width, size.x).withLean(kWorld.height, size.y));
}

}  // namespace sandtable::exchange
