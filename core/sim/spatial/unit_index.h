#pragma once

#include <atomic>
#include <bit>
#include <mutex>

#include "core/sim/compile/tables.h"
#include "core/sim/simd/prefetch.h"
#include "core/sim/spatial/kd_tree.h"
#include "core/sim/state/units.h"

namespace sandtable::sim {

/// The handles of seekers that are in the index, and must not find themselves.
struct Selves {
  const Handle* column = nullptr;  ///< Null if they are not in it.
  const Row* rows = nullptr;

  [[nodiscard]] Handle operator[](Row seeker) const {
    return column != nullptr ? column[rows[seeker]] : Handle::None;
  }
};

/// Where the units of one Population stood when it was built. Answers are exact and go by id, so
/// they do not depend on its layout. Any number of threads may search it.
class UnitIndex {
 public:
  void build(const Tables& tables, const Units& units, const Population& population);

  [[nodiscard]] const CellGrid& grid() const { return grid_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Handle handle(std::int32_t point) const { return grid_.points[point].unit; }
  [[nodiscard]] Point position(std::int32_t point) const {
    return {grid_.points[point].x, grid_.points[point].y};
  }
  [[nodiscard]] UnitId id(std::int32_t point) const { return units_->slot(handle(point)).id; }
  [[nodiscard]] float squaredTo(std::int32_t point, float x, float y) const {
    return squaredLength(grid_.points[point].x - x, grid_.points[point].y - y);
  }

  /// The nearest point whose squared distance is at most `squared`, or kNoPoint.
  [[nodiscard]] std::int32_t nearest(float x, float y, float squared,
                                     Handle excluded = Handle::None) const;
  /// The same for a whole block.
  void sight(PointColumns block, float limit, Sightings found, Selves selves = {}) const;

  void prefetchIn(const Box& box) const {
    grid_.eachRun(box, [&](int first, int end) {
      prefetch(&grid_.points[first]);
      prefetch(&grid_.points[end]);
    });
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
  void fillOneCell();
  void sortIntoCells();
  [[nodiscard]] bool prefersTree(const Box& box) const;
  [[nodiscard]] const KdTree& tree() const;

  const Units* units_ = nullptr;
  CellGrid grid_;
  std::int32_t size_ = 0;

  // Kept between builds, so that a steady tick allocates nothing.
  std::vector<PointColumns> sources_;
  std::vector<const Handle*> sourceHandles_;
  std::vector<float> chosenX_, chosenY_;
  std::vector<Handle> chosenHandles_;

  // The tree is built only once long scans have cost about as much as building it would.
  mutable KdTree tree_;
  mutable std::mutex treeMutex_;
  mutable std::atomic<bool> hasTree_ = false;
  mutable std::atomic<std::int64_t> scanned_ = 0;
};

}  // namespace sandtable::sim
