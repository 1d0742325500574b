#pragma once

#include <cstdint>

namespace sandtable::sim {

using Tick = std::int64_t;

/// A unit's spawn serial. Never reused within a game, and lower is older.
enum class UnitId : std::uint32_t { None = 0 };

enum class Outcome : std::uint8_t { None, Won, Lost };

}  // namespace sandtable::sim
