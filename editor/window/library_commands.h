#pragma once

namespace sandtable::editor {

class LevelTab;

/// Use Library and Save Types to Library.
void addLibraryCommands(LevelTab& tab);

}  // namespace sandtable::editor
