#pragma once

#include <chrono>

#include "core/replay/breakpoints.h"
#include "core/replay/chronicle.h"
#include "core/replay/heat_map.h"

namespace sandtable::replay {

/// What playing on from the past means.
enum class Resume : std::uint8_t {
  TakeOver,  ///< A new branch with the present level and no recorded inputs.
  Rerun,     ///< A new branch with the present level and the recorded inputs.
  Watch,     ///< The history as it was, edits included.
};

/// One moment of a session, as the interface shows it. It shares nothing that changes.
struct Overview {
  std::shared_ptr<const sim::Frame> frame;
  Sample now;
  Tick end = 0;
  std::shared_ptr<const Chronicle> chronicle;
  /// While a seek is under way, the share of it that is done.
  std::optional<double> seekProgress;
  bool rerunning = false;  ///< Recorded inputs are still to come.
  /// Where a replay that was opened stops matching its recording.
  std::optional<Tick> firstDifference;

  // The branch before this one, if any.
  Tick branchTick = 0;
  Tick earlierEnd = 0;
  std::shared_ptr<const Chronicle> earlier;
  std::shared_ptr<const sim::Frame> ghost;  ///< Null outside the part in which they may differ.

  std::shared_ptr<const HeatMap> heat;
  Tick heatEnd = 0;  ///< How far the heat map has got.
};

/// A play-test that can be rewound and branched. Long work is done in slices, by `work`.
class Session {
 public:
  /// A recording with ticks is first played to its end, and then shown from its start. `present`
  /// is the level being edited. Throws Error if the recording's level is not valid.
  Session(Replay recording, Level present, std::size_t budgetBytes = kDefaultKeyframeBudget);

  /// An invalid level throws Error and changes nothing. In the past, an edit is shown at once and
  /// takes effect on resuming, and an order starts a branch.
  void apply(const sim::Command& command);
  /// Plays one tick, from the past as `setResume` says. Only when `canTick`.
  void tick();
  [[nodiscard]] bool canTick() const;
  /// Like `tick`, but goes through the history as long as nothing was edited.
  void step();
  /// To the nearest tick that has been played.
  void seek(Tick target);
  /// Where the game is, or will be once a seek is done.
  [[nodiscard]] Tick destination() const { return target_.value_or(history_.tick()); }

  [[nodiscard]] bool hasWork() const;
  /// Goes on with a seek, the ghost and the heat map for about this long.
  void work(std::chrono::nanoseconds slice);

  void setResume(Resume resume) { resume_ = resume; }
  void setBreakpoints(std::vector<Breakpoint> points);
  void setHeat(HeatKind kind);
  void forgetEarlierBranch();

  /// Why play should pause, once: a breakpoint, or with no text the end of what is watched.
  [[nodiscard]] std::optional<Breakpoint> takeHalt() { return std::exchange(halt_, std::nullopt); }
  /// The effects of the ticks that were played, as opposed to skipped.
  [[nodiscard]] std::vector<sim::Event> takeEffects() { return std::exchange(effects_, {}); }
  [[nodiscard]] Overview overview(const sim::FrameRequest& request);
  [[nodiscard]] const History& history() const { return history_; }

 private:
  [[nodiscard]] bool inThePast() const { return history_.tick() < history_.end(); }
  [[nodiscard]] bool loading() const { return target_ > history_.end(); }
  [[nodiscard]] bool ghostIsDue() const;
  void edit(const Level& level);
  void input(const sim::Command& command);
  void branch();
  void takeOver();
  void catchUpWithLevel();
  bool advance(bool played);
  void note(std::span<const sim::Event> events);
  void mark(MarkKind kind, std::string key = {});
  void stepSeek();
  void arrive();
  void showPreview(const Level& level);

  std::vector<std::uint32_t> checks_;
  std::optional<Tick> target_;
  Tick seekStart_ = 0;
  History history_;
  Level present_;
  std::size_t budget_;
  Resume resume_ = Resume::TakeOver;
  bool editedInThePast_ = false;
  std::optional<sim::Simulation> preview_;  ///< The past with the present level.
  std::optional<Tick> firstDifference_;

  Chronicle chronicle_;
  std::shared_ptr<const Chronicle> shownChronicle_;  ///< Null once it is out of date.
  std::optional<History> ghost_;
  std::shared_ptr<const Chronicle> ghostChronicle_;
  Tick branchTick_ = 0;

  Breakpoints breakpoints_;
  std::optional<Breakpoint> halt_;
  std::optional<HeatMapper> heat_;
  std::vector<sim::Event> effects_;
};

}  // namespace sandtable::replay
