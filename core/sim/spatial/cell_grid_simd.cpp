#include <bit>
#include <cmath>

#include "core/sim/spatial/cell_grid.h"

// No processor of the last fifteen years stops at this one.
#define HWY_DISABLED_TARGETS HWY_SSSE3
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/spatial/cell_grid_simd.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sandtable::sim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, CellLayout::kRun>;
using Ints = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;
using IntVector = hn::Vec<Ints>;

constexpr Floats kFloats;
constexpr Ints kInts;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(kFloats));
constexpr int kRun = CellLayout::kRun;
/// Queries are prepared this many at a time.
constexpr int kBlock = 256;
/// A search of more rows or points than this is left to the caller, which has a tree.
constexpr int kMostRowsScanned = 12;
constexpr int kMostPointsScanned = 256;

HWY_INLINE Vector all(float value) { return hn::Set(kFloats, value); }
HWY_INLINE IntVector allInts(int value) { return hn::Set(kInts, value); }
HWY_INLINE IntVector laneNumbers() {
  static constexpr std::int32_t kNumbers[kRun] = {0, 1, 2, 3, 4, 5, 6, 7};
  return hn::LoadU(kInts, kNumbers);
}
HWY_INLINE Vector load(const float* from) { return hn::LoadU(kFloats, from); }
HWY_INLINE Vector clamped(Vector value, int highest) {
  return hn::Min(hn::Max(value, all(0)), all(static_cast<float>(highest)));
}
HWY_INLINE unsigned bitsOf(hn::Mask<Floats> mask) {
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(kFloats, mask, bytes);
  return bytes[0];
}
HWY_INLINE Vector squaredTo(const float* xs, const float* ys, Vector x, Vector y) {
  const Vector dx = load(xs) - x;
  const Vector dy = load(ys) - y;
  return dx * dx + dy * dy;
}

/// Calls `visit(i, x, y)` for each vector of points. The last is filled up with copies of a point.
template <class Visit>
HWY_INLINE void eachVector(PointColumns points, Visit visit) {
  const auto count = static_cast<int>(points.x.size());
  int i = 0;
  for (; i + kLanes <= count; i += kLanes) visit(i, load(&points.x[i]), load(&points.y[i]));
  if (i == count) return;
  float x[kLanes];
  float y[kLanes];
  for (int lane = 0; lane < kLanes; ++lane) {
    x[lane] = points.x[std::min(i + lane, count - 1)];
    y[lane] = points.y[std::min(i + lane, count - 1)];
  }
  visit(i, load(x), load(y));
}

HWY_INLINE PointColumns blockOf(PointColumns points, std::size_t first) {
  const std::size_t count = std::min<std::size_t>(kBlock, points.x.size() - first);
  return {points.x.subspan(first, count), points.y.subspan(first, count)};
}

HWY_INLINE IntVector cellAt(const CellLayout& layout, Vector column, Vector row) {
  return hn::ConvertTo(kInts, row) * allInts(layout.columns) + hn::ConvertTo(kInts, column);
}
HWY_INLINE Vector columnOf(const CellLayout& layout, Vector x) {
  return (x - all(layout.left)) * all(layout.perWidth);
}
HWY_INLINE Vector rowOf(const CellLayout& layout, Vector y) {
  return (y - all(layout.top)) * all(layout.perHeight);
}

void widenToFitKernel(Box& bounds, PointColumns points) {
  Vector left = all(bounds.left);
  Vector top = all(bounds.top);
  Vector right = all(bounds.right);
  Vector bottom = all(bounds.bottom);
  eachVector(points, [&](int, Vector x, Vector y) HWY_ATTR {
    left = hn::Min(left, x);
    top = hn::Min(top, y);
    right = hn::Max(right, x);
    bottom = hn::Max(bottom, y);
  });
  bounds = {hn::GetLane(hn::MinOfLanes(kFloats, left)), hn::GetLane(hn::MinOfLanes(kFloats, top)),
            hn::GetLane(hn::MaxOfLanes(kFloats, right)),
            hn::GetLane(hn::MaxOfLanes(kFloats, bottom))};
}

void findCellsKernel(const CellLayout& shared, PointColumns points, std::int32_t* cells) {
  const CellLayout layout = shared;  // A copy, which the stores cannot alias.
  const auto count = static_cast<int>(points.x.size());
  int i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    const Vector column = clamped(columnOf(layout, load(&points.x[i])), layout.columns - 1);
    const Vector row = clamped(rowOf(layout, load(&points.y[i])), layout.rows - 1);
    hn::StoreU(cellAt(layout, column, row), kInts, cells + i);
  }
  for (; i < count; ++i)
    cells[i] = layout.row(points.y[i]) * layout.columns + layout.column(points.x[i]);
}

HWY_INLINE Vector justAbove(float positive) {
  return all(std::bit_cast<float>(std::bit_cast<std::uint32_t>(positive) + 1));
}

/// The nearest point so far in each lane.
struct Contest {
  Vector x, y, best;
  IntVector winner = allInts(kNoPoint);
  Vector tiedAt = all(-1);

  HWY_INLINE void enter(const CellGrid& grid, int first, int end) {
    for (int k = first; k < end; k += kLanes) {
      const IntVector index = laneNumbers() + allInts(k);
      const auto inRun = hn::RebindMask(kFloats, index < allInts(end));
      const Vector squared =
          hn::IfThenElse(inRun, squaredTo(&grid.x[k], &grid.y[k], x, y), all(HUGE_VALF));
      tiedAt = hn::IfThenElse(squared == best, best, tiedAt);
      winner = hn::IfThenElse(hn::RebindMask(kInts, squared < best), index, winner);
      best = hn::Min(best, squared);
    }
  }

  HWY_INLINE std::int32_t decide(float& squared) const {
    const Vector least = hn::MinOfLanes(kFloats, best);
    const auto entered = hn::RebindMask(kFloats, winner > allInts(kNoPoint));
    const unsigned leaders = bitsOf(hn::And(best == least, entered));
    squared = hn::GetLane(least);
    if (leaders == 0) return kNoPoint;
    if ((leaders & (leaders - 1)) != 0 || bitsOf(tiedAt == least) != 0) return kUndecided;
    std::int32_t winners[kLanes];
    hn::StoreU(winner, kInts, winners);
    return winners[std::countr_zero(leaders)];
  }
};

template <bool GivesUp>
HWY_INLINE std::int32_t scan(const CellGrid& grid, float x, float y, float& squared) {
  const float reach = std::sqrt(squared);
  const Box box = Box::around(x, y, reach, reach);
  const int top = grid.row(box.top);
  const int bottom = grid.row(box.bottom);
  if (GivesUp && bottom - top >= kMostRowsScanned) return kUndecided;
  Contest contest{all(x), all(y), justAbove(squared)};
  const std::int32_t* start = grid.start.data() + top * grid.columns;
  const int left = grid.column(box.left);
  const int right = grid.column(box.right) + 1;
  for (int row = top; row <= bottom; ++row, start += grid.columns) {
    if (GivesUp && start[right] - start[left] > kMostPointsScanned) return kUndecided;
    contest.enter(grid, start[left], start[right]);
  }
  return contest.decide(squared);
}

std::int32_t scanForNearestKernel(const CellGrid& grid, float x, float y, float& squared) {
  return scan<false>(grid, x, y, squared);
}

/// The two least keys in each lane. A key is the bits of a squared distance, which sort as integers
/// do, with the lowest four replaced by the point's place in the window.
struct Podium {
  IntVector first, second;
};

HWY_INLINE Podium merged(Podium a, Podium b) {
  return {hn::Min(a.first, b.first),
          hn::Min(hn::Max(a.first, b.first), hn::Min(a.second, b.second))};
}

/// Takes a vector for each of the seekers from `i` on, and gives each seeker's result in one lane.
/// Reducing them together takes far fewer shuffles than reducing each by itself.
template <class PodiumOf>
HWY_INLINE Podium podiumsOf(int i, PodiumOf podiumOf) {
#if HWY_TARGET == HWY_SCALAR
  return podiumOf(i);
#else
  const auto zipped = [](Podium a, Podium b) HWY_ATTR {
    return merged({hn::InterleaveLower(kInts, a.first, b.first),
                   hn::InterleaveLower(kInts, a.second, b.second)},
                  {hn::InterleaveUpper(kInts, a.first, b.first),
                   hn::InterleaveUpper(kInts, a.second, b.second)});
  };
  const auto four = [&](int from) HWY_ATTR {
    return zipped(zipped(podiumOf(from), podiumOf(from + 2)),
                  zipped(podiumOf(from + 1), podiumOf(from + 3)));
  };
  if constexpr (kLanes == 4) return four(i);
  const Podium a = four(i);
  const Podium b = four(i + 4);
  return merged({hn::ConcatLowerLower(kInts, b.first, a.first),
                 hn::ConcatLowerLower(kInts, b.second, a.second)},
                {hn::ConcatUpperUpper(kInts, b.first, a.first),
                 hn::ConcatUpperUpper(kInts, b.second, a.second)});
#endif
}

/// Each seeker first reads the window of cells round it: two runs, and no branch. That settles it
/// when the runs are short and the best point is nearer than the window's edge.
HWY_FLATTEN void findNearestInBlock(const CellGrid& grid, PointColumns seekers, float limitSquared,
                                    std::int32_t* nearest, float* squared) {
  const CellLayout layout = grid;
  constexpr int kWindow = CellLayout::kWindowColumns;
  std::int32_t corner[kBlock];
  float proven[kBlock];
  float seekerX[kBlock];
  float seekerY[kBlock];
  eachVector(seekers, [&](int i, Vector x, Vector y) HWY_ATTR {
    const Vector across = columnOf(layout, x);
    const Vector down = rowOf(layout, y);
    const Vector column =
        hn::Floor(clamped(across - all((kWindow - 1) * 0.5F), layout.columns - kWindow));
    const Vector row = hn::Floor(clamped(down - all(0.5F), layout.rows - 2));
    const auto margin = [](Vector at, Vector first, int span, int total, float size) HWY_ATTR {
      const Vector before = hn::IfThenElse(first > all(0), at - first, all(1e9F));
      const Vector after = hn::IfThenElse(first < all(static_cast<float>(total - span)),
                                          first + all(static_cast<float>(span)) - at, all(1e9F));
      return hn::Min(before, after) * all(size);
    };
    const Vector edge = hn::Min(margin(across, column, kWindow, layout.columns, layout.cellWidth),
                                margin(down, row, 2, layout.rows, layout.cellHeight));
    const Vector safe = hn::Max(edge * all(0.999F) - all(0.1F), all(0));
    hn::StoreU(x, kFloats, seekerX + i);
    hn::StoreU(y, kFloats, seekerY + i);
    hn::StoreU(safe * safe, kFloats, proven + i);
    hn::StoreU(cellAt(layout, column, row), kInts, corner + i);
  });

  const std::int32_t* upperStart = grid.start.data();
  const std::int32_t* lowerStart = upperStart + layout.columns;
  const float* xs = grid.x.data();
  const float* ys = grid.y.data();
  const auto count = static_cast<int>(seekers.x.size());
  const int padded = (count + kLanes - 1) / kLanes * kLanes;
  std::int32_t upper[kBlock];
  std::int32_t lower[kBlock];
  std::int32_t longest[kBlock];
  for (int i = 0; i < padded; ++i) {
    const int cell = corner[i];
    upper[i] = upperStart[cell];
    lower[i] = lowerStart[cell];
    longest[i] =
        std::max(upperStart[cell + kWindow] - upper[i], lowerStart[cell + kWindow] - lower[i]);
  }

  const IntVector tagBits = allInts(2 * kRun - 1);
  const auto podiumOf = [&](int i) HWY_ATTR {
    const Vector x = all(seekerX[i]);
    const Vector y = all(seekerY[i]);
    const auto keys = [&](int first, int tag) HWY_ATTR {
      return hn::Or(
          hn::AndNot(tagBits, hn::BitCast(kInts, squaredTo(xs + first, ys + first, x, y))),
          laneNumbers() + allInts(tag));
    };
    Podium podium{};
    for (int part = 0; part < kRun; part += kLanes) {
      const IntVector above = keys(upper[i] + part, part);
      const IntVector below = keys(lower[i] + part, kRun + part);
      const Podium pair{hn::Min(above, below), hn::Max(above, below)};
      podium = part == 0 ? pair : merged(podium, pair);
    }
    return podium;
  };
  const IntVector limit = hn::BitCast(kInts, all(limitSquared));
  std::uint64_t open[kBlock / 64] = {};
  for (int i = 0; i < count; i += kLanes) {
    const Podium podium = podiumsOf(i, podiumOf);
    const IntVector atLeast = hn::AndNot(tagBits, podium.first);
    const IntVector atMost = hn::Or(podium.first, tagBits);
    const IntVector tag = hn::And(podium.first, tagBits);
    const IntVector run = hn::IfThenElse(tag < allInts(kRun), hn::LoadU(kInts, upper + i),
                                         hn::LoadU(kInts, lower + i) - allInts(kRun));
    const auto beyond = atLeast > limit;
    const IntVector bound = hn::Min(atMost, limit);
    hn::StoreU(hn::IfThenElse(beyond, allInts(kNoPoint), run + tag), kInts, nearest + i);
    hn::StoreU(hn::BitCast(kFloats, bound), kFloats, squared + i);
    const auto tooClose =
        hn::AndNot(beyond, hn::Or(atMost > limit, hn::Or(podium.second, tagBits) == atMost));
    const auto unproven = hn::Or(hn::LoadU(kInts, longest + i) > allInts(kRun),
                                 bound > hn::BitCast(kInts, load(proven + i)));
    open[i / 64] |=
        std::uint64_t{bitsOf(hn::And(hn::RebindMask(kFloats, hn::Or(tooClose, unproven)),
                                     hn::FirstN(kFloats, count - i)))}
        << (i % 64);
  }
  for (int word = 0; word * 64 < count; ++word) {
    for (std::uint64_t bits = open[word]; bits != 0; bits &= bits - 1) {
      const int i = word * 64 + std::countr_zero(bits);
      nearest[i] = scan<true>(grid, seekerX[i], seekerY[i], squared[i]);
    }
  }
}

void findNearestKernel(const CellGrid& grid, PointColumns seekers, float limit,
                       std::int32_t* nearest, float* squared) {
  if (grid.cellCount() == 1) {
    for (std::size_t i = 0; i < seekers.x.size(); ++i) {
      Contest contest{all(seekers.x[i]), all(seekers.y[i]), justAbove(limit * limit)};
      contest.enter(grid, 0, grid.start[1]);
      nearest[i] = contest.decide(squared[i]);
    }
    return;
  }
  for (std::size_t first = 0; first < seekers.x.size(); first += kBlock) {
    findNearestInBlock(grid, blockOf(seekers, first), limit * limit, nearest + first,
                       squared + first);
  }
}

void measureToKernel(const CellGrid& grid, PointColumns seekers, const std::int32_t* nearest,
                     float* towardsX, float* towardsY, float* distance) {
  const float* xs = grid.x.data();
  const float* ys = grid.y.data();
  const auto count = static_cast<int>(seekers.x.size());
  // Plain loads beat the gather instruction on common processors.
  for (int i = 0; i < count; ++i) {
    const int k = std::max(nearest[i], 0);
    towardsX[i] = xs[k];
    towardsY[i] = ys[k];
  }
  eachVector(seekers, [&](int i, Vector x, Vector y) HWY_ATTR {
    const auto found =
        hn::And(hn::FirstN(kFloats, count - i),
                hn::RebindMask(kFloats, hn::LoadU(kInts, nearest + i) > allInts(kNoPoint)));
    const Vector dx = hn::IfThenElseZero(found, load(towardsX + i) - x);
    const Vector dy = hn::IfThenElseZero(found, load(towardsY + i) - y);
    const Vector length = hn::Sqrt(dx * dx + dy * dy);
    const Vector scale = hn::IfThenElseZero(length > all(0), all(1) / length);
    hn::StoreU(dx * scale, kFloats, towardsX + i);
    hn::StoreU(dy * scale, kFloats, towardsY + i);
    hn::StoreU(hn::IfThenElse(found, length, all(kFar)), kFloats, distance + i);
  });
}

void findTouchingKernel(const CellGrid& grid, PointColumns probes, float reachX, float reachY,
                        bool* touching) {
  const CellLayout layout = grid;
  const Box reach = Box::around(0, 0, reachX, reachY);
  const float* xs = grid.x.data();
  const float* ys = grid.y.data();
  const std::int32_t* start = grid.start.data();
  const Vector wide = all(reach.right);
  const Vector tall = all(reach.bottom);
  const auto gapTo = [=](int k, Vector x, Vector y) HWY_ATTR {
    return hn::Max(hn::Abs(load(xs + k) - x) - wide, hn::Abs(load(ys + k) - y) - tall);
  };
  const bool single = layout.cellCount() == 1;
  // With one row there is no second run to read, and a tall reach would need a third.
  if (single || 2.01F * reach.bottom >= layout.cellHeight) {
    for (int i = 0; i < static_cast<int>(probes.x.size()); ++i) {
      Vector least = all(single ? kFar : 0);
      for (int k = 0; single && k < start[1]; k += kLanes)
        least = hn::Min(least, gapTo(k, all(probes.x[i]), all(probes.y[i])));
      touching[i] = bitsOf(least <= all(0)) != 0;
    }
    return;
  }
  const auto span = static_cast<int>(
      std::min(2.01F * reach.right * layout.perWidth + 2, static_cast<float>(layout.columns)));
  for (std::size_t first = 0; first < probes.x.size(); first += kBlock) {
    const PointColumns block = blockOf(probes, first);
    std::int32_t upper[kBlock];
    std::int32_t lower[kBlock];
    eachVector(block, [&](int i, Vector x, Vector y) HWY_ATTR {
      const Vector column = clamped(columnOf(layout, x + all(reach.left)), layout.columns - span);
      hn::StoreU(
          cellAt(layout, column, clamped(rowOf(layout, y + all(reach.top)), layout.rows - 1)),
          kInts, upper + i);
      hn::StoreU(
          cellAt(layout, column, clamped(rowOf(layout, y + all(reach.bottom)), layout.rows - 1)),
          kInts, lower + i);
    });
    // A loop of its own, so that the cache misses of many probes overlap.
    const auto count = static_cast<int>(block.x.size());
    bool crowded[kBlock];
    for (int i = 0; i < count; ++i) {
      const std::int32_t* above = start + upper[i];
      const std::int32_t* below = start + lower[i];
      crowded[i] = std::max(above[span] - above[0], below[span] - below[0]) > kRun;
      upper[i] = above[0];
      lower[i] = below[0];
    }
    for (int i = 0; i < count; ++i) {
      const Vector x = all(block.x[i]);
      const Vector y = all(block.y[i]);
      Vector least = all(kFar);
      for (int part = 0; part < kRun; part += kLanes) {
        least = hn::Min(least, hn::Min(gapTo(upper[i] + part, x, y), gapTo(lower[i] + part, x, y)));
      }
      touching[first + i] = (bitsOf(least <= all(0)) | static_cast<unsigned>(crowded[i])) != 0;
    }
  }
}

std::uint64_t pointsInKernel(const CellGrid& grid, int first, int count, const Box& box) {
  std::uint64_t inside = 0;
  for (int k = 0; k < count; k += kLanes) {
    const Vector x = load(&grid.x[first + k]);
    const Vector y = load(&grid.y[first + k]);
    const Vector outside = hn::Max(hn::Max(all(box.left) - x, x - all(box.right)),
                                   hn::Max(all(box.top) - y, y - all(box.bottom)));
    inside |= std::uint64_t{bitsOf(outside <= all(0))} << k;
  }
  return inside & ~std::uint64_t{0} >> (kPointsPerMask - count);
}

}  // namespace sandtable::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandtable::sim {

HWY_EXPORT(widenToFitKernel);
HWY_EXPORT(findCellsKernel);
HWY_EXPORT(findNearestKernel);
HWY_EXPORT(scanForNearestKernel);
HWY_EXPORT(measureToKernel);
HWY_EXPORT(findTouchingKernel);
HWY_EXPORT(pointsInKernel);

std::uint64_t pointsIn(const CellGrid& grid, int first, int count, const Box& box) {
  return HWY_DYNAMIC_DISPATCH(pointsInKernel)(grid, first, count, box);
}

void widenToFit(Box& bounds, PointColumns points) {
  HWY_DYNAMIC_DISPATCH(widenToFitKernel)(bounds, points);
}

void findCells(const CellLayout& layout, PointColumns points, std::int32_t* cells) {
  HWY_DYNAMIC_DISPATCH(findCellsKernel)(layout, points, cells);
}

void findNearest(const CellGrid& grid, PointColumns seekers, float limit, std::int32_t* nearest,
                 float* squared) {
  HWY_DYNAMIC_DISPATCH(findNearestKernel)(grid, seekers, limit, nearest, squared);
}

std::int32_t scanForNearest(const CellGrid& grid, float x, float y, float& squared) {
  return HWY_DYNAMIC_DISPATCH(scanForNearestKernel)(grid, x, y, squared);
}

void measureTo(const CellGrid& grid, PointColumns seekers, const std::int32_t* nearest,
               float* towardsX, float* towardsY, float* distance) {
  HWY_DYNAMIC_DISPATCH(measureToKernel)(grid, seekers, nearest, towardsX, towardsY, distance);
}

void findTouching(const CellGrid& grid, PointColumns probes, float reachX, float reachY,
                  bool* touching) {
  HWY_DYNAMIC_DISPATCH(findTouchingKernel)(grid, probes, reachX, reachY, touching);
}

}  // namespace sandtable::sim
#endif
