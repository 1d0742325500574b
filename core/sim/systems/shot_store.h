#pragma once

#include "core/sim/systems/game.h"

namespace sandtable::sim {

/// Adds the shots that the tasks asked for and no pool has refused.
void addFiredShots(Game& game);
/// The last shot takes its row.
void removeShot(Game& game, SalvoId salvo, Row row);
/// Removes the shots that the tasks found spent.
void removeSpentShots(Game& game);

/// Adds `change` to the counts that a salvo's shot is in.
void countShot(Game& game, SalvoId salvo, const ShotSource& source, int change);

inline const Breed& shotBreed(const Tables& tables, SalvoId salvo) {
  return tables.breeds[tables.weaponOf(salvo).shot];
}

}  // namespace sandtable::sim
