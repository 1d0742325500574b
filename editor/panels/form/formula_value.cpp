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

/// Before play there are no units to count, so a formula that reads any has no value yet.
double valueBefore(const StartValues& start, std::string_view text) {
  const Formula formula(text);
  for (const std::string& name : formula.names()) {
    const Quantity quantity = readingOf(start.level(), name, false).quantity;
    if (quantity >= Quantity::WavesLeft && quantity != Quantity::ControlHeld)
      throw Error("not known before play");
  }
  return start.evaluate(text).low;
}

}  // namespace

std::optional<Span> currentValue(const PlayController& play, std::string_view text) {
  try {
    const auto [low, high] = splitRange(text).value_or(std::pair{text, text});
    const auto value = [&](std::string_view end) {
      return play.frame() ? valueIn(*play.frame(), end)
                          : valueBefore(play.document().startValues(), end);
    };
    const Span span{value(low), value(high)};
    return std::isfinite(span.low + span.high) ? std::optional(span) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace sandtable::editor
