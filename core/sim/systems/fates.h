#pragma once

#include "core/sim/systems/game.h"

namespace sandtable::sim {

/// Ends a unit's life, unless that is done already. It keeps its row until `sweep`.
void doom(Game& game, Unit unit, Fate fate, UnitRef killer = {});

/// Takes health, less armour, and returns how much that was.
double wound(Game& game, Unit victim, double damage);

/// Applies what the tasks found: hits, deeds and departures.
void deliverMail(Game& game);

/// Runs the death effects that are due, and of those that they kill. Returns whether any were.
bool mourn(Game& game);

/// Removes the rows of the doomed.
void sweep(Game& game);

/// Finds the victims of a task's hits and takes off their armour, which spares the serial part of
/// the tick. It writes only the outbox.
void resolveHits(Game& game, Outbox& out);

}  // namespace sandtable::sim
