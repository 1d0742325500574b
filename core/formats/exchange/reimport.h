#pragma once

#include "core/formats/exchange/notes.h"
#include "core/level/level.h"

namespace sandtable::exchange {

/// Puts back into `fresh`, which holds only the things and layers of the source, what the designer
/// has added to `old` or changed in it. Where the source has changed too, the source wins.
Level mergeImport(const Level& old, const Level& fresh, Notes& notes);

/// The level's fields, with a world as large as the map.
Record withWorldFitted(const Record& game, const Record& map);

}  // namespace sandtable::exchange
