#pragma once

#include <queue>
#include <unordered_map>

#include "core/sim/spatial/steps.h"

namespace sandtable::sim {

/// The cheapest ways over the ground, from cell to cell. All who have the same goal share one
/// field. Answers never depend on what is cached.
class FlowFields {
 public:
  /// Forgets every way. What `steps` refers to must last until the next call.
  void reset(const Steps& steps);
  /// The next cell on the way, or kOutside when there is no route.
  [[nodiscard]] int nextCell(int cell, int goal);

 private:
  static constexpr int kPageSide = 16;

  /// Dijkstra's search outwards from the goal, run only as far as someone has asked. It holds only
  /// the pages of cells that it has reached.
  struct Field {
    using Frontier = std::pair<Cost, int>;
    std::vector<std::uint32_t> pageStart;  ///< Into the next two; 0 is a page that stays unreached.
    std::vector<Cost> cost;
    std::vector<std::uint8_t> towards;  ///< Which neighbour is next.
    std::priority_queue<Frontier, std::vector<Frontier>, std::greater<>> frontier;
    std::uint64_t lastUsed = 0;

    [[nodiscard]] std::size_t bytes() const;
  };

  [[nodiscard]] std::size_t pageOf(int column, int row) const;
  [[nodiscard]] std::size_t placeIn(const Field& field, int column, int row) const;
  void reach(Field& field, int column, int row, Cost cost, std::size_t towards) const;
  void expand(Field& field) const;
  Field& fieldFor(int goal);
  void dropStalest();
  /// Whether both are open, and walls part them.
  [[nodiscard]] bool areWalledApart(int cell, int goal);

  Steps steps_;
  int pagesAcross_ = 0;
  std::unordered_map<int, Field> fields_;
  std::size_t bytes_ = 0;
  std::uint64_t uses_ = 0;
  std::vector<int> areas_;  ///< The same for open cells that are joined. Empty until needed.
};

}  // namespace sandtable::sim
