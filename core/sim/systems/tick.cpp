#include "core/sim/systems/tick.h"

#include "core/sim/systems/batch.h"
#include "core/sim/systems/fates.h"
#include "core/sim/systems/pools.h"
#include "core/sim/systems/rules.h"
#include "core/sim/systems/shots.h"
#include "core/sim/systems/spawners.h"

namespace sandtable::sim {
namespace {

/// Below this, waking a thread costs more than it saves.
constexpr std::size_t kFewestUnitsShared = 3000;
/// Fewer fit in the cache whatever their order.
constexpr std::size_t kFewestUnitsSorted = 12'000;
constexpr Moment kTicksBetweenSorts = 24;
/// With more, each row that is out of place costs several trips to memory.
constexpr std::size_t kMostUnitsCached = 250'000;

void sortByPlace(Game& game, BandId id) {
  const Band& band = game.world.units.bands[id];
  auto& [start, order, spare] = game.sortScratch[id];
  const PointColumns points{band.x, band.y};
  Box bounds;
  widenToFit(bounds, points);
  const CellLayout layout(bounds, band.size());
  countCells(layout, {&points, 1}, start);
  order.resize(band.size());
  eachBlock(points, [&, &start = start, &order = order](std::size_t first, PointColumns block) {
    Block<std::int32_t> places;
    takePlaces(layout, block, start, places);
    for (std::size_t i = 0; i < block.x.size(); ++i) order[places[i]] = static_cast<Row>(first + i);
  });
  game.world.units.reorder(id, order, spare);
}

void listNeededCrowds(Game& game) {
  const Tables& tables = *game.tables;
  for (Crowd& crowd : game.crowds) crowd.needed = false;
  game.neededCrowds.clear();
  const auto need = [&](PopulationId id) {
    if (id != PopulationId::None && !std::exchange(game.crowds[id].needed, true))
      game.neededCrowds.push_back(id);
  };
  for (const BreedId id : tables.breeds.ids()) {
    if (game.world.liveByBreed[id] > 0) std::ranges::for_each(tables.breeds[id].searches, need);
  }
  game.world.eachShots([&](SalvoId id, const Shots& shots) {
    if (shots.size() > 0) need(tables.salvos[id].victims);
  });
  for (const Rule& rule : tables.rules) need(rule.population);
}

void indexUnits(Game& game, bool shared) {
  Units& units = game.world.units;
  const Moment interval =
      units.size() <= kMostUnitsCached ? kTicksBetweenSorts : kTicksBetweenSorts / 3;
  if (units.size() >= kFewestUnitsSorted && game.world.now % interval == 1) {
    game.workers.run(units.bands.size(), shared, [&](std::size_t band) {
      if (units.bands[static_cast<BandId>(band)].size() > kBlockSize)
        sortByPlace(game, static_cast<BandId>(band));
    });
  }
  listNeededCrowds(game);
  game.workers.run(game.neededCrowds.size(), shared, [&](std::size_t job) {
    const PopulationId id = game.neededCrowds[job];
    game.crowds[id].index.build(*game.tables, units, game.tables->populations[id]);
  });
}

void planTasks(Game& game) {
  const World& world = game.world;
  game.tasks.clear();
  bool more = true;
  for (Row nth = 0; std::exchange(more, false); ++nth) {
    const StripId strip{nth};
    for (const BandId band : world.units.bands.ids()) {
      const Row size = world.units.bands[band].size();
      const Row first = nth * Task::kMostUnits;
      const Row end = std::min(first + Task::kMostUnits, size);
      if (first < end) game.tasks.push_back({SalvoId::None, band, strip, first, end});
      more = more || end < size;
    }
    for (const SalvoId salvo : world.shots.ids()) {
      if (nth >= world.shots[salvo].size()) continue;
      const Row size = world.shots[salvo][strip].size();
      for (Row first = 0; first < size; first += Task::kMostShots)
        game.tasks.push_back({salvo, {}, strip, first, std::min(first + Task::kMostShots, size)});
      more = more || nth + 1 < world.shots[salvo].size();
    }
  }
  if (game.outboxes.size() < game.tasks.size()) game.outboxes.resize(game.tasks.size());
}

void moveEverything(Game& game) {
  const bool large = game.world.units.size() >= kFewestUnitsShared;
  indexUnits(game, large);
  if (game.tables->ground) game.freshRouter();
  // Start-of-tick positions are all that units see of each other. Each task writes its rows anew.
  for (Band& band : game.world.units.bands) {
    band.x.swap(band.lastX);
    band.y.swap(band.lastY);
  }
  planTasks(game);
  const auto run = [&](std::size_t index) {
    const Task& task = game.tasks[index];
    Outbox& out = game.outboxes[index];
    out.clear();
    (task.salvo == SalvoId::None ? runUnits : runShots)(game, task, out);
    resolveHits(game, out);
  };
  game.workers.run(game.tasks.size(), large, run);
}

void tally(Game& game) {
  World& world = game.world;
  Tallies& tallies = world.tallies;
  ++tallies.ticks;
  for (const TypeId type : world.types.ids())
    tallies.types[type].liveTicks += world.types[type].live;
  for (const PoolId pool : world.pools.ids()) {
    tallies.pools[pool].liveTicks += world.pools[pool].live;
    tallies.pools[pool].peak = std::max(tallies.pools[pool].peak, world.pools[pool].live);
  }
  for (const BreedId id : world.liveByBreed.ids()) {
    const TeamId team = game.tables->breeds[id].team;
    if (team != TeamId::None)
      tallies.powerTicks[team] += static_cast<double>(world.liveByBreed[id]) * game.power[id];
  }
}

void finishTick(Game& game, bool unitsMoved) {
  game.refresh();
  triggerRules(game, unitsMoved);
  settleRules(game);
  game.refresh();
  if (game.world.outcome == Outcome::None) runSpawners(game);
  mourn(game);
  admitSpawns(game);
  game.refresh();
}

}  // namespace

void beginGame(Game& game, std::uint64_t seed) {
  const Tables& tables = *game.tables;
  World& world = game.world;
  // A formula that gave no number must be tried again, not left at its last value.
  if (!world.fault.empty()) game.numbers.bind(tables);
  World fresh;
  static_cast<Sitting&>(fresh) = std::move(static_cast<Sitting&>(world));
  world = std::move(fresh);
  world.seed = seed;
  world.input.pressed = 0;
  world.units.bands.resize(tables.bandCount());
  world.shots.resize(tables.salvos.size());
  world.variables.resize(tables.variables.size());
  world.liveByBreed.resize(tables.breeds.size());
  world.types.resize(tables.heirs.size());
  world.pools.resize(tables.pools.size());
  world.spawners.resize(tables.places.size());
  world.rules.resize(tables.rules.size());
  world.tallies.types.resize(tables.heirs.size());
  world.tallies.pools.resize(tables.pools.size());
  world.tallies.powerTicks.resize(tables.teamCount);
  game.obstaclesChanged = true;

  for (const VariableId id : tables.variables.ids())
    world.variables[id] = game.numbers.evaluate(game, tables.variables[id].start, {});
  for (const RuleId id : tables.rules.ids()) {
    if (tables.rules[id].when == Trigger::Changes)
      world.rules[id].lastValue = world.variables[tables.rules[id].variable];
  }
  game.refresh();
  for (const Record& thing : tables.level.things()) {
    if (thing.is(kUnit)) requestSpawn(game, placedRequest(tables, thing));
  }
  admitSpawns(game);
  finishTick(game, false);
}

void runTick(Game& game) {
  World& world = game.world;
  ++world.tick;
  ++world.clock;
  world.drawsThisTick = 0;
  const bool playing = world.outcome == Outcome::None;
  if (playing) {
    ++world.now;
    moveEverything(game);
    deliverMail(game);
  }
  finishTick(game, playing);
  if (std::exchange(world.input.pressed, 0) != 0) game.refresh();
  if (world.restarting) beginGame(game, scrambled(world.seed + 1));
  tally(game);
}

}  // namespace sandtable::sim
