#pragma once

#include <array>

#include "core/level/fields/type_fields.h"
#include "core/level/geometry.h"
#include "core/sim/simd/prefetch.h"
#include "core/sim/state/arithmetic.h"
#include "core/sim/state/keys.h"

namespace sandtable::sim {

inline constexpr std::size_t kMostUnits = 8'000'000;

enum class Fate : std::uint8_t { Alive, Killed, Destroyed, Expired, Removed };

/// The units of one team and collision class, with the columns that every tick reads. Nothing
/// depends on the order of the rows; they are sorted by place now and then, for the cache's sake.
struct Band {
  std::vector<float> x, y;
  std::vector<float> lastX, lastY;  ///< At the start of the tick, which is what others see.
  std::vector<float> facingX, facingY;
  std::vector<StateId> state;
  std::vector<UnitId> id;
  std::vector<Handle> handle;
  std::vector<Handle> target;
  std::vector<std::int32_t> charge;  ///< Of the first weapon.
  std::vector<Moment> expiry;
  std::vector<double> health, maxHealth;

  [[nodiscard]] Row size() const { return static_cast<Row>(x.size()); }

  /// Calls `visit` with the same column of each band.
  template <class Visit, class... Bands>
  static void eachColumn(Visit visit, Bands&... bands) {
    visit(bands.x...), visit(bands.y...), visit(bands.lastX...), visit(bands.lastY...);
    visit(bands.facingX...), visit(bands.facingY...), visit(bands.state...), visit(bands.id...);
    visit(bands.handle...), visit(bands.target...), visit(bands.charge...), visit(bands.expiry...);
    visit(bands.health...), visit(bands.maxHealth...);
  }
};

/// What only some behaviours read. It is kept by slot, so a unit that uses none of it never
/// touches it.
struct Details {
  // Those that are read for whole batches come first, to share a cache line.
  double cargo = 0;
  Moment modeSince = 0;
  Moment slowedUntil = 0;
  float slowFactor = 1;
  PlaceId path = PlaceId::None;
  std::uint32_t node = 0;
  bool placed = false;  ///< `origin` is a placed unit, not a spawner.
  bool ordered = false;
  bool noRoute = false;

  float velocityX = 0, velocityY = 0;  ///< Pixels a tick, for movers with inertia.
  std::array<std::int32_t, kMostWeapons - 1> spareCharge{};
  Moment protectedUntil = 0;
  double cargoWorth = 0;
  float goalX = 0, goalY = 0;    ///< Of its order.
  float rallyX = 0, rallyY = 0;  ///< Of its group's order, whose route the group shares.
  std::array<std::uint16_t, kMostWeapons> liveShots{};
  Origin origin = Origin::None;
  Moment born = 0;
};

struct Slot {
  UnitId id = UnitId::None;
  Row row = 0;
  BandId band{};
  std::uint8_t generation = 0;
  Fate fate = Fate::Alive;
};

/// A unit's row; null when there is no such unit. It is good until rows are added or removed.
template <class BandType>
struct UnitIn {
  BandType* band = nullptr;
  Row row = 0;

  explicit operator bool() const { return band != nullptr; }
  [[nodiscard]] UnitId id() const { return band->id[row]; }
  [[nodiscard]] Handle handle() const { return band->handle[row]; }
  [[nodiscard]] UnitRef ref() const {
    return band != nullptr ? UnitRef{handle(), id()} : UnitRef{};
  }
  [[nodiscard]] Point position() const { return {band->x[row], band->y[row]}; }
  [[nodiscard]] Point lastPosition() const { return {band->lastX[row], band->lastY[row]}; }
  [[nodiscard]] Point facing() const { return {band->facingX[row], band->facingY[row]}; }
  [[nodiscard]] auto& state() const { return band->state[row]; }
  [[nodiscard]] auto& target() const { return band->target[row]; }
  [[nodiscard]] auto& health() const { return band->health[row]; }
  [[nodiscard]] auto& maxHealth() const { return band->maxHealth[row]; }

  void jumpTo(Point to) const {
    band->lastX[row] = band->x[row] = withinLimits(to.x);
    band->lastY[row] = band->y[row] = withinLimits(to.y);
  }
  void face(Point direction) const {
    band->facingX[row] = static_cast<float>(direction.x);
    band->facingY[row] = static_cast<float>(direction.y);
  }
  operator UnitIn<const Band>() const { return {band, row}; }
};
using Unit = UnitIn<Band>;
using ConstUnit = UnitIn<const Band>;

/// All units, and the slots through which handles find them.
class Units {
 public:
  Table<BandId, Band> bands;

  [[nodiscard]] std::size_t size() const { return slots_.size() - free_.size(); }
  [[nodiscard]] std::size_t bytes() const;

  [[nodiscard]] bool holds(Handle handle) const {
    return handle != Handle::None &&
           slot(handle).generation == static_cast<std::uint32_t>(handle) >> kSlotBits;
  }
  [[nodiscard]] bool holds(UnitRef unit) const {
    return unit.handle != Handle::None && slot(unit.handle).id == unit.id;
  }
  /// The handle must be held.
  [[nodiscard]] Unit at(Handle handle) { return {&bands[slot(handle).band], slot(handle).row}; }
  [[nodiscard]] ConstUnit at(Handle handle) const {
    return {&bands[slot(handle).band], slot(handle).row};
  }
  [[nodiscard]] Unit find(Handle handle) { return holds(handle) ? at(handle) : Unit{}; }
  [[nodiscard]] ConstUnit find(Handle handle) const {
    return holds(handle) ? at(handle) : ConstUnit{};
  }
  [[nodiscard]] Unit find(UnitRef unit) { return holds(unit) ? at(unit.handle) : Unit{}; }
  [[nodiscard]] ConstUnit find(UnitRef unit) const {
    return holds(unit) ? at(unit.handle) : ConstUnit{};
  }

  [[nodiscard]] Slot& slot(Handle handle) { return slots_[slotIndex(handle)]; }
  [[nodiscard]] const Slot& slot(Handle handle) const { return slots_[slotIndex(handle)]; }
  [[nodiscard]] Details& details(Handle handle) { return details_[slotIndex(handle)]; }
  [[nodiscard]] const Details& details(Handle handle) const { return details_[slotIndex(handle)]; }

  template <class Visit>
  void each(Visit visit) {
    for (Band& band : bands) {
      for (Row row = 0; row < band.size(); ++row) visit(Unit{&band, row});
    }
  }
  template <class Visit>
  void each(Visit visit) const {
    for (const Band& band : bands) {
      for (Row row = 0; row < band.size(); ++row) visit(ConstUnit{&band, row});
    }
  }

  /// The new row is zero but for its id and handle.
  Unit add(BandId band, UnitId id);
  void prefetchRow(Handle handle) const;
  void prefetchSlot(Handle handle) const {
    if (handle != Handle::None) prefetch(&slot(handle));
  }
  void prefetchFirstDetails(Handle handle) const {
    prefetch(&details(handle).cargo);
    prefetch(&details(handle).noRoute);
  }
  void prefetchAllDetails(Handle handle) const {
    prefetch(&details(handle).cargo);
    prefetch(&details(handle).cargoWorth);
    prefetch(&details(handle).born);
  }
  void remove(Handle handle);
  void moveToBand(Handle handle, BandId band);
  /// Row i becomes what row `order[i]` was. `spare` is scratch.
  void reorder(BandId band, const std::vector<Row>& order, std::vector<double>& spare);

 private:
  static constexpr unsigned kSlotBits = 24;
  static std::size_t slotIndex(Handle handle) {
    return static_cast<std::uint32_t>(handle) & ((1U << kSlotBits) - 1);
  }
  void dropRow(const Slot& from);

  std::vector<Slot> slots_;
  std::vector<Details> details_;
  std::vector<std::uint32_t> free_;
};

}  // namespace sandtable::sim
