// What the grid's kernels share. This is Highway's guard, which lets a file in once for each
// instruction set.
#if defined(SANDTABLE_GRID_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef SANDTABLE_GRID_VECTORS
#undef SANDTABLE_GRID_VECTORS
#else
#define SANDTABLE_GRID_VECTORS
#endif

#include <hwy/highway.h>

#include "core/sim/spatial/cell_grid.h"

HWY_BEFORE_NAMESPACE();
namespace sandtable::sim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kMostLanes>;
using Ints = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;
using IntVector = hn::Vec<Ints>;

constexpr Floats kFloats;
constexpr Ints kInts;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(kFloats));
constexpr int kRun = CellLayout::kRun;

HWY_INLINE Vector all(float value) { return hn::Set(kFloats, value); }
HWY_INLINE IntVector allInts(int value) { return hn::Set(kInts, value); }
HWY_INLINE Vector load(const float* from) { return hn::LoadU(kFloats, from); }
template <class Word, class D = Ints>
HWY_INLINE hn::Vec<D> loadInts(const Word* from, D tag = {}) {
  return hn::LoadU(tag, reinterpret_cast<const std::int32_t*>(from));
}
template <class Word>
HWY_INLINE void storeInts(IntVector value, Word* to) {
  hn::StoreU(value, kInts, reinterpret_cast<std::int32_t*>(to));
}
HWY_INLINE IntVector laneNumbers() {
  static constexpr std::int32_t kNumbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return loadInts(kNumbers);
}
HWY_INLINE Vector clamped(Vector value, int highest) {
  return hn::Min(hn::Max(value, all(0)), all(static_cast<float>(highest)));
}
template <class D>
HWY_INLINE unsigned bitsOf(D tag, hn::Mask<D> mask) {
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(tag, mask, bytes);
  return bytes[0] | (hn::MaxLanes(tag) > 8 ? unsigned{bytes[1]} << 8U : 0);
}

/// Calls `visit(i, x, y)` for each vector of points. The last is filled up with copies of a point.
template <class Visit>
HWY_INLINE void eachVector(PointColumns points, Visit visit) {
  const auto count = static_cast<int>(points.x.size());
  int i = 0;
  for (; i + kLanes <= count; i += kLanes) visit(i, load(&points.x[i]), load(&points.y[i]));
  if (i == count) return;
  const auto rest = [&](std::span<const float> column) HWY_ATTR {
#if HWY_MEM_OPS_MIGHT_FAULT
    float values[kLanes];
    for (int lane = 0; lane < kLanes; ++lane) values[lane] = column[std::min(i + lane, count - 1)];
    return load(values);
#else
    const auto left = hn::FirstN(kFloats, count - i);
    return hn::IfThenElse(left, hn::MaskedLoad(left, kFloats, &column[i]), all(column[i]));
#endif
  };
  visit(i, rest(points.x), rest(points.y));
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
HWY_INLINE IntVector codeOf(const CellLayout& layout, Vector x, Vector y) {
  return hn::Or(hn::And(hn::NearestInt(x * all(layout.stepsPerPixel)), allInts(0xffff)),
                hn::ShiftLeft<16>(hn::NearestInt(y * all(layout.stepsPerPixel))));
}

/// Runs are often short, and reading past their end costs cache lines.
using FewFloats = hn::CappedTag<float, 8>;
constexpr FewFloats kFewFloats;
constexpr int kFewLanes = static_cast<int>(hn::MaxLanes(kFewFloats));

HWY_INLINE void loadPoints(const GridPoint* points, hn::Vec<FewFloats>& x, hn::Vec<FewFloats>& y,
                           hn::Vec<FewFloats>& units) {
  static_assert(sizeof(GridPoint) == 3 * sizeof(float));
  hn::LoadInterleaved3(kFewFloats, &points->x, x, y, units);
}

}  // namespace sandtable::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
