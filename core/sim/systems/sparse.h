#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace sandtable::sim {

/// Calls `visit(i)` in order where `holds(i)`, which is expected to be rare. The tests run as a
/// vector loop, and only the hits cost a branch.
template <class Index, class Holds, class Visit>
void eachWhere(Index first, Index end, Holds holds, Visit visit) {
  constexpr int kBlock = 64;
  static_assert(std::endian::native == std::endian::little);
  for (Index base = first; base < end; base += kBlock) {
    const int count = static_cast<int>(std::min<Index>(kBlock, end - base));
    std::array<std::uint8_t, kBlock> flags{};
    for (int i = 0; i < count; ++i) flags[i] = holds(static_cast<std::size_t>(base) + i) ? 1 : 0;
    std::uint64_t bits = 0;
    for (unsigned word = 0; word < kBlock; word += 8) {
      std::uint64_t bytes = 0;
      std::memcpy(&bytes, &flags[word], sizeof bytes);
      bits |= (bytes * 0x0102040810204080 >> 56U) << word;  // Gathers the low bit of each byte.
    }
    for (; bits != 0; bits &= bits - 1) visit(static_cast<Index>(base + std::countr_zero(bits)));
  }
}

}  // namespace sandtable::sim
