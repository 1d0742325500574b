#pragma once

#include "editor/play/play_controller.h"

class QMenu;

namespace sandtable::editor {

/// Lists the breakpoints, and offers one for each rule and pool and for a formula.
void fillBreakpointMenu(QMenu& menu, PlayController& play, QWidget* parent);

/// Such as "rule Game over fires".
QString describeBreakpoint(const Level& level, const replay::Breakpoint& breakpoint);

}  // namespace sandtable::editor
