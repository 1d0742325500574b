#include "core/sim/spatial/unit_index.h"

namespace sandtable::sim {
namespace {

constexpr int kCheapScan = 160;
constexpr std::int64_t kTreeCostPerUnit = 48;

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
  countCells(grid_, sources_, grid_.start);

  size_ = static_cast<std::int32_t>(count);
  grid_.points.resize(count + CellGrid::kPadding);
  grid_.codes.resize(count + CellGrid::kPadding);
  GridPoint* points = grid_.points.data();
  Code* codes = grid_.codes.data();
  for (std::size_t source = 0; source < sources_.size(); ++source) {
    eachBlock(sources_[source], [&](std::size_t first, PointColumns block) {
      Block<std::int32_t> places;
      Block<Code> blockCodes;
      takePlaces(grid_, block, grid_.start, places);
      Block<Row> listed;
      for (const Row i : straysAmong(grid_, places, block.x.size(), listed)) {
        prefetch(points + places[i]);
        prefetch(codes + places[i]);
      }
      findCodes(grid_, block, blockCodes);
      const Handle* handles = sourceHandles_[source] + first;
      for (std::size_t i = 0; i < block.x.size(); ++i) {
        points[places[i]] = {block.x[i], block.y[i], handles[i]};
        codes[places[i]] = blockCodes[i];
      }
    });
  }
  constexpr Code kHalfWayRound = 0x80008000;
  std::fill_n(points + count, CellGrid::kPadding, GridPoint());
  std::fill_n(codes + count, CellGrid::kPadding, count > 0 ? codes[count - 1] ^ kHalfWayRound : 0);
}

int UnitIndex::costOf(const Box& box) const {
  int cost = 0;
  grid_.eachRun(box, [&](int first, int end) { cost += CellGrid::kCostOfRow + end - first; });
  return cost;
}

const KdTree& UnitIndex::tree() const {
  if (hasTree_.load(std::memory_order_acquire)) return tree_;
  const std::scoped_lock lock(treeMutex_);
  if (!hasTree_.load(std::memory_order_relaxed)) {
    tree_.entries.clear();
    for (std::int32_t point = 0; point < size_; ++point)
      tree_.entries.push_back({grid_.points[point].x, grid_.points[point].y, id(point), point});
    tree_.build();
    hasTree_.store(true, std::memory_order_release);
  }
  return tree_;
}

bool UnitIndex::prefersTree(const Box& box) const {
  const bool built = hasTree_.load(std::memory_order_relaxed);
  if (built && grid_.row(box.bottom) - grid_.row(box.top) > kCheapScan / CellGrid::kCostOfRow)
    return true;
  const int cost = costOf(box);
  return cost > kCheapScan &&
         (built || scanned_.fetch_add(cost, std::memory_order_relaxed) > kTreeCostPerUnit * size_);
}

std::int32_t UnitIndex::nearest(float x, float y, float squared, UnitId excluded) const {
  const auto box = [&] { return Box::around(x, y, std::sqrt(squared), std::sqrt(squared)); };
  // The vector scan can neither leave a unit out nor settle a tie.
  const bool scans = excluded == UnitId::None;
  std::int32_t scanned = scans ? scanForNearest(grid_, x, y, squared, kCheapScan) : kTooCostly;
  if (scanned == kTooCostly && prefersTree(box())) {
    Nearest found{squared};
    tree().search(x, y, excluded, found);
    return found.point;
  }
  if (scanned == kTooCostly && scans)
    scanned = scanForNearest(grid_, x, y, squared, std::numeric_limits<int>::max());
  if (scanned >= kNoPoint) return scanned;

  Nearest found{squared};
  eachIn(box(), [&](std::int32_t point) {
    const float distance = squaredTo(point, x, y);
    if (distance > found.squared) return;
    if (const UnitId unit = id(point); unit != excluded && found.losesTo(distance, unit))
      found = {distance, unit, point};
  });
  return found.point;
}

void UnitIndex::sight(PointColumns block, Row seeker, float squared, UnitId excluded,
                      Sightings found) const {
  const std::int32_t point = nearest(block.x[seeker], block.y[seeker], squared, excluded);
  const GridPoint& seen = grid_.points[point == kNoPoint ? size_ : point];
  found.x[seeker] = seen.x;
  found.y[seeker] = seen.y;
  found.unit[seeker] = seen.unit;
}

void UnitIndex::sight(PointColumns block, float limit, Sightings found) const {
  Block<Row> doubtful;
  for (const Row k : guessNearest(grid_, block, limit, found, doubtful)) {
    const float guess = squaredLength(found.x[k] - block.x[k], found.y[k] - block.y[k]);
    sight(block, k, std::min(guess, limit * limit), UnitId::None, found);
  }
}

}  // namespace sandtable::sim
