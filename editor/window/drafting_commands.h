#pragma once

namespace sandtable::editor {

class LevelTab;

/// The tile and layout tools, with the commands that go with them.
void addDraftingCommands(LevelTab& tab);

}  // namespace sandtable::editor
