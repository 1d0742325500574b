#pragma once

#include "core/sim/systems/game.h"

namespace sandtable::sim {

/// Carries the running World over to new tables.
void adopt(Game& game, std::shared_ptr<const Tables> next);

}  // namespace sandtable::sim
