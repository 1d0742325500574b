#include "core/replay/replay.h"

#include <fmt/format.h>

#include "core/level/error.h"

namespace sandtable::replay {
namespace {

/// Calls `reached` at every tick, the first included. Throws Error on a fault.
template <class Reached>
void playThrough(const Replay& replay, Playhead& playhead, Progress& progress, Reached reached) {
  progress.expect(static_cast<double>(replay.ticks));
  for (reached(); playhead.tick() < replay.ticks; reached()) {
    if (!playhead.step(replay.log)) throw Error(playhead.game().fault());
    progress.advance(1);
  }
  playhead.catchUp(replay.log);
}

}  // namespace

Replay withChecks(Replay replay, Progress& progress) {
  Playhead playhead(replay.level, replay.options);
  replay.checks.clear();
  playThrough(replay, playhead, progress,
              [&] { replay.checks.push_back(checkOf(playhead.game())); });
  return replay;
}

Verdict verify(const Replay& replay, Playhead& playhead, Progress& progress) {
  Verdict verdict;
  try {
    playThrough(replay, playhead, progress, [&] {
      if (!verdict.firstDifference && checkOf(playhead.game()) != replay.checks.at(playhead.tick()))
        verdict.firstDifference = playhead.tick();
    });
  } catch (const Error& error) {
    verdict.fault = error.what();
    if (!verdict.firstDifference) verdict.firstDifference = playhead.tick() + 1;
  }
  return verdict;
}

std::string differenceText(const Verdict& verdict) {
  const Tick tick = verdict.firstDifference.value_or(0);
  return fmt::format("the game first differs from the recording at tick {} ({:.2f} s){}{}", tick,
                     secondsOf(tick),
                     verdict.fault.empty() ? "" : "; it stops on: ", verdict.fault);
}

}  // namespace sandtable::replay
