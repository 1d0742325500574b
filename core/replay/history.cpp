#include "core/replay/history.h"

#include <algorithm>

namespace sandtable::replay {

History::History(Replay script, std::size_t budgetBytes)
    : script_(std::move(script)),
      playhead_(script_.level, script_.options),
      keyframes_(playhead_.game(), budgetBytes) {
  script_.ticks = 0;
  script_.checks = {};
  playhead_.catchUp(script_.log);
}

bool History::step(const std::function<void()>& reached) {
  if (!playhead_.step(script_.log)) return false;
  script_.ticks = std::max(script_.ticks, tick());
  keyframes_.offer(game());
  if (reached) reached();
  playhead_.catchUp(script_.log);
  return true;
}

void History::approach(Tick target) {
  const sim::Snapshot& keyframe = keyframes_.atOrBefore(target);
  if (tick() <= target && tick() >= keyframe.tick) return;
  playhead_.jump(keyframe, script_.log);
  playhead_.catchUp(script_.log);
}

void History::seek(Tick target) {
  approach(target);
  while (tick() < target && step()) continue;
}

void History::cut() {
  script_.ticks = tick();
  keyframes_.dropAfter(tick());
  std::erase_if(script_.log, [&](const sim::StampedCommand& entry) {
    return entry.tick > tick() && std::holds_alternative<sim::SetLevel>(entry.command);
  });
}

Keys History::heldControls() const {
  Keys held;
  for (const sim::StampedCommand& entry : std::span(script_.log).first(playhead_.applied())) {
    const auto* key = std::get_if<sim::SetControl>(&entry.command);
    if (key == nullptr) continue;
    std::erase(held, key->control);
    if (key->down) held.push_back(key->control);
  }
  return held;
}

Playhead History::fromTheStart() const {
  Playhead playhead = playhead_;
  playhead.jump(keyframes_.atOrBefore(0), script_.log);
  return playhead;
}

Replay History::replay() const {
  Replay played = script_;
  std::erase_if(played.log, [&](const sim::StampedCommand& entry) { return entry.tick > end(); });
  return played;
}

}  // namespace sandtable::replay
