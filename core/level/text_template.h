#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace sandtable {

/// A piece of a HUD text such as "Score {score}, time {time:time}". "{{" is a plain brace.
struct TemplatePiece {
  enum class Kind : std::uint8_t { Text, Number, Clock, Version, UnitName, UnitMode };

  Kind kind = Kind::Text;
  std::string text;  ///< The text itself, or the formula of a Number or Clock.
  int decimals = 0;
  std::size_t offset = 0;  ///< Of `text` in the template.

  [[nodiscard]] bool hasFormula() const { return kind == Kind::Number || kind == Kind::Clock; }
  [[nodiscard]] std::string format(double value) const;
};

/// A brace that is never closed is text.
std::vector<TemplatePiece> parseTemplate(std::string_view text);

std::string withFormulasRewritten(std::string_view text,
                                  const std::function<std::string(std::string_view)>& rewrite);

}  // namespace sandtable
