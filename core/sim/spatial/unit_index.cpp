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

void UnitIndex::fillOneCell() {
  static_cast<CellLayout&>(grid_) = {};
  grid_.start.assign(grid_.cellCount() + 1, size_);
  grid_.start[0] = 0;
  std::size_t place = 0;
  for (std::size_t source = 0; source < sources_.size(); ++source) {
    const PointColumns some = sources_[source];
    Block<Code> codes;
    findCodes(grid_, some, codes);
    std::copy_n(codes.begin(), some.x.size(), &grid_.codes[place]);
    for (std::size_t i = 0; i < some.x.size(); ++i)
      grid_.points[place++] = {some.x[i], some.y[i], sourceHandles_[source][i]};
  }
}

void UnitIndex::sortIntoCells() {
  Box bounds;
  for (const PointColumns& some : sources_) widenToFit(bounds, some);
  static_cast<CellLayout&>(grid_) = CellLayout(bounds, size_);
  countCells(grid_, sources_, grid_.start);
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
}

void UnitIndex::build(const Tables& tables, const Units& units, const Population& population) {
  units_ = &units;
  hasTree_.store(false, std::memory_order_relaxed);
  scanned_.store(0, std::memory_order_relaxed);
  collect(tables, population);
  size_ = 0;
  for (const PointColumns& some : sources_) size_ += static_cast<std::int32_t>(some.x.size());
  grid_.points.resize(size_ + CellGrid::kPadding);
  grid_.codes.resize(size_ + CellGrid::kPadding);
  if (size_ <= CellLayout::kMostInOneCell) {
    fillOneCell();
  } else {
    sortIntoCells();
  }
  constexpr Code kHalfWayRound = 0x80008000;
  std::fill_n(&grid_.points[size_], CellGrid::kPadding, GridPoint());
  std::fill_n(&grid_.codes[size_], CellGrid::kPadding,
              size_ > 0 ? grid_.codes[size_ - 1] ^ kHalfWayRound : 0);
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

std::int32_t UnitIndex::nearest(float x, float y, float squared, Handle excluded) const {
  const auto box = [&] { return Box::around(x, y, std::sqrt(squared), std::sqrt(squared)); };
  std::int32_t scanned = scanForNearest(grid_, x, y, excluded, squared, kCheapScan);
  if (scanned == kTooCostly && prefersTree(box())) {
    Nearest found{squared};
    tree().search(x, y, excluded == Handle::None ? UnitId::None : units_->slot(excluded).id, found);
    return found.point;
  }
  if (scanned == kTooCostly)
    scanned = scanForNearest(grid_, x, y, excluded, squared, std::numeric_limits<int>::max());
  if (scanned != kTied) return scanned;

  Nearest found{squared};
  eachIn(box(), [&](std::int32_t point) {
    const float distance = squaredTo(point, x, y);
    if (distance > found.squared || handle(point) == excluded) return;
    if (const UnitId unit = id(point); found.losesTo(distance, unit))
      found = {distance, unit, point};
  });
  return found.point;
}

void UnitIndex::sight(PointColumns block, float limit, Sightings found, Selves selves) const {
  Block<Row> doubtful;
  const Seekers seekers = selves.column != nullptr ? Seekers::Members : Seekers::Outsiders;
  for (const Row k : guessNearest(grid_, block, seekers, limit, found, doubtful)) {
    const Handle self = selves[k];
    const bool bounds = found.unit[k] != Handle::None && found.unit[k] != self;
    const float squared =
        bounds ? squaredLength(found.x[k] - block.x[k], found.y[k] - block.y[k]) : limit * limit;
    const std::int32_t point = nearest(block.x[k], block.y[k], squared, self);
    const GridPoint& seen = grid_.points[point == kNoPoint ? size_ : point];
    found.x[k] = seen.x;
    found.y[k] = seen.y;
    found.unit[k] = seen.unit;
  }
}

}  // namespace sandtable::sim
