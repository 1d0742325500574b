#pragma once

#include "core/formats/json_tree.h"
#include "core/level/field_table.h"
#include "core/level/level.h"

namespace sandtable::replay {

/// What turns `before` into `after`, as a JSON object about the size of the change.
std::string patchJson(const Level& before, const Level& after);
/// The result shares with `before` what the patch leaves alone. Throws Error.
Level patched(const FieldTable& table, const Level& before, const JsonNode& patch);

/// A level as JSON on one line.
std::string levelLine(const Level& level);

}  // namespace sandtable::replay
