#pragma once

#include <atomic>
#include <exception>

namespace sandtable::replay {

/// Thrown out of work that was told to stop.
struct Cancelled : std::exception {};

/// Shared between long work and whoever waits for it, on any threads.
class Progress {
 public:
  void expect(double units) { total_ += units; }
  /// Throws Cancelled after `cancel`.
  void advance(double units) {
    if (cancelled_) throw Cancelled();
    done_ += units;
  }
  void cancel() { cancelled_ = true; }
  [[nodiscard]] double fraction() const { return total_ > 0 ? done_ / total_ : 0; }

 private:
  std::atomic<double> total_ = 0;
  std::atomic<double> done_ = 0;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace sandtable::replay
