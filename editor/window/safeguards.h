#pragma once

#include "editor/window/workspace.h"

namespace sandtable::editor {

/// Keeps a recovery copy of the tab's level, and follows changes that others make to its file.
void safeguard(LevelTab& tab);

/// Asks, for each level that an editor left unsaved when it died, whether to bring it back.
void offerRecovery(Workspace& workspace);

}  // namespace sandtable::editor
