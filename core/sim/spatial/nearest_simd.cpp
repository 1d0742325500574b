#include <bit>
#include <cmath>

#include "core/sim/simd/prefetch.h"
#include "core/sim/simd/targets.h"
#include "core/sim/spatial/cell_grid.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/spatial/nearest_simd.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file once for each instruction set.
#include "core/sim/spatial/grid_vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sandtable::sim::HWY_NAMESPACE {

constexpr int kColumns = CellLayout::kWindowColumns;
constexpr int kRows = CellLayout::kWindowRows;

/// The squared distances between codes, in steps.
HWY_INLINE IntVector squaredSteps(IntVector a, IntVector b) {
#if HWY_TARGET == HWY_SCALAR
  const auto from = static_cast<Code>(hn::GetLane(a));
  const auto to = static_cast<Code>(hn::GetLane(b));
  const std::int64_t dx = static_cast<std::int16_t>(to - from);
  const std::int64_t dy = static_cast<std::int16_t>((to >> 16U) - (from >> 16U));
  return allInts(static_cast<std::int32_t>(dx * dx + dy * dy));
#else
  constexpr hn::Repartition<std::int16_t, Ints> kHalves;
  const auto apart = hn::BitCast(kHalves, a) - hn::BitCast(kHalves, b);
  IntVector odd = hn::Zero(kInts);
  const IntVector even = hn::ReorderWidenMulAccumulate(kInts, apart, apart, hn::Zero(kInts), odd);
  return hn::RearrangeToOddPlusEven(even, odd);
#endif
}

HWY_FLATTEN std::int32_t scanForNearestKernel(const CellGrid& grid, float x, float y,
                                              Handle excluded, float& squared, int mostCost) {
  constexpr hn::RebindToSigned<FewFloats> kFewInts;
  const auto few = [](float value) HWY_ATTR { return hn::Set(kFewFloats, value); };
  const float reach = std::sqrt(squared);
  auto best = few(std::bit_cast<float>(std::bit_cast<std::uint32_t>(squared) + 1));
  auto tiedAt = few(-1);
  auto winner = hn::Set(kFewInts, kNoPoint);
  const auto lanes = hn::Iota(kFewInts, 0);
  const Box box = Box::around(x, y, reach, reach);
  mostCost -= (grid.row(box.bottom) - grid.row(box.top) + 1) * CellGrid::kCostOfRow;
  if (mostCost < 0) return kTooCostly;
  grid.eachRun(box, [&](int first, int end) HWY_ATTR {
    mostCost -= end - first;
    if (mostCost < 0) return;
    for (int k = first; k < end; k += kFewLanes) {
      hn::Vec<FewFloats> dx;
      hn::Vec<FewFloats> dy;
      hn::Vec<FewFloats> units;
      loadPoints(&grid.points[k], dx, dy, units);
      dx = dx - few(x);
      dy = dy - few(y);
      const auto index = lanes + hn::Set(kFewInts, k);
      const auto counts =
          hn::AndNot(hn::BitCast(kFewInts, units) == hn::Set(kFewInts, static_cast<int>(excluded)),
                     index < hn::Set(kFewInts, end));
      const auto apart =
          hn::IfThenElse(hn::RebindMask(kFewFloats, counts), dx * dx + dy * dy, few(HUGE_VALF));
      tiedAt = hn::IfThenElse(apart == best, best, tiedAt);
      winner = hn::IfThenElse(hn::RebindMask(kFewInts, apart < best), index, winner);
      best = hn::Min(best, apart);
    }
  });
  if (mostCost < 0) return kTooCostly;
  const auto least = hn::MinOfLanes(kFewFloats, best);
  const auto entered = hn::RebindMask(kFewFloats, winner > hn::Set(kFewInts, kNoPoint));
  const unsigned leaders = bitsOf(kFewFloats, hn::And(best == least, entered));
  squared = hn::GetLane(least);
  if (leaders == 0) return kNoPoint;
  if ((leaders & (leaders - 1)) != 0 || !hn::AllFalse(kFewFloats, tiedAt == least)) return kTied;
  std::int32_t winners[kFewLanes];
  hn::StoreU(winner, kFewInts, winners);
  return winners[std::countr_zero(leaders)];
}

/// The least keys in each lane, in order. A key is a squared distance in steps, with the lowest
/// bits replaced by the point's place in the window.
template <int Places>
struct Podium {
  IntVector keys[Places];
};

template <int Places>
HWY_INLINE Podium<Places> merged(const Podium<Places>& a, const Podium<Places>& b) {
  Podium<Places> both;
  HWY_UNROLL(3)
  for (int place = 0; place < Places; ++place) {
    IntVector key = hn::Min(a.keys[place], b.keys[place]);
    HWY_UNROLL(2)
    for (int i = 0; i < place; ++i) key = hn::Min(key, hn::Max(a.keys[i], b.keys[place - 1 - i]));
    both.keys[place] = key;
  }
  return both;
}

/// Takes a vector for each of `Count` seekers from `i` on, and leaves a share of the lanes to each.
/// Reducing them together takes far fewer shuffles than reducing each by itself.
template <int Count, int Places, class PodiumOf>
HWY_INLINE Podium<Places> podiumsOf(int i, const PodiumOf& podiumOf) {
#if HWY_TARGET == HWY_SCALAR
  return podiumOf(i);
#else
  using Own = Podium<Places>;
  const auto shuffled = [](const Own& a, const Own& b, auto one, auto other) HWY_ATTR {
    Own ones;
    Own others;
    HWY_UNROLL(3)
    for (int place = 0; place < Places; ++place) {
      ones.keys[place] = one(a.keys[place], b.keys[place]);
      others.keys[place] = other(a.keys[place], b.keys[place]);
    }
    return merged(ones, others);
  };
  if constexpr (Count == 4) {
    const auto zipped = [&](const Own& a, const Own& b) HWY_ATTR {
      return shuffled(
          a, b, [](IntVector x, IntVector y) HWY_ATTR { return hn::InterleaveLower(kInts, x, y); },
          [](IntVector x, IntVector y) HWY_ATTR { return hn::InterleaveUpper(kInts, x, y); });
    };
    return zipped(zipped(podiumOf(i), podiumOf(i + 2)), zipped(podiumOf(i + 1), podiumOf(i + 3)));
  } else if constexpr (Count == kLanes) {
    return shuffled(
        podiumsOf<Count / 2, Places>(i, podiumOf),
        podiumsOf<Count / 2, Places>(i + Count / 2, podiumOf),
        [](IntVector x, IntVector y) HWY_ATTR { return hn::ConcatLowerLower(kInts, y, x); },
        [](IntVector x, IntVector y) HWY_ATTR { return hn::ConcatUpperUpper(kInts, y, x); });
  } else {
    return shuffled(
        podiumsOf<Count / 2, Places>(i, podiumOf),
        podiumsOf<Count / 2, Places>(i + Count / 2, podiumOf),
        [](IntVector x, IntVector y) HWY_ATTR { return hn::OddEvenBlocks(y, x); },
        [](IntVector x, IntVector y)
            HWY_ATTR { return hn::SwapAdjacentBlocks(hn::OddEvenBlocks(x, y)); });
  }
#endif
}

/// The cells round each seeker of a block, as runs of points.
struct Windows {
  static constexpr int kTagBits = 63;

  Block<Code> seeker;
  Block<std::int32_t> corner;  ///< The first cell.
  std::array<Block<std::int32_t>, kRows> runs;
  Block<float> clear;  ///< No point outside the runs is as near as this.
  Block<std::int32_t> pick;
  Block<std::int32_t> runnerUp;  ///< Its key.
};

HWY_INLINE void openWindows(const CellGrid& grid, PointColumns block, int padded,
                            Windows& windows) {
  const CellLayout layout = grid;
  const float rounding = 1e-6F * std::max(static_cast<float>(layout.columns) * layout.cellWidth,
                                          static_cast<float>(layout.rows) * layout.cellHeight);
  Block<std::int32_t>& corner = windows.corner;
  eachVector(block, [&](int i, Vector x, Vector y) HWY_ATTR {
    Vector clear = all(1e9F);
    const auto firstOf = [&](Vector at, int span, int total, float size) HWY_ATTR {
      const auto cells = static_cast<float>(span);
      const Vector first = hn::Floor(clamped(at - all((cells - 1) / 2), total - span));
      // Nothing lies beyond the outermost cells.
      clear = hn::IfThenElse(first > all(0), hn::Min(clear, (at - first) * all(size)), clear);
      clear = hn::IfThenElse(first < all(static_cast<float>(total - span)),
                             hn::Min(clear, (first + all(cells) - at) * all(size)), clear);
      return first;
    };
    const Vector column = firstOf(columnOf(layout, x), kColumns, layout.columns, layout.cellWidth);
    const Vector row = firstOf(rowOf(layout, y), kRows, layout.rows, layout.cellHeight);
    hn::StoreU(clear * all(0.999F) - all(rounding), kFloats, &windows.clear[i]);
    storeInts(codeOf(layout, x, y), &windows.seeker[i]);
    storeInts(cellAt(layout, column, row), &corner[i]);
  });

  // A loop of its own, so that the cache misses of many seekers overlap.
  Block<std::int32_t> room;
  const std::int32_t* start = grid.start.data();
  const std::ptrdiff_t stride = layout.columns;
  Block<Row> listed;
  const std::span<const Row> strays = straysAmong(layout, corner, block.x.size(), listed);
  for (const Row i : strays) {
    for (int row = 0; row < kRows; ++row) {
      prefetch(start + corner[i] + row * stride);
      prefetch(start + corner[i] + row * stride + kColumns);
    }
  }
  for (int i = 0; i < padded; ++i) {
    const std::int32_t* cell = start + corner[i];
    std::int32_t signs = 0;
    HWY_UNROLL(3)
    for (int row = 0; row < kRows; ++row) {
      const std::int32_t first = cell[row * stride];
      signs |= first + kRun - cell[row * stride + kColumns];
      windows.runs[row][i] = first;
    }
    room[i] = signs;
  }
  for (const Row i : strays) {
    for (const Block<std::int32_t>& runs : windows.runs) {
      prefetch(&grid.codes[runs[i]]);
      prefetch(&grid.codes[runs[i] + kRun - 1]);
    }
  }
  for (int i = 0; i < padded; i += kLanes) {
    // The runs must not overlap, or a point would tie with itself.
    for (int row = 1; row < kRows; ++row) {
      const IntVector afterLast = loadInts(&windows.runs[row - 1][i]) + allInts(kRun);
      storeInts(hn::Max(afterLast, loadInts(&windows.runs[row][i])), &windows.runs[row][i]);
    }
    const auto cutShort = hn::RebindMask(kFloats, loadInts(&room[i]) < allInts(0));
    hn::StoreU(hn::IfThenZeroElse(cutShort, load(&windows.clear[i])), kFloats, &windows.clear[i]);
  }
}

/// With one cell, every seeker's window is all of it.
HWY_INLINE void openWholeWindows(const CellGrid& grid, PointColumns block, Windows& windows) {
  const CellLayout layout = grid;
  eachVector(block, [&](int i, Vector x, Vector y) HWY_ATTR {
    hn::StoreU(all(1e9F), kFloats, &windows.clear[i]);
    storeInts(codeOf(layout, x, y), &windows.seeker[i]);
  });
}

/// Sorted seekers sweep the grid row by row, so what lies below these will be needed soon.
HWY_INLINE void prefetchNextRow(const CellGrid& grid, const Windows& windows, int i) {
  constexpr int kPointsPerLine = 5;
  const int cell = windows.corner[i] + kRows * grid.columns;
  // A row holds about as many points as cells.
  const int point = windows.runs[kRows - 1][i] + grid.columns;
  if (cell >= grid.cellCount() || point + kLanes >= std::ssize(grid.codes)) return;
  prefetch(&grid.start[cell]);
  prefetch(&grid.codes[point]);
  for (int k = 0; k < kLanes; k += kPointsPerLine) prefetch(&grid.points[point + k]);
}

/// Finds the nearest two codes in each window. With a third place, the first is the seeker's own.
/// `Whole` is how many codes there may be in the one cell, or else 0.
template <int Places, int Whole>
HWY_INLINE void pickInWindows(const CellGrid& grid, int padded, Windows& windows) {
  const Code* codes = grid.codes.data();
  const IntVector tagBits = allInts(Windows::kTagBits);
  const auto podiumOf = [&](int i) HWY_ATTR {
    const IntVector seeker = allInts(static_cast<int>(windows.seeker[i]));
    const auto keys = [&](int tag) HWY_ATTR {
      const Code* run = Whole > 0 ? codes + tag : codes + windows.runs[tag / kRun][i] + tag % kRun;
      return hn::Or(hn::AndNot(tagBits, squaredSteps(loadInts(run), seeker)),
                    laneNumbers() + allInts(tag));
    };
    Podium<Places> podium;
    HWY_UNROLL(8)
    for (int nth = 0; nth < (Whole > 0 ? Whole : kRows * kRun) / kLanes; ++nth) {
      IntVector next = keys(nth * kLanes);
      HWY_UNROLL(3)
      for (int place = 0; place < Places; ++place) {
        const IntVector held = place < nth ? podium.keys[place] : next;
        podium.keys[place] = hn::Min(held, next);
        next = hn::Max(held, next);
        if (place == nth) break;
      }
    }
    return podium;
  };
  for (int i = 0; i < padded; i += kLanes) {
    if (Whole == 0 && !grid.fitsTheCache()) prefetchNextRow(grid, windows, i);
    const Podium<Places> podium = podiumsOf<kLanes, Places>(i, podiumOf);
    const IntVector best = podium.keys[Places - 2];
    IntVector runnerUp = podium.keys[Places - 1];
    // Of two on nearly one spot, either may be the seeker.
    if (Places == 3) runnerUp = hn::IfThenElseZero(best > tagBits, runnerUp);
    const IntVector tag = hn::And(best, tagBits);
    storeInts(runnerUp, &windows.runnerUp[i]);
    if (Whole > 0) {
      storeInts(tag, &windows.pick[i]);
      continue;
    }
    IntVector run = loadInts(&windows.runs[0][i]);
    for (int row = 1; row < kRows; ++row)
      run = hn::IfThenElse(tag < allInts(row * kRun), run, loadInts(&windows.runs[row][i]));
    storeInts(run + hn::And(tag, allInts(kRun - 1)), &windows.pick[i]);
    for (int k = i - kLanes; k >= 0 && k < i; ++k) prefetch(&grid.points[windows.pick[k]].y);
  }
}

template <int Whole>
HWY_INLINE void pickFor(Seekers seekers, const CellGrid& grid, int padded, Windows& windows) {
  if (seekers == Seekers::Members) {
    pickInWindows<3, Whole>(grid, padded, windows);
  } else {
    pickInWindows<2, Whole>(grid, padded, windows);
  }
}

HWY_FLATTEN std::size_t guessNearestKernel(const CellGrid& grid, PointColumns block,
                                           Seekers seekers, float limit, Sightings found,
                                           Block<Row>& doubtful) {
  const auto count = static_cast<int>(block.x.size());
  const int padded = (count + kLanes - 1) / kLanes * kLanes;
  Windows windows;
  if (!grid.usesOneCell()) {
    openWindows(grid, block, padded, windows);
    pickFor<0>(seekers, grid, padded, windows);
  } else {
    openWholeWindows(grid, block, windows);
    constexpr int kHalf = CellLayout::kMostInOneCell / 2;
    grid.start[1] <= kHalf ? pickFor<kHalf>(seekers, grid, padded, windows)
                           : pickFor<2 * kHalf>(seekers, grid, padded, windows);
  }

  // Plain loads beat the gather instruction on common processors.
  const GridPoint* points = grid.points.data();
  for (int i = 0; i < padded; ++i) {
    const GridPoint& point = points[windows.pick[i]];
    found.x[i] = point.x;
    found.y[i] = point.y;
    found.unit[i] = point.unit;
  }
  const Vector step = all(0.9999F / grid.stepsPerPixel);
  const Vector most = all(limit * limit);
  Block<std::int32_t> proven;
  eachVector(block, [&](int i, Vector x, Vector y) HWY_ATTR {
    const Vector dx = load(&found.x[i]) - x;
    const Vector dy = load(&found.y[i]) - y;
    const Vector squared = dx * dx + dy * dy;
    // Rounding two positions changes their distance by less than a step and a half.
    const IntVector runnerUp =
        hn::Max(hn::AndNot(allInts(Windows::kTagBits), loadInts(&windows.runnerUp[i])), allInts(0));
    const Vector others = (hn::Sqrt(hn::ConvertTo(kFloats, runnerUp)) - all(1.5F)) * step;
    const Vector clear = hn::Max(hn::Min(others, load(&windows.clear[i])), all(0));
    storeInts(hn::IfThenElse(hn::RebindMask(kInts, squared > most),
                             allInts(static_cast<int>(Handle::None)), loadInts(&found.unit[i])),
              &found.unit[i]);
    const auto holds = hn::RebindMask(kInts, clear * clear > hn::Min(squared, most));
    storeInts(hn::IfThenElseZero(holds, allInts(1)), &proven[i]);
  });
  return rowsAtMost(std::span(proven).first(count), 0, 0, doubtful.data()).size();
}

}  // namespace sandtable::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandtable::sim {

HWY_EXPORT(guessNearestKernel);
HWY_EXPORT(scanForNearestKernel);

std::span<Row> guessNearest(const CellGrid& grid, PointColumns block, Seekers seekers, float limit,
                            Sightings found, Block<Row>& doubtful) {
  return {doubtful.data(),
          HWY_DYNAMIC_DISPATCH(guessNearestKernel)(grid, block, seekers, limit, found, doubtful)};
}

std::int32_t scanForNearest(const CellGrid& grid, float x, float y, Handle excluded, float& squared,
                            int mostCost) {
  return HWY_DYNAMIC_DISPATCH(scanForNearestKernel)(grid, x, y, excluded, squared, mostCost);
}

}  // namespace sandtable::sim
#endif
