#pragma once

#include "core/level/start_values.h"

// Figures worked out from a level's starting values, with ranges at their middles. Types are
// resolved ones.

namespace sandtable::analysis {

/// If every shot hits, before armour.
double damagePerSecond(const StartValues& values, const Record& weapon);
/// The damage per second of all its weapons: what one unit adds to its team's power.
double powerOf(const StartValues& values, const Record& type);

/// How long a new attacker needs for a victim that stands in range, if every shot hits at once.
/// Nothing when it cannot kill it.
std::optional<double> secondsToKill(const StartValues& values, const Record& attacker,
                                    const Record& victim);

struct WaveTiming {
  double start = 0;
  double interval = 0;
  double count = 0;

  WaveTiming(const StartValues& values, const Record& wave);
  /// When its last unit comes.
  [[nodiscard]] double end() const;
  /// How many come before that moment.
  [[nodiscard]] double arrivedBefore(double seconds) const;
};

struct Incoming {
  double health = 0;
  double power = 0;
};

/// What the spawners' waves bring in each of `steps` stretches of time, the first starting at zero.
std::vector<Incoming> incomingOver(const StartValues& values, const std::vector<Record>& spawners,
                                   double stepSeconds, std::size_t steps);

}  // namespace sandtable::analysis
