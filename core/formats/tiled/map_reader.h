#pragma once

#include "core/formats/exchange/draft.h"

namespace sandtable::tiled {

/// Marks the object layer in which an export puts the things that have none of their own.
inline constexpr std::string_view kPlainObjectLayer = "sandtable_things";

/// Reads the bytes of the draft's source, a TMX or JSON map. Throws Error with place and cause.
void readMap(std::string bytes, exchange::Draft& draft);

}  // namespace sandtable::tiled
