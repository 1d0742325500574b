#include "core/analysis/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable::analysis {
namespace {

using Rows = std::vector<Keys>;

std::string aligned(const Rows& rows) {
  std::vector<std::size_t> widths;
  for (const Keys& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Keys& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      text += i + 1 < row.size() ? fmt::format("{:{}}  ", row[i], widths[i]) : row[i];
    text += '\n';
  }
  return text;
}

/// Cells are numbers and paths of keys, which need no quoting and cannot start a formula.
std::string csv(const Rows& rows) {
  std::string text;
  for (const Keys& row : rows) text += fmt::format("{}\n", fmt::join(row, ","));
  return text;
}

std::string csvNumber(double value) { return std::isfinite(value) ? realText(value) : ""; }

void appendEstimate(Keys& row, const Estimate& estimate) {
  for (const double value : {estimate.mean, estimate.low, estimate.high})
    row.push_back(csvNumber(value));
}

}  // namespace

std::string figureText(double value) {
  if (value == 0) return "0";
  const bool large = std::abs(value) >= 1000 && std::abs(value) < 1e15;
  return large ? fmt::format("{:.0f}", value) : fmt::format("{:.4g}", value);
}

std::string estimateText(const Estimate& estimate) {
  if (!estimate.hasInterval() || estimate.low == estimate.high) return figureText(estimate.mean);
  return fmt::format("{} ({} to {})", figureText(estimate.mean), figureText(estimate.low),
                     figureText(estimate.high));
}

std::string runsTable(const Runs& runs) {
  const Run& first = runs.front();
  Rows rows{{"metric", fmt::format("mean of {} runs (95% interval)", runs.size())}};
  const bool single = runs.size() == 1;
  if (single) {
    rows = {{"seed", std::to_string(first.seed)},
            {"outcome", std::string(outcomeKey(first.outcome))},
            {"hash", fmt::format("{:016x}", first.hash)}};
  }
  for (std::size_t figure = single ? kOwnFigures - 1 : 0; figure < first.names->size(); ++figure)
    rows.push_back({(*first.names)[figure], estimateText(estimateOf(runs, figure))});
  std::vector<double> times;
  for (const Run& run : runs) times.push_back(run.msPerTick);
  rows.push_back({"ms_per_tick", figureText(estimateMean(times).mean)});
  return aligned(rows);
}

std::string sweepTable(const Sweep& sweep, const Keys& figures) {
  const Keys& names = *sweep.points.front().runs.front().names;
  Rows rows(1);
  for (const Setting& setting : sweep.points.front().set) rows[0].push_back(setting.first);
  const std::size_t axes = rows[0].size();
  std::ranges::copy(figures.empty() ? names : figures, std::back_inserter(rows[0]));
  for (const SweepPoint& point : sweep.points) {
    Keys row;
    for (const Setting& setting : point.set) row.push_back(realText(setting.second));
    while (row.size() < rows[0].size()) {
      const Estimate estimate = estimateOf(point.runs, figureIndex(names, rows[0][row.size()]));
      row.push_back(figures.empty() ? figureText(estimate.mean) : estimateText(estimate));
    }
    rows.push_back(std::move(row));
  }
  if (!figures.empty()) return aligned(rows);

  Rows turned;
  for (std::size_t column = 0; column < rows[0].size(); ++column) {
    Keys line;
    for (const Keys& row : rows) line.push_back(row[column]);
    const bool constant = std::ranges::count(line, line[1]) + 1 == std::ssize(line);
    if (column < axes || !constant || sweep.points.size() == 1) turned.push_back(std::move(line));
  }
  return aligned(turned) + (turned.size() == axes ? "No metric changes.\n" : "");
}

std::string runsCsv(const Runs& runs) {
  Rows rows{{"seed", "outcome"}};
  const Keys& names = *runs.front().names;
  rows[0].insert(rows[0].end(), names.begin() + kOwnFigures - 1, names.end());
  for (const Run& run : runs) {
    Keys row{std::to_string(run.seed), std::string(outcomeKey(run.outcome))};
    for (std::size_t figure = kOwnFigures - 1; figure < run.values.size(); ++figure)
      row.push_back(csvNumber(run.values[figure]));
    rows.push_back(std::move(row));
  }
  return csv(rows);
}

std::string sweepCsv(const Sweep& sweep) {
  const Keys& names = *sweep.points.front().runs.front().names;
  Rows rows(1);
  // A varied variable's start and its final value would otherwise have one heading.
  for (const Setting& setting : sweep.points.front().set) rows[0].push_back("set." + setting.first);
  rows[0].emplace_back("runs");
  for (const std::string& name : names)
    rows[0].insert(rows[0].end(), {name, name + ".low", name + ".high"});
  for (const SweepPoint& point : sweep.points) {
    Keys row;
    for (const Setting& setting : point.set) row.push_back(realText(setting.second));
    row.push_back(std::to_string(point.runs.size()));
    for (std::size_t figure = 0; figure < names.size(); ++figure)
      appendEstimate(row, estimateOf(point.runs, figure));
    rows.push_back(std::move(row));
  }
  return csv(rows);
}

std::string comparisonCsv(std::span<const Difference> differences) {
  Rows rows{{"metric", "before", "after", "change", "change.low", "change.high", "beyond_noise"}};
  for (const Difference& difference : differences) {
    Keys row{difference.name, csvNumber(difference.before.mean), csvNumber(difference.after.mean)};
    appendEstimate(row, difference.change);
    row.emplace_back(difference.beyondNoise ? "true" : "false");
    rows.push_back(std::move(row));
  }
  return csv(rows);
}

std::string tuningCsv(const Tuning& tuning) {
  Rows rows{{"value", "mean", "low", "high"}};
  for (const Trial& trial : tuning.trials)
    appendEstimate(rows.emplace_back(Keys{realText(trial.value)}), trial.result);
  return csv(rows);
}

}  // namespace sandtable::analysis
