#pragma once

#include <cmath>

#include "core/level/level.h"

namespace sandtable::sim {

struct Terrain {
  float speed = 1;
  bool blocksGround = false;
  bool blocksShots = false;
  bool buildable = true;
};

/// The terrain of each cell. The cells are the map's tiles, carried on over the rest of the world.
/// Beyond them lies open ground.
class Ground {
 public:
  static constexpr int kOutside = -1;

  Ground(const Level& level, Point worldSize);
  /// Whether that level would give the same ground.
  [[nodiscard]] bool describes(const Level& level, Point worldSize) const;

  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] Point cellSize() const { return cellSize_; }
  [[nodiscard]] bool speedVaries() const { return speedVaries_; }
  [[nodiscard]] float topSpeed() const { return topSpeed_; }
  [[nodiscard]] bool stopsShots() const { return stopsShots_; }

  [[nodiscard]] int cellAt(int column, int row) const {
    return column >= 0 && row >= 0 && column < columns_ && row < rows_ ? row * columns_ + column
                                                                       : kOutside;
  }
  [[nodiscard]] int columnOf(double x) const { return roundedDown(x / cellSize_.x); }
  [[nodiscard]] int rowOf(double y) const { return roundedDown(y / cellSize_.y); }
  [[nodiscard]] int cellAt(Point point) const { return cellAt(columnOf(point.x), rowOf(point.y)); }
  [[nodiscard]] Point centreOf(int cell) const {
    const int row = cell / columns_;
    return {(cell % columns_ + 0.5) * cellSize_.x, (row + 0.5) * cellSize_.y};
  }
  [[nodiscard]] const Terrain& terrain(int cell) const {
    return terrains_[cell == kOutside ? 0 : cells_[cell]];
  }

  /// Follows the segment cell by cell, and returns the share of it at which `stops(cell)` first
  /// holds. The cell it starts in is not asked.
  template <class Stops>
  [[nodiscard]] std::optional<double> trace(Point from, Point to, Stops stops) const {
    int column = columnOf(from.x);
    int row = rowOf(from.y);
    const int lastColumn = columnOf(to.x);
    const int lastRow = rowOf(to.y);
    while (column != lastColumn || row != lastRow) {
      const auto crossing = [](int at, int last, double size, double start, double end) {
        return at == last ? HUGE_VAL : ((at + (last > at ? 1 : 0)) * size - start) / (end - start);
      };
      const double acrossAt = crossing(column, lastColumn, cellSize_.x, from.x, to.x);
      const double downAt = crossing(row, lastRow, cellSize_.y, from.y, to.y);
      if (acrossAt < downAt) {
        column += lastColumn > column ? 1 : -1;
      } else {
        row += lastRow > row ? 1 : -1;
      }
      if (stops(cellAt(column, row))) return std::min(acrossAt, downAt);
    }
    return std::nullopt;
  }

 private:
  /// Quicker than std::floor, which the base instruction set lacks.
  static int roundedDown(double value) {
    const auto whole = static_cast<int>(value);
    return whole - static_cast<int>(value < whole);
  }
  void paint(const Record& map, const List& terrains);

  Record map_;
  List terrainList_;
  Point worldSize_;
  Point cellSize_;
  int columns_ = 0;
  int rows_ = 0;
  float topSpeed_ = 1;
  bool speedVaries_ = false;
  bool stopsShots_ = false;
  std::vector<Terrain> terrains_{Terrain{}};  ///< Open ground, then the level's.
  std::vector<std::uint16_t> cells_;
};

}  // namespace sandtable::sim
