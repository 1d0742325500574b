#pragma once

#include "core/analysis/statistics.h"
#include "core/analysis/sweep.h"

namespace sandtable::analysis {

struct Goal {
  std::string figure;
  double value = 0;

  /// Reads "METRIC=VALUE". Throws Error.
  static Goal parse(std::string_view text);
};

struct Trial {
  double value = 0;
  Estimate result;
};

struct Tuning {
  double value = 0;  ///< The best that was found, even if the goal was not reached.
  bool reached = false;
  std::string verdict;        ///< A sentence.
  std::vector<Trial> trials;  ///< On the common seeds, by value.
  Estimate confirmed;         ///< At `value`, on fresh seeds.
  Runs confirmation;
};

/// Searches the axis for the value at which the figure's mean meets the goal. Every trial plays the
/// settings' seeds; the answer is then confirmed on as many new ones. Throws Error.
Tuning tune(const Level& level, const Axis& axis, const Goal& goal, const RunSettings& settings,
            Progress& progress);

}  // namespace sandtable::analysis
