#include "core/level/text_template.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

TemplatePiece placeholder(std::string_view inside, std::size_t offset) {
  using Kind = TemplatePiece::Kind;
  if (inside == "version") return {Kind::Version, {}, 0, offset};
  if (inside == "self.name") return {Kind::UnitName, {}, 0, offset};
  if (inside == "self.mode") return {Kind::UnitMode, {}, 0, offset};
  // Each ? of a formula owns one colon; only a spare one starts a format.
  if (std::ranges::count(inside, ':') > std::ranges::count(inside, '?')) {
    const std::size_t colon = inside.rfind(':');
    const std::string formula(inside.substr(0, colon));
    const std::string_view style = inside.substr(colon + 1);
    if (style == "time") return {Kind::Clock, formula, 0, offset};
    if (style.size() == 1 && style[0] >= '0' && style[0] <= '9')
      return {Kind::Number, formula, style[0] - '0', offset};
  }
  return {Kind::Number, std::string(inside), 0, offset};
}

}  // namespace

std::string TemplatePiece::format(double value) const {
  if (!std::isfinite(value)) return "?";
  if (kind == Kind::Clock) {
    const double whole = std::floor(std::max(value, 0.0));
    return fmt::format("{:02.0f}:{:02.0f}", std::floor(whole / 60), std::fmod(whole, 60));
  }
  return fmt::format("{:.{}f}", decimals == 0 ? std::floor(value + 0.5) : value, decimals);
}

std::vector<TemplatePiece> parseTemplate(std::string_view text) {
  std::vector<TemplatePiece> pieces;
  const auto addText = [&](std::size_t from, std::size_t to) {
    if (to > from)
      pieces.push_back(
          {TemplatePiece::Kind::Text, std::string(text.substr(from, to - from)), 0, from});
  };
  std::size_t done = 0;
  for (std::size_t open = text.find('{'); open != std::string_view::npos;
       open = text.find('{', done)) {
    if (text.substr(open).starts_with("{{")) {
      addText(done, open + 1);
      done = open + 2;
      continue;
    }
    const std::size_t close = text.find('}', open);
    if (close == std::string_view::npos) break;
    addText(done, open);
    pieces.push_back(placeholder(text.substr(open + 1, close - open - 1), open + 1));
    done = close + 1;
  }
  addText(done, text.size());
  return pieces;
}

std::string withFormulasRewritten(std::string_view text,
                                  const std::function<std::string(std::string_view)>& rewrite) {
  std::string result;
  std::size_t done = 0;
  for (const TemplatePiece& piece : parseTemplate(text)) {
    if (!piece.hasFormula()) continue;
    result += text.substr(done, piece.offset - done);
    result += rewrite(piece.text);
    done = piece.offset + piece.text.size();
  }
  return result += text.substr(done);
}

}  // namespace sandtable
