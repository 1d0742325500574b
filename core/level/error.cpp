#include "core/level/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace sandtable {
namespace {

constexpr std::size_t kLongestQuotedName = 80;
constexpr std::size_t kMostNamesListed = 12;

std::size_t editDistance(std::string_view typed, std::string_view known) {
  std::vector<std::size_t> row(known.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : typed) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const bool same = std::tolower(static_cast<unsigned char>(letter)) ==
                        std::tolower(static_cast<unsigned char>(known[i - 1]));
      diagonal =
          std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (same ? 0 : 1)}));
    }
  }
  return row.back();
}

}  // namespace

std::string unknownName(std::string_view what, std::string_view name,
                        std::span<const std::string> known) {
  name = name.substr(0, kLongestQuotedName);
  std::string message = fmt::format("unknown {} \"{}\"", what, name);
  if (known.empty()) return message;
  const std::string& nearest = *std::ranges::min_element(
      known, {}, [&](const std::string& candidate) { return editDistance(name, candidate); });
  const bool close = editDistance(name, nearest) <= std::max<std::size_t>(2, name.size() / 2);
  if (!close && known.size() <= kMostNamesListed) {
    return fmt::format("{}; expected one of: {}", message, fmt::join(known, ", "));
  }
  return fmt::format("{}; did you mean \"{}\"?", message, nearest);
}

}  // namespace sandtable
