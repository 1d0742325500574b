#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/sim/simd/rows.h"
#include "core/sim/state/arithmetic.h"

namespace sandtable::sim {

struct Box {
  float left = kFar, top = kFar, right = -kFar, bottom = -kFar;

  static Box around(float x, float y, float reachX, float reachY) {
    // The slack covers rounding, at the largest coordinates too.
    const float slackX = reachX * 1.0001F + 0.05F;
    const float slackY = reachY * 1.0001F + 0.05F;
    return {x - slackX, y - slackY, x + slackX, y + slackY};
  }
};

inline float squaredLength(float dx, float dy) { return dx * dx + dy * dy; }

struct PointColumns {
  std::span<const float> x, y;
};

/// Cells over a set of points. They are narrow and tall, and stored row by row, so that the
/// neighbours of a point lie in three short runs that a vector load or two can read.
struct CellLayout {
  static constexpr int kWindowColumns = 7;
  static constexpr int kWindowRows = 3;
  static constexpr int kRun = 16;
  /// So few are quicker to look through than to sort, and all go in the first cell.
  static constexpr int kMostInOneCell = 4 * kRun;

  float left = 0, top = 0;
  float cellWidth = 1, cellHeight = 1;
  float perWidth = 0, perHeight = 0;
  float stepsPerPixel = 8;  ///< Of a Code. A power of two, so that scaling by it is exact.
  int columns = kWindowColumns, rows = kWindowRows;

  CellLayout() = default;
  CellLayout(const Box& bounds, std::size_t count);

  [[nodiscard]] bool usesOneCell() const { return perWidth == 0; }
  [[nodiscard]] int cellCount() const { return columns * rows; }
  [[nodiscard]] bool fitsTheCache() const { return cellCount() <= 40'000; }
  [[nodiscard]] int column(float x) const {
    return static_cast<int>(
        std::clamp((x - left) * perWidth, 0.0F, static_cast<float>(columns - 1)));
  }
  [[nodiscard]] int row(float y) const {
    return static_cast<int>(std::clamp((y - top) * perHeight, 0.0F, static_cast<float>(rows - 1)));
  }
};

/// A position in 16 bits an axis, which wrap round every few cells. The distance between two codes
/// is never more than the true one, give or take a step, and is twice as quick to find.
using Code = std::uint32_t;

struct GridPoint {
  float x = kFar, y = kFar;
  Handle unit = Handle::None;
};

/// Points sorted by cell.
struct CellGrid : CellLayout {
  static constexpr int kPadding = kMostInOneCell;
  static constexpr int kCostOfRow = 8;  ///< To look at, counted in points.

  std::vector<std::int32_t> start;  ///< Of each cell's points, and beyond the last.
  std::vector<GridPoint> points;    ///< Followed by kPadding that are far from everything.
  std::vector<Code> codes;          ///< Of the same points.

  /// Calls `visit(first, end)` for each run of points in the cells that the box touches.
  template <class Visit>
  void eachRun(const Box& box, Visit visit) const {
    const int first = column(box.left);
    const int end = column(box.right) + 1;
    for (int at = row(box.top), last = row(box.bottom); at <= last; ++at) {
      visit(start[at * columns + first], start[at * columns + end]);
    }
  }
};

/// Kernels take up to this many points at a time.
inline constexpr int kBlockSize = 256;
template <class T>
struct alignas(64) Block : std::array<T, kBlockSize> {};

/// Calls `visit(first, some)` for each block of the points.
template <class Visit>
void eachBlock(PointColumns points, Visit visit) {
  for (std::size_t first = 0; first < points.x.size(); first += kBlockSize) {
    const std::size_t count = std::min<std::size_t>(kBlockSize, points.x.size() - first);
    visit(first, PointColumns{points.x.subspan(first, count), points.y.subspan(first, count)});
  }
}

/// Of a block whose places in a table are mostly near each other, those that are far off, and so
/// not in the cache. These are units born since their band was sorted. A small table has none.
inline std::span<const Row> straysAmong(const CellLayout& layout, const Block<std::int32_t>& places,
                                        std::size_t count, Block<Row>& strays) {
  constexpr int kRowsCached = 4;
  if (layout.fitsTheCache()) return {};
  return rowsFarFromMost(std::span(places).first(count), kRowsCached * layout.columns,
                         strays.data());
}

/// The first half of a counting sort. Once `takePlaces` has seen the same points, `start` is as
/// CellGrid needs it.
void countCells(const CellLayout& layout, std::span<const PointColumns> sources,
                std::vector<std::int32_t>& start);
/// Gives each point of a block its place in the order of the cells.
void takePlaces(const CellLayout& layout, PointColumns block, std::vector<std::int32_t>& start,
                Block<std::int32_t>& places);

// Vector kernels. Their results are the same for every instruction set.

void widenToFit(Box& bounds, PointColumns points);
/// Replaces each count with the sum up to and including it.
void addUp(std::span<std::int32_t> counts);
void findCells(const CellLayout& layout, PointColumns block, Block<std::int32_t>& cells);
void findCodes(const CellLayout& layout, PointColumns block, Block<Code>& codes);

inline constexpr std::int32_t kNoPoint = -1;
inline constexpr std::int32_t kTied = -2;
inline constexpr std::int32_t kTooCostly = -3;

/// A unit and its position for each seeker of a block. Where there is none, the position is
/// meaningless.
struct Sightings {
  Block<float>& x;
  Block<float>& y;
  Block<Handle>& unit;
};

/// Members are points of the grid themselves, and look for another.
enum class Seekers : std::uint8_t { Outsiders, Members };

/// Finds each seeker's nearest point no farther than `limit`, among those round it. Returns the
/// few seekers for whom that is not proven to be the nearest of all.
std::span<Row> guessNearest(const CellGrid& grid, PointColumns block, Seekers seekers, float limit,
                            Sightings found, Block<Row>& doubtful);

/// The nearest point whose squared distance is at most `squared`, which it updates; or kNoPoint,
/// kTied or kTooCostly.
std::int32_t scanForNearest(const CellGrid& grid, float x, float y, Handle excluded, float& squared,
                            int mostCost);

/// Lists the probes of a block that may have a point within the reach along both axes.
std::span<Row> findTouching(const CellGrid& grid, PointColumns block, float reachX, float reachY,
                            Block<Row>& touching);

inline constexpr int kPointsPerMask = 64;
/// A bit for each of 1 to kPointsPerMask points that is in the box.
std::uint64_t pointsIn(const CellGrid& grid, int first, int count, const Box& box);

}  // namespace sandtable::sim
