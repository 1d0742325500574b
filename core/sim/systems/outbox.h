#pragma once

#include "core/sim/compile/tables.h"
#include "core/sim/events.h"
#include "core/sim/state/world.h"

namespace sandtable::sim {

struct ShotRequest {
  SalvoId salvo;
  float x, y, stepX, stepY;
  Moment ticks;
  ShotSource source;
  bool refused = false;
};

struct Hit {
  Handle victim;
  SalvoId salvo;
  UnitRef shooter;
  double damage;
};

/// Something that a unit does to more than its own row. Deeds are carried out in this order of
/// kinds, and then by id.
struct Deed {
  enum class Kind : std::uint8_t { Hit, Gather, Unload, Touch, Transition };

  Kind kind;
  UnitRef self;
  std::uint64_t nth = 0;  ///< Orders the deeds of one unit and kind.
  Handle other = Handle::None;
  const Script* script = nullptr;
  StateId state = StateId::None;
  VariableId variable = VariableId::None;
  double amount = 0;
};

struct Departure {
  Handle unit;
  Fate fate;
};

/// What one task found. Tasks run in parallel and write nothing else but their own rows.
struct alignas(64) Outbox {
  std::vector<ShotRequest> shots;
  std::vector<Hit> hits;
  std::vector<Deed> deeds;
  std::vector<Departure> departures;
  std::vector<std::pair<TypeId, int>> moving;
  std::vector<Event> events;
  std::vector<Row> spentShots;  ///< Ascending.
  int shotsThatHit = 0;

  void clear() {
    shots.clear(), hits.clear(), deeds.clear(), departures.clear(), moving.clear(), events.clear(),
        spentShots.clear();
    shotsThatHit = 0;
  }
};

/// A run of rows of one band, or of one salvo's shots.
struct Task {
  SalvoId salvo = SalvoId::None;
  BandId band{};
  Row first = 0;
  Row end = 0;
};

}  // namespace sandtable::sim
