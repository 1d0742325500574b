#pragma once

#include "core/level/path.h"

namespace sandtable {

/// Every field that names the item at the path: references, formulas and HUD texts.
std::vector<Path> usesOf(const Level& level, const Path& item);

/// Gives a keyed item a new key and rewrites its uses. Throws Error if the key is not valid or
/// is taken.
Level withRenamed(const Level& level, const Path& item, const std::string& key);

/// The records that a Reference field at the path may name.
std::vector<Record> candidatesFor(const Level& level, const Path& field);

/// The modes that the fields under the path refer to: those of the enclosing type or unit.
List modesAround(const Level& level, const Path& path);

/// Whether `target` has one of the roles or kinds that the field's `only` asks for.
bool suits(const Level& level, const Field& field, const Record& target);

}  // namespace sandtable
