#pragma once

#include "core/analysis/tuner.h"

// Results for people and spreadsheets. For programs, see result_json.h.

namespace sandtable::analysis {

/// About four digits, with no exponent for everyday sizes.
std::string figureText(double value);
/// Such as "365.4 (361.2 to 369.6)".
std::string estimateText(const Estimate& estimate);

/// A line for each figure, with its interval.
std::string runsTable(const Runs& runs);
/// A line for each figure that changes, and a column for each point; or the other way round when
/// `figures` picks some.
std::string sweepTable(const Sweep& sweep, const Keys& figures);

/// A row for each run.
std::string runsCsv(const Runs& runs);
/// A row for each point, with each figure's mean and interval.
std::string sweepCsv(const Sweep& sweep);
std::string comparisonCsv(std::span<const Difference> differences);
std::string tuningCsv(const Tuning& tuning);

}  // namespace sandtable::analysis
