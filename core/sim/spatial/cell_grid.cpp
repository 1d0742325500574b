#include "core/sim/spatial/cell_grid.h"

#include <bit>
#include <cmath>

#include "core/sim/simd/prefetch.h"

namespace sandtable::sim {
namespace {

/// A cell is this many mean spacings tall, and a third as wide. Measured best on even crowds.
constexpr float kCellHeightInSpacings = 1.7F;
/// At most. Codes then wrap after sixteen rows of cells or more, which a run seldom spans.
constexpr float kStepsPerCell = 4096;
/// More would overflow an integer near the edge of the largest world.
constexpr float kMostStepsPerPixel = 4096;
constexpr float kLeastSpacing = 0.05F;

float powerOfTwoBelow(float positive) {
  constexpr std::uint32_t kExponentBits = 0x7f800000;
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(positive) & kExponentBits);
}

/// Finds the cells of a block, and asks for their entries in `table`.
std::span<std::int32_t> cellsIn(const CellLayout& layout, PointColumns block,
                                const std::int32_t* table, Block<std::int32_t>& cells) {
  findCells(layout, block, cells);
  Block<Row> listed;
  for (const Row i : straysAmong(layout, cells, block.x.size(), listed)) prefetch(table + cells[i]);
  return std::span(cells).first(block.x.size());
}

}  // namespace

CellLayout::CellLayout(const Box& bounds, std::size_t count) {
  const float width = std::max(bounds.right - bounds.left, 1.0F);
  const float height = std::max(bounds.bottom - bounds.top, 1.0F);
  const auto points = static_cast<float>(count);
  // Points along a line are spaced by its length, not by their area.
  const float spacing = std::max(
      {std::sqrt(width * height / points), 2 * std::max(width, height) / points, kLeastSpacing});
  left = bounds.left;
  top = bounds.top;
  cellHeight = kCellHeightInSpacings * spacing;
  cellWidth = cellHeight * (kWindowRows - 1) / (kWindowColumns - 1);
  perWidth = 1 / cellWidth;
  perHeight = 1 / cellHeight;
  stepsPerPixel = powerOfTwoBelow(std::min(kStepsPerCell * perHeight, kMostStepsPerPixel));
  columns = std::max(kWindowColumns, static_cast<int>(width * perWidth) + 1);
  rows = std::max(kWindowRows, static_cast<int>(height * perHeight) + 1);
}

void countCells(const CellLayout& layout, std::span<const PointColumns> sources,
                std::vector<std::int32_t>& start) {
  start.assign(layout.cellCount() + 2, 0);
  std::int32_t* counts = start.data() + 2;
  for (const PointColumns& points : sources) {
    eachBlock(points, [&](std::size_t /*first*/, PointColumns block) {
      Block<std::int32_t> cells;
      for (const std::int32_t cell : cellsIn(layout, block, counts, cells)) ++counts[cell];
    });
  }
  addUp(start);
}

void takePlaces(const CellLayout& layout, PointColumns block, std::vector<std::int32_t>& start,
                Block<std::int32_t>& places) {
  std::int32_t* next = start.data() + 1;
  for (std::int32_t& cell : cellsIn(layout, block, next, places)) cell = next[cell]++;
}

}  // namespace sandtable::sim
