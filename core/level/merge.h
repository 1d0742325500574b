#pragma once

#include "core/level/validate.h"

namespace sandtable {

struct Merged {
  Level level;  ///< Has our side of each conflict.
  std::vector<Problem> conflicts;
};

/// Joins two revisions of `base` by key, id, field and tile. Changes that are valid apart but not
/// together, such as deleting a type and placing a unit of it, are conflicts too.
Merged mergeLevels(const Level& base, const Level& ours, const Level& theirs);

}  // namespace sandtable
