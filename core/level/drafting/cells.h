#pragma once

#include <functional>

#include "core/level/level.h"

namespace sandtable {

struct Cell {
  int column = 0;
  int row = 0;

  friend bool operator==(const Cell&, const Cell&) = default;
  friend Cell operator+(Cell a, Cell b) { return {a.column + b.column, a.row + b.row}; }
  friend Cell operator-(Cell a, Cell b) { return {a.column - b.column, a.row - b.row}; }
};
using Cells = std::vector<Cell>;

/// Both corners are inside.
struct CellBox {
  Cell low;
  Cell high;

  static CellBox between(Cell a, Cell b);
  [[nodiscard]] int columns() const { return high.column - low.column + 1; }
  [[nodiscard]] int rows() const { return high.row - low.row + 1; }
  [[nodiscard]] bool contains(Cell cell) const {
    return cell.column >= low.column && cell.column <= high.column && cell.row >= low.row &&
           cell.row <= high.row;
  }
  /// Those that are also in `limits`, row by row.
  [[nodiscard]] Cells cellsWithin(const CellBox& limits) const;
};

/// How a level's map divides the world.
struct MapGrid {
  explicit MapGrid(const Level& level);

  [[nodiscard]] CellBox box() const { return {{}, {columns - 1, rows - 1}}; }
  /// It may lie outside the map.
  [[nodiscard]] Cell cellAt(Point point) const;
  [[nodiscard]] Point cornerOf(Cell cell) const {
    return {cell.column * tile.x, cell.row * tile.y};
  }
  [[nodiscard]] Point centreOf(Cell cell) const { return cornerOf(cell) + tile * 0.5; }
  /// The layer's tiles, at the size of the map.
  [[nodiscard]] Tiles tilesOf(const Record& layer) const;

  int columns;
  int rows;
  Point tile;
};

/// Each shares a side with the next, so a road is whole and a wall has no gap.
Cells cellsOnLine(Cell from, Cell to);
/// The cells that can be reached from `start` through sides, over tiles that `joins` accepts.
Cells floodedCells(const Tiles& tiles, Cell start, const std::function<bool(Tile)>& joins);

/// Bits that look random and depend on nothing else.
std::uint64_t noiseAt(Cell cell, std::uint64_t seed = 0);

}  // namespace sandtable
