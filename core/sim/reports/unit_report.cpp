#include "core/sim/reports/reports.h"
#include "core/sim/systems/pools.h"

namespace sandtable::sim {
namespace {

std::string whyNotMoving(const Game& game, ConstUnit unit, const UnitReport& report) {
  if (unit.position() != unit.lastPosition()) return {};
  const State& state = game.tables->states[unit.state()];
  if (!state.move || !state.move->travels()) return "its mode stands still";
  if (game.world.units.details(unit.handle()).noRoute) return "no route";
  const Breed& breed = game.breedOf(unit);
  if (game.stat(breed.speed, unit.id()) == 0) return "its speed is 0";
  if (!report.targetPosition) return state.target ? "nothing to go to" : "waiting";
  return lengthOf(*report.targetPosition - report.position) <= game.stat(breed.standOff, unit.id())
             ? "within its stand-off"
             : "as near as it can get";
}

std::string whyNotFiring(const Game& game, ConstUnit unit, const UnitReport& report) {
  const State& state = game.tables->states[unit.state()];
  const Breed& breed = game.breedOf(unit);
  if (breed.arms.empty()) return "it has no weapon";
  if (!state.fire || !state.fire->usesWeapons()) return "its mode holds fire";
  if (state.fire->needsRange()) {
    if (!report.targetPosition) return "no target";
    if (lengthOf(*report.targetPosition - report.position) > report.range) return "out of range";
  }
  const Weapon& weapon = game.tables->weaponOf(breed.arms[0]);
  const double cap = game.numbers[weapon.liveShots];
  if (cap > 0 && game.world.units.details(unit.handle()).liveShots[0] >= cap)
    return "too many live shots";
  if (weapon.shot == BreedId::None) return {};
  const PoolId pool = game.tables->breeds[weapon.shot].pool;
  return roomIn(game, pool) == 0 && game.tables->pools[pool].overflow != Overflow::Recycle
             ? "pool full"
             : "";
}

}  // namespace

UnitReport reportOn(const Game& game, ConstUnit unit) {
  const Tables& tables = *game.tables;
  const Breed& breed = game.breedOf(unit);
  const Details& details = game.world.units.details(unit.handle());
  UnitReport report;
  report.id = unit.id();
  report.breed = static_cast<std::uint32_t>(game.breedIdOf(unit));
  const List& modes = tables.recordOf(game.breedIdOf(unit)).get(kType.modes);
  if (!modes.empty()) report.mode = modes[tables.states[unit.state()].mode].key();
  report.position = unit.position();
  report.health = unit.health();
  report.maxHealth = unit.maxHealth();
  report.cargo = details.cargo;
  report.capacity = game.numbers[breed.capacity];
  report.sight = game.numbers[breed.sight];
  for (const SalvoId arm : breed.arms)
    report.range = std::max(report.range, game.numbers[tables.weaponOf(arm).range]);
  if (const ConstUnit target = game.world.units.find(unit.target())) {
    report.target = target.id();
    report.targetType = tables.recordOf(game.breedIdOf(target)).key();
    report.targetPosition = target.position();
  } else if (details.ordered) {
    report.targetPosition = Point{details.goalX, details.goalY};
  }
  report.whyNotMoving = whyNotMoving(game, unit, report);
  report.whyNotFiring = whyNotFiring(game, unit, report);
  return report;
}

}  // namespace sandtable::sim
