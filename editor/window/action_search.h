#pragma once

class QMenuBar;

namespace sandtable::editor {

/// Opens a list of every command in the menus, narrowed by typing; Enter runs the first.
void searchActions(QMenuBar& menus);

}  // namespace sandtable::editor
