#pragma once

#include <string>

#include "core/sim/state/units.h"

namespace sandtable::sim {

/// What tells a shot from the others. Nothing refers to shots, so they have no handles.
struct ShotSource {
  /// In place of a target, once the shot has stopped and is waiting out its hit delay.
  static constexpr Handle kLodged{~1U};

  UnitRef owner;
  Moment born = 0;
  Handle target = Handle::None;
};

/// The shots in flight of one Salvo that were fired from one strip. They are run just after that
/// strip's units, which have brought the same enemies into the cache.
struct Shots {
  std::vector<float> x, y;
  std::vector<float> stepX, stepY;
  std::vector<Moment> ticksLeft;
  std::vector<ShotSource> source;

  [[nodiscard]] Row size() const { return static_cast<Row>(x.size()); }

  template <class Visit, class Self>
  static void eachColumn(Visit visit, Self& shots) {
    visit(shots.x), visit(shots.y), visit(shots.stepX), visit(shots.stepY);
    visit(shots.ticksLeft), visit(shots.source);
  }
};

struct SpawnRequest {
  BreedId breed = BreedId::None;
  float x = 0, y = 0;
  float facingX = 1, facingY = 0;
  UnitId requester = UnitId::None;
  Origin origin = Origin::None;
  PlaceId path = PlaceId::None;
  PlaceId grid = PlaceId::None;  ///< The grid spawner whose `cell` it takes.
  std::uint32_t cell = 0;
  std::uint32_t node = 0;  ///< Of its path.
  bool placed = false;
  bool refused = false;
};

struct TypeCount {
  std::int64_t live = 0;
  std::int64_t pending = 0;
  std::int64_t spawned = 0;
  std::int64_t killed = 0;
};

struct PoolCount {
  std::int64_t live = 0;
  std::int64_t pending = 0;
};

// Tallies feed the metrics. They outlast a restart, and play never reads them.

struct TypeTally {
  std::int64_t spawned = 0;
  std::int64_t killed = 0;
  std::int64_t expired = 0;
  std::int64_t shotsFired = 0;
  std::int64_t liveTicks = 0;
  std::int64_t movingTicks = 0;
  double damageDealt = 0;
  double gathered = 0;
  double delivered = 0;
};

struct PoolTally {
  std::int64_t liveTicks = 0;
  std::int64_t peak = 0;
  std::int64_t refused = 0;
  std::int64_t recycled = 0;
};

struct Tallies {
  std::int64_t ticks = 0;
  Table<TypeId, TypeTally> types;
  Table<PoolId, PoolTally> pools;
  Table<TeamId, double> powerTicks;
};

struct SpawnerState {
  Moment clock = 0;
  std::int64_t charge = 0;
  std::int64_t bursts = 0;
  std::int64_t asked = 0;
  std::vector<UnitRef> occupants;  ///< Of a grid's cells.
};

struct RuleState {
  bool fired = false;
  bool held = false;  ///< Its condition, when last looked at.
  double lastValue = 0;
  std::int64_t charge = 0;
  std::vector<UnitId> inside;  ///< Its region; sorted.
};

/// Who and where a list of actions is about.
struct Cast {
  UnitRef self{};
  UnitRef other{};
  Point at{};
};

struct RuleCall {
  Moment due = 0;
  RuleId rule = RuleId::None;
  Cast cast;
  bool accepted = false;  ///< Its condition held, and it is waiting out its delay.
};

struct Input {
  std::uint64_t held = 0;     ///< A bit for each control.
  std::uint64_t pressed = 0;  ///< Since the last tick.
  Point pointer;
  bool hasPointer = false;

  static std::uint64_t bit(ControlId control) {
    return control == ControlId::None ? 0 : 1ULL << indexOf(control);
  }
  /// A press too short to span a tick still counts for one.
  [[nodiscard]] bool isHeld(ControlId control) const {
    return ((held | pressed) & bit(control)) != 0;
  }
  /// -1, 1 or 0; the first control wins when both are held.
  [[nodiscard]] double axis(ControlId negative, ControlId positive) const {
    return isHeld(negative) ? -1 : isHeld(positive) ? 1 : 0;
  }
  [[nodiscard]] bool wasPressed(ControlId control) const { return (pressed & bit(control)) != 0; }
};

/// What outlasts a restart.
struct Sitting {
  std::uint64_t firstSeed = 0;
  bool autopilot = false;
  Tick tick = 0;
  Input input;
  Tallies tallies;
};

/// Everything that changes in play, as one copyable value.
struct World : Sitting {
  std::uint64_t seed = 0;  ///< Of this game.
  Moment clock = 0;        ///< Runs on after an ending, for the rules.
  Moment now = 0;          ///< Stands still after an ending.
  std::uint32_t lastUnitId = 0;
  std::uint32_t drawsThisTick = 0;
  Outcome outcome = Outcome::None;
  bool restarting = false;
  std::string fault;
  std::string nextLevel;

  Units units;
  Table<SalvoId, Table<StripId, Shots>> shots;
  std::vector<SpawnRequest> requests;
  std::vector<RuleCall> calls;

  Table<VariableId, double> variables;
  Table<BreedId, std::int64_t> liveByBreed;
  Table<TypeId, TypeCount> types;
  Table<PoolId, PoolCount> pools;
  Table<PlaceId, SpawnerState> spawners;
  Table<RuleId, RuleState> rules;

  /// Calls `visit(salvo, shots)` for each strip's shots.
  template <class Visit>
  void eachShots(Visit visit) const {
    for (const SalvoId salvo : shots.ids()) {
      for (const Shots& some : shots[salvo]) visit(salvo, some);
    }
  }

  /// For serial code, which runs in an order that is fixed by ids.
  double nextDraw() {
    return draw(seed, clock, UnitId::None, purposeOf("serial") + drawsThisTick++);
  }
};

}  // namespace sandtable::sim
