#pragma once

#include "core/sim/systems/game.h"

namespace sandtable::sim {

/// Sets up a new game under the bound tables, keeping the World's Sitting.
void beginGame(Game& game, std::uint64_t seed);

void runTick(Game& game);

}  // namespace sandtable::sim
