#pragma once

#include <algorithm>
#include <span>

#include "core/sim/spatial/ground.h"

namespace sandtable::sim {

struct Neighbour {
  int column, row;
  double length;
};
/// The four sides, then the corners. Opposite neighbours differ in the lowest bit.
inline constexpr std::array<Neighbour, 8> kNeighbours{{{1, 0, 100},
                                                       {-1, 0, 100},
                                                       {0, 1, 100},
                                                       {0, -1, 100},
                                                       {1, 1, 141},
                                                       {-1, -1, 141},
                                                       {1, -1, 141},
                                                       {-1, 1, 141}}};

using Cost = std::uint32_t;
inline constexpr Cost kUnreached = ~0U;

/// The steps between cells that a search outwards from a goal may take, and what they cost. Of
/// equal ways, a unit takes the one whose next cell costs least, and then comes first.
struct Steps {
  const Ground* ground = nullptr;
  std::span<const std::uint8_t> blocked;  ///< A flag for each cell.

  /// Calls `visit(side, total)` for each of kNeighbours that can be reached from a cell.
  template <class Visit>
  void eachFrom(int column, int row, Cost cost, Visit visit) const {
    // Crossing what blocks costs this much more, so units come up to it where it is thinnest.
    constexpr double kBlockedCost = 8;
    const int cell = ground->cellAt(column, row);
    // The search may leave the obstacle that holds the goal, but never enters one.
    const bool inObstacle = blocked[cell] != 0;
#pragma GCC unroll 8
    for (std::size_t side = 0; side < 8; ++side) {
      const Neighbour& step = kNeighbours[side];
      const int next = ground->cellAt(column + step.column, row + step.row);
      if (next == Ground::kOutside) continue;
      const bool hindered =
          (blocked[next] | blocked[cell + step.column] | blocked[next - step.column]) != 0;
      if (hindered && !inObstacle) continue;
      const double factor = inObstacle ? kBlockedCost : 1.0 / ground->terrain(next).speed;
      visit(side, static_cast<Cost>(std::min<double>(cost + step.length * factor, kUnreached)));
    }
  }
};

}  // namespace sandtable::sim
