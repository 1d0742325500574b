#include "core/sim/systems/game.h"

namespace sandtable::sim {
namespace {

BodyPart partOf(ShapeKind shape, Point offset, Point size, double radius) {
  return shape == ShapeKind::Box ? BodyPart{offset, size * 0.5, 0} : BodyPart{offset, {}, radius};
}

}  // namespace

void Game::bind(std::shared_ptr<const Tables> next, Breeds breeds) {
  if (breeds == Breeds::Changed) fitted_.clear();
  tables = std::move(next);
  numbers.bind(*tables);
  bodies.resize(tables->breeds.size());
  power.assign(tables->breeds.size(), 0);
  if (crowds.size() != tables->populations.size())
    crowds = Table<PopulationId, Crowd>(tables->populations.size());
  sortScratch.resize(tables->bandCount());
  obstaclesChanged = true;
  tasks.clear();
}

void Game::refresh() {
  if (!numbers.refresh(*this)) return;
  measureBreeds();
  measureCrowds();
  // Power derives from numbers, and numbers may read power.
  numbers.refresh(*this);
  bool refit = fitted_.size() != tables->breeds.size();
  fitted_.resize(tables->breeds.size());
  for (const BreedId id : fitted_.ids()) {
    const Breed& breed = tables->breeds[id];
    const std::pair now{numbers.span(breed.health), numbers.span(breed.lifespan)};
    refit = std::exchange(fitted_[id], now) != now || refit;
  }
  if (refit)
    world.units.each([&](Unit unit) { fitToBreed(unit, world.units.details(unit.handle()).born); });
}

void Game::fitToBreed(Unit unit, Moment born) const {
  const Breed& breed = breedOf(unit);
  const double full = grainsBelow(stat(breed.health, unit.id()));
  if (full != unit.maxHealth()) {
    unit.health() =
        unit.maxHealth() == 0 ? full : grainsAbove(unit.health() * full / unit.maxHealth());
    unit.maxHealth() = full;
  }
  const double lifespan = stat(breed.lifespan, unit.id());
  unit.band->expiry[unit.row] = lifespan > 0 ? born + std::max(1, ticksIn(lifespan)) : kNever;
}

void Game::measureBreeds() {
  for (const BreedId id : tables->breeds.ids()) {
    const Breed& breed = tables->breeds[id];
    Body& body = bodies[id];
    const Point extentBefore = body.extent;
    body.parts.clear();
    if (breed.shape == ShapeKind::Compound) {
      for (const Record& part : tables->recordOf(id).get(kType.parts)) {
        body.parts.push_back(partOf(part.get(kPart.shape), {part.get(kPart.x), part.get(kPart.y)},
                                    {part.get(kPart.width), part.get(kPart.height)},
                                    part.get(kPart.radius)));
      }
    } else {
      body.parts.push_back(partOf(breed.shape, {}, {numbers[breed.width], numbers[breed.height]},
                                  numbers[breed.radius]));
    }
    body.measure();
    obstaclesChanged = obstaclesChanged || (breed.obstacle && body.extent != extentBefore);

    power[id] = 0;
    for (const SalvoId arm : breed.arms) power[id] += powerOf(tables->weaponOf(arm));
  }
}

void Game::measureCrowds() {
  for (const PopulationId id : tables->populations.ids()) {
    Crowd& crowd = crowds[id];
    crowd.extent = {};
    crowd.thinnest = HUGE_VAL;
    const Body* first = nullptr;
    bool alike = true;
    for (const BreedId member : tables->breeds.ids()) {
      const Breed& breed = tables->breeds[member];
      if (breed.role == Role::Shot || !tables->populations[id].includes(breed.band, breed.type))
        continue;
      const Body& body = bodies[member];
      crowd.extent = {std::max(crowd.extent.x, body.extent.x),
                      std::max(crowd.extent.y, body.extent.y)};
      crowd.thinnest = std::min(crowd.thinnest, body.thinnest);
      if (first == nullptr) first = &body;
      alike = alike && body.parts == first->parts;
    }
    crowd.commonBody = alike ? first : nullptr;
  }
}

Router& Game::freshRouter() {
  if (!std::exchange(obstaclesChanged, false)) return router;
  router.beginObstacles(tables->ground);
  world.units.each([&](ConstUnit unit) {
    if (breedOf(unit).obstacle && isAlive(unit))
      router.addObstacle(unit.position(), bodies[breedIdOf(unit)]);
  });
  router.finishObstacles();
  return router;
}

bool Game::isOpen(Point spot) {
  const Point size = worldSize();
  return spot.x >= 0 && spot.y >= 0 && spot.x <= size.x && spot.y <= size.y &&
         !(tables->ground && freshRouter().blocked(spot));
}

std::string Game::thingWith(Origin origin) const {
  const List& things = tables->level.things();
  List::compare(std::exchange(namedThings_, things), things,
                [&](const Record& was, const Record& now) {
                  if (!now) thingIds_.erase(originOf(was.key()));
                  if (!was) thingIds_.emplace(originOf(now.key()), now.key());
                });
  const auto found = thingIds_.find(origin);
  return found == thingIds_.end() ? std::string() : found->second;
}

void Game::run(const Script& script, const Cast& cast) {
  for (const Script::Step& step : script.steps) {
    if (!world.fault.empty()) return;
    if (numbers.check(*this, step.condition, cast)) step.action->run(*this, cast);
  }
}

}  // namespace sandtable::sim
