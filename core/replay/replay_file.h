#pragma once

#include "core/level/assets.h"
#include "core/replay/replay.h"

namespace sandtable::replay {

inline constexpr int kReplayVersion = 1;
inline constexpr std::string_view kReplayExtension = ".streplay";
/// A day of play, whose checks take 42 MB.
inline constexpr Tick kLongestReplay = Tick{24} * 3600 * kTicksPerSecond;

/// The text to save as `file`. The replay has its checks. Throws Error if it is too long.
std::string writeReplay(const Replay& replay, const std::string& file);
/// Throws Error, naming the file, the place and the cause.
Replay loadReplay(const FieldTable& table, const Assets& assets, const std::string& file);
/// Throws Error if a replay of this length could not be saved.
void requireSaveable(Tick ticks);

}  // namespace sandtable::replay
