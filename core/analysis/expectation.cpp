#include "core/analysis/expectation.h"

#include <fmt/format.h>

#include <cmath>

#include "core/analysis/statistics.h"
#include "core/level/formula.h"

namespace sandtable::analysis {

Expectation::Expectation(std::string condition, const Keys& figures)
    : condition_(std::move(condition)) {
  const Formula formula(condition_);
  for (const std::string& name : formula.names()) figures_.push_back(figureIndex(figures, name));
}

std::optional<std::string> Expectation::failure(const Runs& runs) const {
  Formula formula(condition_);
  std::string message = fmt::format("\"{}\" does not hold", condition_);
  bool numbers = true;
  for (std::size_t i = 0; i < figures_.size(); ++i) {
    const double mean = estimateOf(runs, figures_[i]).mean;
    numbers = numbers && !std::isnan(mean);
    formula.set(i, mean);
    message += fmt::format("{} {} is {}", i == 0 ? ":" : ",", formula.names()[i], realText(mean));
  }
  const double truth = formula.evaluate();
  if (numbers && truth != 0 && !std::isnan(truth)) return std::nullopt;
  return message;
}

}  // namespace sandtable::analysis
