#pragma once

#include <functional>

#include "core/level/field_table.h"
#include "core/level/level.h"

// Levels at the edge of what the field table accepts. It needs no Qt, so the fuzzers share it.

namespace sandtable::test {

/// Gives a number from 0 up to, and not including, `count`.
using Picker = std::function<std::size_t(std::size_t count)>;

/// The level with one field at a limit, given an awkward formula, or holding a new record of any
/// kind. It is mostly, but not always, still valid.
Level withExtreme(const FieldTable& table, const Level& level, const Picker& pick);

/// The level with each count of units held to a few hundred. Millions are allowed, but only slow.
Level withSmallCrowds(const Level& level);

/// Plays a valid level with every control held, and says what was not sensible: a figure that is
/// not finite, or a pause that names no field. Empty when all is well.
std::string flawInPlaying(const Level& level, int ticks);

}  // namespace sandtable::test
