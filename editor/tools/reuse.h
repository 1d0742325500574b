#pragma once

#include "editor/canvas/canvas_view.h"

// Commands that use placed things again: through the clipboard, or as groups. Each is one edit, and
// throws Error with the cause when it cannot be done.

namespace sandtable::editor {

void copySelected(const CanvasView& view);
enum class PasteAt : std::uint8_t { Pointer, SamePlace };
/// Returns the names of the types that came along.
Keys pasteThings(CanvasView& view, PasteAt where);

/// All units and spawners of the selected ones' types, and all things of the others' kinds.
void selectSimilar(const CanvasView& view);

/// Returns the new group's key.
std::string saveSelectedAsGroup(const CanvasView& view);
/// Under the pointer, or else in the middle of the view.
void placeGroup(const CanvasView& view, const std::string& group);
void updateGroupFromSelected(const CanvasView& view);
void selectWholeInstances(const CanvasView& view);
void detachSelected(const CanvasView& view);

}  // namespace sandtable::editor
