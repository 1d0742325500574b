#pragma once

#include "editor/window/workspace.h"

namespace sandtable::editor {

/// Opens a tab with the replay's last level, and starts watching. Shows any Error to the user.
void openReplay(Workspace& workspace, const QString& file);

}  // namespace sandtable::editor
