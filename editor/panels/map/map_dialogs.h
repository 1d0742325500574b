#pragma once

#include "core/level/drafting/tile_runs.h"
#include "editor/panels/open_level.h"

namespace sandtable::editor {

void askForMapSize(OpenLevel& open);
/// Terrain on the easel's layer and fields of resources, shown on the canvas as they are set.
void askToGenerate(OpenLevel& open);

/// What a brush is called: its terrain, if it has one.
QString nameOfRun(const Level& level, const TileRun& run);

}  // namespace sandtable::editor
