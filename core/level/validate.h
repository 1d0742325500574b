#pragma once

#include "core/level/path.h"

namespace sandtable {

inline constexpr std::size_t kMostTeams = 32;
inline constexpr std::size_t kMostControls = 64;
inline constexpr std::size_t kMostLookChanges = 8;
inline constexpr std::size_t kMostListItems = 2000;
inline constexpr std::size_t kMostThings = 2'000'000;

enum class Severity : std::uint8_t { Warning, Error };

struct Problem {
  Severity severity = Severity::Error;
  Path path;
  std::string cause;

  [[nodiscard]] std::string text() const {
    return path.steps().empty() ? cause : path.text() + ": " + cause;
  }
};

/// A level with an error can be edited and saved, but not played. Placed things that are unchanged
/// since `lastValid`, a revision with no errors, are not checked again.
std::vector<Problem> validate(const Level& level, const Level* lastValid = nullptr);

/// Throws the first error as an Error.
void requireValid(const Level& level, const Level* lastValid = nullptr);

}  // namespace sandtable
