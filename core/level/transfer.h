#pragma once

#include "core/level/level.h"

namespace sandtable {

/// Adds to `into` the types, weapons, teams, variables and so on of `from` that the record names,
/// directly or through one another. An item whose key `into` already has is left as it is.
Level withNeedsOf(const Record& record, const Level& from, Level into);

}  // namespace sandtable
