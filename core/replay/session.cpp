#include "core/replay/session.h"

#include <algorithm>

namespace sandtable::replay {
namespace {

constexpr std::size_t kMostEffectsKept = 1024;

/// Whether the player means something by it, as opposed to letting go or moving the mouse.
bool isDeliberate(const sim::Command& command) {
  if (const auto* key = std::get_if<sim::SetControl>(&command)) return key->down;
  return !std::holds_alternative<sim::SetPointer>(command);
}

bool isEdit(const sim::StampedCommand& entry) {
  return std::holds_alternative<sim::SetLevel>(entry.command);
}

}  // namespace

Session::Session(Replay recording, Level present, std::size_t budgetBytes)
    : checks_(std::move(recording.checks)),
      target_(recording.ticks > 0 ? std::optional(recording.ticks) : std::nullopt),
      history_(std::move(recording), budgetBytes),
      present_(std::move(present)),
      budget_(budgetBytes) {
  chronicle_.sample(history_.game());
  if (!checks_.empty() && checkOf(history_.fromTheStart().game()) != checks_.front())
    firstDifference_ = 0;
}

void Session::apply(const sim::Command& command) {
  if (const auto* change = std::get_if<sim::SetLevel>(&command)) {
    edit(change->level);
  } else {
    input(command);
  }
}

void Session::edit(const Level& level) {
  if (inThePast() || target_) {
    showPreview(level);
    editedInThePast_ = true;
  } else {
    history_.apply(sim::SetLevel{level});
    mark(MarkKind::Edit);
  }
  present_ = level;
}

void Session::showPreview(const Level& level) {
  sim::Simulation preview(history_.game().snapshot());
  preview.apply(sim::SetLevel{level});
  preview_ = std::move(preview);
}

void Session::input(const sim::Command& command) {
  if (target_) return;
  if (inThePast()) {
    const bool key = std::holds_alternative<sim::SetControl>(command);
    if (key || !isDeliberate(command) || resume_ == Resume::Watch) return;
    branch();
  }
  if (history_.hasInputsToCome()) {
    if (!isDeliberate(command)) return;
    takeOver();
  }
  catchUpWithLevel();
  history_.apply(command);
}

void Session::branch() {
  // The earlier branch is only watched, so it gets the smaller share of the memory.
  ghost_.emplace(history_);
  ghost_->keyframes().setBudget(budget_ / 4);
  ghostChronicle_ = std::make_shared<const Chronicle>(chronicle_);
  branchTick_ = history_.tick();
  history_.cut();
  history_.keyframes().setBudget(budget_ - budget_ / 4);
  chronicle_.dropAfter(branchTick_);
  shownChronicle_.reset();
  if (firstDifference_ > branchTick_) firstDifference_.reset();
  if (heat_) setHeat(heat_->map().kind);
  catchUpWithLevel();
  if (resume_ == Resume::TakeOver) takeOver();
}

void Session::takeOver() {
  history_.dropInputs();
  for (const std::string& control : history_.heldControls())
    history_.apply(sim::SetControl{control, false});
}

void Session::catchUpWithLevel() {
  preview_.reset();
  editedInThePast_ = false;
  if (history_.game().level().sameAs(present_)) return;
  const bool differs = history_.game().level() != present_;
  history_.apply(sim::SetLevel{present_});
  if (differs) mark(MarkKind::Edit);
}

bool Session::canTick() const {
  const sim::Simulation& game = history_.game();
  const bool mended = !game.level().sameAs(present_);
  return !target_ && (game.fault().empty() || mended);
}

void Session::tick() {
  if (inThePast() && resume_ == Resume::Watch) {
    preview_.reset();
    if (!advance(true) || !inThePast()) halt_ = halt_.value_or(Breakpoint());
    return;
  }
  if (inThePast()) branch();
  catchUpWithLevel();
  advance(true);
}

void Session::step() {
  if (destination() < history_.end() && !editedInThePast_) {
    seek(destination() + 1);
  } else if (canTick()) {
    tick();
  }
}

bool Session::advance(bool played) {
  using enum sim::EventKind;
  // Each time, since a copy of a History does not keep what its game listens for.
  history_.game().listen({Effect, RuleFired, WaveStarted, PoolOverflow, Ended});
  const bool fresh = !inThePast();
  const std::size_t appliedBefore = history_.applied();
  const auto reached = [&] {
    // Events point into the level of their own tick, so they are read before its edits.
    sim::Simulation& game = history_.game();
    const std::vector<sim::Event> events = game.takeEvents();
    if (fresh) note(events);
    if (!played) return;
    if (auto hit = breakpoints_.check(game, events)) halt_ = std::move(hit);
    for (const sim::Event& event : events) {
      if (event.kind == sim::EventKind::Effect && effects_.size() < kMostEffectsKept)
        effects_.push_back(event);
    }
  };
  const bool moved = history_.step(std::cref(reached));
  const auto applied = std::span(history_.log()).first(history_.applied()).subspan(appliedBefore);
  if (fresh && std::ranges::any_of(applied, isEdit)) mark(MarkKind::Edit);
  return moved;
}

void Session::note(std::span<const sim::Event> events) {
  const sim::Simulation& game = history_.game();
  for (const sim::Event& event : events) {
    if (event.kind == sim::EventKind::WaveStarted) mark(MarkKind::Wave);
    if (event.kind == sim::EventKind::PoolOverflow)
      mark(MarkKind::Overflow, game.level().list(kLevel.pools)[event.index].key());
    if (event.kind == sim::EventKind::Ended)
      mark(game.outcome() == sim::Outcome::Won ? MarkKind::Won : MarkKind::Lost);
  }
  if (chronicle_.sample(game)) shownChronicle_.reset();
  if (!firstDifference_ && game.tick() < std::ssize(checks_) &&
      checkOf(game) != checks_[game.tick()]) {
    firstDifference_ = game.tick();
  }
}

void Session::mark(MarkKind kind, std::string key) {
  if (chronicle_.mark({history_.tick(), kind, std::move(key)})) shownChronicle_.reset();
}

void Session::seek(Tick target) {
  if (loading()) return;
  target_ = std::clamp<Tick>(target, 0, history_.end());
  history_.approach(*target_);
  seekStart_ = history_.tick();
  preview_.reset();
  if (history_.tick() == target_) arrive();
}

void Session::stepSeek() {
  const bool loads = loading();
  const bool moved = advance(false);
  if (moved && history_.tick() < *target_) return;
  if (!loads) return arrive();
  if (!moved && !checks_.empty() && !firstDifference_) firstDifference_ = history_.tick() + 1;
  checks_ = {};
  history_.dropInputs();
  target_.reset();
  seek(0);
}

void Session::arrive() {
  target_.reset();
  std::ignore = history_.game().takeEvents();
  if (editedInThePast_ && inThePast()) showPreview(present_);
  if (editedInThePast_ && !inThePast()) catchUpWithLevel();
  breakpoints_.rearm(history_.game());
}

bool Session::ghostIsDue() const {
  return ghost_ && !target_ && history_.tick() > branchTick_ && history_.tick() <= ghost_->end();
}

bool Session::hasWork() const {
  return target_ || (ghostIsDue() && ghost_->tick() != history_.tick()) ||
         (heat_ && heat_->tick() < history_.end());
}

void Session::work(std::chrono::nanoseconds slice) {
  const auto deadline = std::chrono::steady_clock::now() + slice;
  do {
    if (target_) {
      stepSeek();
    } else if (ghostIsDue() && ghost_->tick() != history_.tick()) {
      ghost_->approach(history_.tick());
      if (ghost_->tick() < history_.tick() && !ghost_->step()) forgetEarlierBranch();
    } else if (heat_ && heat_->tick() < history_.end() && !heat_->step(history_)) {
      heat_.reset();
    }
  } while (hasWork() && std::chrono::steady_clock::now() < deadline);
}

void Session::setBreakpoints(std::vector<Breakpoint> points) {
  breakpoints_.set(std::move(points), history_.game());
}

void Session::setHeat(HeatKind kind) {
  heat_.reset();
  if (kind != HeatKind::None) heat_.emplace(history_, kind);
}

void Session::forgetEarlierBranch() {
  ghost_.reset();
  ghostChronicle_.reset();
  history_.keyframes().setBudget(budget_);
}

Overview Session::overview(const sim::FrameRequest& request) {
  if (!shownChronicle_) shownChronicle_ = std::make_shared<const Chronicle>(chronicle_);
  const sim::Simulation& game = preview_ && !target_ ? *preview_ : history_.game();
  Overview view;
  view.frame = std::make_shared<const sim::Frame>(game.frame(request));
  view.now = Sample::of(game, *view.frame, chronicle_.samples().back().get());
  view.end = history_.end();
  view.chronicle = shownChronicle_;
  if (target_)
    view.seekProgress = secondsOf(game.tick() - seekStart_) / secondsOf(*target_ - seekStart_);
  view.rerunning = !target_ && !inThePast() && history_.hasInputsToCome();
  view.firstDifference = firstDifference_;
  if (ghost_) {
    view.branchTick = branchTick_;
    view.earlierEnd = ghost_->end();
    view.earlier = ghostChronicle_;
  }
  if (ghostIsDue() && ghost_->tick() == history_.tick()) {
    sim::FrameRequest spritesOnly;
    spritesOnly.topLeft = request.topLeft;
    spritesOnly.bottomRight = request.bottomRight;
    view.ghost = std::make_shared<const sim::Frame>(ghost_->game().frame(spritesOnly));
  }
  if (heat_) {
    view.heat = std::make_shared<const HeatMap>(heat_->map());
    view.heatEnd = heat_->tick();
  }
  return view;
}

}  // namespace sandtable::replay
