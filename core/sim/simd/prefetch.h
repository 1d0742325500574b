#pragma once

#include <cstddef>

namespace sandtable::sim {

/// Starts to bring a value into the cache.
inline void prefetch(const void* value) {
  __builtin_prefetch(value);
  // Without a side effect, GCC drops calls to a function that only prefetches.
  asm volatile("");
}

/// Calls `visit` with each item, and `fetch` with the one that is `Lead` places further on.
template <std::size_t Lead, class Items, class Fetch, class Visit>
void eachAhead(Items&& items, Fetch fetch, Visit visit) {
  const std::size_t count = items.size();
  for (std::size_t i = 0; i < count && i < Lead; ++i) fetch(items[i]);
  for (std::size_t i = 0; i < count; ++i) {
    if (i + Lead < count) fetch(items[i + Lead]);
    visit(items[i]);
  }
}

}  // namespace sandtable::sim
