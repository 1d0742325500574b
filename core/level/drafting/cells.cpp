#include "core/level/drafting/cells.h"

#include "core/level/tilesets.h"

namespace sandtable {

CellBox CellBox::between(Cell a, Cell b) {
  return {{std::min(a.column, b.column), std::min(a.row, b.row)},
          {std::max(a.column, b.column), std::max(a.row, b.row)}};
}

Cells CellBox::cellsWithin(const CellBox& limits) const {
  const Cell first{std::max(low.column, limits.low.column), std::max(low.row, limits.low.row)};
  const Cell last{std::min(high.column, limits.high.column), std::min(high.row, limits.high.row)};
  Cells cells;
  for (int row = first.row; row <= last.row; ++row) {
    for (int column = first.column; column <= last.column; ++column) cells.push_back({column, row});
  }
  return cells;
}

MapGrid::MapGrid(const Level& level)
    : columns(static_cast<int>(limited(level.map(), kMap.columns))),
      rows(static_cast<int>(limited(level.map(), kMap.rows))),
      tile{limited(level.map(), kMap.tileWidth), limited(level.map(), kMap.tileHeight)} {}

Cell MapGrid::cellAt(Point point) const {
  const auto index = [](double place) {
    return static_cast<int>(std::clamp(std::floor(place), -kCoordinateLimit, kCoordinateLimit));
  };
  return {index(point.x / tile.x), index(point.y / tile.y)};
}

Tiles MapGrid::tilesOf(const Record& layer) const {
  const Tiles& tiles = layer.get(kTileLayer.tiles);
  if (tiles.columns() == columns && tiles.rows() == rows) return tiles;
  return tiles.filledCount() == 0 ? Tiles(columns, rows) : tiles.resized(columns, rows);
}

Cells cellsOnLine(Cell from, Cell to) {
  const std::int64_t across = std::abs(to.column - from.column);
  const std::int64_t down = std::abs(to.row - from.row);
  Cells cells{from};
  for (std::int64_t x = 0, y = 0; x < across || y < down; cells.push_back(from)) {
    if ((2 * x + 1) * down < (2 * y + 1) * across) {
      from.column += to.column > from.column ? 1 : -1;
      ++x;
    } else {
      from.row += to.row > from.row ? 1 : -1;
      ++y;
    }
  }
  return cells;
}

Cells floodedCells(const Tiles& tiles, Cell start, const std::function<bool(Tile)>& joins) {
  const CellBox box{{}, {tiles.columns() - 1, tiles.rows() - 1}};
  std::vector<bool> seen(static_cast<std::size_t>(tiles.columns()) * tiles.rows());
  Cells cells;
  const auto visit = [&](Cell cell) {
    if (!box.contains(cell)) return;
    auto mark = seen[static_cast<std::size_t>(cell.row) * tiles.columns() + cell.column];
    if (!mark && joins(tiles.at(cell.column, cell.row))) cells.push_back(cell);
    mark = true;
  };
  visit(start);
  for (std::size_t next = 0; next < cells.size();) {
    const Cell cell = cells[next++];
    for (const Cell side : {Cell{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) visit(cell + side);
  }
  return cells;
}

std::uint64_t noiseAt(Cell cell, std::uint64_t seed) {
  std::uint64_t bits = seed;
  for (const int part : {cell.column, cell.row, 0}) {
    bits = (bits + static_cast<std::uint32_t>(part) + 1) * 0x9e3779b97f4a7c15;
    bits ^= bits >> 32U;
  }
  return bits;
}

}  // namespace sandtable
