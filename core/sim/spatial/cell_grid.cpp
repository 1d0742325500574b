#include "core/sim/spatial/cell_grid.h"

#include <cmath>

namespace sandtable::sim {
namespace {

constexpr std::size_t kMostInOneCell = 32;
/// A cell is this many mean spacings tall, and a quarter as wide. Measured best on even crowds.
constexpr float kCellHeightInSpacings = 1.7F;

}  // namespace

CellLayout::CellLayout(const Box& bounds, std::size_t count, float coarseness) {
  if (count <= kMostInOneCell) return;
  const float width = std::max(bounds.right - bounds.left, 1.0F);
  const float height = std::max(bounds.bottom - bounds.top, 1.0F);
  const auto points = static_cast<float>(count) / coarseness;
  // Points along a line are spaced by its length, not by their area.
  const float spacing =
      std::max({std::sqrt(width * height / points), 2 * std::max(width, height) / points, 0.5F});
  left = bounds.left;
  top = bounds.top;
  cellHeight = kCellHeightInSpacings * spacing;
  cellWidth = cellHeight / (kWindowColumns - 1);
  perWidth = 1 / cellWidth;
  perHeight = 1 / cellHeight;
  columns = std::max(kWindowColumns, static_cast<int>(width * perWidth) + 1);
  rows = std::max(2, static_cast<int>(height * perHeight) + 1);
}

void countCells(const CellLayout& layout, std::span<const PointColumns> sources,
                std::vector<std::int32_t>& cells, std::vector<std::int32_t>& start) {
  std::size_t count = 0;
  for (const PointColumns& points : sources) count += points.x.size();
  cells.resize(count);
  std::int32_t* next = cells.data();
  for (const PointColumns& points : sources) {
    findCells(layout, points, next);
    next += points.x.size();
  }
  start.assign(layout.cellCount() + 2, 0);
  std::int32_t* counts = start.data() + 2;
  for (const std::int32_t cell : cells) ++counts[cell];
  std::int32_t total = 0;
  for (std::int32_t& entry : start) entry = total += entry;
}

}  // namespace sandtable::sim
