#include "core/replay/playhead.h"

#include <algorithm>
#include <cmath>

namespace sandtable::replay {

Tick ticksOf(double seconds) { return std::llround(seconds * kTicksPerSecond); }

void Playhead::record(const sim::Command& command, Log& log) {
  game_.apply(command);
  log.insert(log.begin() + static_cast<std::ptrdiff_t>(applied_++), {tick(), command});
}

void Playhead::catchUp(const Log& log) {
  for (; applied_ < log.size() && log[applied_].tick <= tick(); ++applied_)
    game_.apply(log[applied_].command);
}

bool Playhead::step(const Log& log) {
  catchUp(log);
  const Tick before = tick();
  game_.step();
  return tick() != before;
}

void Playhead::jump(const sim::Snapshot& keyframe, const Log& log) {
  sim::Snapshot unlogged = keyframe;
  unlogged.commands = 0;  // The game's own log is not the one being followed.
  game_.restore(unlogged);
  applied_ =
      std::ranges::lower_bound(log, keyframe.tick, {}, &sim::StampedCommand::tick) - log.begin();
}

}  // namespace sandtable::replay
