#pragma once

#include <queue>
#include <unordered_map>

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

/// The cheapest ways over the ground, from cell to cell. All who have the same goal share one
/// field. Answers never depend on what is cached.
class FlowFields {
 public:
  /// Forgets every way. `blocked` has a flag for each cell. Both must last until the next call.
  void reset(const Ground& ground, std::span<const std::uint8_t> blocked);
  /// The next cell on the way, or kOutside when there is no route.
  [[nodiscard]] int nextCell(int cell, int goal);

 private:
  static constexpr std::uint32_t kUnreached = ~0U;
  static constexpr int kPageSide = 16;

  /// Dijkstra's search outwards from the goal, run only as far as someone has asked. It holds only
  /// the pages of cells that it has reached, since in a battle each of many goals is near.
  struct Field {
    using Frontier = std::pair<std::uint32_t, int>;
    std::vector<std::uint32_t> pageStart;  ///< Into the next two; 0 is a page that stays unreached.
    std::vector<std::uint32_t> cost;
    std::vector<std::uint8_t> towards;  ///< Which neighbour is next.
    std::priority_queue<Frontier, std::vector<Frontier>, std::greater<>> frontier;
    std::uint64_t lastUsed = 0;

    [[nodiscard]] std::size_t bytes() const;
  };

  [[nodiscard]] std::size_t pageOf(int column, int row) const;
  [[nodiscard]] std::size_t placeIn(const Field& field, int column, int row) const;
  void reach(Field& field, int column, int row, std::uint32_t cost, std::size_t towards) const;
  void expand(Field& field) const;
  Field& fieldFor(int goal);
  void dropStalest();
  /// Whether both are open, and walls part them.
  [[nodiscard]] bool areWalledApart(int cell, int goal);

  const Ground* ground_ = nullptr;
  std::span<const std::uint8_t> blocked_;
  int pagesAcross_ = 0;
  std::unordered_map<int, Field> fields_;
  std::size_t bytes_ = 0;
  std::uint64_t uses_ = 0;
  std::vector<int> areas_;  ///< The same for open cells that are joined. Empty until needed.
};

}  // namespace sandtable::sim
