#pragma once

#include "core/sim/systems/game.h"

namespace sandtable::sim {

/// Queues the rules that this tick's time, input and movement set off.
void triggerRules(Game& game, bool unitsMoved);

/// Runs queued rules and death effects, and whatever those set off, until all is quiet.
void settleRules(Game& game);

}  // namespace sandtable::sim
