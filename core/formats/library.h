#pragma once

#include "core/level/assets.h"
#include "core/level/field_table.h"
#include "core/level/level.h"

// A library is a level file whose types and weapons other levels share. In memory a level holds
// them like its own; its file holds only those that it has changed.

namespace sandtable {

struct Library {
  std::string file;          ///< Empty for none.
  Level level;               ///< As it was read.
  std::string whyMissing{};  ///< Empty unless the level names a file that cannot be opened.
};

/// The library that a level in `file` names. Throws Error, naming the library.
Library readLibrary(const FieldTable& table, const Assets& assets, const Level& level,
                    const std::string& file);

/// The same, except that a file which cannot be opened gives an empty library that says why.
Library readLibraryIfThere(const FieldTable& table, const Assets& assets, const Level& level,
                           const std::string& file);

/// Adds the library's types and weapons that the level lacks, and whatever those name.
Level withLibrary(const Level& level, const std::string& file, const Library& library);
/// Drops the types and weapons that are as the library has them.
Level withoutLibrary(const Level& level, const std::string& file, const Library& library);
/// What to write to `file`: the level without what it took unchanged from `used`, unless the
/// library on disk no longer has it.
Level ownPart(const FieldTable& table, const Assets& assets, const Level& level,
              const std::string& file, const Library& used);

/// The library with the level's types and weapons in place of its own of the same keys, leaving
/// alone those that the level took unchanged from `used`.
Level libraryUpdatedFrom(const Level& level, const std::string& file, const Library& library,
                         const Library& used);

}  // namespace sandtable
