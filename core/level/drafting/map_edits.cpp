#include "core/level/drafting/map_edits.h"

#include <fmt/format.h>

#include "core/level/drafting/ink.h"
#include "core/level/edits.h"
#include "core/level/error.h"
#include "core/level/start_values.h"
#include "core/level/tilesets.h"

namespace sandtable {
namespace {

Level withMap(const Level& level, const Record& map) {
  return Level(level.root().with(kLevel.map, map));
}

Record mapOf(const Level& level) { return level.map() ? level.map() : Record(kMap); }

Level withEachLayer(const Level& level, const std::function<Record(const Record&)>& change) {
  std::vector<Record> layers = layersOf(level).items();
  for (Record& layer : layers) layer = change(layer);
  return withMap(level, mapOf(level).withLean(kMap.layers, List(std::move(layers), Keying::Key)));
}

bool hasTileLayer(const Level& level) {
  return std::ranges::any_of(layersOf(level), [](const Record& it) { return it.is(kTileLayer); });
}

/// `number` gives each tile of the tileset, counted from 0, its new number, or 0 to erase it.
Level withRenumbered(const Level& level, const Record& tileset,
                     const std::function<std::uint32_t(std::uint32_t)>& number) {
  const auto first = static_cast<std::uint32_t>(limited(tileset, kTileset.first));
  const auto count = static_cast<std::uint32_t>(limited(tileset, kTileset.count));
  return withEachLayer(level, [&](const Record& layer) {
    if (!layer.is(kTileLayer)) return layer;
    const Tiles& tiles = layer.get(kTileLayer.tiles);
    std::vector<TileChange> changes;
    for (int row = 0; row < tiles.rows(); ++row) {
      for (int column = 0; column < tiles.columns(); ++column) {
        const Tile tile = tiles.at(column, row);
        if (tile.number() - first < count)
          changes.push_back({column, row, renumbered(tile, number(tile.number() - first))});
      }
    }
    return changes.empty() ? layer : layer.with(kTileLayer.tiles, tiles.with(changes));
  });
}

Record withFreeNumbers(const List& tilesets, const Record& tileset) {
  const double first = nextTileNumber(tilesets);
  if (first + tileset.get(kTileset.count) > Tile::kNumberMask)
    throw Error(tileset.name(), "the map has no tile numbers left for it");
  return tileset.withLean(kTileset.first, first);
}

Level withTilesetAlone(const Level& level, const Record& tileset) {
  Record map = mapOf(level);
  if (tilesetsOf(level).empty() && !hasTileLayer(level)) {
    map =
        map.withLean(kMap.tileWidth, std::min(tileset.get(kTileset.tileWidth), kMap.tileWidth.max))
            .withLean(kMap.tileHeight,
                      std::min(tileset.get(kTileset.tileHeight), kMap.tileHeight.max))
            .with(kMap.columns, {})
            .with(kMap.rows, {});
  }
  return withInserted(withMap(level, map), tilesetsPath(),
                      withFreeNumbers(tilesetsOf(level), tileset)
                          .withKey(freshKey(tilesetsOf(level), tileset.name())));
}

/// Where tiles, counted from 0, go when their picture is cut into another number of columns.
struct Recut {
  std::uint32_t columnsBefore;
  std::uint32_t columns;
  std::uint32_t count;

  [[nodiscard]] std::optional<std::uint32_t> operator()(std::uint32_t index) const {
    const std::uint64_t now =
        std::uint64_t{index / columnsBefore} * columns + index % columnsBefore;
    if (index % columnsBefore >= columns || now >= count) return {};
    return static_cast<std::uint32_t>(now);
  }

  [[nodiscard]] List items(const List& list, const RealField& index) const {
    std::vector<Record> kept;
    for (Record item : list) {
      const auto now = (*this)(static_cast<std::uint32_t>(limited(item, index)));
      if (item.is(kTileDetail))
        item = item.withLean(kTileDetail.frames,
                             items(item.get(kTileDetail.frames), kTileFrame.index));
      if (now) kept.push_back(item.withLean(index, static_cast<double>(*now)));
    }
    return List(std::move(kept));
  }

  /// Row by row, since a run's tiles no longer follow one another.
  [[nodiscard]] List runs(const List& list) const {
    if (columns == columnsBefore) return list;
    std::vector<Record> pieces;
    for (const Record& run : list) {
      auto start = static_cast<std::uint32_t>(limited(run, kTileRun.index));
      const auto end = start + static_cast<std::uint32_t>(limited(run, kTileRun.count));
      for (; start < end && std::uint64_t{start / columnsBefore} * columns < count;
           start += columnsBefore - start % columnsBefore) {
        const auto now = (*this)(start);
        if (!now || run.text(kTileRun.terrain).empty()) continue;
        const double length =
            std::min(end - start, std::min(columns, columnsBefore) - start % columnsBefore);
        pieces.push_back(run.withLean(kTileRun.index, static_cast<double>(*now))
                             .withLean(kTileRun.count, length)
                             .with(kTileRun.autoEdges, {}));
      }
    }
    return List(std::move(pieces));
  }
};

}  // namespace

Level withMapSize(const Level& level, int columns, int rows, Cell shift, bool worldToo) {
  const MapGrid grid(level);
  const Point by = grid.cornerOf(shift);
  const Point size = grid.cornerOf({columns, rows});
  if (worldToo && std::max(size.x, size.y) > kCoordinateLimit)
    throw Error(fmt::format("a world can be at most {} px across", kCoordinateLimit));
  Level next = withEachLayer(level, [&](const Record& layer) {
    if (layer.is(kTileLayer)) {
      const Tiles& tiles = layer.get(kTileLayer.tiles);
      if (tiles.rows() == 0) return layer;
      return layer.with(kTileLayer.tiles, tiles.resized(columns, rows, shift.column, shift.row));
    }
    const Point at = tidied(Point{layer.get(kLayer.x), layer.get(kLayer.y)} + by);
    return layer.withLean(kLayer.x, at.x).withLean(kLayer.y, at.y);
  });
  next = withMap(next, next.map()
                           .withLean(kMap.columns, static_cast<double>(columns))
                           .withLean(kMap.rows, static_cast<double>(rows)));
  if (worldToo) {
    next = withValue(next, Path(kLevel.world) / kWorld.width, size.x);
    next = withValue(next, Path(kLevel.world) / kWorld.height, size.y);
  }
  if (shift == Cell{}) return next;
  for (const auto& [extent, start, distance] :
       {std::tuple{&kWorld.viewWidth, &kWorld.viewX, by.x},
        std::tuple{&kWorld.viewHeight, &kWorld.viewY, by.y}}) {
    if (level.world().get(*extent) == 0) continue;
    next = withValue(next, Path(kLevel.world) / *start,
                     std::clamp(level.world().get(*start) + distance, start->min, start->max));
  }
  std::vector<Record> things = level.things().items();
  for (Record& thing : things) thing = movedTo(thing, tidied(positionOf(thing) + by));
  return withThings(next, std::move(things));
}

Level withNewLayer(const Level& level, const Record& layer, std::optional<std::size_t> index) {
  Level next = withMap(level, mapOf(level));
  const MapGrid grid(level);
  if (layer.is(kTileLayer) && (grid.columns == 0 || grid.rows == 0)) {
    const Point world = StartValues(level).worldSize();
    const auto cover = [](double cells) {
      return static_cast<int>(std::min<double>(std::ceil(cells), kLargestMapSide));
    };
    next = withMapSize(next, cover(world.x / grid.tile.x), cover(world.y / grid.tile.y), {}, false);
  }
  return withInserted(next, layersPath(), layer.withKey(freshKey(layersOf(level), layer.name())),
                      index);
}

Level withTiles(const Level& level, const std::string& layer, Tiles tiles) {
  return withValue(level, layersPath() / layer,
                   layersOf(level).find(layer).with(kTileLayer.tiles, std::move(tiles)));
}

Record cutFrom(const Record& tileset, PictureSize picture) {
  const double spacing = limited(tileset, kTileset.spacing);
  // As in Tiled, the far edges need no margin.
  const auto across = [&](int pixels, const RealField& side) {
    return std::max(0.0, std::floor((pixels - limited(tileset, kTileset.margin) + spacing) /
                                    (limited(tileset, side) + spacing)));
  };
  const double columns = across(picture.width, kTileset.tileWidth);
  return tileset.withLean(kTileset.columns, std::max(columns, 1.0))
      .withLean(kTileset.count, columns * across(picture.height, kTileset.tileHeight));
}

Level withNewTileset(const Level& level, const Record& tileset) {
  Level next = withTilesetAlone(level, tileset);
  if (hasTileLayer(next)) return next;
  return withNewLayer(next, Record(kTileLayer).with(kLayer.label, std::string("Tiles")));
}

Level withTilesetRecut(const Level& level, const Record& tileset) {
  const Record& before = tilesetsOf(level).find(tileset.key());
  const auto whole = [](const Record& record, const RealField& field) {
    return static_cast<std::uint32_t>(limited(record, field));
  };
  const Recut recut{whole(before, kTileset.columns), whole(tileset, kTileset.columns),
                    whole(tileset, kTileset.count)};
  const bool last = nextTileNumber(tilesetsOf(level)) ==
                    whole(before, kTileset.first) + whole(before, kTileset.count);
  const bool fits = last || recut.count <= whole(before, kTileset.count);
  const Record after =
      (fits ? tileset : withFreeNumbers(tilesetsOf(level), tileset))
          .withLean(kTileset.runs, recut.runs(before.get(kTileset.runs)))
          .withLean(kTileset.details, recut.items(before.get(kTileset.details), kTileDetail.index));
  const std::uint32_t first = whole(after, kTileset.first);
  const Level next = withRenumbered(level, before, [&](std::uint32_t index) {
    const auto now = recut(index);
    return now ? first + *now : 0;
  });
  return withValue(next, tilesetsPath() / tileset.key(), after);
}

Level withoutTileset(const Level& level, const std::string& key) {
  return withRemoved(
      withRenumbered(level, tilesetsOf(level).find(key), [](std::uint32_t) { return 0U; }),
      tilesetsPath() / key);
}

Level withTileKit(const Level& level, const Level& kit) {
  Level next = withTilesetAlone(level, tilesetsOf(kit)[0]);
  for (const Record& terrain : kit.list(kLevel.terrains)) {
    if (!next.list(kLevel.terrains).indexOf(terrain.key()))
      next = withInserted(next, Path(kLevel.terrains), terrain);
  }
  if (hasTileLayer(level)) return next;
  const std::uint32_t shift = nextTileNumber(tilesetsOf(level)) - 1;
  for (const Record& layer : layersOf(kit)) {
    next = withNewLayer(next, layer.with(kTileLayer.tiles, {}));
    const Ink ink{layer.get(kTileLayer.tiles), true};
    if (ink.erases()) continue;
    const MapGrid grid(next);
    std::vector<TileChange> changes = ink.on(grid.box().cellsWithin(grid.box()), {});
    for (TileChange& change : changes) change.tile.bits += shift;
    next =
        withTiles(next, layersOf(next).keys().back(), Tiles(grid.columns, grid.rows).with(changes));
  }
  return next;
}

OpenGround::OpenGround(const Level& level)
    : level_(level),
      grid_(level),
      worldSize_(StartValues(level).worldSize()),
      index_(tilesetsOf(level)) {}

bool OpenGround::operator()(Point point) const {
  if (point.x < 0 || point.y < 0 || point.x > worldSize_.x || point.y > worldSize_.y) return false;
  const Cell cell = grid_.cellAt(point);
  std::string terrain;
  for (const Record& layer : layersOf(level_)) {
    if (!layer.is(kTileLayer)) continue;
    const Tile tile = layer.get(kTileLayer.tiles).at(cell.column, cell.row);
    if (tile.empty()) continue;
    const TileEntry entry = index_.find(tile);
    const std::string_view own = layer.text(kTileLayer.terrain);
    if (const std::string_view here = own.empty() ? terrainOf(entry) : own; !here.empty())
      terrain = here;
  }
  return !level_.list(kLevel.terrains).find(terrain).get(kTerrain.blocksGround);
}

}  // namespace sandtable
