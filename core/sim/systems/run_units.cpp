#include "core/sim/simd/prefetch.h"
#include "core/sim/systems/batch.h"
#include "core/sim/systems/contacts.h"
#include "core/sim/systems/edges.h"
#include "core/sim/systems/weapons.h"

namespace sandtable::sim {
namespace {

/// Pixels a tick. Even a unit with no speed is nudged this much.
constexpr double kLeastPush = 0.5;
constexpr int kRowsPerCacheLine = 16;
constexpr Row kFewestUnitsPrefetched = 4096;

void setPace(Batch& batch) {
  const Game& game = batch.game;
  batch.fill(batch.step, batch.breed->speed, [](double speed) { return speed * kSecondsPerTick; });
  for (int k = 0; k < batch.count && game.tables->hasStatuses; ++k) {
    const Details& details = batch.details(k);
    if (details.slowedUntil >= game.world.now) batch.step[k] *= details.slowFactor;
  }
  for (int k = 0; k < batch.count && batch.onGround && game.tables->ground->speedVaries(); ++k) {
    const Ground& ground = *game.tables->ground;
    batch.step[k] *= ground.terrain(ground.cellAt(batch.start(k))).speed;
  }
}

void moveUnits(Batch& batch, const MoveWay& way) {
  batch.routed = false;
  way.move(batch);
  if (!batch.onGround || batch.routed || !way.travels()) return;
  for (int k = 0; k < batch.count; ++k)
    batch.moveTo(k, batch.router().slide(batch.start(k), batch.position(k)));
}

/// Each unit drifts from its nearest team-mate alone, which bounds the work in any crowd.
void separate(Batch& batch) {
  const auto room = static_cast<float>(batch.game.numbers[batch.breed->separation]);
  Batch::Lanes<float> mateX;
  Batch::Lanes<float> mateY;
  Batch::Lanes<Handle> mate;
  batch.findNearest(batch.breed->mates, room, {mateX, mateY, mate});
  for (int k = 0; k < batch.count; ++k) {
    if (mate[k] == Handle::None) continue;
    const Point apart = batch.start(k) - Point{mateX[k], mateY[k]};
    const Point away = apart == Point{} ? direction(360 * batch.roll(k, purposeOf("separation")))
                                        : normalised(apart);
    const double push =
        std::min((room - lengthOf(apart)) / 2, std::max(batch.step[k] * 0.6, kLeastPush));
    // A slight twist lets units that meet head on slip past each other.
    const Point to = batch.position(k) + rotated(away, {0.96, 0.28}) * push;
    batch.moveTo(k, batch.onGround ? batch.router().slide(batch.position(k), to) : to);
  }
}

void countMovers(Batch& batch) {
  constexpr auto kLimit = static_cast<float>(kCoordinateLimit);
  const int count = batch.count;
  const auto [moving, strays] = batch.game.wide([&batch, count] {
    int moved = 0;
    int beyond = 0;
    for (int k = 0; k < count; ++k) {
      const float x = batch.x[k];
      const float y = batch.y[k];
      moved += static_cast<int>(x != batch.startX[k]) | static_cast<int>(y != batch.startY[k]);
      beyond |= static_cast<int>(std::abs(x) > kLimit) | static_cast<int>(std::abs(y) > kLimit);
    }
    return std::pair{moved, beyond};
  });
  for (int k = 0; k < count && strays != 0; ++k)
    batch.moveTo(k, {withinLimits(batch.x[k]), withinLimits(batch.y[k])});
  batch.out.moving.emplace_back(batch.breed->type, moving);
}

void meetEdges(Batch& batch) {
  const Border border(batch.game, *batch.breed);
  for (int k = 0; k < batch.count; ++k) {
    const Point before = batch.position(k);
    if (!border.apply(batch.x[k], batch.y[k], before - batch.start(k))) continue;
    if (batch.breed->edges == Edges::Remove)
      batch.out.departures.push_back({batch.ref(k).handle, Fate::Expired});
    if (batch.breed->edges != Edges::Wall) continue;
    if (batch.x[k] != before.x) batch.details(k).velocityX = 0;
    if (batch.y[k] != before.y) batch.details(k).velocityY = 0;
  }
}

void findTouches(Batch& batch, const Body& body) {
  std::uint64_t nth = 0;
  for (const Touch& touch : batch.breed->touches) {
    const Probe probe(batch.game, touch.with, body);
    ++nth;
    if (probe.index().empty()) continue;
    Batch::Lanes<Row> listed;
    for (const int k : probe.mayTouch(batch.starts(), {}, listed)) {
      const UnitRef self = batch.ref(k);
      const std::int32_t other = probe.bestOverlap(batch.start(k), true, [&](Handle candidate) {
        return candidate != self.handle && !passThrough(batch.game, self.handle, candidate);
      });
      if (other != kNoPoint)
        batch.out.deeds.push_back(
            {Deed::Kind::Touch, self, nth, probe.index().handle(other), &touch.script});
    }
  }
}

void growCargo(Batch& batch) {
  const double rate = batch.game.numbers[batch.breed->growth];
  if (rate == 0) return;
  const double growth = grainsAbove(rate * kSecondsPerTick);
  const double capacity = grainsBelow(batch.game.numbers[batch.breed->capacity]);
  for (int k = 0; k < batch.count; ++k) {
    Details& details = batch.details(k);
    const double gain = std::clamp(capacity - details.cargo, 0.0, growth);
    details.cargo += gain;
    details.cargoWorth += gain * batch.stat(batch.breed->worth, k);
  }
}

void chooseTransitions(Batch& batch, const State& state) {
  const int count = batch.count;
  Batch::Lanes<bool> undecided;
  Batch::Lanes<bool> taken;
  Batch::Lanes<bool> holds;
  std::fill_n(undecided.begin(), count, true);
  for (const Transition& transition : state.transitions) {
    std::copy_n(undecided.begin(), count, taken.begin());
    for (const auto& test : transition.tests) {
      test->check(batch, std::span(holds).first(count));
      for (int k = 0; k < count; ++k) taken[k] &= holds[k];
    }
    for (int k = 0; k < count; ++k) {
      if (!taken[k]) continue;
      undecided[k] = false;
      batch.out.deeds.push_back({Deed::Kind::Transition, batch.ref(k), 0, batch.target[k],
                                 &transition.script, transition.to});
    }
  }
}

void chooseAims(Batch& batch, const State& state) {
  batch.fill(batch.stopAt, batch.breed->standOff, std::identity());
  if (state.target) {
    state.target->choose(batch);
  } else {
    batch.aimAtNothing();
  }
  batch.each([&batch](int k) {
    batch.arrived[k] = static_cast<int>(batch.distance[k] <= batch.stopAt[k]);
  });
  batch.store(Tie(batch.target, batch.band.target));
}

/// Asks for the columns that the rest of this batch and the start of the next will need. They
/// arrive while it searches.
void prefetchColumns(const Batch& batch) {
  const Band& band = batch.band;
  if (band.size() < kFewestUnitsPrefetched) return;
  for (int k = 0; k < batch.count; k += kRowsPerCacheLine) {
    const Row row = batch.rows[k];
    const Row next = std::min<Row>(row + Batch::kSize, band.size() - 1);
    for (const void* value : std::initializer_list<const void*>{
             &band.id[row], &band.handle[row], &band.charge[row], &band.target[row], &band.x[row],
             &band.y[row], &band.expiry[row], &band.lastX[next], &band.lastY[next],
             &band.facingX[next], &band.facingY[next]})
      prefetch(value);
  }
}

void runBatch(Batch& batch, StateId stateId) {
  const Game& game = batch.game;
  const State& state = game.tables->states[stateId];
  const Breed& breed = game.tables->breeds[state.breed];
  Band& band = batch.band;
  const bool separates = breed.mates != PopulationId::None;
  const bool moves = state.move || separates;
  batch.breed = &breed;
  batch.turn = Turn(game.numbers[breed.turnRate] * kSecondsPerTick);
  batch.onGround = game.tables->ground && breed.layer == Layer::Ground;

  batch.load(Tie(batch.startX, band.lastX), Tie(batch.startY, band.lastY),
             Tie(batch.facingX, band.facingX), Tie(batch.facingY, band.facingY));
  batch.each([&batch](int k) {
    batch.x[k] = batch.startX[k];
    batch.y[k] = batch.startY[k];
  });
  prefetchColumns(batch);
  setPace(batch);
  chooseAims(batch, state);

  if (state.move) moveUnits(batch, *state.move);
  if (separates) separate(batch);
  if (state.target) state.target->review(batch);
  if (state.fire) state.fire->fire(batch);
  if (!state.fire || !state.fire->usesWeapons()) reloadOnly(batch);

  if (moves) {
    countMovers(batch);
    if (breed.edges != Edges::Open) meetEdges(batch);
    batch.store(Tie(batch.facingX, band.facingX), Tie(batch.facingY, band.facingY));
  }
  batch.store(Tie(batch.x, band.x), Tie(batch.y, band.y));
  findTouches(batch, game.bodies[state.breed]);
  growCargo(batch);
  if (!state.transitions.empty()) chooseTransitions(batch, state);
}

/// The next higher of the states, or else the lowest.
StateId stateAfter(const Wide& wide, std::span<const StateId> states, StateId last) {
  return wide([=] {
    const std::uint32_t from = static_cast<std::uint32_t>(last) + 1;
    std::uint32_t least = ~0U;
    for (const StateId state : states)
      least = std::min(least, static_cast<std::uint32_t>(state) - from);
    return StateId{from + least};
  });
}

}  // namespace

void runUnits(Game& game, const Task& task, Outbox& out) {
  Band& band = game.world.units.bands[task.band];
  Batch batch(game, band, out);
  const auto states = std::span(band.state).subspan(task.first, task.size());
  std::array<Row, Task::kMostUnits> listed;
  std::size_t left = states.size();
  for (StateId state = states[0];; state = stateAfter(game.wide, states, state)) {
    const std::span<Row> rows = rowsInState(states, state, task.first, listed.data());
    for (std::size_t first = 0; first < rows.size(); first += Batch::kSize) {
      batch.rows = &rows[first];
      batch.count = static_cast<int>(std::min<std::size_t>(Batch::kSize, rows.size() - first));
      runBatch(batch, state);
    }
    left -= rows.size();
    if (left == 0) break;
  }
  for (const Row row : rowsAtMost(std::span(band.expiry).subspan(task.first, task.size()),
                                  game.world.now, task.first, listed.data()))
    out.departures.push_back({band.handle[row], Fate::Expired});
}

}  // namespace sandtable::sim
