#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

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

struct PointColumns {
  std::span<const float> x, y;
};

/// Cells over a set of points. They are narrow and tall, and stored row by row, so that the
/// neighbours of a point lie in two short runs that one vector load each can read.
struct CellLayout {
  static constexpr int kWindowColumns = 5;
  static constexpr int kRun = 8;

  float left = 0, top = 0;
  float cellWidth = 1, cellHeight = 1;
  float perWidth = 1, perHeight = 1;
  int columns = 1, rows = 1;

  CellLayout() = default;
  /// `coarseness` multiplies the area of a cell. Few points get a single cell.
  CellLayout(const Box& bounds, std::size_t count, float coarseness = 1);

  [[nodiscard]] int cellCount() const { return columns * rows; }
  [[nodiscard]] int column(float x) const {
    return static_cast<int>(
        std::clamp((x - left) * perWidth, 0.0F, static_cast<float>(columns - 1)));
  }
  [[nodiscard]] int row(float y) const {
    return static_cast<int>(std::clamp((y - top) * perHeight, 0.0F, static_cast<float>(rows - 1)));
  }
};

/// Points sorted by cell.
struct CellGrid : CellLayout {
  std::vector<std::int32_t> start;  ///< Of each cell's points, and beyond the last.
  std::vector<float> x, y;          ///< Followed by kRun points that are far from everything.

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

/// A counting sort, up to the last step: afterwards `start[cells[i] + 1]++` gives point i its
/// place, and once all have one, `start` is as CellGrid needs it.
void countCells(const CellLayout& layout, std::span<const PointColumns> sources,
                std::vector<std::int32_t>& cells, std::vector<std::int32_t>& start);

// Vector kernels. Their results are the same for every instruction set.

void widenToFit(Box& bounds, PointColumns points);
void findCells(const CellLayout& layout, PointColumns points, std::int32_t* cells);

inline constexpr std::int32_t kNoPoint = -1;
inline constexpr std::int32_t kUndecided = -2;

/// For each seeker, the nearest point no farther than `limit`, or kNoPoint. It is kUndecided after
/// a tie or where the search would be long; `squared` then bounds the distance. The arrays must
/// have room for a multiple of kRun.
void findNearest(const CellGrid& grid, PointColumns seekers, float limit, std::int32_t* nearest,
                 float* squared);

/// The nearest point whose squared distance is at most `squared`, which it updates; kNoPoint, or
/// kUndecided after a tie.
std::int32_t scanForNearest(const CellGrid& grid, float x, float y, float& squared);

/// The unit vectors and distances from seekers to their `nearest`; kFar where there is none.
void measureTo(const CellGrid& grid, PointColumns seekers, const std::int32_t* nearest,
               float* towardsX, float* towardsY, float* distance);

/// Flags the probes that may have a point within the reach along both axes.
void findTouching(const CellGrid& grid, PointColumns probes, float reachX, float reachY,
                  bool* touching);

inline constexpr int kPointsPerMask = 64;
/// A bit for each of 1 to kPointsPerMask points that is in the box.
std::uint64_t pointsIn(const CellGrid& grid, int first, int count, const Box& box);

}  // namespace sandtable::sim
