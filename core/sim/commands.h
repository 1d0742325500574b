#pragma once

#include <variant>

#include "core/level/level.h"
#include "core/sim/ids.h"

namespace sandtable::sim {

/// A live edit.
struct SetLevel {
  Level level;
};
/// A control, named by its key in the level, goes down or up.
struct SetControl {
  std::string control;
  bool down = false;
};
struct SetPointer {
  Point at;
};
/// Sends units to a point. If none of them takes orders, all that do are sent.
struct Order {
  std::vector<UnitId> units;
  Point to;
};
/// Buys an offer, if it can be paid for and placed. `at` is unused when the offer has a maker.
struct Build {
  std::string offer;
  Point at;
};
/// Starts the game afresh. Ticks go on counting.
struct Restart {};
/// Sets the clock of each spawner that has waves. Earlier waves run their actions but spawn
/// nothing.
struct SkipWaves {
  double toSeconds = 0;
};

/// Everything that reaches a running game from outside.
using Command = std::variant<SetLevel, SetControl, SetPointer, Order, Build, Restart, SkipWaves>;

/// `tick` is how many ticks had run when the command was applied.
struct StampedCommand {
  Tick tick = 0;
  Command command;
};

}  // namespace sandtable::sim
