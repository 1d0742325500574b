#include "core/sim/systems/game.h"
#include "core/sim/systems/spawners.h"

namespace sandtable::sim {
namespace {

double readUnit(const Game& game, Quantity quantity, ConstUnit unit) {
  if (!unit) return 0;
  const Breed& breed = game.breedOf(unit);
  const Details& details = game.world.units.details(unit.handle());
  switch (quantity) {
    case Quantity::UnitX: return unit.position().x;
    case Quantity::UnitY: return unit.position().y;
    case Quantity::UnitHeading: return headingOf(unit.facing());
    case Quantity::UnitHealth: return std::max(unit.health(), 0.0);
    case Quantity::UnitMaxHealth: return unit.maxHealth();
    case Quantity::UnitCargo: return details.cargo;
    case Quantity::UnitCapacity: return game.numbers[breed.capacity];
    case Quantity::UnitWorth: return game.stat(breed.worth, unit.id());
    case Quantity::UnitAge: return (game.world.now - details.born) * kSecondsPerTick;
    default: return 1;
  }
}

double readTypes(const Game& game, Quantity quantity, const TypeSet& types) {
  const World& world = game.world;
  double sum = 0;
  if (quantity == Quantity::TypeHealth || quantity == Quantity::TypeCargo) {
    world.units.each([&](ConstUnit unit) {
      if (!types.has(game.breedOf(unit).type) || !game.isAlive(unit)) return;
      sum += quantity == Quantity::TypeHealth ? unit.health()
                                              : world.units.details(unit.handle()).cargo;
    });
    return sum;
  }
  for (const TypeId type : world.types.ids()) {
    if (!types.has(type)) continue;
    const TypeCount& count = world.types[type];
    sum += static_cast<double>(quantity == Quantity::TypeLive      ? count.live + count.pending
                               : quantity == Quantity::TypeSpawned ? count.spawned
                                                                   : count.killed);
  }
  return sum;
}

double readTeam(const Game& game, Quantity quantity, TeamId team) {
  double sum = 0;
  for (const BreedId id : game.tables->breeds.ids()) {
    const Breed& breed = game.tables->breeds[id];
    if (breed.team != team || breed.role != Role::Unit) continue;
    const auto live = static_cast<double>(game.world.liveByBreed[id]);
    const bool isType = indexOf(id) == indexOf(breed.type);
    sum += quantity == Quantity::TeamPower
               ? live * game.power[id]
               : live + static_cast<double>(isType ? game.world.types[breed.type].pending : 0);
  }
  return sum;
}

}  // namespace

double read(const Game& game, Reading reading, const Cast& cast) {
  const World& world = game.world;
  switch (reading.quantity) {
    case Quantity::Variable: return world.variables[static_cast<VariableId>(reading.index)];
    case Quantity::Time: return static_cast<double>(world.now) / kTicksPerSecond;
    case Quantity::Autopilot: return world.autopilot ? 1 : 0;
    case Quantity::Won: return world.outcome == Outcome::Won ? 1 : 0;
    case Quantity::Lost: return world.outcome == Outcome::Lost ? 1 : 0;
    case Quantity::WavesLeft: return wavesLeft(game);
    case Quantity::TypeLive:
    case Quantity::TypeSpawned:
    case Quantity::TypeKilled:
    case Quantity::TypeHealth:
    case Quantity::TypeCargo:
      return readTypes(game, reading.quantity,
                       game.tables->heirs[static_cast<TypeId>(reading.index)]);
    case Quantity::PoolLive:
      return static_cast<double>(world.pools[static_cast<PoolId>(reading.index)].live);
    case Quantity::TeamLive:
    case Quantity::TeamPower:
      return readTeam(game, reading.quantity, static_cast<TeamId>(reading.index));
    case Quantity::ControlHeld:
      return world.input.isHeld(static_cast<ControlId>(reading.index)) ? 1 : 0;
    default:
      return readUnit(game, reading.quantity,
                      world.units.find(reading.index == 0 ? cast.self : cast.other));
  }
}

}  // namespace sandtable::sim
