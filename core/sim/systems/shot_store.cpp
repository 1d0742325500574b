#include "core/sim/systems/shot_store.h"

namespace sandtable::sim {
namespace {

constexpr std::size_t kFewestShotsShared = 2000;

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

/// Grows by an eighth: what doubling leaves spare adds up over many strips.
void makeRoom(Shots& shots, std::size_t more) {
  const std::size_t needed = shots.size() + more;
  if (needed > shots.x.capacity())
    Shots::eachColumn([=](auto& column) { column.reserve(needed + needed / 8 + 16); }, shots);
}

/// Touches no other strip, and no counts.
void storeFired(World& world, StripId strip, Outbox& out) {
  out.eachSalvo([&](Volleys& run, std::span<const ShotRequest> requests) {
    Shots& shots = world.shots[run.salvo][strip];
    makeRoom(shots, requests.size());
    for (const ShotRequest& request : requests) {
      if (request.refused) {
        ++run.refused;
        continue;
      }
      shots.x.push_back(request.x);
      shots.y.push_back(request.y);
      shots.stepX.push_back(request.stepX);
      shots.stepY.push_back(request.stepY);
      shots.ticksLeft.push_back(request.ticks);
      shots.source.push_back(request.source);
    }
  });
}

void countFired(Game& game, const Volleys& run, std::span<const ShotRequest> requests) {
  World& world = game.world;
  if (game.tables->weaponOf(run.salvo).capped) {
    for (const ShotRequest& request : requests) {
      if (!request.refused) countTowardsCap(game, run.salvo, request.source.owner, 1);
    }
  }
  const std::int64_t added = run.count - run.refused;
  countLiveShots(game, run.salvo, added);
  const TypeId type = shotBreed(*game.tables, run.salvo).type;
  world.types[type].spawned += added;
  world.tallies.types[type].spawned += added;
  world.tallies.types[game.tables->salvos[run.salvo].shooter].shotsFired += added;
}

}  // namespace

void countAllShots(Game& game) {
  game.world.eachShots([&](SalvoId salvo, const Shots& shots) {
    if (shots.size() == 0) return;
    countLiveShots(game, salvo, shots.size());
    if (!game.tables->weaponOf(salvo).capped) return;
    for (const ShotSource& source : shots.source) countTowardsCap(game, salvo, source.owner, 1);
  });
}

void addFiredShots(Game& game) {
  const std::span<const Task> tasks = game.tasks;
  std::size_t fired = 0;
  for (std::size_t index = 0; index < tasks.size(); ++index) {
    for (const Volleys& run : game.outboxes[index].volleys) {
      Table<StripId, Shots>& strips = game.world.shots[run.salvo];
      strips.resize(std::max(strips.size(), indexOf(tasks[index].strip) + 1));
      fired += run.count;
    }
  }
  if (fired == 0) return;
  // The tasks of a strip are neighbours, and the first acts for all.
  game.workers.run(tasks.size(), fired >= kFewestShotsShared, [&](std::size_t index) {
    const StripId strip = tasks[index].strip;
    if (index > 0 && tasks[index - 1].strip == strip) return;
    for (; index < tasks.size() && tasks[index].strip == strip; ++index)
      storeFired(game.world, strip, game.outboxes[index]);
  });
  for (Outbox& out : game.mail())
    out.eachSalvo([&](const Volleys& run, auto requests) { countFired(game, run, requests); });
}

void removeShot(Game& game, SalvoId salvo, StripId strip, Row row) {
  Shots& shots = game.world.shots[salvo][strip];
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
    dropShots(game.world.shots[task.salvo][task.strip], task.end - out.spentShots, out.spentShots);
    countLiveShots(game, task.salvo, -spent);
    for (const UnitRef owner : out.freedOwners) countTowardsCap(game, task.salvo, owner, -1);
    game.world.tallies.types[shotBreed(*game.tables, task.salvo).type].expired +=
        spent - out.shotsThatHit;
  }
}

}  // namespace sandtable::sim
