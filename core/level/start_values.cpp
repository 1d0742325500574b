#include "core/level/start_values.h"

#include <algorithm>
#include <cmath>

#include "core/level/error.h"
#include "core/level/formula.h"
#include "core/level/readings.h"
#include "core/level/validate.h"

namespace sandtable {

Span limited(Span span, const Field& field) {
  const auto limit = [&](double value) {
    return std::clamp(field.whole ? std::floor(value) : value, field.min, field.max);
  };
  return {limit(std::min(span.low, span.high)), limit(std::max(span.low, span.high))};
}

StartValues::StartValues(Level level) : level_(std::move(level)) {
  for (const Record& variable : level_.list(kLevel.vars)) {
    if (variables_.size() == kMostListItems)
      break;  // Validation refuses the rest, and must be quick.
    variables_.push_back(mean(variable, kVariable.start));
    known_.clear();
  }
}

double StartValues::evaluateEnd(std::string_view text, bool perEvent) const {
  if (const auto constant = parseReal(text)) return *constant;
  const std::pair key{std::string(text), perEvent};
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  Formula formula(text);
  for (std::size_t i = 0; i < formula.names().size(); ++i) {
    const Reading reading = readingOf(level_, formula.names()[i], perEvent);
    const bool known = reading.quantity == Quantity::Variable && reading.index < variables_.size();
    formula.set(i, known ? variables_[reading.index] : 0);
  }
  return known_[key] = formula.evaluate();
}

Span StartValues::evaluate(std::string_view text, bool perEvent) const {
  const auto [low, high] = splitRange(text).value_or(std::pair{text, text});
  return {evaluateEnd(low, perEvent), evaluateEnd(high, perEvent)};
}

Span StartValues::span(const Record& record, const NumberField& field) const {
  const Number number = record.get(field);
  if (number.isConstant()) return limited({number.constant, number.constant}, field);
  const Span fallback{field.initial, field.initial};
  try {
    const Span result = evaluate(number.text, field.perEvent);
    return std::isfinite(result.low + result.high) ? limited(result, field) : fallback;
  } catch (const Error&) {
    return fallback;
  }
}

Point StartValues::worldSize() const {
  return {mean(level_.world(), kWorld.width), mean(level_.world(), kWorld.height)};
}

}  // namespace sandtable
