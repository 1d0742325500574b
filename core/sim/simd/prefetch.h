#pragma once

namespace sandtable::sim {

/// Starts to bring a value into the cache.
inline void prefetch(const void* value) {
  __builtin_prefetch(value);
  // Without a side effect, GCC drops calls to a function that only prefetches.
  asm volatile("");
}

}  // namespace sandtable::sim
