#pragma once

#include "core/sim/simd/wide.h"
#include "core/sim/spatial/router.h"
#include "core/sim/spatial/unit_index.h"
#include "core/sim/systems/numbers.h"
#include "core/sim/systems/outbox.h"
#include "core/sim/systems/workers.h"

namespace sandtable::sim {

/// A Population's index, with bounds on the bodies in it.
struct Crowd {
  UnitIndex index;
  Point extent;
  double thinnest = 0;
  const Body* commonBody = nullptr;  ///< If all have the same; it spares looking a unit up.
  bool needed = false;

  /// Where its nearest member stands; empty when it has none.
  [[nodiscard]] Points nearestSpot(Point from) const {
    const std::int32_t point = index.nearest(withinLimits(from.x), withinLimits(from.y), kFar);
    return point == kNoPoint ? Points() : Points{index.position(point)};
  }
};

struct Doom {
  UnitRef unit;
  UnitRef killer;
};

/// The World, the Tables that it runs under, and what derives from the two.
struct Game {
  explicit Game(int threads) : workers(threads) {}

  std::shared_ptr<const Tables> tables;
  World world;

  Numbers numbers;
  Table<BreedId, Body> bodies;
  Table<BreedId, double> power;  ///< Damage per second.
  Table<PopulationId, Crowd> crowds;
  Router router;
  bool obstaclesChanged = true;

  EventKinds listening;
  std::vector<Event> events;

  // Scratch for one tick, kept so that a steady tick allocates nothing.
  Wide wide;
  Workers workers;
  std::vector<Task> tasks;
  std::vector<Outbox> outboxes;  ///< One for each task, and perhaps more.
  std::vector<Deed> deeds;
  std::vector<Doom> doomed;  ///< No longer alive, but still in their rows.
  std::size_t mourned = 0;   ///< How many of those have had their death effects.
  std::vector<PopulationId> neededCrowds;
  Table<PoolId, std::int64_t> demand;
  std::vector<SpawnRequest> admitting;
  struct SortScratch {
    std::vector<std::int32_t> start;
    std::vector<Row> order;
    std::vector<double> spare;
  };
  Table<BandId, SortScratch> sortScratch;

  /// Whether each unit still has the breed, by id, that it had under the last tables.
  enum class Breeds : std::uint8_t { Changed, Kept };
  /// Takes new tables, for a World that already fits them.
  void bind(std::shared_ptr<const Tables> next, Breeds breeds = Breeds::Changed);
  /// Brings the numbers, and all that follows from them, up to date.
  void refresh();
  /// Needs `tables->ground`.
  Router& freshRouter();
  /// Inside the world, where a ground unit can stand.
  bool isOpen(Point spot);
  /// The first fault stands.
  void fail(std::string why) {
    if (world.fault.empty()) world.fault = std::move(why);
  }

  [[nodiscard]] std::span<Outbox> mail() { return {outboxes.data(), tasks.size()}; }
  [[nodiscard]] BreedId breedIdOf(ConstUnit unit) const {
    return tables->states[unit.state()].breed;
  }
  [[nodiscard]] const Breed& breedOf(ConstUnit unit) const { return tables->breedOf(unit.state()); }
  [[nodiscard]] double stat(NumberId number, UnitId unit) const {
    return numbers.of(number, world.seed, unit);
  }
  [[nodiscard]] bool isAlive(ConstUnit unit) const {
    return unit && world.units.slot(unit.handle()).fate == Fate::Alive;
  }
  [[nodiscard]] bool isProtected(Handle unit) const {
    return tables->hasStatuses && world.units.details(unit).protectedUntil >= world.now;
  }
  [[nodiscard]] Point worldSize() const {
    return {numbers[tables->worldWidth], numbers[tables->worldHeight]};
  }
  [[nodiscard]] double powerOf(const Weapon& weapon) const {
    return damageRate(numbers.span(weapon.damage).mean(), numbers[weapon.volley],
                      numbers.span(weapon.interval).mean());
  }
  /// The id of the placed thing; empty if it is gone.
  [[nodiscard]] std::string thingWith(Origin origin) const;
  /// Gives the unit the full health and the lifespan that its breed has now.
  void fitToBreed(Unit unit, Moment born) const;

  void note(std::vector<Event>& into, EventKind kind, std::size_t index, Point at,
            double amount = 0) const {
    if (!listening.has(kind)) return;
    into.push_back({world.tick, kind, static_cast<std::uint32_t>(index), static_cast<float>(at.x),
                    static_cast<float>(at.y), static_cast<float>(amount)});
  }
  void show(std::vector<Event>& into, EffectId effect, Point at) const {
    if (effect != EffectId::None) note(into, EventKind::Effect, indexOf(effect), at);
  }
  void run(const Script& script, const Cast& cast);

 private:
  void measureBreeds();
  void measureCrowds();

  Table<BreedId, std::pair<Span, Span>> fitted_;  ///< The health and lifespan that units now have.
  // Filled when first asked, and kept in step with the level from then on.
  mutable List namedThings_;
  mutable std::unordered_map<Origin, std::string> thingIds_;
};

}  // namespace sandtable::sim
