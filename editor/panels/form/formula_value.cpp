#include "editor/panels/form/formula_value.h"

#include <cmath>

#include "core/level/error.h"
#include "core/level/formula.h"
#include "core/level/readings.h"

namespace sandtable::editor {
namespace {

double readingIn(const sim::Frame& frame, Reading reading) {
  switch (reading.quantity) {
    case Quantity::Variable: return frame.variables.at(reading.index);
    case Quantity::Time: return frame.seconds;
    case Quantity::Won: return frame.outcome == sim::Outcome::Won ? 1 : 0;
    case Quantity::Lost: return frame.outcome == sim::Outcome::Lost ? 1 : 0;
    case Quantity::PoolLive: return static_cast<double>(frame.pools.at(reading.index).live);
    case Quantity::TeamLive: return static_cast<double>(frame.teams.at(reading.index).live);
    case Quantity::TeamPower: return frame.teams.at(reading.index).power;
    default: throw Error("a frame does not tell");
  }
}

double valueIn(const sim::Frame& frame, std::string_view text) {
  Formula formula(text);
  for (std::size_t i = 0; i < formula.names().size(); ++i)
    formula.set(i, readingIn(frame, readingOf(frame.level, formula.names()[i], false)));
  return formula.evaluate();
}

}  // namespace

std::optional<Span> currentValue(const PlayController& play, std::string_view text) {
  try {
    const auto [low, high] = splitRange(text).value_or(std::pair{text, text});
    const Span span = play.frame() ? Span{valueIn(*play.frame(), low), valueIn(*play.frame(), high)}
                                   : play.document().startValues().evaluate(text);
    return std::isfinite(span.low + span.high) ? std::optional(span) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace sandtable::editor
