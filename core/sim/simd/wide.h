#pragma once

#include <cstdint>

namespace sandtable::sim {

/// Runs plain loops with the widest vectors that Highway finds in this processor. The compiler
/// builds each loop once for each width, and all give the same bits.
class Wide {
 public:
  Wide();

  /// Returns `loop()`. What it captures by value, the compiler knows that no store can change.
  template <class Loop>
  auto operator()(Loop loop) const {
#ifdef __x86_64__
    if (width_ == Width::Avx512) return withAvx512(loop);
    if (width_ == Width::Avx2) return withAvx2(loop);
#endif
    return loop();
  }

  /// Calls `step(k)` for each k below `count`.
  template <class Step>
  void each(int count, Step step) const {
    (*this)([=] {
      for (int k = 0; k < count; ++k) step(k);
    });
  }

 private:
  enum class Width : std::uint8_t { Base, Avx2, Avx512 };

#ifdef __x86_64__
  template <class Loop>
  [[gnu::target("avx2"), gnu::flatten]] static auto withAvx2(Loop loop) {
    return loop();
  }
  template <class Loop>
  [[gnu::target("avx512f,avx512vl,avx512dq,avx512bw"), gnu::flatten]] static auto withAvx512(
      Loop loop) {
    return loop();
  }
#endif

  Width width_ = Width::Base;
};

}  // namespace sandtable::sim
