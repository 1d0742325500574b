#pragma once

#include <fmt/format.h>

#include <algorithm>

#include "core/level/error.h"

namespace sandtable {

/// Names the line and column at which a parser stopped, and sees whether git left its marks there.
inline Error syntaxError(std::string_view text, std::size_t offset, std::string_view cause) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t lineStart = before.rfind('\n') + 1;
  const bool conflict = text.substr(lineStart).starts_with("<<<<<<<");
  return {fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1,
                      before.size() - lineStart + 1),
          conflict ? "a merge conflict has not been resolved" : cause};
}

}  // namespace sandtable
