#pragma once

#include "editor/panels/form/subject.h"

class QMenu;

namespace sandtable::editor {

/// Adds an item to the list at the path, and returns the item's path.
Path addItem(const Subject& subject, const Path& list, const Record& item,
             std::optional<std::size_t> index = {});
Path duplicateItem(const Subject& subject, const Path& item);
/// Asks first, listing the uses, when other things name the item.
void deleteItem(const Subject& subject, const Path& item, QWidget* parent);

/// Duplicate, Move Up, Move Down and Delete.
void addItemActions(QMenu& menu, const Subject& subject, const Path& item, QWidget* parent);
/// One action for each kind in the family.
void addKindActions(QMenu& menu, const FieldTable& table, Family family,
                    const std::function<void(const Schema&)>& chosen);

}  // namespace sandtable::editor
