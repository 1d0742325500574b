#pragma once

#include "core/sim/simulation.h"
#include "core/sim/systems/game.h"

// Views of a game for those who watch it. None changes the World.

namespace sandtable::sim {

Frame captureFrame(Game& game, const FrameRequest& request);
UnitReport reportOn(const Game& game, ConstUnit unit);
std::vector<Metric> metricsOf(const Game& game);
std::vector<double> metricValuesOf(const Game& game);
std::uint64_t hashOf(const Game& game);

}  // namespace sandtable::sim
