#pragma once

#include "core/level/error.h"
#include "core/sim/simulation.h"

// All that a game needs to run a level: these two functions and sim::Simulation.

namespace sandtable {

/// Reads a .sandtable file. Throws Error, naming the file, the place and the cause.
Level openLevel(const std::string& file);

/// The same for text that the game has read itself, as from an archive.
Level parseLevel(std::string_view text);

}  // namespace sandtable
