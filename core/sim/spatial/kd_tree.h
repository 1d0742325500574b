#pragma once

#include "core/sim/spatial/cell_grid.h"

namespace sandtable::sim {

/// The nearest point so far. Among equally near ones, the lowest id wins.
struct Nearest {
  float squared = 0;
  UnitId id = static_cast<UnitId>(~0U);
  std::int32_t point = kNoPoint;

  [[nodiscard]] bool losesTo(float otherSquared, UnitId otherId) const {
    return otherSquared < squared || (otherSquared == squared && otherId < id);
  }
};

/// Answers the searches that a grid is bad at: in a dense crowd, or from far away.
class KdTree {
 public:
  struct Entry {
    float x, y;
    UnitId id;
    std::int32_t point;
  };

  /// Fill this, then call `build`.
  std::vector<Entry> entries;

  void build();
  void search(float x, float y, UnitId excluded, Nearest& nearest) const {
    search(0, 0, entries.size(), x, y, excluded, nearest);
  }

 private:
  struct Node {
    Box bounds;
    UnitId lowestId{};  ///< Lets a search skip a heap of units on one spot.
  };

  void build(std::size_t node, std::size_t first, std::size_t end);
  void search(std::size_t node, std::size_t first, std::size_t end, float x, float y,
              UnitId excluded, Nearest& nearest) const;

  std::vector<Node> nodes_;  ///< The children of n are 2n + 1 and 2n + 2.
};

}  // namespace sandtable::sim
