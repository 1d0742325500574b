#pragma once

#include "core/sim/spatial/steps.h"

namespace sandtable::sim {

/// What FlowFields::nextCell would give for two different cells, if a small search can tell. In a
/// battle nearly every unit has a near goal of its own, which is not worth a field.
std::optional<int> nextCellOfShortWay(const Steps& steps, int cell, int goal);

}  // namespace sandtable::sim
