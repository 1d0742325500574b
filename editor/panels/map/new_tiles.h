#pragma once

#include "editor/panels/open_level.h"

// Bringing tilesets and layers into a level. Each shows its own failure.

namespace sandtable::editor {

/// The bundled tileset, with its terrains and, on a bare map, its layers.
void addMeadow(OpenLevel& open);
void askForTileset(OpenLevel& open);
/// Asks how the picture is cut into tiles. The tileset is added, unless it has a key.
void askHowToCut(OpenLevel& open, const Record& tileset);
void addTileLayer(OpenLevel& open);
void askForImageLayer(OpenLevel& open);
/// A picture that is dropped on the widget is offered as a tileset or an image layer.
void acceptPictures(OpenLevel& open, QWidget& widget);

}  // namespace sandtable::editor
