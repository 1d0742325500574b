#pragma once

#include "core/sim/systems/game.h"

namespace sandtable::sim {

/// Asks for a unit, to be admitted at the end of the tick.
void requestSpawn(Game& game, const SpawnRequest& request);
SpawnRequest spawnRequest(BreedId breed, Point at, Point facing);

/// The most that the pool will hold.
std::int64_t ceilingOf(const Game& game, PoolId pool);
/// How many more it will take without refusing or recycling, after those already asked for.
std::int64_t roomIn(const Game& game, PoolId pool);

/// Admits the units asked for and the shots in the mail, as far as their pools allow.
void admitSpawns(Game& game);

}  // namespace sandtable::sim
