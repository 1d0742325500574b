#include "core/sim/survey.h"

#include <fmt/format.h>

#include <set>

#include "core/sim/systems/batch.h"
#include "core/sim/systems/pools.h"
#include "core/sim/systems/spawners.h"
#include "core/sim/systems/tick.h"

namespace sandtable::sim {
namespace {

constexpr int kMostRoutePoints = 200'000;
constexpr int kSpotsSampled = 32;

void extend(Game& game, Route& route, const Breed& breed, Point to) {
  const bool onGround = game.tables->ground && breed.layer == Layer::Ground;
  const double speed = game.numbers.span(breed.speed).mean();
  route.reaches = true;
  for (Point at = route.points.back(); at != to && std::ssize(route.points) < kMostRoutePoints;
       at = route.points.back()) {
    Leg leg{to};
    double factor = 1;
    if (onGround) {
      const Ground& ground = *game.tables->ground;
      leg = game.freshRouter().advance(at, to,
                                       std::min(ground.cellSize().x, ground.cellSize().y) / 2);
      factor = ground.terrain(ground.cellAt(at)).speed;
    }
    route.seconds += leg.to == at ? 0 : lengthOf(leg.to - at) / (speed * factor);
    route.points.push_back(leg.to);
    route.reaches = leg.progress != Progress::NoRoute;
    if (leg.progress != Progress::Moving) return;
  }
}

std::set<BreedId> breedsFrom(const Spawner& spawner) {
  std::set<BreedId> breeds;
  for (const Wave& wave : spawner.waves) breeds.insert(wave.breed);
  if (spawner.schedule != SpawnSchedule::Waves && spawner.schedule != SpawnSchedule::Manual)
    breeds.insert(spawner.breed);
  return breeds;
}

/// Asks the breed's own modes, in order, where a unit from this spawner would head.
Points goalsOf(Game& game, const Place& place, BreedId id, Point from) {
  const Breed& breed = game.tables->breeds[id];
  for (std::size_t mode = 0; mode < breed.modeCount; ++mode) {
    const State& state =
        game.tables->states[static_cast<StateId>(indexOf(breed.firstState) + mode)];
    if (!state.target || !state.move || !state.move->travels()) continue;
    if (Points goals = state.target->goals(game, from, place.spawner->path); !goals.empty())
      return goals;
  }
  return {};
}

}  // namespace

Survey::Survey(const Level& level, std::uint64_t seed) : game_(std::make_unique<Game>(1)) {
  game_->bind(compile(level));
  beginGame(*game_, scrambled(seed));
  for (const PopulationId id : game_->crowds.ids()) {
    game_->crowds[id].index.build(*game_->tables, game_->world.units,
                                  game_->tables->populations[id]);
  }
}

Survey::Survey(Survey&& other) noexcept = default;
Survey& Survey::operator=(Survey&& other) noexcept = default;
Survey::~Survey() = default;

Points Survey::spawnSpots(std::string_view spawner, int count) {
  const PlaceId id = game_->tables->placeNamed(spawner);
  Points spots;
  game_->world.drawsThisTick = 0;
  for (; count > 0 && id != PlaceId::None; --count)
    spots.push_back(randomSpot(*game_, game_->tables->places[id]));
  return spots;
}

Route Survey::route(std::string_view type, Point from, Point to) {
  const auto breed = idIn<BreedId>(game_->tables->level.types(), type);
  const auto limited = [](Point point) {
    return Point{withinLimits(point.x), withinLimits(point.y)};
  };
  Route found{{limited(from)}};
  if (breed != BreedId::None) extend(*game_, found, game_->tables->breeds[breed], limited(to));
  return found;
}

std::vector<SpawnerRoute> Survey::spawnerRoutes() {
  const Tables& tables = *game_->tables;
  std::vector<SpawnerRoute> routes;
  for (const PlaceId id : tables.spawners) {
    const Place& place = tables.places[id];
    const Points spots = spawnSpots(place.id, kSpotsSampled);
    const auto open = std::ranges::find_if(
        spots, [&](Point spot) { return !tables.ground || !game_->freshRouter().blocked(spot); });
    const Point from = open == spots.end() ? spots.front() : *open;
    for (const BreedId breed : breedsFrom(*place.spawner)) {
      Route way{{from}, true};
      for (const Point goal : goalsOf(*game_, place, breed, from)) {
        if (way.reaches) extend(*game_, way, tables.breeds[breed], goal);
      }
      if (way.points.size() > 1)
        routes.push_back({place.id, tables.recordOf(breed).key(), std::move(way)});
    }
  }
  return routes;
}

Reachability Survey::reachability() {
  using Cell = Reachability::Cell;
  const Tables& tables = *game_->tables;
  if (!tables.ground) return {};
  const Ground& ground = *tables.ground;
  const Router& router = game_->freshRouter();
  Reachability map{ground.cellSize(), ground.columns(), ground.rows(), {}};
  for (int cell = 0; cell < map.columns * map.rows; ++cell)
    map.cells.push_back(router.blocked(cell) ? Cell::Blocked : Cell::CutOff);

  std::vector<int> frontier;
  const auto reach = [&](int cell) {
    if (cell == Ground::kOutside || map.cells[cell] != Cell::CutOff) return;
    map.cells[cell] = Cell::Reachable;
    frontier.push_back(cell);
  };
  const auto walks = [](const Breed& breed) {
    return breed.layer == Layer::Ground && !breed.obstacle;
  };
  for (const PlaceId id : tables.spawners) {
    if (std::ranges::none_of(breedsFrom(*tables.places[id].spawner),
                             [&](BreedId breed) { return walks(tables.breeds[breed]); }))
      continue;
    for (const Point spot : spawnSpots(tables.places[id].id, kSpotsSampled))
      reach(ground.cellAt(spot));
  }
  game_->world.units.each([&](ConstUnit unit) {
    if (walks(game_->breedOf(unit))) reach(ground.cellAt(unit.position()));
  });
  // With nobody to walk, nowhere is cut off.
  if (frontier.empty()) std::ranges::replace(map.cells, Cell::CutOff, Cell::Reachable);
  while (!frontier.empty()) {
    const int column = frontier.back() % map.columns;
    const int row = frontier.back() / map.columns;
    frontier.pop_back();
    for (const int side : {-1, 1}) {
      reach(ground.cellAt(column + side, row));
      reach(ground.cellAt(column, row + side));
    }
  }
  return map;
}

std::vector<Cover> Survey::cover() const {
  std::vector<Cover> circles;
  game_->world.units.each([&](ConstUnit unit) {
    const Breed& breed = game_->breedOf(unit);
    if (breed.team == TeamId::None) return;
    for (const SalvoId arm : breed.arms) {
      const Weapon& weapon = game_->tables->weaponOf(arm);
      circles.push_back({unit.position(), game_->numbers[weapon.range], indexOf(breed.team),
                         game_->powerOf(weapon)});
    }
  });
  return circles;
}

std::vector<ResourceTotal> Survey::resources() const {
  std::vector<ResourceTotal> totals;
  for (const Record& type : game_->tables->level.types()) totals.push_back({type.key()});
  game_->world.units.each([&](ConstUnit unit) {
    const Breed& breed = game_->breedOf(unit);
    if (breed.role != Role::Resource) return;
    const Details& details = game_->world.units.details(unit.handle());
    ResourceTotal& total = totals[indexOf(breed.type)];
    ++total.nodes;
    total.cargo += details.cargo;
    total.worth += details.cargoWorth;
  });
  std::erase_if(totals, [](const ResourceTotal& total) { return total.nodes == 0; });
  return totals;
}

std::vector<Problem> Survey::problems() {
  const Tables& tables = *game_->tables;
  std::vector<Problem> found;
  if (!game_->world.fault.empty()) found.push_back({Severity::Warning, {}, game_->world.fault});
  for (const PlaceId id : tables.spawners) {
    const Place& place = tables.places[id];
    const Path path = Path(kLevel.things) / place.id;
    const bool sendsWalkers = std::ranges::any_of(breedsFrom(*place.spawner), [&](BreedId breed) {
      return tables.breeds[breed].layer == Layer::Ground && !tables.breeds[breed].obstacle;
    });
    if (sendsWalkers && tables.ground &&
        std::ranges::all_of(spawnSpots(place.id, kSpotsSampled),
                            [&](Point spot) { return game_->freshRouter().blocked(spot); })) {
      found.push_back(
          {Severity::Warning, path, "the spawner lies inside something that blocks ground units"});
    }
    for (std::size_t index = 0; index < place.spawner->waves.size(); ++index) {
      const Wave& wave = place.spawner->waves[index];
      const PoolId pool = tables.breeds[wave.breed].pool;
      const double count = game_->numbers[wave.count];
      if (indexOf(pool) + 1 == tables.pools.size() ||
          count <= static_cast<double>(ceilingOf(*game_, pool)))
        continue;
      found.push_back({Severity::Warning, path / kSpawner.waves / index / kWave.count,
                       fmt::format("the wave has {} units, but the pool \"{}\" holds only {}",
                                   count, tables.level.list(kLevel.pools)[indexOf(pool)].key(),
                                   ceilingOf(*game_, pool))});
    }
  }
  for (const SpawnerRoute& way : spawnerRoutes()) {
    if (way.route.reaches) continue;
    found.push_back({Severity::Warning, Path(kLevel.things) / way.spawner,
                     fmt::format("its \"{}\" units have no route to their goal", way.type)});
  }
  return found;
}

}  // namespace sandtable::sim
