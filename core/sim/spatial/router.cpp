#include "core/sim/spatial/router.h"

#include <algorithm>
#include <atomic>
#include <bit>

#include "core/sim/simd/prefetch.h"
#include "core/sim/spatial/short_way.h"

namespace sandtable::sim {
namespace {

constexpr double kLongestDirectWay = 48;  // cells
constexpr int kFarthestWayOut = 16;       // cells
constexpr int kMostCellsPerTick = 4096;
/// On a larger map, cells far apart share one.
constexpr std::size_t kMostAnswers = 1U << 18U;

Point stepTowards(Point from, Point to, double& distance) {
  const double length = lengthOf(to - from);
  const double taken = std::min(length, distance);
  distance -= taken;
  return taken == length ? to : from + (to - from) * (taken / length);
}

}  // namespace

void Router::beginObstacles(std::shared_ptr<const Ground> ground) {
  if (ground != ground_) {
    ground_ = std::move(ground);
    blocked_.clear();
    terrainBlocked_.resize(static_cast<std::size_t>(ground_->columns()) * ground_->rows());
    for (int cell = 0; cell < std::ssize(terrainBlocked_); ++cell)
      terrainBlocked_[cell] = ground_->terrain(cell).blocksGround ? 1 : 0;
  }
  blockedNext_ = terrainBlocked_;
}

void Router::addObstacle(Point at, const Body& body) {
  // It takes the cells whose centres it covers, and always the one it stands in.
  const Body dot{{BodyPart{}}, {}, 0};
  if (const int own = ground_->cellAt(at); own != Ground::kOutside) blockedNext_[own] = 1;
  const int lastRow = std::min(ground_->rowOf(at.y + body.extent.y), ground_->rows() - 1);
  const int lastColumn = std::min(ground_->columnOf(at.x + body.extent.x), ground_->columns() - 1);
  for (int row = std::max(0, ground_->rowOf(at.y - body.extent.y)); row <= lastRow; ++row) {
    for (int column = std::max(0, ground_->columnOf(at.x - body.extent.x)); column <= lastColumn;
         ++column) {
      const int cell = ground_->cellAt(column, row);
      if (overlap(body, dot, ground_->centreOf(cell) - at)) blockedNext_[cell] = 1;
    }
  }
}

void Router::finishObstacles() {
  if (blockedNext_ == blocked_) return;
  blocked_.swap(blockedNext_);
  fields_.reset({ground_.get(), blocked_});
  answers_.assign(std::min(std::bit_ceil(blocked_.size()), kMostAnswers), 0);
}

void Router::prefetchAt(Point from) const {
  const int cell = nearestCell(from);
  prefetch(&answers_[cell & (answers_.size() - 1)]);
  prefetch(&blocked_[cell]);
}

int Router::nextCell(int cell, int goal) const {
  static_assert(kLargestMapSide * kLargestMapSide < 1U << 28U);
  // An answer holds the goal, the cell and, in its lowest bits, the side to step to.
  constexpr std::uint64_t kSideBits = 15;
  const std::uint64_t question = (std::uint64_t{1} + goal) << 36U | std::uint64_t{16} * cell;
  const auto nextTo = [&](std::uint64_t side) {
    return side == kNeighbours.size()
               ? Ground::kOutside
               : cell + kNeighbours[side].row * ground_->columns() + kNeighbours[side].column;
  };
  const std::atomic_ref answer(answers_[cell & (answers_.size() - 1)]);
  if (const std::uint64_t last = answer.load(std::memory_order_relaxed);
      (last & ~kSideBits) == question)
    return nextTo(last & kSideBits);

  std::optional<int> next = nextCellOfShortWay({ground_.get(), blocked_}, cell, goal);
  if (!next) {
    const std::scoped_lock lock(fieldsMutex_);
    next = fields_.nextCell(cell, goal);
  }
  std::uint64_t side = 0;
  while (nextTo(side) != *next) ++side;
  answer.store(question | side, std::memory_order_relaxed);
  return *next;
}

int Router::nearestCell(Point point) const {
  return ground_->cellAt(std::clamp(ground_->columnOf(point.x), 0, ground_->columns() - 1),
                         std::clamp(ground_->rowOf(point.y), 0, ground_->rows() - 1));
}

int Router::wayOut(int cell) const {
  for (int distance = 1; distance <= kFarthestWayOut; ++distance) {
    for (const Neighbour& step : kNeighbours) {
      const int next = ground_->cellAt(cell % ground_->columns() + step.column * distance,
                                       cell / ground_->columns() + step.row * distance);
      if (next != Ground::kOutside && !blocked(next)) return next;
    }
  }
  return Ground::kOutside;
}

bool Router::isDirect(Point from, Point goal) const {
  const Point apart = goal - from;
  if (std::abs(apart.x) > kLongestDirectWay * ground_->cellSize().x ||
      std::abs(apart.y) > kLongestDirectWay * ground_->cellSize().y)
    return false;
  if (!ground_->speedVaries())
    return !ground_->trace(from, goal, [&](int cell) { return blocked(cell); });
  const float speed = ground_->terrain(ground_->cellAt(from)).speed;
  const int last = ground_->cellAt(goal);
  return !ground_->trace(from, goal, [&](int cell) {
    return blocked(cell) || (cell != last && ground_->terrain(cell).speed != speed);
  });
}

Leg Router::advance(Point from, Point goal, double distance) const {
  const int goalCell = nearestCell(goal);
  for (int hop = 0; hop < kMostCellsPerTick && distance > 0; ++hop) {
    const int cell = nearestCell(from);
    const bool trapped = blocked(from);
    if (!trapped && isDirect(from, goal)) return {stepTowards(from, goal, distance)};
    if (!trapped && cell == goalCell) {
      if (blocked(goal)) return {from, Progress::AsNearAsCanBe};
      return {stepTowards(from, goal, distance)};
    }
    const int next = trapped ? wayOut(cell) : nextCell(cell, goalCell);
    if (next == Ground::kOutside) return {from, Progress::NoRoute};
    if (blocked(next) && !trapped) return {from, Progress::AsNearAsCanBe};
    from = stepTowards(from, ground_->centreOf(next), distance);
  }
  return {from};
}

Point Router::slide(Point from, Point to) const {
  if (blocked(from)) return to;
  for (const Point end : {to, Point{to.x, from.y}, Point{from.x, to.y}}) {
    if (!ground_->trace(from, end, [&](int cell) { return blocked(cell); })) {
      if (end != from) return end;
    }
  }
  return from;
}

}  // namespace sandtable::sim
