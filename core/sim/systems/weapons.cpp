#include "core/sim/systems/weapons.h"

#include "core/sim/compile/compiler.h"
#include "core/sim/systems/sparse.h"

namespace sandtable::sim {
namespace {

constexpr double kWorstAimDegrees = 20;
/// Far enough to cross any world, and near enough to keep coordinates sane.
constexpr double kLongestFlight = 16 * kCoordinateLimit;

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

void launch(Batch& batch, int k, std::size_t arm, Aim aim) {
  const Game& game = batch.game;
  const Numbers& numbers = game.numbers;
  const World& world = game.world;
  const SalvoId salvo = batch.breed->arms[arm];
  const Weapon& weapon = game.tables->weaponOf(salvo);
  if (weapon.capped && numbers[weapon.liveShots] > 0 &&
      batch.details(k).liveShots[arm] >= numbers[weapon.liveShots])
    return;
  if (weapon.shot == BreedId::None && !strike(batch, k, salvo)) return;

  const Point ahead =
      aim == Aim::AtTarget && batch.distance[k] > 0 ? batch.towards(k) : batch.facing(k);
  const double muzzle = numbers[weapon.muzzle];
  const Point from = (aim == Aim::AtTarget ? batch.start(k) : batch.position(k)) + ahead * muzzle;
  game.show(batch.out.events, weapon.effect, from);
  if (weapon.shot == BreedId::None) return;

  const UnitRef self = batch.ref(k);
  const Breed& shot = game.tables->breeds[weapon.shot];
  const double step = numbers.of(shot.speed, world.seed, self.id, world.now) * kSecondsPerTick;
  const double lifespan = numbers.of(shot.lifespan, world.seed, self.id, world.now);
  const bool lobbed = shot.flight == Flight::Lobbed;
  const double range = numbers[weapon.range];
  const double way =
      lobbed ? std::max(std::min<double>(batch.distance[k], range) - muzzle, 0.0) : range;
  const Moment ticks = lifespan > 0 && !lobbed
                           ? std::max(ticksIn(step * lifespan * kTicksPerSecond > kLongestFlight
                                                  ? kLongestFlight / step * kSecondsPerTick
                                                  : lifespan),
                                      1)
                           : ticksToCover(way, step);
  const double pace = lobbed ? way / ticks : step;
  const Point carried = (batch.position(k) - batch.start(k)) * numbers[shot.inherit];
  const double worstError = kWorstAimDegrees * (1 - numbers[weapon.accuracy]);
  const auto volley = static_cast<int>(numbers[weapon.volley]);
  for (int nth = 0; nth < volley; ++nth) {
    const double error =
        (2 * batch.roll(k, purposeOf("aim") + (nth * kMostWeapons + arm)) - 1) * worstError;
    const Point move =
        rotated(ahead, direction(error + (nth - (volley - 1) * 0.5) * numbers[weapon.fan])) * pace +
        carried;
    batch.out.shots.push_back({salvo,
                               static_cast<float>(from.x),
                               static_cast<float>(from.y),
                               static_cast<float>(move.x),
                               static_cast<float>(move.y),
                               ticks,
                               {self, world.now, batch.target[k]}});
  }
}

void runTimer(Batch& batch, std::size_t arm, const Weapon& weapon,
              const Batch::Lanes<std::int32_t>& engaged, Batch::Lanes<std::int32_t>& fires) {
  const int count = batch.count;
  Batch::Lanes<std::int32_t> charge;
  Batch::Lanes<std::int32_t> interval;
  batch.fill(interval, weapon.interval, chargeFor);
  if (arm == 0) batch.load(charge, batch.band.charge);
  for (int k = 0; k < count && arm > 0; ++k) charge[k] = batch.details(k).spareCharge[arm - 1];

  const std::int32_t always = weapon.reload == Reload::Always ? 1 : 0;
  for (int k = 0; k < count; ++k) {
    const std::int32_t charged = charge[k] + (always | engaged[k]) * kChargePerTick;
    const std::int32_t spare = charged - interval[k];
    const std::int32_t afterShot = std::min(spare, kChargePerTick - 1);
    // A ready weapon waits one tick short, so that waiting never shortens the next interval.
    const std::int32_t waiting = std::max(interval[k] - kChargePerTick, 0);
    const std::int32_t ready = engaged[k] != 0 ? afterShot : waiting;
    fires[k] = static_cast<int>(spare >= 0) & engaged[k];
    charge[k] = spare >= 0 ? ready : charged;
  }

  if (arm == 0) batch.store(charge, batch.band.charge);
  for (int k = 0; k < count && arm > 0; ++k) batch.details(k).spareCharge[arm - 1] = charge[k];
}

}  // namespace

void discharge(Batch& batch, const Firing& firing) {
  const int count = batch.count;
  const Tables& tables = *batch.game.tables;
  for (std::size_t arm = 0; arm < batch.breed->arms.size(); ++arm) {
    const WeaponId id = tables.salvos[batch.breed->arms[arm]].weapon;
    const Weapon& weapon = tables.weapons[id];
    float range =
        firing.needsRange ? static_cast<float>(batch.game.numbers[weapon.range]) : HUGE_VALF;
    if (firing.only != WeaponId::None && firing.only != id) range = -1;
    Batch::Lanes<std::int32_t> engaged;
    for (int k = 0; k < count; ++k) engaged[k] = static_cast<int>(batch.distance[k] <= range);
    for (int k = 0; k < count && firing.trigger != nullptr; ++k)
      engaged[k] &= static_cast<int>((*firing.trigger)[k]);
    Batch::Lanes<std::int32_t> fires;
    runTimer(batch, arm, weapon, engaged, fires);
    eachWhere(
        0, count, [&](std::size_t k) { return fires[k] != 0; },
        [&](int k) { launch(batch, k, arm, firing.aim); });
  }
}

void reloadOnly(Batch& batch) {
  static constexpr Batch::Lanes<std::int32_t> kNoneEngaged{};
  for (std::size_t arm = 0; arm < batch.breed->arms.size(); ++arm) {
    const Weapon& weapon = batch.game.tables->weaponOf(batch.breed->arms[arm]);
    Batch::Lanes<std::int32_t> fires;
    if (weapon.reload == Reload::Always) runTimer(batch, arm, weapon, kNoneEngaged, fires);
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
