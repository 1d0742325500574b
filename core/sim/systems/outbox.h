#pragma once

#include "core/sim/compile/tables.h"
#include "core/sim/events.h"
#include "core/sim/state/world.h"

namespace sandtable::sim {

struct ShotRequest {
  float x, y, stepX, stepY;
  Moment ticks;
  ShotSource source;
  bool refused = false;
};

/// A run of requested shots that are all of one salvo.
struct Volleys {
  SalvoId salvo;
  Row count = 0;
  Row refused = 0;
};

struct Hit {
  Handle victim;
  SalvoId salvo;
  UnitRef shooter;
  double damage;
  // Left to `resolveHits`.
  Row row = 0;
  BandId band{};
  bool looksFatal = false;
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
  std::vector<Volleys> volleys;  ///< These divide up `shots`.
  std::vector<Hit> hits;
  std::vector<Deed> deeds;
  std::vector<Departure> departures;
  std::vector<std::pair<TypeId, int>> moving;
  std::vector<Event> events;
  std::vector<UnitRef> freedOwners;  ///< Of spent shots that counted towards a cap.
  Row spentShots = 0;                ///< The task's last rows, once it has closed up the others.
  int shotsThatHit = 0;

  /// Calls `visit(volleys, requests)` for each run.
  template <class Visit>
  void eachSalvo(Visit visit) {
    std::size_t first = 0;
    for (Volleys& run : volleys) {
      visit(run, std::span(shots).subspan(first, run.count));
      first += run.count;
    }
  }
  void request(SalvoId salvo, const ShotRequest& shot) {
    if (volleys.empty() || volleys.back().salvo != salvo) volleys.push_back({salvo});
    ++volleys.back().count;
    shots.push_back(shot);
  }

  void clear() {
    shots.clear(), volleys.clear(), hits.clear(), deeds.clear(), departures.clear(), moving.clear(),
        events.clear(), freedOwners.clear();
    spentShots = 0;
    shotsThatHit = 0;
  }
};

/// A run of rows of one band, or of one salvo's shots, within one strip.
struct Task {
  static constexpr Row kMostUnits = 2048;  ///< And the rows in a strip.
  static constexpr Row kMostShots = 4096;

  SalvoId salvo = SalvoId::None;
  BandId band{};
  StripId strip{};
  Row first = 0;
  Row end = 0;

  [[nodiscard]] Row size() const { return end - first; }
};

}  // namespace sandtable::sim
