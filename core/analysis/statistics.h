#pragma once

#include "core/analysis/runs.h"

namespace sandtable::analysis {

/// A mean and its 95% interval. One sample gives no interval: the ends are NaN.
struct Estimate {
  double mean = 0;
  double low = 0;
  double high = 0;

  [[nodiscard]] bool hasInterval() const { return low <= high; }
};

/// Student's interval.
Estimate estimateMean(std::span<const double> samples);
/// Wilson's interval, for samples of 0 and 1. Unlike Student's, it has a width when all agree.
Estimate estimateRate(std::span<const double> samples);
/// Whichever suits the figure.
Estimate estimateOf(const Runs& runs, std::size_t figure);

struct Difference {
  std::string name;
  Estimate before;
  Estimate after;
  Estimate change;  ///< Of after minus before, seed by seed.
  bool beyondNoise = false;
};

/// The figures that both sets have, which were played on the same seeds. Holm's correction holds
/// the chance of any false `beyondNoise` to 5%, however many figures there are.
std::vector<Difference> compare(const Runs& before, const Runs& after);

struct Histogram {
  double low = 0;
  double binWidth = 1;
  std::vector<std::size_t> counts;
};
/// Whole numbers get bins of whole width, centred on them. Skips what is not finite.
Histogram histogramOf(std::span<const double> samples);

}  // namespace sandtable::analysis
