#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace sandtable {

/// The value of a Number field: `text` is a formula or a range, or empty for the constant.
struct Number {
  double constant = 0;
  std::string text;

  [[nodiscard]] bool isConstant() const { return text.empty(); }
};

/// The two ends of an evaluated Number; equal unless it is a range.
struct Span {
  double low = 0;
  double high = 0;

  [[nodiscard]] bool varies() const { return low != high; }
  [[nodiscard]] double mean() const { return (low + high) / 2; }
  /// `draw` is in [0, 1).
  [[nodiscard]] double at(double draw) const { return low + (high - low) * draw; }
  friend bool operator==(const Span&, const Span&) = default;
};

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;

  friend bool operator==(const Colour&, const Colour&) = default;
};

/// "#rrggbb" or "#rrggbbaa".
std::optional<Colour> parseColour(std::string_view text);
std::string colourText(Colour colour);

/// A finite decimal number and nothing else, whatever the locale.
std::optional<double> parseReal(std::string_view text);
/// The shortest text that parses back to the same number.
std::string realText(double value);

/// The ends of "A..B", or nothing when the text is not a range.
std::optional<std::pair<std::string_view, std::string_view>> splitRange(std::string_view text);

std::string_view trimmed(std::string_view text);
/// Whether `word` is one of the space-separated `words`.
bool listsWord(std::string_view words, std::string_view word);
/// [a-z_][a-z0-9_]*
bool isKey(std::string_view text);

}  // namespace sandtable
