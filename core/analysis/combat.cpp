#include "core/analysis/combat.h"

#include <algorithm>

#include "core/sim/state/arithmetic.h"

namespace sandtable::analysis {
namespace {

std::vector<Record> weaponsOf(const Level& level, const Record& type) {
  std::vector<Record> weapons;
  if (type.get(kType.role) != Role::Unit) return weapons;
  for (const std::string& key : type.get(kType.weapons)) {
    if (const Record& weapon = level.list(kLevel.weapons).find(key)) weapons.push_back(weapon);
  }
  return weapons;
}

double firingInterval(const StartValues& values, const Record& weapon) {
  return std::max(values.mean(weapon, kWeapon.interval), sim::kSecondsPerTick);
}

}  // namespace

double damagePerSecond(const StartValues& values, const Record& weapon) {
  return sim::damageRate(values.mean(weapon, kWeapon.damage), values.mean(weapon, kWeapon.volley),
                         values.mean(weapon, kWeapon.interval));
}

double powerOf(const StartValues& values, const Record& type) {
  double sum = 0;
  for (const Record& weapon : weaponsOf(values.level(), type))
    sum += damagePerSecond(values, weapon);
  return sum;
}

std::optional<double> secondsToKill(const StartValues& values, const Record& attacker,
                                    const Record& victim) {
  struct Arm {
    double dealt;
    std::int64_t interval;
    bool loaded;
  };
  std::vector<Arm> arms;
  const Reach cannotReach = victim.get(kType.flies) ? Reach::Ground : Reach::Air;
  for (const Record& weapon : weaponsOf(values.level(), attacker)) {
    if (weapon.get(kWeapon.targets) == cannotReach) continue;
    const double hit = values.mean(weapon, kWeapon.damage);
    const double dealt = sim::damageThrough(values.mean(victim, kType.armour), hit);
    arms.push_back({dealt * values.mean(weapon, kWeapon.volley),
                    sim::chargeFor(firingInterval(values, weapon)), weapon.get(kWeapon.loaded)});
  }
  const double health = sim::grainsBelow(values.mean(victim, kType.health));
  const auto deadAfter = [&](std::int64_t ticks) {
    double dealt = 0;
    for (const Arm& arm : arms) {
      const std::int64_t volleys = arm.loaded ? (ticks - 1) * sim::kChargePerTick / arm.interval + 1
                                              : ticks * sim::kChargePerTick / arm.interval;
      dealt += arm.dealt * static_cast<double>(volleys);
    }
    return dealt >= health;
  };
  std::int64_t alive = 0;
  std::int64_t dead = sim::ticksIn(kLongestSeconds);
  if (!deadAfter(dead)) return std::nullopt;
  while (dead - alive > 1) {
    const std::int64_t middle = (alive + dead) / 2;
    (deadAfter(middle) ? dead : alive) = middle;
  }
  return static_cast<double>(dead) / kTicksPerSecond;
}

WaveTiming::WaveTiming(const StartValues& values, const Record& wave)
    : start(values.mean(wave, kWave.at)),
      interval(values.mean(wave, kWave.interval)),
      count(values.mean(wave, kWave.count)) {}

double WaveTiming::end() const { return start + interval * std::max(count - 1, 0.0); }

double WaveTiming::arrivedBefore(double seconds) const {
  constexpr double kSlack = 1e-9;
  if (seconds <= start) return 0;
  return interval == 0 ? count : std::min(count, std::ceil((seconds - start) / interval - kSlack));
}

std::vector<Incoming> incomingOver(const StartValues& values, const std::vector<Record>& spawners,
                                   double stepSeconds, std::size_t steps) {
  std::vector<Incoming> incoming(steps);
  for (const Record& spawner : spawners) {
    for (const Record& wave : spawner.get(kSpawner.waves)) {
      const Record type = values.level().resolvedType(wave.text(kWave.type));
      if (!type || type.get(kType.role) != Role::Unit) continue;
      const WaveTiming timing(values, wave);
      const Incoming each{values.mean(type, kType.health), powerOf(values, type)};
      double before = 0;
      for (std::size_t step = 0; step < steps && before < timing.count; ++step) {
        const double arrived = timing.arrivedBefore(stepSeconds * static_cast<double>(step + 1));
        incoming[step].health += (arrived - before) * each.health;
        incoming[step].power += (arrived - before) * each.power;
        before = arrived;
      }
    }
  }
  return incoming;
}

}  // namespace sandtable::analysis
