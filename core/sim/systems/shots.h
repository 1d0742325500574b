#pragma once

#include "core/sim/systems/game.h"

namespace sandtable::sim {

/// Moves one task's shots and finds what they hit.
void runShots(Game& game, const Task& task, Outbox& out);

}  // namespace sandtable::sim
