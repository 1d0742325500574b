#pragma once

#include <QImage>

#include "core/formats/load.h"

// Each export replaces its files in one step or leaves them whole, throws Error with the cause, and
// gives notes on what it could not carry over. `file` is what the level's paths are relative to.

namespace sandtable::editor {

/// TMX or JSON, by the target's extension. Bundled and vector art goes to PNG files in a folder
/// beside it, named after it.
Keys exportTiled(const Level& level, const std::string& file, const std::string& target,
                 const Assets& assets);

/// A folder that holds the level, named after the folder, with copies of its pictures and sounds.
Keys exportFolder(const Level& level, const std::string& file, const std::string& folder,
                  const Assets& assets);

void exportPicture(const QImage& picture, const std::string& target);

}  // namespace sandtable::editor
