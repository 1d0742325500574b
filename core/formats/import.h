#pragma once

#include "core/formats/load.h"

namespace sandtable {

/// Columns x rows x tile layers.
inline constexpr std::int64_t kMostImportedCells = std::int64_t{1} << 27;

/// Whether the file's extension is one of Tiled's or LDtk's.
bool isForeignMap(std::string_view file);

/// Reads a Tiled map or a level of an LDtk project (the first, unless `part` names one) as a new
/// level, whose paths are relative to `file`, or else to the source. Throws Error, naming the file.
LoadedLevel importMap(const FieldTable& table, const Assets& assets, const std::string& source,
                      const std::string& part = {}, const std::string& file = {});

/// Reads the map into an existing level, whose paths are relative to `file`. What an earlier
/// import brought is updated, and all else is kept.
LoadedLevel importMapInto(const FieldTable& table, const Assets& assets, const Level& level,
                          const std::string& file, const std::string& source,
                          const std::string& part = {});

/// The levels of an LDtk project, by name. Empty for a file of another kind.
Keys partsOf(const Assets& assets, const std::string& source);

/// In lower case, with its dot.
std::string extensionOf(std::string_view file);

}  // namespace sandtable
