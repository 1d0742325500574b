#pragma once

#include "core/sim/simulation.h"

namespace sandtable::replay {

using sim::Tick;
/// Sorted by tick.
using Log = std::vector<sim::StampedCommand>;

inline double secondsOf(Tick ticks) { return static_cast<double>(ticks) / kTicksPerSecond; }
Tick ticksOf(double seconds);

/// A game that follows a log. The log may grow from the playhead's place onwards.
class Playhead {
 public:
  /// Throws Error if the level is not valid.
  Playhead(const Level& level, const sim::Options& options)
      : game_(level, options), threads_(options.threads) {}
  /// A second game at the same moment.
  Playhead(const Playhead& other)
      : game_(other.game_.snapshot(), other.threads_),
        threads_(other.threads_),
        applied_(other.applied_) {}
  Playhead& operator=(const Playhead&) = delete;

  /// Applies a new command, and puts it into the log at this place. An invalid level throws Error
  /// and changes nothing.
  void record(const sim::Command& command, Log& log);
  /// Applies the commands of the present tick that are still to come. Throws Error for one that
  /// the game refuses.
  void catchUp(const Log& log);
  /// Catches up and runs one tick. False if a fault holds the game where it is.
  bool step(const Log& log);
  /// `keyframe` was taken before the commands of its tick.
  void jump(const sim::Snapshot& keyframe, const Log& log);

  [[nodiscard]] sim::Simulation& game() { return game_; }
  [[nodiscard]] const sim::Simulation& game() const { return game_; }
  [[nodiscard]] Tick tick() const { return game_.tick(); }
  /// How many of the log's commands have been applied.
  [[nodiscard]] std::size_t applied() const { return applied_; }

 private:
  sim::Simulation game_;
  int threads_;
  std::size_t applied_ = 0;
};

}  // namespace sandtable::replay
