#pragma once

#include "core/sim/systems/game.h"

namespace sandtable::sim {

/// Advances each active spawner's clock and asks for what is due.
void runSpawners(Game& game);

/// Asks for `count` units at a place: on a spawner's shape, in a region, or at a path's start.
void spawnAt(Game& game, PlaceId place, BreedId breed, std::int64_t count,
             UnitId requester = UnitId::None);

/// A random spot on a spawner's shape or in a region, or a path's start.
Point randomSpot(Game& game, const Place& place);

/// The request for a placed unit.
SpawnRequest placedRequest(const Tables& tables, const Record& thing);

double wavesLeft(const Game& game);
void skipWaves(Game& game, double toSeconds);

}  // namespace sandtable::sim
