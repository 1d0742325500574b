#pragma once

#include "core/replay/playhead.h"

namespace sandtable::replay {

struct Breakpoint {
  enum class Kind : std::uint8_t { Rule, Pool, Formula };

  Kind kind = Kind::Formula;
  std::string text;  ///< The rule's or the pool's key, or the formula.

  friend bool operator==(const Breakpoint&, const Breakpoint&) = default;
};

/// Watches a game for a rule that fires, a pool that starts to overflow, or a formula that becomes
/// true. One that names something the level does not have never hits.
class Breakpoints {
 public:
  void set(std::vector<Breakpoint> points, const sim::Simulation& game);
  /// After the game has jumped: what is true now has not just become so.
  void rearm(const sim::Simulation& game);
  /// After each tick, with its events. Gives the first that hit.
  std::optional<Breakpoint> check(const sim::Simulation& game, std::span<const sim::Event> events);

 private:
  std::vector<Breakpoint> points_;
  std::vector<std::optional<Tick>> lastTrue_;
};

}  // namespace sandtable::replay
