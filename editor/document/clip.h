#pragma once

#include "core/level/groups.h"

namespace sandtable::editor {

/// Placed things on their way to another place, in a level that holds only what they need.
struct Clip {
  Level level;
  Keys chosen;  ///< Its other things are the paths and regions that these refer to.
};

Clip clipOf(const Level& level, const std::vector<Record>& things);
/// Adds the chosen things, changed by `place`, and whatever they need that `into` lacks. An id is
/// kept where it is free, so that what referred to a thing that was cut finds it again.
Grouped withClip(Level into, const Clip& clip, const std::function<Record(const Record&)>& place,
                 const NewThingId& newId);

}  // namespace sandtable::editor
