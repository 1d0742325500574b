#include "core/level/drafting/ink.h"

#include <algorithm>

namespace sandtable {

Ink Ink::of(const TileRun& run) {
  constexpr std::uint32_t kMostVariants = 256;
  if (run.edges) return {Tiles(1, 1, std::array{Tile{run.first + kEdgeSetTiles - 1}}), true};
  std::vector<Tile> tiles(std::min(run.count, kMostVariants));
  for (std::uint32_t i = 0; i < tiles.size(); ++i) tiles[i] = {run.first + i};
  return {Tiles(static_cast<int>(tiles.size()), 1, tiles), true};
}

Ink Ink::of(const Tiles& tiles, const CellBox& box) {
  const Tiles part = tiles.resized(box.columns(), box.rows(), -box.low.column, -box.low.row);
  return {part.filledCount() > 0 ? part : Tiles()};
}

CellBox Ink::footprint(Cell at, int size) const {
  const Cell extent{std::max(size, shuffled ? 1 : stamp.columns()),
                    std::max(size, shuffled ? 1 : stamp.rows())};
  const Cell low = at - Cell{extent.column / 2, extent.row / 2};
  return {low, low + extent - Cell{1, 1}};
}

std::vector<TileChange> Ink::on(const Cells& cells, Cell origin) const {
  std::vector<Tile> choices;
  for (int i = 0; shuffled && i < stamp.columns() * stamp.rows(); ++i) {
    const Tile tile = stamp.at(i % stamp.columns(), i / stamp.columns());
    if (!tile.empty()) choices.push_back(tile);
  }
  const auto wrapped = [](int place, int size) { return (place % size + size) % size; };
  std::vector<TileChange> changes;
  changes.reserve(cells.size());
  for (const Cell cell : cells) {
    Tile tile;
    if (!choices.empty()) {
      tile = choices[noiseAt(cell) % choices.size()];
    } else if (!erases()) {
      tile = stamp.at(wrapped(cell.column - origin.column, stamp.columns()),
                      wrapped(cell.row - origin.row, stamp.rows()));
    }
    if (erases() || !tile.empty()) changes.push_back({cell.column, cell.row, tile});
  }
  return changes;
}

std::vector<TileChange> withCopies(const MapGrid& grid, std::span<const TileChange> changes,
                                   const Symmetry& symmetry, bool flipsTiles) {
  std::vector<TileChange> all;
  for (const Isometry& isometry : symmetry) {
    const Isometry back = isometry.inverse();
    // A turned grid would have holes, so each neighbour is asked where it comes from.
    const int reach = isometry.keepsAxes() ? 0 : 1;
    for (const TileChange& change : changes) {
      const Cell source{change.column, change.row};
      const Cell image = grid.cellAt(isometry(grid.centreOf(source)));
      const Tile tile = flipsTiles ? isometry(change.tile) : change.tile;
      for (int row = image.row - reach; row <= image.row + reach; ++row) {
        for (int column = image.column - reach; column <= image.column + reach; ++column) {
          const Cell cell{column, row};
          if (cell == image || grid.cellAt(back(grid.centreOf(cell))) == source)
            all.push_back({column, row, tile});
        }
      }
    }
  }
  all.insert(all.end(), changes.begin(), changes.end());
  return all;
}

}  // namespace sandtable
