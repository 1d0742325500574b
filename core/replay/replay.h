#pragma once

#include "core/replay/playhead.h"
#include "core/replay/progress.h"

namespace sandtable::replay {

/// A whole game, from which every moment of it follows.
struct Replay {
  Level level;  ///< As the game began.
  sim::Options options{};
  Log log{};
  Tick ticks = 0;
  /// `checkOf` the game as each tick from 0 to `ticks` was reached. Empty until `withChecks`.
  std::vector<std::uint32_t> checks{};
  std::string levelFile{};  ///< Asset paths are relative to this.
};

inline std::uint32_t checkOf(const sim::Simulation& game) {
  return static_cast<std::uint32_t>(game.hash());
}

/// Plays the game again to fill in its checks, which cost too much to take during play.
Replay withChecks(Replay replay, Progress& progress);

struct Verdict {
  std::optional<Tick> firstDifference;
  std::string fault;  ///< Why it could not be played to its end.
};

/// Plays the whole replay on a playhead at its start, and compares it with its checks.
Verdict verify(const Replay& replay, Playhead& playhead, Progress& progress);
/// One sentence on a verdict with a difference.
std::string differenceText(const Verdict& verdict);

}  // namespace sandtable::replay
