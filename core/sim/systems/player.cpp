#include "core/sim/systems/player.h"

#include "core/sim/systems/pools.h"

namespace sandtable::sim {
namespace {

/// Successive turns by this angle cover a disc evenly, as a sunflower's seeds do.
constexpr double kGoldenAngle = 137.50776405;
/// With this radius for the n-th seed over sqrt(n), no two seeds are nearer than 1.
constexpr double kSeedPitch = 0.65;
constexpr int kMostSpotsSkipped = 200;
constexpr double kMakerGap = 8;

bool isBuildable(const Game& game, const Body& body, Point at) {
  const Point size = game.worldSize();
  // Just inside the body, so that neighbours may touch.
  const Point inner{std::max(body.extent.x - 0.5, 0.0), std::max(body.extent.y - 0.5, 0.0)};
  const Point low = at - inner;
  const Point high = at + inner;
  if (low.x < 0 || low.y < 0 || high.x > size.x || high.y > size.y) return false;
  if (const Ground* ground = game.tables->ground.get()) {
    for (int row = ground->rowOf(low.y); row <= std::min(ground->rowOf(high.y), ground->rows());
         ++row) {
      for (int column = ground->columnOf(low.x);
           column <= std::min(ground->columnOf(high.x), ground->columns()); ++column) {
        const Terrain& terrain = ground->terrain(ground->cellAt(column, row));
        if (terrain.blocksGround || !terrain.buildable) return false;
      }
    }
  }
  const Body footprint{{{{}, inner, 0}}, inner, 0};
  bool free = true;
  const auto avoid = [&](BreedId id, Point other) {
    const Breed& breed = game.tables->breeds[id];
    free = free && !((breed.solid || breed.role == Role::Resource) &&
                     overlap(footprint, game.bodies[id], other - at));
  };
  game.world.units.each([&](ConstUnit unit) { avoid(game.breedIdOf(unit), unit.position()); });
  for (const SpawnRequest& request : game.world.requests)
    avoid(request.breed, {request.x, request.y});
  return free;
}

}  // namespace

ConstUnit oldestOf(const Game& game, const TypeSet& types) {
  ConstUnit oldest;
  game.world.units.each([&](ConstUnit unit) {
    if ((!oldest || unit.id() < oldest.id()) && types.has(game.breedOf(unit).type) &&
        game.isAlive(unit))
      oldest = unit;
  });
  return oldest;
}

void giveOrder(Game& game, std::vector<UnitId> units, Point to) {
  std::ranges::sort(units);
  std::vector<Unit> group;
  game.world.units.each([&](Unit unit) {
    if (game.breedOf(unit).takesOrders) group.push_back(unit);
  });
  const auto chosen = [&](Unit unit) { return std::ranges::binary_search(units, unit.id()); };
  if (std::ranges::any_of(group, chosen)) std::erase_if(group, std::not_fn(chosen));
  std::ranges::sort(group, {}, &Unit::id);

  double spacing = 0;
  for (const Unit unit : group) {
    const Point extent = game.bodies[game.breedIdOf(unit)].extent;
    spacing = std::max(
        {spacing, 2 * extent.x, 2 * extent.y, game.numbers[game.breedOf(unit).separation]});
  }
  const Point size = game.worldSize();
  to = {std::clamp(to.x, 0.0, size.x), std::clamp(to.y, 0.0, size.y)};
  int seed = 0;
  for (const Unit unit : group) {
    Point spot = to;
    for (int tries = 0; tries < kMostSpotsSkipped && group.size() > 1; ++tries) {
      const Point next =
          to + direction(seed * kGoldenAngle) * (spacing * kSeedPitch * std::sqrt(seed + 0.5));
      ++seed;
      if (!game.isOpen(next)) continue;
      spot = next;
      break;
    }
    Details& details = game.world.units.details(unit.handle());
    details.ordered = true;
    details.goalX = withinLimits(spot.x);
    details.goalY = withinLimits(spot.y);
    details.rallyX = withinLimits(to.x);
    details.rallyY = withinLimits(to.y);
  }
}

OfferReport reportOn(const Game& game, OfferId offer) {
  const Offer& terms = game.tables->offers[offer];
  const PoolId pool = game.tables->breeds[terms.breed].pool;
  const double cost = game.numbers[terms.cost];
  const bool hasRoom =
      roomIn(game, pool) > 0 || game.tables->pools[pool].overflow == Overflow::Recycle;
  return {cost, game.world.outcome == Outcome::None &&
                    game.world.variables[terms.currency] >= cost && hasRoom &&
                    (!terms.maker || oldestOf(game, *terms.maker))};
}

BuildSite siteFor(const Game& game, OfferId offer, Point at) {
  const Offer& terms = game.tables->offers[offer];
  const Body& body = game.bodies[terms.breed];
  if (terms.maker) {
    const ConstUnit maker = oldestOf(game, *terms.maker);
    if (!maker) return {at, false};
    const double below = game.bodies[game.breedIdOf(maker)].extent.y +
                         std::max(body.extent.x, body.extent.y) + kMakerGap;
    return {maker.position() + Point{0, below}, true};
  }
  const auto snapped = [](double centre, double extent, double tile) {
    const double half = std::max(1.0, std::ceil(2 * extent / tile - 0.01)) * tile / 2;
    return std::floor((withinLimits(centre) - half) / tile + 0.5) * tile + half;
  };
  const Record& map = game.tables->level.map();
  const Point site{snapped(at.x, body.extent.x, map.get(kMap.tileWidth)),
                   snapped(at.y, body.extent.y, map.get(kMap.tileHeight))};
  return {site, isBuildable(game, body, site)};
}

void build(Game& game, OfferId offer, Point at) {
  const OfferReport report = reportOn(game, offer);
  if (!report.available) return;
  const BuildSite site = siteFor(game, offer, at);
  if (!site.free) return;
  const Offer& terms = game.tables->offers[offer];
  game.world.variables[terms.currency] -= report.cost;
  requestSpawn(game, spawnRequest(terms.breed, site.at, terms.maker ? Point{0, 1} : Point{1, 0}));
  game.show(game.events, terms.effect, site.at);
  game.refresh();
}

}  // namespace sandtable::sim
