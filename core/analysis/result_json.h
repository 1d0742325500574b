#pragma once

#include "core/analysis/tuner.h"
#include "core/formats/json_tree.h"

namespace sandtable::analysis {

/// A run's members, on one line and without the braces. The time is left out of what should be
/// the same on every machine.
std::string runMembers(const Run& run, bool timed);
std::string runsJson(const Runs& runs);
/// A shard also says which it is and of what plan.
std::string sweepJson(const Sweep& sweep, bool asShard);
std::string tuningJson(const Tuning& tuning, const Axis& axis, const Goal& goal);
std::string comparisonJson(std::span<const Difference> differences);
std::string planJson(const Plan& plan);

// These throw Error.
/// Shares the names of `like` if they are the same.
Run readRun(const JsonNode& node, const Run* like);
Plan readPlan(const JsonNode& node);
Sweep readShard(std::string_view text);

}  // namespace sandtable::analysis
