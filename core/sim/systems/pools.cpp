#include "core/sim/systems/pools.h"

#include <fmt/format.h>

#include "core/sim/systems/fates.h"
#include "core/sim/systems/shot_store.h"

namespace sandtable::sim {
namespace {

struct Applicant {
  std::tuple<int, UnitId, std::size_t> rank;
  bool* refused;
};

/// Refuses the lowest-ranking `count` of those who want a place in the pool.
void refuse(Game& game, PoolId pool, std::int64_t count) {
  const Tables& tables = *game.tables;
  std::vector<Applicant> applicants;
  const auto consider = [&](const Breed& breed, UnitId requester, bool& refused) {
    if (breed.pool == pool)
      applicants.push_back({{-breed.priority, requester, applicants.size()}, &refused});
  };
  for (SpawnRequest& request : game.admitting)
    consider(tables.breeds[request.breed], request.requester, request.refused);
  for (Outbox& out : game.mail()) {
    out.eachSalvo([&](const Volleys& run, std::span<ShotRequest> shots) {
      for (ShotRequest& shot : shots)
        consider(shotBreed(tables, run.salvo), shot.source.owner.id, shot.refused);
    });
  }
  const auto firstRefused = applicants.end() - count;
  std::ranges::nth_element(applicants, firstRefused, {}, &Applicant::rank);
  for (const Applicant& applicant : std::span(firstRefused, applicants.end()))
    *applicant.refused = true;
  game.world.tallies.pools[pool].refused += count;
}

struct Member {
  /// Birth, then id; the shots of one volley differ in their step.
  std::tuple<Moment, UnitId, SalvoId, float, float> age;
  Handle unit;
  StripId strip;
  Row row;

  [[nodiscard]] SalvoId salvo() const { return std::get<SalvoId>(age); }
};

/// Living units, among whom are the pool's `count` oldest. Ids rise with birth, so only these few
/// have to be looked up.
std::vector<UnitRef> oldestIn(const Game& game, PoolId pool, std::int64_t count) {
  const Units& units = game.world.units;
  std::vector<UnitRef> oldest;
  units.each([&](ConstUnit unit) {
    if (game.breedOf(unit).pool == pool) oldest.push_back(unit.ref());
  });
  const std::int64_t kept =
      std::min<std::int64_t>(count + std::ssize(game.doomed), std::ssize(oldest));
  std::ranges::nth_element(oldest, oldest.begin() + kept, {}, &UnitRef::id);
  oldest.resize(kept);
  std::erase_if(oldest, [&](UnitRef ref) { return !game.isAlive(units.at(ref.handle)); });
  return oldest;
}

void recycle(Game& game, PoolId pool, std::int64_t count) {
  World& world = game.world;
  std::vector<Member> members;
  const bool holdsUnits = std::ranges::any_of(game.tables->breeds, [&](const Breed& breed) {
    return breed.pool == pool && breed.role != Role::Shot;
  });
  for (const UnitRef ref : holdsUnits ? oldestIn(game, pool, count) : std::vector<UnitRef>()) {
    members.push_back(
        {{world.units.details(ref.handle).born, ref.id, SalvoId::None, 0, 0}, ref.handle, {}, 0});
  }
  for (const SalvoId salvo : world.shots.ids()) {
    for (const StripId strip : world.shots[salvo].ids()) {
      const Shots& shots = world.shots[salvo][strip];
      if (shots.size() == 0 || shotBreed(*game.tables, salvo).pool != pool) continue;
      for (Row row = 0; row < shots.size(); ++row) {
        members.push_back({{shots.source[row].born, shots.source[row].owner.id, salvo,
                            shots.stepX[row], shots.stepY[row]},
                           Handle::None,
                           strip,
                           row});
      }
    }
  }
  std::ranges::nth_element(members, members.begin() + count, {}, &Member::age);
  members.resize(count);
  std::ranges::sort(members, std::greater(), &Member::row);
  for (const Member& member : members) {
    if (member.unit == Handle::None) {
      removeShot(game, member.salvo(), member.strip, member.row);
    } else {
      doom(game, world.units.at(member.unit), Fate::Removed);
    }
  }
  world.tallies.pools[pool].recycled += count;
}

void settleOverflow(Game& game, PoolId pool, std::int64_t demand) {
  const std::int64_t ceiling = ceilingOf(game, pool);
  const std::int64_t live = game.world.pools[pool].live;
  const std::int64_t excess = demand - std::max<std::int64_t>(ceiling - live, 0);
  if (excess <= 0) return;
  const bool recycles = game.tables->pools[pool].overflow == Overflow::Recycle && live <= ceiling;
  const std::int64_t recycled = recycles ? std::min(excess, live) : 0;
  if (recycled > 0) recycle(game, pool, recycled);
  if (excess > recycled) refuse(game, pool, excess - recycled);
  if (indexOf(pool) + 1 < game.tables->pools.size()) {
    game.note(game.events, EventKind::PoolOverflow, indexOf(pool), {}, static_cast<double>(excess));
  } else {
    game.fail(fmt::format(
        "pools: more than {} units and shots have no pool; give one to the type that multiplies",
        ceiling));
  }
}

UnitRef create(Game& game, const SpawnRequest& request) {
  World& world = game.world;
  const Breed& breed = game.tables->breeds[request.breed];
  const Unit unit = world.units.add(breed.band, static_cast<UnitId>(++world.lastUnitId));
  unit.jumpTo({request.x, request.y});
  unit.face({request.facingX, request.facingY});
  unit.state() = breed.firstState;
  unit.target() = Handle::None;
  game.fitToBreed(unit, world.now);

  Details& details = world.units.details(unit.handle());
  details.born = details.modeSince = world.now;
  details.protectedUntil = details.slowedUntil = -1;
  details.origin = request.origin;
  details.placed = request.placed;
  details.path = request.path;
  details.node = request.node;
  details.cargo = grainsBelow(game.stat(breed.cargo, unit.id()));
  details.cargoWorth = details.cargo * game.stat(breed.worth, unit.id());
  for (std::size_t arm = 0; arm < breed.arms.size(); ++arm) {
    const Weapon& weapon = game.tables->weaponOf(breed.arms[arm]);
    if (!weapon.loaded) continue;
    const auto charge = static_cast<std::int32_t>(std::max<std::int64_t>(
        chargeFor(game.stat(weapon.interval, unit.id())) - kChargePerTick, 0));
    (arm == 0 ? unit.band->charge[unit.row] : details.spareCharge[arm - 1]) = charge;
  }

  ++world.liveByBreed[request.breed];
  ++world.types[breed.type].live;
  ++world.types[breed.type].spawned;
  ++world.tallies.types[breed.type].spawned;
  ++world.pools[breed.pool].live;
  game.obstaclesChanged = game.obstaclesChanged || breed.obstacle;
  return unit.ref();
}

}  // namespace

SpawnRequest spawnRequest(BreedId breed, Point at, Point facing) {
  return {breed, withinLimits(at.x), withinLimits(at.y), static_cast<float>(facing.x),
          static_cast<float>(facing.y)};
}

void requestSpawn(Game& game, const SpawnRequest& request) {
  World& world = game.world;
  const Breed& breed = game.tables->breeds[request.breed];
  if (world.units.size() + world.requests.size() >= kMostUnits ||
      world.lastUnitId + world.requests.size() >= ~0U - 1) {
    game.fail(fmt::format("types.{}: spawning it would pass the limit of {} units",
                          game.tables->recordOf(request.breed).key(), kMostUnits));
    return;
  }
  ++world.types[breed.type].pending;
  ++world.pools[breed.pool].pending;
  world.requests.push_back(request);
}

std::int64_t ceilingOf(const Game& game, PoolId pool) {
  const Pool& settings = game.tables->pools[pool];
  const double capacity = game.numbers[settings.capacity];
  return static_cast<std::int64_t>(settings.overflow == Overflow::Grow
                                       ? std::max(capacity, game.numbers[settings.limit])
                                       : capacity);
}

std::int64_t roomIn(const Game& game, PoolId pool) {
  const PoolCount& count = game.world.pools[pool];
  return std::max<std::int64_t>(ceilingOf(game, pool) - count.live - count.pending, 0);
}

void admitSpawns(Game& game) {
  World& world = game.world;
  const Tables& tables = *game.tables;
  game.admitting.clear();
  game.admitting.swap(world.requests);
  game.demand.resize(tables.pools.size());
  for (const PoolId pool : tables.pools.ids())
    game.demand[pool] = std::exchange(world.pools[pool].pending, 0);
  for (const SpawnRequest& request : game.admitting)
    world.types[tables.breeds[request.breed].type].pending = 0;
  for (const Outbox& out : game.mail()) {
    for (const Volleys& run : out.volleys)
      game.demand[shotBreed(tables, run.salvo).pool] += run.count;
  }
  for (const PoolId pool : tables.pools.ids()) {
    if (game.demand[pool] > 0) settleOverflow(game, pool, game.demand[pool]);
  }
  sweep(game);

  addFiredShots(game);
  game.tasks.clear();

  std::vector<UnitRef> entering;
  for (const SpawnRequest& request : game.admitting) {
    const UnitRef unit = request.refused ? UnitRef{} : create(game, request);
    if (request.grid != PlaceId::None) {
      std::vector<UnitRef>& occupants = world.spawners[request.grid].occupants;
      if (request.cell < occupants.size()) occupants[request.cell] = unit;
    }
    if (!request.refused && !tables.states[tables.breeds[request.breed].firstState].onEntry.empty())
      entering.push_back(unit);
  }
  for (const UnitRef ref : entering) {
    const Unit unit = world.units.at(ref.handle);
    game.run(tables.states[unit.state()].onEntry, {ref, {}, unit.position()});
  }
  mourn(game);
  sweep(game);
  // A level's first fill can be huge, and its list would never be needed again.
  if (game.admitting.size() > world.units.size() / 2 + 4096)
    game.admitting = std::vector<SpawnRequest>();
}

}  // namespace sandtable::sim
