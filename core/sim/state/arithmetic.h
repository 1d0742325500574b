#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string_view>

#include "core/level/schema.h"
#include "core/sim/ids.h"

namespace sandtable::sim {

/// Ticks since the game began.
using Moment = std::int32_t;
inline constexpr Moment kNever = std::numeric_limits<Moment>::max();
inline constexpr double kSecondsPerTick = 1.0 / kTicksPerSecond;
/// Repeating timers count these, so that an interval need not be a whole number of ticks.
inline constexpr std::int32_t kChargePerTick = 1024;
/// The distance to no target.
inline constexpr float kFar = 1e18F;

/// Whole ticks, rounded down; the slack keeps 0.35 s from being 20.999 ticks.
inline Moment ticksIn(double seconds) {
  return static_cast<Moment>(seconds * kTicksPerSecond + 1e-3);
}
/// The ticks needed to cover a distance: at least one.
inline Moment ticksToCover(double distance, double step) {
  const double ticks = step > 0 ? -std::floor(1e-6 - distance / step) : 1;
  return static_cast<Moment>(std::clamp(ticks, 1.0, kLongestSeconds * kTicksPerSecond));
}
inline std::int64_t chargeFor(double seconds) {
  return static_cast<std::int64_t>(std::floor(seconds * (kTicksPerSecond * kChargePerTick) + 0.5));
}

// Health and cargo are multiples of a grain, so that their sums are exact in any order. Damage
// rounds up and health down, so that ten hits of a tenth always kill.
inline constexpr double kGrainsPerUnit = 1U << 20U;
inline double grainsBelow(double amount) {
  return std::floor(amount * kGrainsPerUnit) / kGrainsPerUnit;
}
inline double grainsAbove(double amount) { return -grainsBelow(-amount); }

/// The health that one hit takes. No armour stops the last tenth of it.
inline double damageThrough(double armour, double hit) {
  return grainsAbove(std::max(hit - armour, hit * 0.1));
}
/// A weapon fires at most once a tick.
inline double damageRate(double hit, double volley, double interval) {
  return hit * volley / std::max(interval, kSecondsPerTick);
}

inline float withinLimits(double coordinate) {
  return static_cast<float>(std::clamp(coordinate, -kCoordinateLimit, kCoordinateLimit));
}

/// What a random number is for. Different purposes never share a draw.
enum class Purpose : std::uint64_t {};

/// FNV-1a, which can run at compile time.
constexpr Purpose purposeOf(std::string_view name) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : name) hash = (hash ^ static_cast<std::uint8_t>(letter)) * 0x100000001b3;
  return Purpose{hash};
}
constexpr Purpose operator+(Purpose purpose, std::uint64_t nth) {
  return Purpose{static_cast<std::uint64_t>(purpose) + nth * 0x9e3779b97f4a7c15};
}

/// The SplitMix64 finaliser.
constexpr std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27U) * 0x94d049bb133111eb;
  return bits ^ bits >> 31U;
}

/// A number in [0, 1) that is a pure function of its arguments.
constexpr double draw(std::uint64_t seed, Moment moment, UnitId unit, Purpose purpose) {
  const std::uint64_t where =
      std::uint64_t{static_cast<std::uint32_t>(moment)} << 32U | static_cast<std::uint32_t>(unit);
  const std::uint64_t bits =
      scrambled(scrambled(seed + where) + static_cast<std::uint64_t>(purpose));
  return static_cast<double>(static_cast<std::int64_t>(bits >> 11U)) * 0x1p-53;
}

}  // namespace sandtable::sim
