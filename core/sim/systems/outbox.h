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
  std::vector<std::size_t> salvoStarts;  ///< Into `shots`.
  std::vector<Hit> hits;
  std::vector<Deed> deeds;
  std::vector<Departure> departures;
  std::vector<std::pair<TypeId, int>> moving;
  std::vector<Event> events;
  std::vector<UnitRef> freedOwners;  ///< Of spent shots that counted towards a cap.
  Row spentShots = 0;                ///< The task's last rows, once it has closed up the others.
  int shotsThatHit = 0;

  /// Calls `visit` with each run of requested shots that are of one salvo.
  template <class Visit>
  void eachSalvo(Visit visit) const {
    for (std::size_t run = 0; run < salvoStarts.size(); ++run) {
      const std::size_t end = run + 1 < salvoStarts.size() ? salvoStarts[run + 1] : shots.size();
      visit(std::span(shots).subspan(salvoStarts[run], end - salvoStarts[run]));
    }
  }
  void request(const ShotRequest& shot) {
    if (shots.empty() || shots.back().salvo != shot.salvo) salvoStarts.push_back(shots.size());
    shots.push_back(shot);
  }

  void clear() {
    shots.clear(), salvoStarts.clear(), hits.clear(), deeds.clear(), departures.clear(),
        moving.clear(), events.clear(), freedOwners.clear();
    spentShots = 0;
    shotsThatHit = 0;
  }
};

/// A run of rows of one band, or of one salvo's shots.
struct Task {
  static constexpr Row kMostUnits = 2048;
  static constexpr Row kMostShots = 4096;

  SalvoId salvo = SalvoId::None;
  BandId band{};
  Row first = 0;
  Row end = 0;

  [[nodiscard]] Row size() const { return end - first; }
};

}  // namespace sandtable::sim
