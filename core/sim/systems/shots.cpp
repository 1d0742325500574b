#include "core/sim/systems/shots.h"

#include "core/sim/systems/batch.h"
#include "core/sim/systems/contacts.h"
#include "core/sim/systems/edges.h"
#include "core/sim/systems/sparse.h"

namespace sandtable::sim {
namespace {

/// One tick for a run of shots. A shot is spent when its ticks are gone.
class ShotRun {
 public:
  static constexpr Row kSize = 1024;

  ShotRun(Game& game, SalvoId salvo, Outbox& out)
      : game_(game),
        salvo_(salvo),
        weapon_(game.tables->weaponOf(salvo)),
        breed_(game.tables->breeds[weapon_.shot]),
        shots_(game.world.shots[salvo]),
        out_(out),
        probe_(game, game.tables->salvos[salvo].victims, game.bodies[weapon_.shot]) {}

  void run(Row first, Row end) {
    for (Row row = first; row < end && breed_.flight == Flight::Homing; ++row) steer(row);
    advance(first, end);
    const Ground* ground = game_.tables->ground.get();
    if (breed_.flight == Flight::Straight && ground != nullptr && ground->stopsShots())
      stopAtTerrain(*ground, first, end);
    if (breed_.flight != Flight::Lobbed && !probe_.index().empty()) findHits(first, end);
    for (Row row = first; row < end && breed_.diesWithOwner; ++row) {
      if (isOrphan(row)) shots_.ticksLeft[row] = kVanished;
    }
    if (breed_.edges != Edges::Open) meetEdges(first, end);
    const Moment* ticksLeft = shots_.ticksLeft.data();
    const std::size_t firstSpent = out_.spentShots.size();
    eachWhere(
        first, end, [=](std::size_t row) { return ticksLeft[row] <= 0; },
        [&](Row row) {
          __builtin_prefetch(&shots_.source[row]);
          out_.spentShots.push_back(row);
        });
    if (breed_.flight != Flight::Lobbed) return;
    const std::span landed = std::span(out_.spentShots).subspan(firstSpent);
    for (const Row row : landed) probe_.index().prefetch(shots_.x[row], shots_.y[row]);
    for (const Row row : landed) {
      if (ticksLeft[row] == 0) burst(row, position(row), kNoPoint);
    }
  }

 private:
  static constexpr Moment kVanished = -1;

  [[nodiscard]] Point position(Row row) const { return {shots_.x[row], shots_.y[row]}; }
  [[nodiscard]] Point step(Row row) const { return {shots_.stepX[row], shots_.stepY[row]}; }
  [[nodiscard]] bool isOrphan(Row row) const {
    return breed_.diesWithOwner && !game_.world.units.holds(shots_.source[row].owner);
  }
  [[nodiscard]] auto vulnerable() const {
    return [this](Handle unit) { return !game_.isProtected(unit); };
  }
  void setStep(Row row, Point next) {
    shots_.stepX[row] = static_cast<float>(next.x);
    shots_.stepY[row] = static_cast<float>(next.y);
  }

  void steer(Row row) {
    Handle& handle = shots_.source[row].target;
    const ConstUnit target = game_.world.units.find(handle);
    if (!target) {
      handle = Handle::None;
      return;
    }
    const Point wanted = normalised(target.lastPosition() - position(row));
    setStep(row, turned(normalised(step(row)), wanted,
                        game_.numbers[breed_.turnRate] * kSecondsPerTick) *
                     lengthOf(step(row)));
  }

  void advance(Row first, Row end) {
    const auto add = [=](float* to, const float* amount) {
      for (std::size_t row = first; row < end; ++row) to[row] += amount[row];
    };
    add(shots_.x.data(), shots_.stepX.data());
    add(shots_.y.data(), shots_.stepY.data());
    for (Moment& ticks : std::span(shots_.ticksLeft).subspan(first, end - first)) --ticks;
  }

  void stopAtTerrain(const Ground& ground, Row first, Row end) {
    for (Row row = first; row < end; ++row) {
      const Point from = position(row) - step(row);
      const auto share = ground.trace(from, position(row),
                                      [&](int cell) { return ground.terrain(cell).blocksShots; });
      if (!share) continue;
      setStep(row, step(row) * *share);
      shots_.x[row] = static_cast<float>(from.x + shots_.stepX[row]);
      shots_.y[row] = static_cast<float>(from.y + shots_.stepY[row]);
      shots_.ticksLeft[row] = 0;
    }
  }

  void findHits(Row first, Row end) {
    const float* stepX = shots_.stepX.data();
    const float* stepY = shots_.stepY.data();
    const auto safe = static_cast<float>(std::min(probe_.safeStep(), kCoordinateLimit));
    const auto isFast = [=](std::size_t row) {
      return stepX[row] * stepX[row] + stepY[row] * stepY[row] > safe * safe;
    };
    Point sweep;
    eachWhere(first, end, isFast, [&](Row row) {
      sweep = {std::max<double>(sweep.x, std::abs(stepX[row])),
               std::max<double>(sweep.y, std::abs(stepY[row]))};
    });

    const Point reach = probe_.reach() + sweep;
    std::array<bool, kSize> near;
    const PointColumns probes{std::span(shots_.x).subspan(first, end - first),
                              std::span(shots_.y).subspan(first, end - first)};
    findTouching(probe_.index().grid(), probes, static_cast<float>(reach.x),
                 static_cast<float>(reach.y), near.data());
    eachWhere(
        first, end, [&](std::size_t row) { return near[row - first]; },
        [&](Row row) {
          if (isOrphan(row)) return;
          if (isFast(row)) {
            const Point from = position(row) - step(row);
            const Nearest met = probe_.firstOnTheWay(from, step(row), vulnerable());
            if (met.point != kNoPoint) burst(row, from + step(row) * met.squared, met.point);
          } else if (const auto point = probe_.bestOverlap(
                         position(row), breed_.hits != Victims::Oldest, vulnerable());
                     point != kNoPoint) {
            burst(row, position(row), point);
          }
        });
  }

  /// `struck` is the unit that set it off, if any.
  void burst(Row row, Point at, std::int32_t struck) {
    const ShotSource& source = shots_.source[row];
    const double damage =
        game_.numbers.of(weapon_.damage, game_.world.seed, source.owner.id, source.born);
    const UnitIndex& index = probe_.index();
    const std::size_t hitsBefore = out_.hits.size();
    const auto hurt = [&](std::int32_t point, double share) {
      out_.hits.push_back({index.handle(point), salvo_, source.owner, damage * share});
    };
    const double radius = game_.numbers[breed_.splash];
    if (struck == kNoPoint && radius == 0) struck = probe_.bestOverlap(at, true, vulnerable());
    if (struck != kNoPoint) hurt(struck, 1);
    if (radius > 0) {
      const double falloff = game_.numbers[breed_.falloff];
      const auto reach = static_cast<float>(radius);
      index.eachIn(
          Box::around(static_cast<float>(at.x), static_cast<float>(at.y), reach, reach),
          [&](std::int32_t point) {
            const double distance = lengthOf(index.position(point) - at);
            if (distance < radius && point != struck && !game_.isProtected(index.handle(point)))
              hurt(point, 1 - falloff * distance / radius);
          });
    } else if (breed_.hits == Victims::All) {
      probe_.eachOverlap(at, vulnerable(), [&](std::int32_t point) {
        if (point != struck) hurt(point, 1);
      });
    }
    out_.shotsThatHit += out_.hits.size() > hitsBefore ? 1 : 0;
    game_.show(out_.events, breed_.deathEffect, at);
    shots_.ticksLeft[row] = kVanished;
  }

  void meetEdges(Row first, Row end) {
    const Border border(game_, breed_);
    for (Row row = first; row < end; ++row) {
      if (border.apply(shots_.x[row], shots_.y[row], step(row)) && breed_.edges != Edges::Wrap)
        shots_.ticksLeft[row] = kVanished;
    }
  }

  const Game& game_;
  SalvoId salvo_;
  const Weapon& weapon_;
  const Breed& breed_;
  Shots& shots_;
  Outbox& out_;
  Probe probe_;
};

}  // namespace

void runShots(Game& game, const Task& task, Outbox& out) {
  ShotRun shots(game, task.salvo, out);
  for (Row first = task.first; first < task.end; first += ShotRun::kSize)
    shots.run(first, std::min(first + ShotRun::kSize, task.end));
}

void countShot(Game& game, SalvoId salvo, const ShotSource& source, int change) {
  const Weapon& weapon = game.tables->weaponOf(salvo);
  const Breed& breed = game.tables->breeds[weapon.shot];
  World& world = game.world;
  world.types[breed.type].live += change;
  world.pools[breed.pool].live += change;
  if (!weapon.capped || !world.units.holds(source.owner)) return;
  const std::vector<SalvoId>& arms = game.breedOf(world.units.find(source.owner)).arms;
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    std::uint16_t& live = world.units.details(source.owner.handle).liveShots[arm];
    if (arms[arm] == salvo) live = static_cast<std::uint16_t>(live + change);
  }
}

void addShot(Game& game, const ShotRequest& request) {
  World& world = game.world;
  Shots& shots = world.shots[request.salvo];
  shots.x.push_back(request.x);
  shots.y.push_back(request.y);
  shots.stepX.push_back(request.stepX);
  shots.stepY.push_back(request.stepY);
  shots.ticksLeft.push_back(request.ticks);
  shots.source.push_back(request.source);
  countShot(game, request.salvo, request.source, 1);
  const TypeId type = shotBreed(*game.tables, request.salvo).type;
  ++world.types[type].spawned;
  ++world.tallies.types[type].spawned;
  ++world.tallies.types[game.tables->salvos[request.salvo].shooter].shotsFired;
}

void removeShot(Game& game, SalvoId salvo, Row row) {
  Shots& shots = game.world.shots[salvo];
  countShot(game, salvo, shots.source[row], -1);
  Shots::eachColumn(
      [row](auto& column) {
        column[row] = column.back();
        column.pop_back();
      },
      shots);
}

void removeSpentShots(Game& game) {
  // From the last row down, so that no row moves before it is removed.
  for (std::size_t task = game.tasks.size(); task-- > 0;) {
    const Outbox& out = game.outboxes[task];
    if (out.spentShots.empty()) continue;
    const SalvoId salvo = game.tasks[task].salvo;
    for (std::size_t i = out.spentShots.size(); i-- > 0;)
      removeShot(game, salvo, out.spentShots[i]);
    game.world.tallies.types[shotBreed(*game.tables, salvo).type].expired +=
        std::ssize(out.spentShots) - out.shotsThatHit;
  }
}

}  // namespace sandtable::sim
