#include "core/analysis/statistics.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace sandtable::analysis {
namespace {

constexpr double kFalseAlarms = 0.05;
constexpr double kNormalQuantile = 1.959963984540054;

bool isRate(std::string_view name) { return name == kWinRate || name == kLossRate; }

/// The chance that Student's t lies beyond ±t, by the finite series for whole degrees of freedom.
double studentTails(double t, std::size_t degrees) {
  degrees = std::min<std::size_t>(degrees, 1000);  // Past this it changes by under 0.2%.
  const double angle = std::atan(std::abs(t) / std::sqrt(static_cast<double>(degrees)));
  const double cosine = std::cos(angle);
  const bool odd = degrees % 2 == 1;
  double sum = 0;
  double term = odd ? cosine : 1;
  for (std::size_t power = degrees % 2; power + 2 <= degrees; power += 2) {
    sum += term;
    term *= cosine * cosine * static_cast<double>(power + 1) / static_cast<double>(power + 2);
  }
  sum *= std::sin(angle);
  return 1 - (odd ? (angle + sum) * 2 / std::numbers::pi : sum);
}

double studentQuantile(std::size_t degrees) {
  double low = kNormalQuantile;
  double high = 13;
  while (high - low > 1e-7) {
    const double middle = (low + high) / 2;
    (studentTails(middle, degrees) > kFalseAlarms ? low : high) = middle;
  }
  return high;
}

/// Equal samples give exactly their value, which a sum and a division would not.
double meanOf(std::span<const double> samples) {
  if (std::ranges::count(samples, samples.front()) == std::ssize(samples)) return samples.front();
  return std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
}

double standardError(std::span<const double> samples) {
  const double mean = meanOf(samples);
  const auto count = static_cast<double>(samples.size());
  double squares = 0;
  for (const double sample : samples) squares += (sample - mean) * (sample - mean);
  return std::sqrt(squares / (count - 1) / count);
}

/// The exact sign test: the chance that fair coins split as unevenly as these changes.
double signTails(std::span<const double> changes) {
  const auto ups = std::ranges::count_if(changes, [](double change) { return change > 0; });
  const auto downs = std::ranges::count_if(changes, [](double change) { return change < 0; });
  const auto flips = static_cast<double>(ups + downs);
  double logChance = -flips * std::numbers::ln2;
  double tail = 0;
  for (std::ptrdiff_t heads = 0; heads <= std::min(ups, downs); ++heads) {
    tail += std::exp(logChance);
    logChance += std::log((flips - static_cast<double>(heads)) / static_cast<double>(heads + 1));
  }
  return std::min(1.0, 2 * tail);
}

double chanceOfNoise(std::span<const double> changes, bool rate) {
  if (rate) return signTails(changes);
  const double mean = meanOf(changes);
  if (changes.size() < 2 || mean == 0 || !std::isfinite(mean)) return 1;
  const double error = standardError(changes);
  return error == 0 ? 0 : studentTails(mean / error, changes.size() - 1);
}

}  // namespace

Estimate estimateMean(std::span<const double> samples) {
  if (samples.empty()) return {NAN, NAN, NAN};
  const double mean = meanOf(samples);
  if (samples.size() == 1) return {mean, NAN, NAN};
  const double error = standardError(samples);
  const double reach = error > 0 ? studentQuantile(samples.size() - 1) * error : error;
  return {mean, mean - reach, mean + reach};
}

Estimate estimateRate(std::span<const double> samples) {
  if (samples.size() < 2) return estimateMean(samples);
  const double rate = meanOf(samples);
  const double pull = kNormalQuantile * kNormalQuantile / static_cast<double>(samples.size());
  const double centre = (rate + pull / 2) / (1 + pull);
  const double reach = std::sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull);
  return {rate, rate == 0 ? 0 : centre - reach, rate == 1 ? 1 : centre + reach};
}

Estimate estimateOf(const Runs& runs, std::size_t figure) {
  const std::vector<double> samples = samplesOf(runs, figure);
  const bool rate = !runs.empty() && isRate(runs.front().names->at(figure));
  return rate ? estimateRate(samples) : estimateMean(samples);
}

std::vector<Difference> compare(const Runs& before, const Runs& after) {
  std::vector<Difference> differences;
  if (before.empty() || before.size() != after.size()) return differences;
  std::vector<std::pair<double, std::size_t>> chances;  // Of the figures that changed at all.
  const Keys& oldNames = *before.front().names;
  const Keys& names = *after.front().names;
  for (std::size_t figure = 0; figure < names.size(); ++figure) {
    const std::size_t old = std::ranges::find(oldNames, names[figure]) - oldNames.begin();
    if (old == oldNames.size()) continue;
    std::vector<double> changes = samplesOf(after, figure);
    for (std::size_t run = 0; run < changes.size(); ++run) changes[run] -= before[run].values[old];
    if (std::ranges::any_of(changes, [](double change) { return change != 0; }))
      chances.emplace_back(chanceOfNoise(changes, isRate(names[figure])), differences.size());
    differences.push_back(
        {names[figure], estimateOf(before, old), estimateOf(after, figure), estimateMean(changes)});
  }
  std::ranges::sort(chances);
  for (std::size_t rank = 0; rank < chances.size(); ++rank) {
    if (chances[rank].first * static_cast<double>(chances.size() - rank) > kFalseAlarms) break;
    differences[chances[rank].second].beyondNoise = true;
  }
  return differences;
}

Histogram histogramOf(std::span<const double> samples) {
  std::vector<double> finite(samples.begin(), samples.end());
  std::erase_if(finite, [](double sample) { return !std::isfinite(sample); });
  if (finite.empty()) return {};
  const auto [least, most] = std::ranges::minmax(finite);
  const double bins = std::clamp(std::ceil(1.5 * std::sqrt(finite.size())), 5.0, 40.0);
  const bool whole = std::ranges::all_of(finite, [](double x) { return x == std::floor(x); });
  Histogram histogram{least, (most - least) / bins, {}};
  if (whole || least == most) histogram = {least - 0.5, std::ceil((most - least + 1) / bins), {}};
  const double used = std::ceil((most - histogram.low) / histogram.binWidth);
  histogram.counts.resize(static_cast<std::size_t>(std::clamp(used, 1.0, bins)));
  for (const double sample : finite) {
    const auto bin = static_cast<std::size_t>((sample - histogram.low) / histogram.binWidth);
    ++histogram.counts[std::min(bin, histogram.counts.size() - 1)];
  }
  return histogram;
}

}  // namespace sandtable::analysis
