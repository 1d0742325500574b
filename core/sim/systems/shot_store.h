#pragma once

#include "core/sim/systems/game.h"

namespace sandtable::sim {

/// Adds the shots that the tasks asked for and no pool has refused.
void addFiredShots(Game& game);
/// The last shot takes its row.
void removeShot(Game& game, SalvoId salvo, StripId strip, Row row);
/// Removes the shots that the tasks found spent.
void removeSpentShots(Game& game);

/// Adds every shot to the counts that it is in.
void countAllShots(Game& game);

inline const Breed& shotBreed(const Tables& tables, SalvoId salvo) {
  return tables.breeds[tables.weaponOf(salvo).shot];
}

}  // namespace sandtable::sim
