#include "core/replay/keyframes.h"

#include <algorithm>

namespace sandtable::replay {
namespace {

/// A world this small replays many ticks in a moment, so it needs fewer keyframes.
constexpr std::size_t kSmallWorldBytes = std::size_t{128} << 10U;
constexpr Tick kSmallWorldSpacing = Tick{16} * kTicksPerSecond;

}  // namespace

Keyframes::Keyframes(const sim::Simulation& start, std::size_t budgetBytes)
    : snapshots_{start.snapshot()}, budget_(budgetBytes), bytes_(snapshots_.front().bytes) {}

void Keyframes::offer(const sim::Simulation& game) {
  if (game.tick() % spacing_ != 0 || game.tick() <= snapshots_.back().tick) return;
  // The first keyframe says nothing of the size, as a world may start empty.
  const bool small = snapshots_.size() > 1 && snapshots_.back().bytes < kSmallWorldBytes;
  if (small && game.tick() % kSmallWorldSpacing != 0) return;
  bytes_ += snapshots_.emplace_back(game.snapshot()).bytes;
  thin();
}

const sim::Snapshot& Keyframes::atOrBefore(Tick tick) const {
  return *(std::ranges::upper_bound(snapshots_, tick, {}, &sim::Snapshot::tick) - 1);
}

void Keyframes::dropAfter(Tick tick) {
  for (; snapshots_.back().tick > tick; snapshots_.pop_back()) bytes_ -= snapshots_.back().bytes;
}

void Keyframes::setBudget(std::size_t bytes) {
  budget_ = bytes;
  thin();
}

void Keyframes::thin() {
  while (bytes_ > budget_ && snapshots_.size() > 1) {
    spacing_ *= 2;
    std::erase_if(snapshots_, [&](const sim::Snapshot& kept) { return kept.tick % spacing_ != 0; });
    bytes_ = 0;
    for (const sim::Snapshot& kept : snapshots_) bytes_ += kept.bytes;
  }
}

}  // namespace sandtable::replay
