#include "core/sim/spatial/unit_index.h"

namespace sandtable::sim {
namespace {

constexpr int kCostOfRow = 8;
constexpr int kCheapScan = 160;
constexpr int kTreeCostPerUnit = 48;

}  // namespace

void UnitIndex::collect(const Tables& tables, const Population& population) {
  sources_.clear();
  sourceHandles_.clear();
  chosenX_.clear();
  chosenY_.clear();
  chosenHandles_.clear();
  for (const BandId id : population.bands) {
    const Band& band = units_->bands[id];
    if (population.types.members.empty()) {
      if (band.size() == 0) continue;
      sources_.push_back({band.x, band.y});
      sourceHandles_.push_back(band.handle.data());
      continue;
    }
    for (Row row = 0; row < band.size(); ++row) {
      if (!population.types.has(tables.breedOf(band.state[row]).type)) continue;
      chosenX_.push_back(band.x[row]);
      chosenY_.push_back(band.y[row]);
      chosenHandles_.push_back(band.handle[row]);
    }
  }
  if (chosenX_.empty()) return;
  sources_.push_back({chosenX_, chosenY_});
  sourceHandles_.push_back(chosenHandles_.data());
}

void UnitIndex::build(const Tables& tables, const Units& units, const Population& population) {
  units_ = &units;
  hasTree_.store(false, std::memory_order_relaxed);
  scanned_.store(0, std::memory_order_relaxed);
  collect(tables, population);
  Box bounds;
  std::size_t count = 0;
  for (const PointColumns& points : sources_) {
    widenToFit(bounds, points);
    count += points.x.size();
  }
  static_cast<CellLayout&>(grid_) = CellLayout(bounds, count);
  countCells(grid_, sources_, cells_, grid_.start);

  handles_.resize(count);
  for (std::vector<float>* column : {&grid_.x, &grid_.y}) {
    column->resize(count + CellLayout::kRun);
    std::fill_n(column->data() + count, CellLayout::kRun, kFar);
  }
  const std::int32_t* cell = cells_.data();
  std::int32_t* next = grid_.start.data() + 1;
  for (std::size_t source = 0; source < sources_.size(); ++source) {
    const auto [x, y] = sources_[source];
    const Handle* handles = sourceHandles_[source];
    for (std::size_t i = 0; i < x.size(); ++i) {
      const std::int32_t point = next[*cell++]++;
      grid_.x[point] = x[i];
      grid_.y[point] = y[i];
      handles_[point] = handles[i];
    }
  }
}

int UnitIndex::costOf(const Box& box) const {
  int cost = 0;
  grid_.eachRun(box, [&](int first, int end) { cost += kCostOfRow + end - first; });
  return cost;
}

const KdTree& UnitIndex::tree() const {
  if (hasTree_.load(std::memory_order_acquire)) return tree_;
  const std::scoped_lock lock(treeMutex_);
  if (!hasTree_.load(std::memory_order_relaxed)) {
    tree_.entries.clear();
    for (std::int32_t point = 0; point < std::ssize(handles_); ++point) {
      tree_.entries.push_back({grid_.x[point], grid_.y[point], id(point), point});
    }
    tree_.build();
    hasTree_.store(true, std::memory_order_release);
  }
  return tree_;
}

std::int32_t UnitIndex::nearest(float x, float y, float squared, UnitId excluded) const {
  const auto boxFor = [&] { return Box::around(x, y, std::sqrt(squared), std::sqrt(squared)); };
  Box box = boxFor();
  const bool tall = grid_.row(box.bottom) - grid_.row(box.top) > kCheapScan / kCostOfRow;
  bool useTree = tall && hasTree_.load(std::memory_order_relaxed);
  if (const int cost = useTree ? 0 : costOf(box); cost > kCheapScan) {
    useTree = hasTree_.load(std::memory_order_relaxed) ||
              scanned_.fetch_add(cost, std::memory_order_relaxed) >
                  kTreeCostPerUnit * std::ssize(handles_);
  }
  Nearest found{squared};
  if (useTree) {
    tree().search(x, y, excluded, found);
    return found.point;
  }
  if (excluded == UnitId::None) {
    const std::int32_t point = scanForNearest(grid_, x, y, squared);
    if (point != kUndecided) return point;
    box = boxFor();
  }
  eachIn(box, [&](std::int32_t point) {
    const float dx = grid_.x[point] - x;
    const float dy = grid_.y[point] - y;
    const float distance = dx * dx + dy * dy;
    if (distance > found.squared) return;
    if (const UnitId unit = id(point); unit != excluded && found.losesTo(distance, unit))
      found = {distance, unit, point};
  });
  return found.point;
}

void UnitIndex::nearest(PointColumns seekers, float limit, std::int32_t* points,
                        float* scratch) const {
  findNearest(grid_, seekers, limit, points, scratch);
  std::int32_t lowest = 0;
  for (std::size_t i = 0; i < seekers.x.size(); ++i) lowest = std::min(lowest, points[i]);
  for (std::size_t i = 0; i < seekers.x.size() && lowest == kUndecided; ++i) {
    if (points[i] == kUndecided) points[i] = nearest(seekers.x[i], seekers.y[i], scratch[i]);
  }
}

}  // namespace sandtable::sim
