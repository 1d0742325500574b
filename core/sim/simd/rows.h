#pragma once

#include <cstdint>
#include <span>

#include "core/sim/state/keys.h"

namespace sandtable::sim {

/// The most values that a vector kernel handles at once. Its outputs need room for a multiple.
inline constexpr int kMostLanes = 16;

// These list `first + i` in `rows` for each chosen value i, with no branch, and return that list.
// `rows` must have room for as many as there are values, rounded up to kMostLanes.

std::span<Row> rowsAtMost(std::span<const std::int32_t> values, std::int32_t most, Row first,
                          Row* rows);
std::span<Row> rowsInState(std::span<const StateId> values, StateId state, Row first, Row* rows);
/// Those that are more than `reach` from a typical one, of 1 or more values that are not negative.
std::span<Row> rowsFarFromMost(std::span<const std::int32_t> values, std::int32_t reach, Row* rows);

}  // namespace sandtable::sim
