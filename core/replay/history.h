#pragma once

#include "core/replay/keyframes.h"
#include "core/replay/replay.h"

namespace sandtable::replay {

/// One branch of a game: all that has been played, and a place in it. The game at a tick has had
/// that tick's commands. A copy is a second game with the same past.
class History {
 public:
  /// The script's commands are applied as their ticks are reached. Throws Error.
  History(Replay script, std::size_t budgetBytes);

  /// Only at the end. An invalid level throws Error and changes nothing.
  void apply(const sim::Command& command) { playhead_.record(command, script_.log); }
  /// Runs one tick, which past the end adds to the history. `reached` sees the game before the new
  /// tick's commands. False if a fault holds the game where it is.
  bool step(const std::function<void()>& reached = {});
  /// Gets as near to the tick as it can without stepping, and never past it.
  void approach(Tick target);
  /// `target` is at most `end`.
  void seek(Tick target);

  /// Makes this tick the end. Later edits are dropped; later inputs stay, to be played again.
  void cut();
  /// Drops the inputs that are still to come.
  void dropInputs() { script_.log.resize(playhead_.applied()); }
  [[nodiscard]] bool hasInputsToCome() const { return playhead_.applied() < script_.log.size(); }
  /// The controls that are down at this tick.
  [[nodiscard]] Keys heldControls() const;

  [[nodiscard]] Tick tick() const { return playhead_.tick(); }
  [[nodiscard]] Tick end() const { return script_.ticks; }
  /// How many of the log's commands the game has had.
  [[nodiscard]] std::size_t applied() const { return playhead_.applied(); }
  [[nodiscard]] const Log& log() const { return script_.log; }
  [[nodiscard]] sim::Simulation& game() { return playhead_.game(); }
  [[nodiscard]] const sim::Simulation& game() const { return playhead_.game(); }
  [[nodiscard]] Keyframes& keyframes() { return keyframes_; }
  /// A playhead at tick zero, to follow `log`.
  [[nodiscard]] Playhead fromTheStart() const;
  /// From the start to the end, without checks.
  [[nodiscard]] Replay replay() const;

 private:
  Replay script_;
  Playhead playhead_;
  Keyframes keyframes_;
};

}  // namespace sandtable::replay
