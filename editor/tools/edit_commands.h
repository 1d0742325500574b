#pragma once

#include "editor/canvas/canvas_view.h"

namespace sandtable::editor {

/// Select All, Duplicate, Delete and the turns. The view owns them.
QList<QAction*> makeEditCommands(CanvasView& view);

}  // namespace sandtable::editor
