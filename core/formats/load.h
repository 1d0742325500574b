#pragma once

#include "core/formats/library.h"
#include "core/level/assets.h"
#include "core/level/field_table.h"
#include "core/level/level.h"

namespace sandtable {

struct LoadedLevel {
  Level level;
  std::string
      file;  ///< Its asset paths are relative to this. An example's starts with kBuiltinPrefix.
  std::vector<std::string> notes{};  ///< What an import could not carry over.
  Library library{};                 ///< Its types and weapons are in `level` already.
};

/// `name` is a file of any format that we read, or else the name of a bundled example. Throws
/// Error, naming the file. A level whose library is missing comes without it, to be mended.
LoadedLevel loadLevel(const FieldTable& table, const Assets& assets, const std::string& name);
/// For running or converting a level: a missing library is an Error too.
LoadedLevel loadWholeLevel(const FieldTable& table, const Assets& assets, const std::string& name);

}  // namespace sandtable
