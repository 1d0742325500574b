#include "core/sim/systems/spawners.h"

#include "core/sim/systems/batch.h"
#include "core/sim/systems/fates.h"
#include "core/sim/systems/pools.h"

namespace sandtable::sim {
namespace {

/// A spot that is outside its region, or where a ground unit cannot stand, is drawn again.
constexpr int kMostTries = 16;
/// Stands in a grid's cell for a unit that has been asked for.
constexpr UnitRef kExpected{Handle::None, UnitId{~0U}};

std::uint32_t cellCountOf(const Game& game, const Spawner& spawner) {
  return static_cast<std::uint32_t>(game.numbers[spawner.columns] * game.numbers[spawner.rows]);
}

Point cellSpot(const Game& game, const Place& place, std::uint32_t cell) {
  const Spawner& spawner = *place.spawner;
  const double columns = game.numbers[spawner.columns];
  const double row = std::floor(cell / columns);
  const Point fromCentre{cell - row * columns - (columns - 1) / 2,
                         row - (game.numbers[spawner.rows] - 1) / 2};
  return place.outline.toWorld(fromCentre * game.numbers[spawner.pitch]);
}

Point spotIn(Game& game, const Outline& outline) {
  for (int tries = 0; tries < kMostTries && !outline.isPath(); ++tries) {
    const Point offset{2 * game.world.nextDraw() - 1, 2 * game.world.nextDraw() - 1};
    const Point spot =
        outline.toWorld({offset.x * outline.halfSize().x, offset.y * outline.halfSize().y});
    if (outline.contains(spot)) return spot;
  }
  return outline.isPath() ? outline.along(0) : outline.centre();
}

void requestFrom(Game& game, PlaceId id, SpawnRequest request, Point at) {
  const Place& place = game.tables->places[id];
  Point facing = place.outline.facing();
  if (place.spawner && place.spawner->facing == SpawnFacing::Random)
    facing = direction(360 * game.world.nextDraw());
  if (place.spawner && place.spawner->facing == SpawnFacing::Inwards)
    facing = Turn()(facing, normalised(place.outline.centre() - at));
  request.x = withinLimits(at.x);
  request.y = withinLimits(at.y);
  request.facingX = static_cast<float>(facing.x);
  request.facingY = static_cast<float>(facing.y);
  request.origin = place.origin;
  request.path = place.spawner ? place.spawner->path : place.outline.isPath() ? id : PlaceId::None;
  requestSpawn(game, request);
}

void spawnOnGrid(Game& game, PlaceId id, SpawnRequest request, std::int64_t count) {
  World& world = game.world;
  const Place& place = game.tables->places[id];
  std::vector<UnitRef>& occupants = world.spawners[id].occupants;
  occupants.resize(cellCountOf(game, *place.spawner));
  const auto isFree = [&](std::uint32_t cell) {
    return occupants[cell].id != kExpected.id && !game.isAlive(world.units.find(occupants[cell]));
  };
  const auto take = [&](std::uint32_t cell) {
    occupants[cell] = kExpected;
    request.grid = id;
    request.cell = cell;
    requestFrom(game, id, request, cellSpot(game, place, cell));
  };
  const auto pick = [&](std::size_t among) {
    return static_cast<std::uint32_t>(world.nextDraw() * static_cast<double>(among));
  };
  if (!place.spawner->retry) {
    for (; count > 0; --count) {
      if (const std::uint32_t cell = pick(occupants.size()); isFree(cell)) take(cell);
    }
    return;
  }
  std::vector<std::uint32_t> free;
  for (std::uint32_t cell = 0; cell < occupants.size(); ++cell) {
    if (isFree(cell)) free.push_back(cell);
  }
  for (; count > 0 && !free.empty(); --count) {
    std::swap(free[pick(free.size())], free.back());
    take(free.back());
    free.pop_back();
  }
}

/// How many of the wave have come once the spawner's clock has shown `clock`.
std::int64_t dueBy(const Game& game, const Wave& wave, Moment clock) {
  const std::int64_t elapsed = clock - ticksIn(game.numbers[wave.at]);
  if (elapsed < 0) return 0;
  const auto count = static_cast<std::int64_t>(game.numbers[wave.count]);
  const std::int64_t interval = chargeFor(game.numbers[wave.interval]);
  return interval == 0 ? count : std::min(count, elapsed * kChargePerTick / interval + 1);
}

void startWave(Game& game, const Place& place, const Wave& wave) {
  game.note(game.events, EventKind::WaveStarted, &wave - place.spawner->waves.data(),
            place.outline.centre());
  game.run(wave.onStart, {.at = place.outline.centre()});
}

void runWaves(Game& game, PlaceId id, Moment clock) {
  const Place& place = game.tables->places[id];
  for (const Wave& wave : place.spawner->waves) {
    if (clock == ticksIn(game.numbers[wave.at])) startWave(game, place, wave);
    spawnAt(game, id, wave.breed, dueBy(game, wave, clock) - dueBy(game, wave, clock - 1));
  }
}

void runBursts(Game& game, PlaceId id, Moment clock) {
  World& world = game.world;
  const Place& place = game.tables->places[id];
  const Spawner& spawner = *place.spawner;
  SpawnerState& state = world.spawners[id];
  const Moment elapsed = clock - ticksIn(game.numbers[spawner.delay]);
  if (elapsed < 0 || (spawner.schedule == SpawnSchedule::Once && state.bursts > 0)) return;
  if (spawner.schedule != SpawnSchedule::Once) {
    const double share = draw(world.seed, static_cast<Moment>(state.bursts), UnitId::None,
                              static_cast<Purpose>(place.origin));
    const std::int64_t interval = chargeFor(game.numbers.at(spawner.interval, share));
    if (elapsed > 0) state.charge += kChargePerTick;
    if (state.charge < interval) return;
    state.charge = std::min<std::int64_t>(state.charge - interval, kChargePerTick - 1);
  }
  ++state.bursts;
  if (game.numbers[spawner.chance] < 1 && world.nextDraw() >= game.numbers[spawner.chance]) return;
  const bool varies = game.numbers.span(spawner.count).varies();
  auto count =
      static_cast<std::int64_t>(game.numbers.at(spawner.count, varies ? world.nextDraw() : 0));
  if (spawner.schedule == SpawnSchedule::Refill)
    count = std::min(count, roomIn(game, game.tables->breeds[spawner.breed].pool));
  if (const auto total = static_cast<std::int64_t>(game.numbers[spawner.total]); total > 0) {
    count = std::clamp<std::int64_t>(total - state.asked, 0, count);
  }
  state.asked += count;
  spawnAt(game, id, spawner.breed, count);
}

}  // namespace

Point randomSpot(Game& game, const Place& place) {
  if (!place.spawner) return spotIn(game, place.outline);
  const Spawner& spawner = *place.spawner;
  const Numbers& numbers = game.numbers;
  const double u = game.world.nextDraw();
  const double v = game.world.nextDraw();
  switch (spawner.shape) {
    case SpawnShape::Point: break;
    case SpawnShape::Line: return place.outline.toWorld({0, (u - 0.5) * numbers[spawner.length]});
    case SpawnShape::Rectangle:
      return place.outline.toWorld(
          {(u - 0.5) * numbers[spawner.width], (v - 0.5) * numbers[spawner.height]});
    case SpawnShape::Ring: {
      const double inner = numbers[spawner.innerRadius];
      const double outer = numbers[spawner.radius];
      return place.outline.toWorld(direction(360 * u) *
                                   std::sqrt(Span{inner * inner, outer * outer}.at(v)));
    }
    case SpawnShape::Grid:
      return cellSpot(game, place, static_cast<std::uint32_t>(u * cellCountOf(game, spawner)));
    case SpawnShape::Path: return game.tables->places[spawner.path].outline.along(u);
    case SpawnShape::World: return {u * game.worldSize().x, v * game.worldSize().y};
  }
  return place.outline.centre();
}

void spawnAt(Game& game, PlaceId place, BreedId breed, std::int64_t count, UnitId requester) {
  if (count <= 0) return;
  const Place& where = game.tables->places[place];
  const SpawnRequest request{.breed = breed, .requester = requester};
  if (where.spawner && where.spawner->shape == SpawnShape::Grid) {
    spawnOnGrid(game, place, request, count);
    return;
  }
  const bool needsRoom = game.tables->ground && game.tables->breeds[breed].layer != Layer::Air;
  for (; count > 0 && game.world.fault.empty(); --count) {
    Point at;
    for (int tries = 0; tries < kMostTries; ++tries) {
      at = randomSpot(game, where);
      if (!needsRoom || !game.freshRouter().blocked(at)) break;
    }
    requestFrom(game, place, request, at);
  }
}

void runSpawners(Game& game) {
  for (const PlaceId id : game.tables->spawners) {
    const Spawner& spawner = *game.tables->places[id].spawner;
    if (spawner.schedule == SpawnSchedule::Manual || !game.numbers.holds(spawner.active)) continue;
    const Moment clock = game.world.spawners[id].clock++;
    if (spawner.schedule == SpawnSchedule::Waves) {
      runWaves(game, id, clock);
    } else {
      runBursts(game, id, clock);
    }
  }
}

SpawnRequest placedRequest(const Tables& tables, const Record& thing) {
  const Origin origin = originOf(thing.key());
  const BreedId breed = thing.has(kUnit.overrides)
                            ? tables.overriders.at(origin)
                            : idIn<BreedId>(tables.level.types(), thing.text(kUnit.type));
  SpawnRequest request =
      spawnRequest(breed, positionOf(thing), direction(thing.get(kThing.heading)));
  request.origin = origin;
  request.placed = true;
  request.path = tables.placeNamed(thing.text(kUnit.path));
  return request;
}

double wavesLeft(const Game& game) {
  double left = 0;
  for (const PlaceId id : game.tables->spawners) {
    const Moment shown = game.world.spawners[id].clock - 1;
    for (const Wave& wave : game.tables->places[id].spawner->waves) {
      if (shown < ticksIn(game.numbers[wave.at]) ||
          static_cast<double>(dueBy(game, wave, shown)) < game.numbers[wave.count])
        ++left;
    }
  }
  return left;
}

void skipWaves(Game& game, double toSeconds) {
  const Moment to = ticksIn(std::clamp(toSeconds, 0.0, kLongestSeconds));
  std::multimap<Moment, std::pair<const Place*, const Wave*>> skipped;
  for (const PlaceId id : game.tables->spawners) {
    const Place& place = game.tables->places[id];
    if (place.spawner->waves.empty()) continue;
    const Moment from = std::exchange(game.world.spawners[id].clock, to);
    if (game.world.now == 0 && to > 0) {
      // A wave at zero has sent its first units while the game was set up.
      game.world.units.each([&](Unit unit) {
        if (game.world.units.details(unit.handle()).origin == place.origin)
          doom(game, unit, Fate::Removed);
      });
    }
    for (const Wave& wave : place.spawner->waves) {
      const Moment at = ticksIn(game.numbers[wave.at]);
      if (at >= from && at < to) skipped.emplace(at, std::pair{&place, &wave});
    }
  }
  for (const auto& [at, entry] : skipped) startWave(game, *entry.first, *entry.second);
}

}  // namespace sandtable::sim
