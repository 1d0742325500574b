// Inlined, it hashes the few words of a row several times as fast.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>

#include "core/sim/reports/reports.h"

namespace sandtable::sim {
namespace {

template <class T>
std::uint64_t wordOf(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<std::uint64_t>(static_cast<double>(value) + 0.0);  // Makes -0 into 0.
  } else {
    return static_cast<std::uint64_t>(value);
  }
}

template <class... Values>
std::uint64_t digest(Values... values) {
  const std::array words{wordOf(values)...};
  return XXH3_64bits(words.data(), sizeof words);
}

UnitId idOf(const World& world, Handle handle) {
  return world.units.holds(handle) ? world.units.slot(handle).id : UnitId::None;
}

/// A sum, so that the order of the rows does not count.
std::uint64_t digestOfRows(const World& world) {
  std::uint64_t sum = 0;
  world.units.each([&](ConstUnit unit) {
    const Band& band = *unit.band;
    const Row row = unit.row;
    // Slots and details are not in the order of the rows.
    constexpr Row kAhead = 16;
    const Row soon = std::min(row + kAhead, band.size() - 1);
    world.units.prefetchAllDetails(band.handle[soon]);
    world.units.prefetchSlot(band.target[soon]);
    const Details& more = world.units.details(unit.handle());
    sum += digest(unit.id(), band.x[row], band.y[row], band.facingX[row], band.facingY[row],
                  unit.state(), idOf(world, unit.target()), band.charge[row], band.expiry[row],
                  unit.health(), unit.maxHealth(), more.cargo, more.cargoWorth, more.born,
                  more.modeSince, more.protectedUntil, more.slowedUntil, more.slowFactor,
                  more.velocityX, more.velocityY, more.goalX, more.goalY, more.rallyX, more.rallyY,
                  more.path, more.node, more.spareCharge[0], more.spareCharge[1],
                  more.spareCharge[2], more.ordered, more.noRoute);
  });
  world.eachShots([&](SalvoId salvo, const Shots& shots) {
    for (Row row = 0; row < shots.size(); ++row) {
      sum += digest(salvo, shots.x[row], shots.y[row], shots.stepX[row], shots.stepY[row],
                    shots.ticksLeft[row], shots.source[row].owner.id, shots.source[row].born);
    }
  });
  return sum;
}

}  // namespace

std::uint64_t hashOf(const Game& game) {
  const World& world = game.world;
  std::uint64_t hash = digest(digestOfRows(world), world.seed, world.clock, world.now,
                              world.lastUnitId, world.outcome, world.input.held,
                              world.input.pressed, world.input.pointer.x, world.input.pointer.y);
  for (const double value : world.variables) hash = digest(hash, value);
  for (const TypeCount& type : world.types) hash = digest(hash, type.spawned, type.killed);
  for (const SpawnRequest& request : world.requests)
    hash = digest(hash, request.breed, request.x, request.y);
  for (const RuleCall& call : world.calls)
    hash = digest(hash, call.due, call.rule, call.cast.self.id, call.cast.other.id);
  for (const SpawnerState& spawner : world.spawners) {
    hash = digest(hash, spawner.clock, spawner.charge, spawner.bursts, spawner.asked);
    for (const UnitRef occupant : spawner.occupants) hash = digest(hash, occupant.id);
  }
  for (const RuleState& rule : world.rules) {
    hash = digest(hash, rule.fired, rule.held, rule.lastValue, rule.charge);
    for (const UnitId id : rule.inside) hash = digest(hash, id);
  }
  return hash;
}

}  // namespace sandtable::sim
