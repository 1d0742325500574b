#pragma once

#include <atomic>
#include <bit>
#include <mutex>

#include "core/sim/compile/tables.h"
#include "core/sim/spatial/kd_tree.h"
#include "core/sim/state/units.h"

namespace sandtable::sim {

/// Where the units of one Population stood when it was built. Answers are exact and go by id, so
/// they do not depend on its layout. Any number of threads may search it.
class UnitIndex {
 public:
  void build(const Tables& tables, const Units& units, const Population& population);

  [[nodiscard]] const CellGrid& grid() const { return grid_; }
  [[nodiscard]] bool empty() const { return handles_.empty(); }
  [[nodiscard]] Handle handle(std::int32_t point) const { return handles_[point]; }
  [[nodiscard]] Point position(std::int32_t point) const {
    return {grid_.x[point], grid_.y[point]};
  }
  [[nodiscard]] UnitId id(std::int32_t point) const { return units_->slot(handles_[point]).id; }

  /// The nearest point whose squared distance is at most `squared`, or kNoPoint.
  [[nodiscard]] std::int32_t nearest(float x, float y, float squared,
                                     UnitId excluded = UnitId::None) const;
  /// The same for many seekers. `points` and `scratch` must have room for a multiple of kRun.
  void nearest(PointColumns seekers, float limit, std::int32_t* points, float* scratch) const;

  void prefetch(float x, float y) const {
    const std::int32_t point = grid_.start[grid_.row(y) * grid_.columns + grid_.column(x)];
    __builtin_prefetch(grid_.x.data() + point);
    __builtin_prefetch(grid_.y.data() + point);
    __builtin_prefetch(handles_.data() + point);
  }
  /// How much work it is to look at everything near the box.
  [[nodiscard]] int costOf(const Box& box) const;
  /// Calls `visit(point)` for each unit in the box.
  template <class Visit>
  void eachIn(const Box& box, Visit visit) const {
    grid_.eachRun(box, [&](int first, int end) {
      for (; first < end; first += kPointsPerMask) {
        std::uint64_t inside = pointsIn(grid_, first, std::min(end - first, kPointsPerMask), box);
        for (; inside != 0; inside &= inside - 1) visit(first + std::countr_zero(inside));
      }
    });
  }

 private:
  void collect(const Tables& tables, const Population& population);
  [[nodiscard]] const KdTree& tree() const;

  const Units* units_ = nullptr;
  CellGrid grid_;
  std::vector<Handle> handles_;

  // Kept between builds, so that a steady tick allocates nothing.
  std::vector<PointColumns> sources_;
  std::vector<const Handle*> sourceHandles_;
  std::vector<float> chosenX_, chosenY_;
  std::vector<Handle> chosenHandles_;
  std::vector<std::int32_t> cells_;

  // The tree is built only once long scans have cost about as much as building it would.
  mutable KdTree tree_;
  mutable std::mutex treeMutex_;
  mutable std::atomic<bool> hasTree_ = false;
  mutable std::atomic<std::int64_t> scanned_ = 0;
};

}  // namespace sandtable::sim
