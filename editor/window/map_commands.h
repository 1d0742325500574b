#pragma once

#include "editor/window/workspace.h"

namespace sandtable::editor {

/// Adds the import and export commands to the File menu.
void addMapCommands(LevelTab& tab);

/// Opens a Tiled or LDtk file in a new tab. Asks which level, if it has several, and lists what
/// could not be carried over.
void openForeignMap(Workspace& workspace, const QString& file);

}  // namespace sandtable::editor
