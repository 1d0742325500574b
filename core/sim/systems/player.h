#pragma once

#include "core/sim/frame.h"
#include "core/sim/systems/game.h"

namespace sandtable::sim {

/// Sends units to places of their own round a point.
void giveOrder(Game& game, std::vector<UnitId> units, Point to);

OfferReport reportOn(const Game& game, OfferId offer);
BuildSite siteFor(const Game& game, OfferId offer, Point at);
/// Pays and asks for the unit, if the offer is available and the site is free.
void build(Game& game, OfferId offer, Point at);

/// Null when none is alive.
ConstUnit oldestOf(const Game& game, const TypeSet& types);

}  // namespace sandtable::sim
