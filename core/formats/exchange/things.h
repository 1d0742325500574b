#pragma once

#include "core/formats/exchange/draft.h"

namespace sandtable::exchange {

/// One placed thing for each of the draft's objects. Adds the types that their classes name.
std::vector<Record> thingsFrom(Draft& draft);

}  // namespace sandtable::exchange
