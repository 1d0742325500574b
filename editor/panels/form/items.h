#pragma once

#include <QString>

#include "core/level/path.h"

// Making, naming, describing and removing the items of a level's lists.

namespace sandtable::editor {

/// A record of this kind for the list or field at `place`. Its required references name the first
/// thing that fits, and in a keyed list it has a fresh key and label.
Record newRecord(const Level& level, const Path& place, const Schema& kind);
/// The record with a label like `label` and a key that the list does not have yet.
Record freshlyNamed(const List& list, const Record& record, const std::string& label);

/// Sets a keyed item's label. A key that was made from the old label follows, with its uses.
Level withLabel(const Level& level, const Path& item, const std::string& label);
/// Removes the item and what cannot be without it: a type's placed units, and references that may
/// be empty. Types that inherit from it keep what they inherited.
Level withDeleted(const Level& level, const Path& item);

/// What a person would call it: its label, its type's, or its kind.
QString titleOf(const Level& level, const Record& record);
/// Its values in one line.
QString summaryOf(const Level& level, const Record& record);
/// The path in words, such as "Attacker › Attack › Move".
QString describePath(const Level& level, const Path& path);
/// The name of the bundled icon for this kind of record.
QString iconOf(const Record& record);

}  // namespace sandtable::editor
