#include "core/level/drafting/tile_runs.h"

#include <fmt/format.h>

#include <bit>

#include "core/level/error.h"
#include "core/level/tilesets.h"

namespace sandtable {
namespace {

constexpr std::array<Cell, 8> kNeighbours{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// A corner counts only between two sides.
constexpr std::uint8_t withoutLooseCorners(std::uint8_t neighbours) {
  constexpr unsigned kSides = 0x55;
  return neighbours & (kSides | (std::rotl(neighbours, 1) & std::rotr(neighbours, 1)));
}

constexpr auto kPlaceInEdgeSet = [] {
  std::array<std::uint8_t, 256> places{};
  std::uint8_t next = 0;
  for (unsigned mask = 0; mask < places.size(); ++mask) {
    const std::uint8_t kept = withoutLooseCorners(static_cast<std::uint8_t>(mask));
    places.at(mask) = kept == mask ? next++ : places.at(kept);
  }
  return places;
}();
static_assert(kPlaceInEdgeSet.back() == kEdgeSetTiles - 1);

std::uint32_t startOf(const Record& run) {
  return static_cast<std::uint32_t>(limited(run, kTileRun.index));
}
std::uint32_t endOf(const Record& run) {
  return startOf(run) + static_cast<std::uint32_t>(limited(run, kTileRun.count));
}
Record spanning(const Record& run, std::uint32_t start, std::uint32_t end) {
  return run.withLean(kTileRun.index, static_cast<double>(start))
      .withLean(kTileRun.count, static_cast<double>(end - start));
}

/// Adds what is left of the run without the tiles.
void addRemainder(std::vector<Record>& runs, const Record& run,
                  const std::set<std::uint32_t>& tiles) {
  std::uint32_t start = startOf(run);
  for (auto cut = tiles.lower_bound(start); cut != tiles.end() && *cut < endOf(run); ++cut) {
    if (*cut > start) runs.push_back(spanning(run, start, *cut));
    start = *cut + 1;
  }
  if (start < endOf(run)) runs.push_back(spanning(run, start, endOf(run)));
}

/// Adds a plain run, joined with those of its terrain that it touches.
void addJoined(std::vector<Record>& runs, Record run) {
  std::erase_if(runs, [&](const Record& other) {
    const bool joins = !other.get(kTileRun.autoEdges) &&
                       other.text(kTileRun.terrain) == run.text(kTileRun.terrain) &&
                       (endOf(other) == startOf(run) || startOf(other) == endOf(run));
    if (joins) {
      run =
          spanning(run, std::min(startOf(run), startOf(other)), std::max(endOf(run), endOf(other)));
    }
    return joins;
  });
  runs.push_back(run);
}

}  // namespace

Tile TileRun::joining(unsigned neighbours, Cell cell) const {
  std::uint32_t place = kPlaceInEdgeSet.at(neighbours);
  if (place == kEdgeSetTiles - 1) place += noiseAt(cell) % (count - place);
  return {first + place};
}

TileRuns::TileRuns(const Level& level) {
  for (const Record& tileset : level.map().get(kMap.tilesets)) {
    for (const Record& run : tileset.get(kTileset.runs)) {
      const auto first =
          static_cast<std::uint32_t>(limited(tileset, kTileset.first)) + startOf(run);
      const std::uint32_t count = endOf(run) - startOf(run);
      const bool edges = run.get(kTileRun.autoEdges) && count >= kEdgeSetTiles;
      (edges ? edgeSets_ : plain_)[first] = {first, count, edges,
                                             std::string(run.text(kTileRun.terrain))};
    }
  }
}

const TileRun* TileRuns::find(const ByFirst& runs, Tile tile) {
  const auto after = runs.upper_bound(tile.number());
  if (after == runs.begin()) return nullptr;
  const TileRun& run = std::prev(after)->second;
  return run.has(tile) ? &run : nullptr;
}

const TileRun* TileRuns::runOf(Tile tile) const {
  const TileRun* set = edgeSetOf(tile);
  return set != nullptr ? set : find(plain_, tile);
}

std::vector<TileRun> TileRuns::brushes() const {
  std::vector<TileRun> found;
  std::set<std::string> offered{""};
  for (const auto& [first, run] : edgeSets_) {
    found.push_back(run);
    offered.insert(run.terrain);
  }
  for (const auto& [first, run] : plain_) {
    if (offered.insert(run.terrain).second) found.push_back(run);
  }
  return found;
}

Tiles TileRuns::fitted(const Tiles& tiles, std::span<const TileChange> changed) const {
  if (edgeSets_.empty()) return tiles;
  const CellBox map{{}, {tiles.columns() - 1, tiles.rows() - 1}};
  std::vector<bool> seen(static_cast<std::size_t>(tiles.columns()) * tiles.rows());
  std::vector<TileChange> fits;
  const auto fit = [&](Cell cell) {
    if (!map.contains(cell)) return;
    auto mark = seen[static_cast<std::size_t>(cell.row) * tiles.columns() + cell.column];
    if (mark) return;
    mark = true;
    const TileRun* set = edgeSetOf(tiles.at(cell.column, cell.row));
    if (set == nullptr) return;
    unsigned neighbours = 0;
    for (unsigned bit = 0; bit < kNeighbours.size(); ++bit) {
      const Cell next = cell + kNeighbours.at(bit);
      if (set->has(tiles.at(std::clamp(next.column, 0, map.high.column),
                            std::clamp(next.row, 0, map.high.row))))
        neighbours |= 1U << bit;
    }
    fits.push_back({cell.column, cell.row, set->joining(neighbours, cell)});
  };
  for (const TileChange& change : changed) {
    const Cell cell{change.column, change.row};
    fit(cell);
    for (const Cell step : kNeighbours) fit(cell + step);
  }
  return tiles.with(fits);
}

Record withTerrain(const Record& tileset, const std::set<std::uint32_t>& tiles,
                   const std::string& terrain) {
  std::vector<Record> runs;
  std::set<std::uint32_t> plain = tiles;
  for (const Record& run : tileset.get(kTileset.runs)) {
    if (!run.get(kTileRun.autoEdges)) {
      addRemainder(runs, run, tiles);
      continue;
    }
    const auto first = tiles.lower_bound(startOf(run));
    const bool touched = first != tiles.end() && *first < endOf(run);
    runs.push_back(touched ? run.withLean(kTileRun.terrain, terrain) : run);
    plain.erase(plain.lower_bound(startOf(run)), plain.lower_bound(endOf(run)));
  }
  if (terrain.empty()) plain.clear();
  const Record ofTerrain = Record(kTileRun).with(kTileRun.terrain, terrain);
  for (const std::uint32_t tile : plain) addJoined(runs, spanning(ofTerrain, tile, tile + 1));
  return tileset.withLean(kTileset.runs, List(std::move(runs)));
}

Record withEdgeSet(const Record& tileset, std::uint32_t index) {
  if (index + kEdgeSetTiles > tileset.get(kTileset.count)) {
    throw Error(tileset.name(), fmt::format("an edge set takes {} tiles, and only {} follow here",
                                            kEdgeSetTiles, tileset.get(kTileset.count) - index));
  }
  std::set<std::uint32_t> tiles;
  for (std::uint32_t tile = 0; tile < kEdgeSetTiles; ++tile) tiles.insert(index + tile);
  std::vector<Record> runs;
  for (const Record& run : tileset.get(kTileset.runs)) {
    const bool overlaps = startOf(run) < index + kEdgeSetTiles && endOf(run) > index;
    addRemainder(runs, overlaps ? run.with(kTileRun.autoEdges, {}) : run, tiles);
  }
  runs.push_back(spanning(Record(kTileRun), index, index + kEdgeSetTiles)
                     .withLean(kTileRun.terrain, std::string(terrainOf({tileset, {}, index})))
                     .with(kTileRun.autoEdges, true));
  return tileset.with(kTileset.runs, List(std::move(runs)));
}

Record withoutEdgeSet(const Record& tileset, std::uint32_t index) {
  std::vector<Record> runs;
  for (const Record& run : tileset.get(kTileset.runs)) {
    if (index < startOf(run) || index >= endOf(run)) {
      runs.push_back(run);
    } else if (!run.text(kTileRun.terrain).empty()) {
      runs.push_back(run.with(kTileRun.autoEdges, {}));
    }
  }
  return tileset.withLean(kTileset.runs, List(std::move(runs)));
}

}  // namespace sandtable
