#pragma once

#include "editor/play/play_controller.h"

// What the commands that act on a selection have in common.

namespace sandtable::editor {

/// The selected placed things or, where live units are selected, the placed units they came from.
std::vector<Record> selectedThings(const PlayController& play);

/// Kept within the limits of a coordinate.
Record shifted(const Record& thing, Point by);
/// With its heading brought into (-180, 180].
Record turnedTo(const Record& thing, double heading);
/// Turns them clockwise as one, about the middle of their positions.
std::vector<Record> turnedTogether(std::vector<Record> things, double degrees);

/// The heading from one point to another: a whole degree or, with `coarse`, a multiple of 15.
double headingTowards(Point from, Point to, bool coarse);

}  // namespace sandtable::editor
