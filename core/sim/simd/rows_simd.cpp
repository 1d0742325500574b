#include <algorithm>
#include <array>
#include <bit>

#include "core/sim/simd/rows.h"
#include "core/sim/simd/targets.h"
#include "core/sim/simd/wide.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/simd/rows_simd.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sandtable::sim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Ints = hn::CappedTag<std::int32_t, kMostLanes>;
constexpr Ints kInts;
constexpr std::size_t kLanes = hn::MaxLanes(kInts);

/// The numbers of the chosen lanes, then any. Highway's Compress is slow before AVX-512, since
/// GCC copies its table for each call.
HWY_INLINE hn::Vec<Ints> numbersOf(hn::Mask<Ints> chosen) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  return hn::Compress(hn::Iota(kInts, 0), chosen);
#else
  static_assert(kLanes <= 8);
  static constexpr auto kNumbers = [] {
    std::array<std::array<std::uint8_t, kLanes>, 1U << kLanes> table{};
    for (unsigned bits = 0; bits < table.size(); ++bits) {
      for (unsigned left = bits, nth = 0; left != 0; left &= left - 1)
        table[bits][nth++] = static_cast<std::uint8_t>(std::countr_zero(left));
    }
    return table;
  }();
  std::uint8_t bits[8] = {};
  hn::StoreMaskBits(kInts, chosen, bits);
  return hn::PromoteTo(kInts,
                       hn::LoadU(hn::Rebind<std::uint8_t, Ints>(), kNumbers[bits[0]].data()));
#endif
}

/// The same test comes twice: for a vector, and for one of the values left over.
template <class ChoosesLanes, class Chooses>
HWY_INLINE std::size_t listRows(const std::int32_t* values, std::size_t count, Row first, Row* rows,
                                ChoosesLanes choosesLanes, Chooses chooses) {
  auto base = hn::Set(kInts, static_cast<std::int32_t>(first));
  std::size_t listed = 0;
  std::size_t i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    const auto chosen = choosesLanes(hn::LoadU(kInts, values + i));
    hn::StoreU(base + numbersOf(chosen), kInts, reinterpret_cast<std::int32_t*>(rows + listed));
    listed += hn::CountTrue(kInts, chosen);
    base = base + hn::Set(kInts, kLanes);
  }
  for (; i < count; ++i) {
    rows[listed] = first + static_cast<Row>(i);
    listed += static_cast<std::size_t>(chooses(values[i]));
  }
  return listed;
}

std::size_t rowsAtMostKernel(std::span<const std::int32_t> values, std::int32_t most, Row first,
                             Row* rows) {
  return listRows(
      values.data(), values.size(), first, rows,
      [=](hn::Vec<Ints> some) HWY_ATTR { return hn::Not(some > hn::Set(kInts, most)); },
      [=](std::int32_t value) { return value <= most; });
}

std::size_t rowsInStateKernel(std::span<const StateId> values, StateId state, Row first,
                              Row* rows) {
  const auto key = static_cast<std::int32_t>(state);
  return listRows(
      reinterpret_cast<const std::int32_t*>(values.data()), values.size(), first, rows,
      [=](hn::Vec<Ints> some) HWY_ATTR { return some == hn::Set(kInts, key); },
      [=](std::int32_t value) { return value == key; });
}

std::size_t rowsFarFromKernel(std::span<const std::int32_t> values, std::int32_t typical,
                              std::int32_t reach, Row* rows) {
  return listRows(
      values.data(), values.size(), 0, rows,
      [=](hn::Vec<Ints> some)
          HWY_ATTR { return hn::Abs(some - hn::Set(kInts, typical)) > hn::Set(kInts, reach); },
      [=](std::int32_t value) { return std::abs(value - typical) > reach; });
}

std::int64_t chosenTarget() { return HWY_TARGET; }

}  // namespace sandtable::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sandtable::sim {

HWY_EXPORT(rowsAtMostKernel);
HWY_EXPORT(rowsInStateKernel);
HWY_EXPORT(rowsFarFromKernel);
HWY_EXPORT(chosenTarget);

std::span<Row> rowsFarFromMost(std::span<const std::int32_t> values, std::int32_t reach,
                               Row* rows) {
  const auto [low, high] = std::minmax(values.front(), values.back());
  const std::int32_t typical = std::clamp(values[values.size() / 2], low, high);
  return {rows, HWY_DYNAMIC_DISPATCH(rowsFarFromKernel)(values, typical, reach, rows)};
}

std::span<Row> rowsAtMost(std::span<const std::int32_t> values, std::int32_t most, Row first,
                          Row* rows) {
  return {rows, HWY_DYNAMIC_DISPATCH(rowsAtMostKernel)(values, most, first, rows)};
}

std::span<Row> rowsInState(std::span<const StateId> values, StateId state, Row first, Row* rows) {
  return {rows, HWY_DYNAMIC_DISPATCH(rowsInStateKernel)(values, state, first, rows)};
}

Wide::Wide() {
  const std::int64_t target = HWY_DYNAMIC_DISPATCH(chosenTarget)();
  if (target == HWY_AVX2) width_ = Width::Avx2;
  if (target == HWY_AVX3 || target == HWY_AVX3_DL) width_ = Width::Avx512;
}

}  // namespace sandtable::sim
#endif
