#include "core/sim/systems/weapons.h"

#include "core/sim/compile/compiler.h"

namespace sandtable::sim {
namespace {

constexpr double kWorstAimDegrees = 20;
/// Far enough to cross any world, and near enough to keep coordinates sane.
constexpr double kLongestFlight = 16 * kCoordinateLimit;

constexpr float kOutOfRange = -1;

Moment ticksOfFlight(double lifespan, double step) {
  const bool tooFar = step * lifespan * kTicksPerSecond > kLongestFlight;
  return std::max(ticksIn(tooFar ? kLongestFlight / step * kSecondsPerTick : lifespan), 1);
}

/// For a weapon with no shot. Returns whether there was anything to hit.
bool strike(Batch& batch, int k, SalvoId salvo) {
  const Game& game = batch.game;
  const Weapon& weapon = game.tables->weaponOf(salvo);
  const Handle target = batch.target[k];
  if (target == Handle::None || batch.distance[k] > game.numbers[weapon.range] ||
      game.isProtected(target))
    return false;
  const Breed& victim = game.breedOf(game.world.units.at(target));
  if (!game.tables->populations[game.tables->salvos[salvo].victims].includes(victim.band,
                                                                             victim.type))
    return false;
  const double damage =
      game.numbers.of(weapon.damage, game.world.seed, batch.id(k), game.world.now);
  batch.out.hits.insert(batch.out.hits.end(), static_cast<std::size_t>(game.numbers[weapon.volley]),
                        {target, salvo, batch.ref(k), damage});
  return true;
}

/// Fires one arm of the listed units.
void launch(Batch& batch, std::span<const Row> shooters, std::size_t arm, Aim aim) {
  const Game& game = batch.game;
  const Numbers& numbers = game.numbers;
  const World& world = game.world;
  const SalvoId salvo = batch.breed->arms[arm];
  const Weapon& weapon = game.tables->weaponOf(salvo);
  const double cap = weapon.capped ? numbers[weapon.liveShots] : 0;
  const double muzzle = numbers[weapon.muzzle];
  const double range = numbers[weapon.range];
  const double worstError = kWorstAimDegrees * (1 - numbers[weapon.accuracy]);
  const double fan = numbers[weapon.fan];
  const auto volley = static_cast<int>(numbers[weapon.volley]);
  for (const int k : shooters) {
    if (cap > 0 && batch.details(k).liveShots[arm] >= cap) continue;
    if (weapon.shot == BreedId::None && !strike(batch, k, salvo)) continue;

    const Point ahead =
        aim == Aim::AtTarget && batch.distance[k] > 0 ? batch.towards(k) : batch.facing(k);
    const Point from = (aim == Aim::AtTarget ? batch.start(k) : batch.position(k)) + ahead * muzzle;
    game.show(batch.out.events, weapon.effect, from);
    if (weapon.shot == BreedId::None) continue;

    const UnitRef self = batch.ref(k);
    const Breed& shot = game.tables->breeds[weapon.shot];
    const double step = numbers.of(shot.speed, world.seed, self.id, world.now) * kSecondsPerTick;
    const bool lobbed = shot.flight == Flight::Lobbed;
    const double way =
        lobbed ? std::max(std::min<double>(batch.distance[k], range) - muzzle, 0.0) : range;
    const double lifespan = lobbed ? 0 : numbers.of(shot.lifespan, world.seed, self.id, world.now);
    const Moment ticks = lifespan > 0 ? ticksOfFlight(lifespan, step) : ticksToCover(way, step);
    const double pace = lobbed ? way / ticks : step;
    const Point carried = (batch.position(k) - batch.start(k)) * numbers[shot.inherit];
    for (int nth = 0; nth < volley; ++nth) {
      const double error =
          (2 * batch.roll(k, purposeOf("aim") + (nth * kMostWeapons + arm)) - 1) * worstError;
      const Point move =
          rotated(ahead, direction(error + (nth - (volley - 1) * 0.5) * fan)) * pace + carried;
      batch.out.request(salvo, {static_cast<float>(from.x),
                                static_cast<float>(from.y),
                                static_cast<float>(move.x),
                                static_cast<float>(move.y),
                                ticks,
                                {self, world.now, batch.target[k]}});
    }
  }
}

/// Charges one arm. Leaves `waits` 0 for the units that fire it, which are those that are ready,
/// within `range` and, if it is not null, have pulled the `trigger`.
void runTimer(Batch& batch, std::size_t arm, const Weapon& weapon, float range,
              const Batch::Lanes<bool>* trigger, Batch::Lanes<std::int32_t>& waits) {
  const int count = batch.count;
  Batch::Lanes<std::int32_t> charge;
  Batch::Lanes<std::int32_t> interval;
  batch.fill(interval, weapon.interval, chargeFor);
  if (arm == 0) batch.load(Tie(charge, batch.band.charge));
  for (int k = 0; k < count && arm > 0; ++k) charge[k] = batch.details(k).spareCharge[arm - 1];

  const Batch::Lanes<float>* distance = &batch.distance;
  Batch::Lanes<float> ifPulled;
  if (trigger != nullptr) {
    for (int k = 0; k < count; ++k) ifPulled[k] = (*trigger)[k] ? batch.distance[k] : HUGE_VALF;
    distance = &ifPulled;
  }
  const std::int32_t always = weapon.reload == Reload::Always ? 1 : 0;
  batch.each([&charge, &interval, &waits, distance, range, always](int k) {
    const auto engaged = static_cast<std::int32_t>((*distance)[k] <= range);
    const std::int32_t charged = charge[k] + (always | engaged) * kChargePerTick;
    const std::int32_t spare = charged - interval[k];
    const std::int32_t afterShot = std::min(spare, kChargePerTick - 1);
    // A ready weapon waits one tick short, so that waiting never shortens the next interval.
    const std::int32_t waiting = std::max(interval[k] - kChargePerTick, 0);
    const std::int32_t ready = engaged != 0 ? afterShot : waiting;
    waits[k] = 1 - (static_cast<int>(spare >= 0) & engaged);
    charge[k] = spare >= 0 ? ready : charged;
  });

  if (arm == 0) batch.store(Tie(charge, batch.band.charge));
  for (int k = 0; k < count && arm > 0; ++k) batch.details(k).spareCharge[arm - 1] = charge[k];
}

}  // namespace

void discharge(Batch& batch, const Firing& firing) {
  const Tables& tables = *batch.game.tables;
  for (std::size_t arm = 0; arm < batch.breed->arms.size(); ++arm) {
    const WeaponId id = tables.salvos[batch.breed->arms[arm]].weapon;
    const Weapon& weapon = tables.weapons[id];
    float range = firing.needsRange ? static_cast<float>(batch.game.numbers[weapon.range]) : kFar;
    if (firing.only != WeaponId::None && firing.only != id) range = kOutOfRange;
    Batch::Lanes<std::int32_t> waits;
    runTimer(batch, arm, weapon, range, firing.trigger, waits);
    Batch::Lanes<Row> listed;
    const std::span shooters = rowsAtMost(std::span(waits).first(batch.count), 0, 0, listed.data());
    if (!shooters.empty()) launch(batch, shooters, arm, firing.aim);
  }
}

void reloadOnly(Batch& batch) {
  for (std::size_t arm = 0; arm < batch.breed->arms.size(); ++arm) {
    const Weapon& weapon = batch.game.tables->weaponOf(batch.breed->arms[arm]);
    Batch::Lanes<std::int32_t> waits;
    if (weapon.reload == Reload::Always) runTimer(batch, arm, weapon, kOutOfRange, nullptr, waits);
  }
}

TriggeredFire::TriggeredFire(const Record& record, const TriggerFields& fields, Compiler& compiler,
                             Firing firing)
    : firing_(firing),
      control_(compiler.id<ControlId>(record, fields.control)),
      chance_(compiler.number(record, fields.chance)),
      perPress_(record.get(fields.perPress)) {
  firing_.only = compiler.id<WeaponId>(record, fields.weapon);
}

void TriggeredFire::fire(Batch& batch) const {
  const Input& input = batch.game.world.input;
  if (control_ != ControlId::None &&
      !(perPress_ ? input.wasPressed(control_) : input.isHeld(control_))) {
    reloadOnly(batch);
    return;
  }
  Firing firing = firing_;
  Batch::Lanes<bool> pulled;
  if (const double chance = batch.game.numbers[chance_]; chance < 1) {
    for (int k = 0; k < batch.count; ++k) pulled[k] = batch.roll(k, purposeOf("trigger")) < chance;
    firing.trigger = &pulled;
  }
  discharge(batch, firing);
}

}  // namespace sandtable::sim
