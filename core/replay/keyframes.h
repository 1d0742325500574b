#pragma once

#include "core/replay/playhead.h"

namespace sandtable::replay {

inline constexpr std::size_t kDefaultKeyframeBudget = std::size_t{512} << 20U;

/// Evenly spaced snapshots of one branch. Over budget, every other one goes and the spacing
/// doubles. The one of tick zero always stays.
class Keyframes {
 public:
  Keyframes(const sim::Simulation& start, std::size_t budgetBytes);

  /// Takes a snapshot if one is due.
  void offer(const sim::Simulation& game);
  [[nodiscard]] const sim::Snapshot& atOrBefore(Tick tick) const;
  void dropAfter(Tick tick);
  void setBudget(std::size_t bytes);

  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] std::size_t budget() const { return budget_; }

 private:
  void thin();

  std::vector<sim::Snapshot> snapshots_;
  Tick spacing_ = Tick{2} * kTicksPerSecond;
  std::size_t budget_;
  std::size_t bytes_;
};

}  // namespace sandtable::replay
