#include "core/level/scalars.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace sandtable {

std::optional<Colour> parseColour(std::string_view text) {
  if ((text.size() != 7 && text.size() != 9) || text[0] != '#') return std::nullopt;
  std::uint32_t bits = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(&text[1], end, bits, 16).ptr != end) return std::nullopt;
  if (text.size() == 7) bits = bits << 8U | 0xFFU;
  const auto byte = [bits](unsigned shift) { return static_cast<std::uint8_t>(bits >> shift); };
  return Colour{byte(24), byte(16), byte(8), byte(0)};
}

std::string colourText(Colour colour) {
  std::string text = fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
  return colour.alpha == 255 ? text : fmt::format("{}{:02x}", text, colour.alpha);
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::optional<double> parseReal(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
  if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string realText(double value) { return fmt::format("{}", value == 0 ? 0.0 : value); }

std::optional<std::pair<std::string_view, std::string_view>> splitRange(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) return std::nullopt;
  return std::pair{trimmed(text.substr(0, dots)), trimmed(text.substr(dots + 2))};
}

bool listsWord(std::string_view words, std::string_view word) {
  while (!words.empty()) {
    const std::size_t length = std::min(words.find(' '), words.size());
    if (words.substr(0, length) == word) return true;
    words.remove_prefix(std::min(length + 1, words.size()));
  }
  return false;
}

bool isKey(std::string_view text) {
  const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
  return !text.empty() && !isDigit(text[0]) && std::ranges::all_of(text, [&](char c) {
    return (c >= 'a' && c <= 'z') || c == '_' || isDigit(c);
  });
}

}  // namespace sandtable
