#pragma once

#include <optional>

#include "editor/play/play_controller.h"

namespace sandtable::editor {

/// What a formula or range comes to: now during play, else at the start. Nothing when it is broken
/// or reads what only an event or the simulation knows.
std::optional<Span> currentValue(const PlayController& play, std::string_view text);

}  // namespace sandtable::editor
