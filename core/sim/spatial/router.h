#pragma once

#include <mutex>

#include "core/sim/spatial/body.h"
#include "core/sim/spatial/flow_fields.h"

namespace sandtable::sim {

enum class Progress : std::uint8_t {
  Moving,
  AsNearAsCanBe,  ///< The goal lies inside something that blocks, and the unit has come up to it.
  NoRoute,
};

struct Leg {
  Point to;
  Progress progress = Progress::Moving;
};

/// Routes ground units round terrain and obstacles. Between changes to these, any number of threads
/// may use it.
class Router {
 public:
  /// Call `addObstacle` for each, then `finishObstacles`.
  void beginObstacles(std::shared_ptr<const Ground> ground);
  void addObstacle(Point at, const Body& body);
  void finishObstacles();

  [[nodiscard]] const Ground& ground() const { return *ground_; }
  [[nodiscard]] bool blocked(int cell) const {
    return cell != Ground::kOutside && blocked_[cell] != 0;
  }
  [[nodiscard]] bool blocked(Point point) const { return blocked(ground_->cellAt(point)); }

  /// Whether a unit should go straight: the way is short, free, and no slower than where it stands.
  [[nodiscard]] bool isDirect(Point from, Point goal) const;
  /// Where a unit is after going `distance` towards the goal.
  [[nodiscard]] Leg advance(Point from, Point goal, double distance) const;
  /// Asks for the memory that `advance` will read.
  void prefetchAt(Point from) const;
  /// Where a move ends that slides along whatever blocks it.
  [[nodiscard]] Point slide(Point from, Point to) const;

 private:
  [[nodiscard]] int nearestCell(Point point) const;
  [[nodiscard]] int nextCell(int cell, int goal) const;
  [[nodiscard]] int wayOut(int cell) const;

  std::shared_ptr<const Ground> ground_;
  std::vector<std::uint8_t> terrainBlocked_;
  std::vector<std::uint8_t> blocked_;
  std::vector<std::uint8_t> blockedNext_;  ///< While obstacles are being added.
  /// The last answer for each cell, which a unit asks again until it or its goal changes cell.
  mutable std::vector<std::uint64_t> answers_;
  mutable FlowFields fields_;
  mutable std::mutex fieldsMutex_;
};

}  // namespace sandtable::sim
