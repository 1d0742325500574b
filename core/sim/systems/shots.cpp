#include "core/sim/systems/shots.h"

#include <ranges>

#include "core/sim/simd/prefetch.h"
#include "core/sim/systems/batch.h"
#include "core/sim/systems/contacts.h"
#include "core/sim/systems/edges.h"

namespace sandtable::sim {
namespace {

/// One tick for a run of shots. A shot is spent when its ticks are gone.
class ShotRun {
 public:
  ShotRun(Game& game, SalvoId salvo, StripId strip, Outbox& out)
      : game_(game),
        salvo_(salvo),
        weapon_(game.tables->weaponOf(salvo)),
        breed_(game.tables->breeds[weapon_.shot]),
        shots_(game.world.shots[salvo][strip]),
        out_(out),
        probe_(game, game.tables->salvos[salvo].victims, game.bodies[weapon_.shot]) {
    const auto safe = static_cast<float>(std::min(probe_.safeStep(), kCoordinateLimit));
    safeSquared_ = safe * safe;
    delay_ = ticksIn(game.numbers[breed_.hitDelay]);
  }

  void run(Row first, Row end) {
    if (breed_.flight == Flight::Homing) steer(first, end);
    const bool anyFast = advance(first, end);
    const Ground* ground = game_.tables->ground.get();
    if (breed_.flight == Flight::Straight && ground != nullptr && ground->stopsShots())
      stopAtTerrain(*ground, first, end);
    if (breed_.flight != Flight::Lobbed && !probe_.index().empty()) findHits(first, end, anyFast);
    for (Row row = first; row < end && breed_.diesWithOwner; ++row) {
      if (isOrphan(row)) shots_.ticksLeft[row] = kVanished;
    }
    if (breed_.edges != Edges::Open) meetEdges(first, end);

    std::array<Row, Task::kMostShots> listed;
    const auto listSpent = [&] {
      return rowsAtMost(std::span(shots_.ticksLeft).subspan(first, end - first), 0, first,
                        listed.data());
    };
    std::span<const Row> spent = listSpent();
    const bool lobbed = breed_.flight == Flight::Lobbed;
    for (std::size_t i = 0; i < spent.size() && lobbed; ++i) prefetchFor(spent[i]);
    for (const Row row : spent) {
      if (shots_.ticksLeft[row] != 0) continue;
      if (isLodged(row)) {
        burst(row, position(row), kNoPoint);
      } else if (lobbed) {
        arrive(row, position(row), kNoPoint);
      }
    }
    if (lobbed && delay_ > 0) spent = listSpent();
    closeUp(spent, end);
  }

 private:
  static constexpr Moment kVanished = -1;

  [[nodiscard]] Point position(Row row) const { return {shots_.x[row], shots_.y[row]}; }
  [[nodiscard]] Point step(Row row) const { return {shots_.stepX[row], shots_.stepY[row]}; }
  [[nodiscard]] bool isOrphan(Row row) const {
    return breed_.diesWithOwner && !game_.world.units.holds(shots_.source[row].owner);
  }
  [[nodiscard]] bool isLodged(Row row) const {
    return shots_.source[row].target == ShotSource::kLodged;
  }
  [[nodiscard]] auto vulnerable() const {
    return [this](Handle unit) { return !game_.isProtected(unit); };
  }
  void setStep(Row row, Point next) {
    shots_.stepX[row] = static_cast<float>(next.x);
    shots_.stepY[row] = static_cast<float>(next.y);
  }

  void steer(Row first, Row end) {
    const Turn turn(game_.numbers[breed_.turnRate] * kSecondsPerTick);
    eachAhead<16>(
        std::views::iota(first, end),
        [&](Row row) {
          if (!isLodged(row)) game_.world.units.prefetchSlot(shots_.source[row].target);
        },
        [&](Row row) { steer(row, turn); });
  }

  void steer(Row row, const Turn& turn) {
    if (isLodged(row)) return;
    Handle& handle = shots_.source[row].target;
    const ConstUnit target = game_.world.units.find(handle);
    if (!target) {
      handle = Handle::None;
      return;
    }
    const Point wanted = normalised(target.lastPosition() - position(row));
    setStep(row, turn(normalised(step(row)), wanted) * lengthOf(step(row)));
  }

  void prefetchFor(Row row) const {
    prefetch(&shots_.source[row]);
    const Point reach = probe_.reach();
    probe_.index().prefetchIn(Box::around(shots_.x[row], shots_.y[row], static_cast<float>(reach.x),
                                          static_cast<float>(reach.y)));
  }

  /// Returns whether any is so fast that it must be swept.
  bool advance(Row first, Row end) {
    return game_.wide([x = shots_.x.data(), y = shots_.y.data(), stepX = shots_.stepX.data(),
                       stepY = shots_.stepY.data(), ticksLeft = shots_.ticksLeft.data(),
                       safe = safeSquared_, first, end] {
      int fast = 0;
      for (std::size_t row = first; row < end; ++row) {
        const float dx = stepX[row];
        const float dy = stepY[row];
        x[row] += dx;
        y[row] += dy;
        --ticksLeft[row];
        fast |= static_cast<int>(squaredLength(dx, dy) > safe);
      }
      return fast != 0;
    });
  }

  /// Moves the last rows into the spent ones, while both are in the cache.
  void closeUp(std::span<const Row> spent, Row end) {
    for (std::size_t i = 0; i < spent.size() && weapon_.capped; ++i)
      out_.freedOwners.push_back(shots_.source[spent[i]].owner);
    out_.spentShots = static_cast<Row>(spent.size());
    // From the last row down, so that no spent row is moved.
    for (const Row row : std::views::reverse(spent)) {
      --end;
      Shots::eachColumn([=](auto& column) { column[row] = column[end]; }, shots_);
    }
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

  [[nodiscard]] bool isFast(Row row) const {
    return squaredLength(shots_.stepX[row], shots_.stepY[row]) > safeSquared_;
  }

  void findHits(Row first, Row end, bool anyFast) {
    Point sweep;
    for (Row row = first; row < end && anyFast; ++row) {
      if (!isFast(row)) continue;
      sweep = {std::max<double>(sweep.x, std::abs(shots_.stepX[row])),
               std::max<double>(sweep.y, std::abs(shots_.stepY[row]))};
    }
    std::array<Row, Task::kMostShots> near;
    std::size_t count = 0;
    eachBlock({std::span(shots_.x).subspan(first, end - first),
               std::span(shots_.y).subspan(first, end - first)},
              [&](std::size_t offset, PointColumns block) {
                Block<Row> listed;
                for (const Row k : probe_.mayTouch(block, sweep, listed))
                  prefetchFor(near[count++] = first + static_cast<Row>(offset) + k);
              });
    for (const Row row : std::span(near).first(count)) {
      if (!isOrphan(row) && !isLodged(row)) testHit(row);
    }
  }

  void testHit(Row row) {
    if (isFast(row)) {
      const Point from = position(row) - step(row);
      const Nearest met = probe_.firstOnTheWay(from, step(row), vulnerable());
      if (met.point != kNoPoint) arrive(row, from + step(row) * met.squared, met.point);
    } else if (const auto point =
                   probe_.bestOverlap(position(row), breed_.hits != Victims::Oldest, vulnerable());
               point != kNoPoint) {
      arrive(row, position(row), point);
    }
  }

  /// `struck` is the unit that set it off, if any.
  void arrive(Row row, Point at, std::int32_t struck) {
    if (delay_ == 0) return burst(row, at, struck);
    // A swept shot has only just touched, and rounding must not undo that.
    constexpr double kBite = 0.25;
    if (struck != kNoPoint && isFast(row)) at = at + normalised(step(row)) * kBite;
    shots_.x[row] = static_cast<float>(at.x);
    shots_.y[row] = static_cast<float>(at.y);
    // Too short to move it, but it still says which way it points.
    constexpr double kStandstill = 1e-12;
    setStep(row, normalised(step(row)) * kStandstill);
    shots_.ticksLeft[row] = delay_;
    shots_.source[row].target = ShotSource::kLodged;
  }

  void burst(Row row, Point at, std::int32_t struck) {
    const ShotSource& source = shots_.source[row];
    const double damage =
        game_.numbers.of(weapon_.damage, game_.world.seed, source.owner.id, source.born);
    const UnitIndex& index = probe_.index();
    const std::size_t hitsBefore = out_.hits.size();
    const auto hurt = [&](std::int32_t point, double share) {
      game_.world.units.prefetchSlot(index.handle(point));
      out_.hits.push_back({index.handle(point), salvo_, source.owner, damage * share});
    };
    const double radius = game_.numbers[breed_.splash];
    if (struck == kNoPoint && radius == 0)
      struck =
          probe_.bestOverlap(at, !isLodged(row) || breed_.hits != Victims::Oldest, vulnerable());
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
  float safeSquared_;
  Moment delay_;
};

}  // namespace

void runShots(Game& game, const Task& task, Outbox& out) {
  ShotRun(game, task.salvo, task.strip, out).run(task.first, task.end);
}

}  // namespace sandtable::sim
