#include "core/sim/spatial/short_way.h"

namespace sandtable::sim {
namespace {

/// A* from the goal to one cell, within a window round the goal.
class ShortSearch {
 public:
  ShortSearch(const Steps& steps, int cell, int goal)
      : steps_(steps),
        left_(goal % steps.ground->columns() - kMiddle),
        top_(goal / steps.ground->columns() - kMiddle),
        endColumn_(cell % steps.ground->columns() - left_),
        endRow_(cell / steps.ground->columns() - top_),
        leastSide_(static_cast<int>(kNeighbours.front().length * (1.0 / steps.ground->topSpeed()))),
        leastCorner_(
            static_cast<int>(kNeighbours.back().length * (1.0 / steps.ground->topSpeed()))) {}

  std::optional<int> run() {
    if (!isInside(endColumn_, endRow_)) return std::nullopt;
    costs_.fill(kUnreached);
    reach(kMiddle, kMiddle, 0);
    // It goes on through the ties, to settle them as a field would.
    for (int expanded = 0; open_ > 0 && frontier_[0] >> kPlaceBits <= best_.total;) {
      std::pop_heap(frontier_.begin(), frontier_.begin() + open_, std::greater());
      const Key key = frontier_[--open_];
      const auto column = static_cast<int>(key % kSide);
      const auto row = static_cast<int>(key / kSide % kSide);
      const Cost cost = costs_[row * kSide + column];
      if (key != keyOf(column, row, cost)) continue;
      if (!isInside(column, row) || ++expanded > kMostExpanded) return std::nullopt;
      expand(column, row, cost);
    }
    return best_.next;
  }

 private:
  /// The least that the whole way can cost, then the place in the window.
  using Key = std::uint32_t;
  static constexpr int kSide = 32;
  static constexpr int kMiddle = kSide / 2;
  static constexpr unsigned kPlaceBits = 10;
  static constexpr int kMostExpanded = 128;

  struct Arrival {
    Cost total = kUnreached;
    Cost costOfNext = 0;
    int next = Ground::kOutside;
    friend auto operator<=>(const Arrival&, const Arrival&) = default;
  };

  static bool isInside(int column, int row) {
    return std::min(column, row) > 0 && std::max(column, row) < kSide - 1;
  }

  [[nodiscard]] Key keyOf(int column, int row, Cost cost) const {
    const int across = std::abs(column - endColumn_);
    const int down = std::abs(row - endRow_);
    const int rest = std::min(across, down) * leastCorner_ + std::abs(across - down) * leastSide_;
    return (cost + rest) << kPlaceBits | (row * kSide + column);
  }

  void reach(int column, int row, Cost cost) {
    costs_[row * kSide + column] = cost;
    frontier_[open_++] = keyOf(column, row, cost);
    std::push_heap(frontier_.begin(), frontier_.begin() + open_, std::greater());
  }

  void expand(int column, int row, Cost cost) {
    steps_.eachFrom(left_ + column, top_ + row, cost, [&](std::size_t side, Cost total) {
      const int toColumn = column + kNeighbours[side].column;
      const int toRow = row + kNeighbours[side].row;
      if (toColumn == endColumn_ && toRow == endRow_) {
        best_ = std::min(best_, {total, cost, steps_.ground->cellAt(left_ + column, top_ + row)});
      } else if (total < costs_[toRow * kSide + toColumn]) {
        reach(toColumn, toRow, total);
      }
    });
  }

  const Steps& steps_;
  int left_, top_;  ///< Of the window. The other columns and rows count from here.
  int endColumn_, endRow_;
  int leastSide_, leastCorner_;  ///< No step costs less.
  Arrival best_;
  int open_ = 0;
  std::array<Cost, std::size_t{kSide} * kSide> costs_;
  std::array<Key, kMostExpanded * kNeighbours.size() + 1> frontier_;
};

}  // namespace

std::optional<int> nextCellOfShortWay(const Steps& steps, int cell, int goal) {
  return ShortSearch(steps, cell, goal).run();
}

}  // namespace sandtable::sim
