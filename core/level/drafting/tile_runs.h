#pragma once

#include <map>
#include <set>

#include "core/level/drafting/cells.h"

namespace sandtable {

/// One for each way that a tile can meet its eight neighbours.
inline constexpr std::uint32_t kEdgeSetTiles = 47;

/// Consecutive tiles that stand for the same thing.
struct TileRun {
  std::uint32_t first = 0;  ///< A tile number.
  std::uint32_t count = 0;
  bool edges = false;
  std::string terrain;

  [[nodiscard]] bool has(Tile tile) const { return tile.number() - first < count; }
  /// The tile of an edge set that joins these neighbours: north is 1, north-east 2, and so on
  /// clockwise. Tiles after the 47th are variants of the one that joins them all.
  [[nodiscard]] Tile joining(unsigned neighbours, Cell cell) const;
};

/// The runs of all of a map's tilesets.
class TileRuns {
 public:
  explicit TileRuns(const Level& level);

  /// Null for a tile that is in none.
  [[nodiscard]] const TileRun* edgeSetOf(Tile tile) const { return find(edgeSets_, tile); }
  [[nodiscard]] const TileRun* runOf(Tile tile) const;
  /// What to offer as brushes: each edge set, then a plain run for each other terrain.
  [[nodiscard]] std::vector<TileRun> brushes() const;

  /// Gives the changed cells and their neighbours the edge tiles that fit. Beyond the map, a
  /// terrain counts as going on.
  [[nodiscard]] Tiles fitted(const Tiles& tiles, std::span<const TileChange> changed) const;

 private:
  using ByFirst = std::map<std::uint32_t, TileRun>;
  static const TileRun* find(const ByFirst& runs, Tile tile);

  ByFirst edgeSets_;
  ByFirst plain_;
};

/// Gives tiles of the tileset, counted from 0, a terrain or none. An edge set changes as a whole.
Record withTerrain(const Record& tileset, const std::set<std::uint32_t>& tiles,
                   const std::string& terrain);
/// Makes an edge set of the 47 tiles from `index`. Throws Error if there are not that many.
Record withEdgeSet(const Record& tileset, std::uint32_t index);
/// The edge set that has the tile becomes a plain run.
Record withoutEdgeSet(const Record& tileset, std::uint32_t index);

}  // namespace sandtable
