#pragma once

#include "core/sim/state/turning.h"
#include "core/sim/systems/game.h"

namespace sandtable::sim {

/// Lanes of a Batch, and the column of the band that they stand for.
template <class T>
struct Tie {
  Tie(Block<T>& dense, std::vector<T>& all) : lanes(dense.data()), column(all.data()) {}
  T* lanes;
  T* column;
};

/// Up to kSize units in the same State, copied into dense arrays so that a behaviour is a plain
/// loop over `k`. Behaviours run on many threads: they read the game, and write only the batch,
/// their units' details and the outbox.
struct Batch {
  static constexpr int kSize = kBlockSize;
  template <class T>
  using Lanes = Block<T>;

  Batch(Game& running, Band& rowsOf, Outbox& outbox)
      : game(running), band(rowsOf), out(outbox), writable_(running) {}

  const Game& game;
  Band& band;
  Outbox& out;
  const Breed* breed = nullptr;
  Turn turn;  ///< What the breed can do in a tick.
  int count = 0;
  bool onGround = false;  ///< Terrain and obstacles apply.
  bool routed = false;    ///< The move has gone round what blocks, and needs no check.

  const Row* rows = nullptr;  ///< Ascending.
  Lanes<float> startX, startY;
  Lanes<float> x, y;
  Lanes<float> facingX, facingY;
  Lanes<float> step;  ///< How far it can go this tick.

  // What it aims for, measured at the start of the tick.
  Lanes<Handle> target;
  Lanes<float> distance;            ///< kFar when it aims for nothing.
  Lanes<float> towardsX, towardsY;  ///< A unit vector, or zero.
  Lanes<float> stopAt;              ///< It has arrived within this distance.
  Lanes<std::int32_t> arrived;
  Lanes<float> pointX, pointY;  ///< Where its aim is.

  [[nodiscard]] UnitId id(int k) const { return band.id[rows[k]]; }
  [[nodiscard]] UnitRef ref(int k) const { return {band.handle[rows[k]], id(k)}; }
  /// These lie all over memory, so it asks for those that the loop will want next.
  [[nodiscard]] Details& details(int k) const {
    constexpr int kAhead = 16;
    if (k + kAhead < count) game.world.units.prefetchFirstDetails(band.handle[rows[k + kAhead]]);
    return writable_.world.units.details(band.handle[rows[k]]);
  }
  [[nodiscard]] const Router& router() const { return game.router; }
  [[nodiscard]] Point start(int k) const { return {startX[k], startY[k]}; }
  [[nodiscard]] PointColumns starts() const {
    return {std::span(startX).first(count), std::span(startY).first(count)};
  }
  [[nodiscard]] Point position(int k) const { return {x[k], y[k]}; }
  [[nodiscard]] Point facing(int k) const { return {facingX[k], facingY[k]}; }
  [[nodiscard]] Point towards(int k) const { return {towardsX[k], towardsY[k]}; }
  [[nodiscard]] bool aims(int k) const { return distance[k] < kFar; }
  [[nodiscard]] Point aimPoint(int k) const { return {pointX[k], pointY[k]}; }
  [[nodiscard]] double stat(NumberId number, int k) const { return game.stat(number, id(k)); }
  /// A fresh random number for this unit and tick.
  [[nodiscard]] double roll(int k, Purpose purpose) const {
    return draw(game.world.seed, game.world.now, id(k), purpose);
  }

  /// Calls `work(k)` for each unit, as a vector loop if `work` is plain arithmetic on lanes.
  template <class Work>
  void each(Work work) const {
    game.wide.each(count, work);
  }
  /// `into[k] = convert(number)` for each unit; quick unless the number is a range.
  template <class T, class Convert>
  void fill(Lanes<T>& into, NumberId number, Convert convert) const {
    if (game.numbers.span(number).varies()) {
      for (int k = 0; k < count; ++k) into[k] = static_cast<T>(convert(stat(number, k)));
    } else {
      each([&into, value = static_cast<T>(convert(game.numbers[number]))](int k) {
        into[k] = value;
      });
    }
  }
  // Where states are mixed, several columns in one loop cost little more than one.
  template <class... T>
  void load(Tie<T>... ties) const {
    if (contiguous()) {
      (std::copy_n(ties.column + rows[0], count, ties.lanes), ...);
    } else {
      eachRow([=](std::size_t k, Row row) { ((ties.lanes[k] = ties.column[row]), ...); });
    }
  }
  template <class... T>
  void store(Tie<T>... ties) const {
    if (contiguous()) {
      (std::copy_n(ties.lanes, count, ties.column + rows[0]), ...);
    } else {
      eachRow([=](std::size_t k, Row row) { ((ties.column[row] = ties.lanes[k]), ...); });
    }
  }

  void moveTo(int k, Point to) {
    x[k] = static_cast<float>(to.x);
    y[k] = static_cast<float>(to.y);
  }
  void face(int k, Point direction) {
    facingX[k] = static_cast<float>(direction.x);
    facingY[k] = static_cast<float>(direction.y);
  }

  void aimAtNothing();
  void aimAt(int k, ConstUnit unit);
  void aimAt(int k, Point at, double within);
  /// Targets the nearest unit in sight.
  void aimAtNearest(PopulationId among);
  /// Finds each unit's nearest within `limit`, other than itself.
  void findNearest(PopulationId among, float limit, Sightings found) const;
  /// Turns each unit towards its aim, as fast as its turn rate allows.
  void faceAims();
  void turnTowards(int k, Point direction) { face(k, turn(facing(k), direction)); }

 private:
  void measureAim(int k);
  [[nodiscard]] bool contiguous() const {
    return rows[count - 1] - rows[0] == static_cast<Row>(count - 1);
  }

  template <class Visit>
  void eachRow(Visit visit) const {
    const Row* const all = rows;
    const auto size = static_cast<std::size_t>(count);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < size; ++k) visit(k, all[k]);
  }

  Game& writable_;
};

/// Runs one task's units: target, move, fire, touch and change mode.
void runUnits(Game& game, const Task& task, Outbox& out);

}  // namespace sandtable::sim
