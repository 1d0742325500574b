#include "core/analysis/result_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/level/error.h"
#include "core/replay/json_access.h"

namespace sandtable::analysis {
namespace {

using replay::jsonNumber;
using replay::jsonText;

std::string member(std::string_view name, std::string_view json) {
  return fmt::format("{}: {}", jsonText(name), json);
}

std::string object(const Keys& members) { return fmt::format("{{{}}}", fmt::join(members, ", ")); }

std::string lines(const Keys& items) {
  return items.empty() ? "[]" : fmt::format("[\n  {}]", fmt::join(items, ",\n  "));
}

std::string intervalJson(const Estimate& estimate) {
  return fmt::format("[{}, {}]", jsonNumber(estimate.low), jsonNumber(estimate.high));
}

std::string runsMembers(const Runs& runs, bool timed) {
  Keys each;
  for (const Run& run : runs) each.push_back(object({runMembers(run, timed)}));
  Keys means;
  Keys intervals;
  for (std::size_t figure = 0; !runs.empty() && figure < runs.front().names->size(); ++figure) {
    const std::string& name = (*runs.front().names)[figure];
    const Estimate estimate = estimateOf(runs, figure);
    means.push_back(member(name, jsonNumber(estimate.mean)));
    if (runs.size() > 1) intervals.push_back(member(name, intervalJson(estimate)));
  }
  return fmt::format("\"runs\": {},\n \"mean\": {},\n \"interval\": {}", lines(each), object(means),
                     object(intervals));
}

}  // namespace

std::string runMembers(const Run& run, bool timed) {
  Keys metrics;
  for (std::size_t figure = kOwnFigures; figure < run.values.size(); ++figure)
    metrics.push_back(member((*run.names)[figure], jsonNumber(run.values[figure])));
  return fmt::format(
      R"("seed": {}, "seconds": {}, "outcome": "{}", "hash": "{:016x}", {}"metrics": {})", run.seed,
      jsonNumber(run.seconds()), outcomeKey(run.outcome), run.hash,
      timed ? fmt::format(R"("ms_per_tick": {:.6g}, )", run.msPerTick) : "", object(metrics));
}

std::string runsJson(const Runs& runs) { return object({runsMembers(runs, true)}) + "\n"; }

std::string planJson(const Plan& plan) {
  Keys members;
  for (const auto& [name, value] : plan) members.push_back(member(name, jsonText(value)));
  return object(members);
}

std::string sweepJson(const Sweep& sweep, bool asShard) {
  Keys points;
  for (const SweepPoint& point : sweep.points) {
    Keys set;
    for (const auto& [name, value] : point.set) set.push_back(member(name, jsonNumber(value)));
    points.push_back(object({member("set", object(set)), runsMembers(point.runs, false)}));
  }
  Keys members;
  if (asShard) {
    members = {member("shard", fmt::format("\"{}/{}\"", sweep.shard.index, sweep.shard.count)),
               member("plan", planJson(sweep.plan))};
  }
  members.push_back(member("points", lines(points)));
  return object(members) + "\n";
}

std::string tuningJson(const Tuning& tuning, const Axis& axis, const Goal& goal) {
  const auto trialJson = [](double value, const Estimate& result) {
    return object({member("value", jsonNumber(value)), member("mean", jsonNumber(result.mean)),
                   member("interval", intervalJson(result))});
  };
  Keys trials;
  for (const Trial& trial : tuning.trials) trials.push_back(trialJson(trial.value, trial.result));
  return object({member("value", jsonNumber(tuning.value)),
                 member("reached", tuning.reached ? "true" : "false"),
                 member("path", jsonText(axis.name)), member("metric", jsonText(goal.figure)),
                 member("goal", jsonNumber(goal.value)),
                 member("verdict", jsonText(tuning.verdict)),
                 member("confirmed", trialJson(tuning.value, tuning.confirmed)),
                 member("trials", lines(trials))}) +
         "\n";
}

std::string comparisonJson(std::span<const Difference> differences) {
  Keys items;
  for (const Difference& difference : differences) {
    items.push_back(object({member("metric", jsonText(difference.name)),
                            member("before", jsonNumber(difference.before.mean)),
                            member("after", jsonNumber(difference.after.mean)),
                            member("change", jsonNumber(difference.change.mean)),
                            member("interval", intervalJson(difference.change)),
                            member("beyond_noise", difference.beyondNoise ? "true" : "false")}));
  }
  return object({member("differences", lines(items))}) + "\n";
}

Run readRun(const JsonNode& node, const Run* like) {
  Run run;
  run.seed = replay::wholeOf(node, "seed", replay::kLargestExact);
  run.hash = replay::parseHash(replay::textOf(node, "hash"));
  const std::string& outcome = replay::textOf(node, "outcome");
  for (const sim::Outcome known : {sim::Outcome::Won, sim::Outcome::Lost}) {
    if (outcome == outcomeKey(known)) run.outcome = known;
  }
  if (outcome != outcomeKey(run.outcome))
    throw Error(unknownName("outcome", outcome, Keys{"won", "lost", "none"}));
  std::vector<sim::Metric> metrics;
  for (const JsonNode& metric :
       replay::memberOf(node, "metrics", JsonNode::Kind::Object).children) {
    const bool null = metric.kind == JsonNode::Kind::Null;
    if (!null && metric.kind != JsonNode::Kind::Number)
      throw Error(metric.name, "expected a number");
    metrics.push_back({metric.name, null ? NAN : metric.number});
  }
  run.setFigures(replay::numberOf(node, "seconds"), metrics);
  if (like != nullptr && like->names && *like->names == *run.names) run.names = like->names;
  return run;
}

Plan readPlan(const JsonNode& node) {
  Plan plan;
  for (const JsonNode& entry : replay::memberOf(node, "plan", JsonNode::Kind::Object).children)
    plan.emplace_back(entry.name, entry.text);
  return plan;
}

Sweep readShard(std::string_view text) {
  if (trimmed(text).empty()) throw Error("it is empty; its sweep did not finish");
  const JsonNode root = parseJson(text);
  if (root.member("shard") == nullptr) throw Error("not the output of sandtable sweep --shard");
  Sweep sweep{readPlan(root), Shard::parse(replay::textOf(root, "shard")), {}};
  Run last;
  const auto requirePath = [](const std::string& name) {
    if (!std::ranges::all_of(Path(name).steps(),
                             [](const std::string& step) { return isKey("_" + step); }))
      throw Error(fmt::format("\"{}\" is not a path of keys", name));
  };
  for (const JsonNode& node : replay::itemsOf(root, "points")) {
    SweepPoint& point = sweep.points.emplace_back();
    const JsonNode& set = replay::memberOf(node, "set", JsonNode::Kind::Object);
    for (const JsonNode& setting : set.children) {
      requirePath(setting.name);
      point.set.emplace_back(setting.name, replay::numberOf(set, setting.name));
    }
    if (point.set.size() != sweep.points.front().set.size())
      throw Error("its points set different fields");
    for (const JsonNode& run : replay::itemsOf(node, "runs")) {
      point.runs.push_back(readRun(run, &last));
      if (point.runs.back().names != last.names)
        std::ranges::for_each(*point.runs.back().names, requirePath);
      last = point.runs.back();
    }
  }
  if (sweep.points.empty()) throw Error("it has no points");
  return sweep;
}

}  // namespace sandtable::analysis
