#pragma once

#include <set>

#include "core/level/assets.h"
#include "core/level/validate.h"

namespace sandtable {

/// Whether the field names another file: a picture, a sound, or the map's source.
bool holdsPath(const Field& field);

/// Of the fields that a PathRewriter is given: whether it names the level to play next.
bool holdsNextLevel(const Field& field);

using PathRewriter = std::function<std::string(const Field& field, const std::string& written)>;

/// Rewrites each path that is not empty. What does not change stays shared.
Record withPaths(const Record& record, const PathRewriter& rewrite);

/// How `file` should write the path `target`: the inverse of `assetPath`. A level with no file yet
/// gets absolute paths.
std::string pathFrom(std::string_view file, const std::string& target);

/// The record with its paths made to lead to the same files from another file.
Record rebased(const Record& record, const std::string& fromFile, const std::string& toFile);
inline Level rebased(const Level& level, const std::string& fromFile, const std::string& toFile) {
  return Level(rebased(level.root(), fromFile, toFile));
}

/// A warning for each picture or sound that cannot be read, at its first use, and an error for the
/// library. `readable` keeps the paths that were found good, so that the next call need not open
/// them.
std::vector<Problem> assetProblems(const Level& level, const std::string& file,
                                   const Assets& assets, std::set<std::string>* readable = nullptr);

}  // namespace sandtable
