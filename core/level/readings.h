#pragma once

#include "core/level/level.h"

namespace sandtable {

/// What a name in a formula stands for.
enum class Quantity : std::uint8_t {
  Variable,
  Time,
  Autopilot,
  Won,
  Lost,
  WavesLeft,
  TypeLive,
  TypeSpawned,
  TypeKilled,
  TypeHealth,
  TypeCargo,
  PoolLive,
  TeamLive,
  TeamPower,
  ControlHeld,
  UnitExists,
  UnitX,
  UnitY,
  UnitHeading,
  UnitHealth,
  UnitMaxHealth,
  UnitCargo,
  UnitCapacity,
  UnitWorth,
  UnitAge,
};

struct Reading {
  Quantity quantity = Quantity::Time;
  std::size_t index = 0;  ///< In its collection; for a unit's quantity, 0 is self and 1 is other.

  [[nodiscard]] bool ofUnit() const { return quantity >= Quantity::UnitExists; }
  friend bool operator==(const Reading&, const Reading&) = default;
};

/// A name as the manual gives it; `*` stands for a key of `list`.
struct ReadingName {
  std::string_view pattern;
  Quantity quantity;
  const ListField* list;
  std::string_view help;
};
std::span<const ReadingName> readingNames();

/// Every name that a formula in this level may read; `perEvent` adds those of self and other.
Keys formulaNames(const Level& level, bool perEvent);
/// Throws Error, with the nearest valid name.
Reading readingOf(const Level& level, std::string_view name, bool perEvent);
/// Whether formulas use the name themselves, so that a variable cannot have it.
bool isReservedName(std::string_view name);

/// The formula with the names that read item `from` of `list` made to read `to`.
std::string withNameRenamed(std::string_view formula, const Field& list, std::string_view from,
                            std::string_view to);

}  // namespace sandtable
