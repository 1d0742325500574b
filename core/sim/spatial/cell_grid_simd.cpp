#include <numeric>

#include "core/sim/simd/targets.h"
#include "core/sim/spatial/cell_grid.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/spatial/cell_grid_simd.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file once for each instruction set.
#include "core/sim/spatial/grid_vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sandtable::sim::HWY_NAMESPACE {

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

void addUpKernel(std::span<std::int32_t> counts) {
  std::int32_t total = 0;
  std::size_t i = 0;
#if HWY_TARGET != HWY_SCALAR
  const auto shifted = [](IntVector sums, int by) HWY_ATTR {
    const IntVector from = laneNumbers() - allInts(by);
    return hn::IfThenZeroElse(
        from < allInts(0),
        hn::TableLookupLanes(sums, hn::IndicesFromVec(kInts, hn::Max(from, allInts(0)))));
  };
  const auto last = hn::IndicesFromVec(kInts, allInts(kLanes - 1));
  IntVector before = allInts(0);
  for (; i + kLanes <= counts.size(); i += kLanes) {
    IntVector sums = loadInts(&counts[i]);
    HWY_UNROLL(4)
    for (int by = 1; by < kLanes; by *= 2) sums = sums + shifted(sums, by);
    storeInts(before + sums, &counts[i]);
    before = before + hn::TableLookupLanes(sums, last);
  }
  total = hn::GetLane(before);
#endif
  for (; i < counts.size(); ++i) counts[i] = total += counts[i];
}

// Kernels copy the layout, so that their stores cannot alias it.

HWY_FLATTEN void findCellsKernel(const CellLayout& shared, PointColumns block,
                                 Block<std::int32_t>& cells) {
  const CellLayout layout = shared;
  eachVector(block, [&](int i, Vector x, Vector y) HWY_ATTR {
    storeInts(cellAt(layout, clamped(columnOf(layout, x), layout.columns - 1),
                     clamped(rowOf(layout, y), layout.rows - 1)),
              &cells[i]);
  });
}

HWY_FLATTEN void findCodesKernel(const CellLayout& shared, PointColumns block, Block<Code>& codes) {
  const CellLayout layout = shared;
  eachVector(block, [&](int i, Vector x, Vector y)
                        HWY_ATTR { storeInts(codeOf(layout, x, y), &codes[i]); });
}

/// Zero for the codes that are in the box from `corner`, of that `size` in steps.
template <class D>
HWY_INLINE hn::Vec<D> stepsOutside(D tag, hn::Vec<D> codes, Code corner, Code size) {
#if HWY_TARGET == HWY_SCALAR
  const auto code = static_cast<Code>(hn::GetLane(codes));
  const auto beyond = [=](unsigned shift) {
    return static_cast<std::uint16_t>((code >> shift) - (corner >> shift)) >
           static_cast<std::uint16_t>(size >> shift);
  };
  return hn::Set(tag, beyond(0) || beyond(16) ? 1 : 0);
#else
  const auto halves = [](hn::Vec<D> words) HWY_ATTR {
    return hn::BitCast(hn::Repartition<std::uint16_t, D>(), words);
  };
  return hn::BitCast(tag, hn::SaturatedSub(halves(codes) - halves(hn::Set(tag, corner)),
                                           halves(hn::Set(tag, size))));
#endif
}

/// Tests each probe against two runs of `Run` codes.
template <int Run>
HWY_INLINE std::size_t listTouching(const CellGrid& grid, PointColumns block, const Box& reach,
                                    int span, Block<Row>& touching) {
  const CellLayout layout = grid;
  Block<std::int32_t> upper;
  Block<std::int32_t> lower;
  Block<Code> corner;
  const float step = 1 / layout.stepsPerPixel;
  eachVector(block, [&](int i, Vector x, Vector y) HWY_ATTR {
    const Vector left = x + all(reach.left);
    const Vector top = y + all(reach.top);
    const Vector column = clamped(columnOf(layout, left), layout.columns - span);
    storeInts(cellAt(layout, column, clamped(rowOf(layout, top), layout.rows - 1)), &upper[i]);
    storeInts(
        cellAt(layout, column, clamped(rowOf(layout, y + all(reach.bottom)), layout.rows - 1)),
        &lower[i]);
    storeInts(codeOf(layout, left - all(step), top - all(step)), &corner[i]);
  });
  const auto stepsAcross = [&](float half) {
    return static_cast<Code>(std::min(2 * half * layout.stepsPerPixel + 4, 65535.0F));
  };
  const Code size = stepsAcross(reach.right) | stepsAcross(reach.bottom) << 16U;

  constexpr hn::CappedTag<std::uint32_t, Run> kWords;
  const std::int32_t* start = grid.start.data();
  const Code* codes = grid.codes.data();
  const auto count = static_cast<int>(block.x.size());
  Block<std::int32_t> room;
  for (int i = 0; i < count && layout.usesOneCell(); ++i) {
    room[i] = 1;
    lower[i] = Run;
  }
  for (int i = 0; i < count && !layout.usesOneCell(); ++i) {
    const std::int32_t* above = start + upper[i];
    const std::int32_t* below = start + lower[i];
    room[i] = Run + 1 - std::max(above[span] - above[0], below[span] - below[0]);
    upper[i] = above[0];
    lower[i] = below[0];
  }
  for (int i = 0; i < count; ++i) {
    auto least = hn::Set(kWords, ~0U);
    for (std::size_t part = 0; part < Run; part += hn::MaxLanes(kWords)) {
      for (const std::int32_t run : {upper[i], lower[i]}) {
        least = hn::Min(
            least, stepsOutside(kWords, hn::LoadU(kWords, codes + run + part), corner[i], size));
      }
    }
    room[i] -= static_cast<int>(bitsOf(kWords, least == hn::Zero(kWords)) << 6U);
  }
  return rowsAtMost(std::span(room).first(count), 0, 0, touching.data()).size();
}

HWY_FLATTEN std::size_t findTouchingKernel(const CellGrid& grid, PointColumns block, float reachX,
                                           float reachY, Block<Row>& touching) {
  const Box reach = Box::around(0, 0, reachX, reachY);
  // A tall reach would need a third run.
  if (2.01F * reach.bottom * grid.perHeight >= 1) {
    std::iota(touching.begin(), touching.end(), 0);
    return block.x.size();
  }
  const auto span = static_cast<int>(
      std::min(2.01F * reach.right * grid.perWidth + 2, static_cast<float>(grid.columns)));
  if (grid.usesOneCell()) {
    return grid.start[1] > 2 * kRun ? listTouching<2 * kRun>(grid, block, reach, span, touching)
                                    : listTouching<kRun>(grid, block, reach, span, touching);
  }
  return span <= 2 ? listTouching<kRun / 2>(grid, block, reach, span, touching)
                   : listTouching<kRun>(grid, block, reach, span, touching);
}

std::uint64_t pointsInKernel(const CellGrid& grid, int first, int count, const Box& box) {
  const auto few = [](float value) HWY_ATTR { return hn::Set(kFewFloats, value); };
  std::uint64_t inside = 0;
  for (int k = 0; k < count; k += kFewLanes) {
    hn::Vec<FewFloats> x;
    hn::Vec<FewFloats> y;
    hn::Vec<FewFloats> units;
    loadPoints(&grid.points[first + k], x, y, units);
    const auto outside = hn::Max(hn::Max(few(box.left) - x, x - few(box.right)),
                                 hn::Max(few(box.top) - y, y - few(box.bottom)));
    inside |= std::uint64_t{bitsOf(kFewFloats, outside <= few(0))} << k;
  }
  return inside & ~std::uint64_t{0} >> (kPointsPerMask - count);
}

}  // namespace sandtable::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandtable::sim {

HWY_EXPORT(widenToFitKernel);
HWY_EXPORT(addUpKernel);
HWY_EXPORT(findCellsKernel);
HWY_EXPORT(findCodesKernel);
HWY_EXPORT(findTouchingKernel);
HWY_EXPORT(pointsInKernel);

std::uint64_t pointsIn(const CellGrid& grid, int first, int count, const Box& box) {
  return HWY_DYNAMIC_DISPATCH(pointsInKernel)(grid, first, count, box);
}

void widenToFit(Box& bounds, PointColumns points) {
  HWY_DYNAMIC_DISPATCH(widenToFitKernel)(bounds, points);
}

void addUp(std::span<std::int32_t> counts) { HWY_DYNAMIC_DISPATCH(addUpKernel)(counts); }

void findCells(const CellLayout& layout, PointColumns block, Block<std::int32_t>& cells) {
  HWY_DYNAMIC_DISPATCH(findCellsKernel)(layout, block, cells);
}

void findCodes(const CellLayout& layout, PointColumns block, Block<Code>& codes) {
  HWY_DYNAMIC_DISPATCH(findCodesKernel)(layout, block, codes);
}

std::span<Row> findTouching(const CellGrid& grid, PointColumns block, float reachX, float reachY,
                            Block<Row>& touching) {
  return {touching.data(),
          HWY_DYNAMIC_DISPATCH(findTouchingKernel)(grid, block, reachX, reachY, touching)};
}

}  // namespace sandtable::sim
#endif
