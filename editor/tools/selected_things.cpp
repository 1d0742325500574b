#include "editor/tools/selected_things.h"

#include <algorithm>
#include <cmath>

#include "core/level/drafting/symmetry.h"
#include "core/level/groups.h"

namespace sandtable::editor {

std::vector<Record> selectedThings(const PlayController& play) {
  const Selection& selection = play.document().selection();
  const List& placed = play.document().level().things();
  std::vector<Record> things = thingsWithIds(placed, selection.things);
  if (!things.empty() || !play.frame()) return things;
  for (const sim::UnitReport& unit : play.frame()->selected) {
    // The frame may be from before the selection changed.
    const Record& thing = placed.find(unit.thing);
    if (thing.is(kUnit) && std::ranges::count(selection.live, unit.id) > 0) things.push_back(thing);
  }
  return things;
}

Record shifted(const Record& thing, Point by) {
  return movedTo(thing, tidied(positionOf(thing) + by));
}

Record turnedTo(const Record& thing, double heading) {
  const double within = std::remainder(heading, 360);
  return thing.withLean(kThing.heading, within == -180 ? 180 : within + 0.0);
}

std::vector<Record> turnedTogether(std::vector<Record> things, double degrees) {
  const Point middle = middleOf(things);
  const Point turn = direction(degrees);
  for (Record& thing : things) {
    const Point arm = positionOf(thing) - middle;
    thing = turnedTo(shifted(thing, rotated(arm, turn) - arm), thing.get(kThing.heading) + degrees);
  }
  return things;
}

double headingTowards(Point from, Point to, bool coarse) {
  const double step = coarse ? 15 : 1;
  return std::round(headingOf(to - from) / step) * step;
}

}  // namespace sandtable::editor
