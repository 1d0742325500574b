#include "core/sim/systems/shot_store.h"

namespace sandtable::sim {
namespace {

void countLiveShots(Game& game, SalvoId salvo, std::int64_t change) {
  const Breed& breed = shotBreed(*game.tables, salvo);
  game.world.types[breed.type].live += change;
  game.world.pools[breed.pool].live += change;
}

void countTowardsCap(Game& game, SalvoId salvo, UnitRef owner, int change) {
  Units& units = game.world.units;
  if (!game.tables->weaponOf(salvo).capped || !units.holds(owner)) return;
  const std::vector<SalvoId>& arms = game.breedOf(units.find(owner)).arms;
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    std::uint16_t& live = units.details(owner.handle).liveShots[arm];
    if (arms[arm] == salvo) live = static_cast<std::uint16_t>(live + change);
  }
}

/// Removes `count` rows from `first` on. The last shots take their places.
void dropShots(Shots& shots, Row first, Row count) {
  const Row moved = std::min(count, shots.size() - first - count);
  Shots::eachColumn(
      [=](auto& column) {
        std::copy(column.end() - moved, column.end(), column.begin() + first);
        column.resize(column.size() - count);
      },
      shots);
}

/// The requests are all of one salvo.
void addSalvo(Game& game, std::span<const ShotRequest> requests) {
  World& world = game.world;
  const SalvoId salvo = requests.front().salvo;
  Shots& shots = world.shots[salvo];
  const bool capped = game.tables->weaponOf(salvo).capped;
  std::int64_t added = 0;
  for (const ShotRequest& request : requests) {
    if (request.refused) continue;
    shots.x.push_back(request.x);
    shots.y.push_back(request.y);
    shots.stepX.push_back(request.stepX);
    shots.stepY.push_back(request.stepY);
    shots.ticksLeft.push_back(request.ticks);
    shots.source.push_back(request.source);
    if (capped) countTowardsCap(game, salvo, request.source.owner, 1);
    ++added;
  }
  countLiveShots(game, salvo, added);
  const TypeId type = shotBreed(*game.tables, salvo).type;
  world.types[type].spawned += added;
  world.tallies.types[type].spawned += added;
  world.tallies.types[game.tables->salvos[salvo].shooter].shotsFired += added;
}

}  // namespace

void countAllShots(Game& game) {
  for (const SalvoId salvo : game.world.shots.ids()) {
    const Shots& shots = game.world.shots[salvo];
    if (shots.size() == 0) continue;
    countLiveShots(game, salvo, shots.size());
    if (!game.tables->weaponOf(salvo).capped) continue;
    for (const ShotSource& source : shots.source) countTowardsCap(game, salvo, source.owner, 1);
  }
}

void addFiredShots(Game& game) {
  for (const Outbox& out : game.mail())
    out.eachSalvo([&](std::span<const ShotRequest> requests) { addSalvo(game, requests); });
}

void removeShot(Game& game, SalvoId salvo, Row row) {
  Shots& shots = game.world.shots[salvo];
  countLiveShots(game, salvo, -1);
  countTowardsCap(game, salvo, shots.source[row].owner, -1);
  dropShots(shots, row, 1);
}

void removeSpentShots(Game& game) {
  // From the last row down, so that no spent row is moved.
  for (std::size_t index = game.tasks.size(); index-- > 0;) {
    const Outbox& out = game.outboxes[index];
    if (out.spentShots == 0) continue;
    const Task& task = game.tasks[index];
    const std::int64_t spent = out.spentShots;
    dropShots(game.world.shots[task.salvo], task.end - out.spentShots, out.spentShots);
    countLiveShots(game, task.salvo, -spent);
    for (const UnitRef owner : out.freedOwners) countTowardsCap(game, task.salvo, owner, -1);
    game.world.tallies.types[shotBreed(*game.tables, task.salvo).type].expired +=
        spent - out.shotsThatHit;
  }
}

}  // namespace sandtable::sim
