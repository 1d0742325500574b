#pragma once

namespace sandtable::editor {

class LevelTab;

/// The clipboard, Select Similar, groups, stats in and out, and the editing overlays.
void addReuseCommands(LevelTab& tab);

}  // namespace sandtable::editor
