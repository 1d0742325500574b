#include "core/analysis/sweep.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/formats/native.h"
#include "core/level/edits.h"
#include "core/level/error.h"
#include "core/level/validate.h"

namespace sandtable::analysis {
namespace {

/// From 1 to kMostRuns.
std::optional<std::size_t> parseCount(std::string_view text) {
  const double count = parseReal(text).value_or(0);
  if (count < 1 || count > kMostRuns || count != std::floor(count)) return std::nullopt;
  return static_cast<std::size_t>(count);
}

std::string planEntry(const Plan& plan, std::string_view name) {
  const auto found = std::ranges::find(plan, name, &Plan::value_type::first);
  return found == plan.end() ? "not given" : found->second;
}

/// Neighbouring runs cost about the same, so dealing them out in turn balances the shards.
bool owns(Shard shard, std::size_t point, std::size_t run, std::size_t runsPerPoint) {
  return (point * runsPerPoint + run) % shard.count == shard.index - 1;
}

void requireComplete(const Sweep& shard) {
  const auto runs = parseCount(planEntry(shard.plan, "runs"));
  const auto firstSeed = parseReal(planEntry(shard.plan, "seed"));
  if (!runs || !firstSeed || shard.points.size() * *runs > kMostRuns)
    throw Error("its plan is damaged");
  for (std::size_t point = 0; point < shard.points.size(); ++point) {
    std::vector<double> seeds;
    for (std::size_t run = 0; run < *runs; ++run) {
      if (owns(shard.shard, point, run, *runs))
        seeds.push_back(*firstSeed + static_cast<double>(run));
    }
    const auto seedOf = [](const Run& run) { return static_cast<double>(run.seed); };
    if (!std::ranges::equal(shard.points[point].runs, seeds, {}, seedOf))
      throw Error(
          fmt::format("it does not have the runs it should at {}", shard.points[point].label()));
  }
}

void requireSameFigures(const Sweep& sweep) {
  const Keys* names = nullptr;
  for (const SweepPoint& point : sweep.points) {
    for (const Run& run : point.runs) {
      if (names != nullptr && names != run.names.get() && *names != *run.names)
        throw Error(fmt::format("seed {} at {} has other metrics than the runs before it", run.seed,
                                point.label()));
      names = run.names.get();
    }
  }
}

}  // namespace

Axis Axis::parse(std::string_view text, bool withSteps) {
  const std::size_t equals = std::min(text.find('='), text.size());
  const std::string_view rest = text.substr(std::min(equals + 1, text.size()));
  const std::size_t colon = withSteps ? rest.find(':') : rest.size();
  const auto ends = splitRange(rest.substr(0, colon));
  const auto from = ends ? parseReal(ends->first) : std::nullopt;
  const auto to = ends ? parseReal(ends->second) : std::nullopt;
  if (equals == 0 || !from || !to || colon == std::string_view::npos) {
    throw Error(fmt::format("expected PATH=A..B{}, not \"{}\"", withSteps ? ":STEPS" : "", text));
  }
  Axis axis{std::string(trimmed(text.substr(0, equals))), *from, *to};
  if (withSteps) axis.steps = parseCount(rest.substr(colon + 1)).value_or(0);
  if (axis.steps < (axis.from == axis.to ? 1U : 2U)) {
    throw Error(fmt::format("STEPS counts both ends and is a whole number from 2 to {}, not \"{}\"",
                            kMostRuns, rest.substr(colon + 1)));
  }
  return axis;
}

const Field& Axis::fieldIn(const Level& level) const {
  const Field* field = locate(level, settingPath(name)).field;
  if (field == nullptr || (field->kind != FieldKind::Real && field->kind != FieldKind::Number))
    throw Error(name, "only a number can be varied");
  for (const double end : {from, to}) requireValid(applied(level, end), &level);
  return *field;
}

std::vector<double> Axis::valuesIn(const Level& level) const {
  const bool whole = fieldIn(level).whole;
  std::vector<double> values{from};
  for (std::size_t step = 1; step + 1 < steps; ++step) {
    const auto after = static_cast<double>(step);
    const auto before = static_cast<double>(steps - 1 - step);
    const double exact = (from * before + to * after) / (before + after);
    // 0.3, as the designer would type it, not 0.30000000000000004.
    values.push_back(whole ? std::round(exact) : *parseReal(fmt::format("{:.12g}", exact)));
  }
  if (steps > 1) values.push_back(to);
  return values;
}

Level Axis::applied(const Level& level, double value) const {
  return withValue(level, settingPath(name), value);
}

std::string SweepPoint::label() const {
  Keys parts;
  for (const auto& [name, value] : set) parts.push_back(name + "=" + realText(value));
  return fmt::format("{}", fmt::join(parts, ", "));
}

Level SweepPoint::applied(Level level) const {
  for (const auto& [name, value] : set) level = withValue(level, settingPath(name), value);
  return level;
}

Shard Shard::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto index = parseCount(text.substr(0, slash));
  const auto count = parseCount(text.substr(slash + 1));
  if (slash == std::string_view::npos || !index || !count || *index > *count)
    throw Error(fmt::format("expected K/N, with K from 1 to N, not \"{}\"", text));
  return {*index, *count};
}

Sweep planSweep(const Level& level, std::span<const Axis> axes, const RunSettings& settings,
                Shard shard) {
  Sweep sweep{{}, shard, {SweepPoint()}};
  std::set<Path> varied;
  Keys ranges;
  for (const Axis& axis : axes) {
    if (!varied.insert(settingPath(axis.name)).second) throw Error(axis.name, "varied twice");
    if (sweep.points.size() * axis.steps * settings.runs > kMostRuns)
      throw Error(fmt::format("a sweep may have at most {} runs in all", kMostRuns));
    const std::vector<double> values = axis.valuesIn(level);
    for (const SweepPoint& point : std::exchange(sweep.points, {})) {
      for (const double value : values)
        sweep.points.emplace_back(point).set.emplace_back(axis.name, value);
    }
    ranges.push_back(fmt::format("{}={}..{}:{}", axis.name, axis.from, axis.to, axis.steps));
  }
  const std::string text = writeNative(level);
  sweep.plan = {{"version", SANDTABLE_VERSION},
                {"level", fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()))},
                {"vary", fmt::format("{}", fmt::join(ranges, " "))},
                {"seconds", realText(settings.seconds)},
                {"warmup", realText(settings.warmup)},
                {"seed", std::to_string(settings.seed)},
                {"runs", std::to_string(settings.runs)},
                {"autopilot", settings.autopilot ? "on" : "off"},
                {"continue", settings.pastEnding ? "on" : "off"}};
  return sweep;
}

void completeSweep(Sweep& sweep, const Level& level, const RunSettings& settings,
                   Progress& progress,
                   const std::function<void(std::size_t, const Run&)>& finished) {
  std::vector<Job> jobs;
  std::vector<std::size_t> pointOfJob;
  for (std::size_t index = 0; index < sweep.points.size(); ++index) {
    SweepPoint& point = sweep.points[index];
    std::ranges::sort(point.runs, {}, &Run::seed);
    Job job{point.applied(level), 0, point.label()};
    for (std::size_t run = 0; run < settings.runs; ++run) {
      job.seed = settings.seed + run;
      if (!owns(sweep.shard, index, run, settings.runs) ||
          std::ranges::binary_search(point.runs, job.seed, {}, &Run::seed)) {
        continue;
      }
      jobs.push_back(job);
      pointOfJob.push_back(index);
    }
  }
  progress.expect(static_cast<double>(jobs.size()));
  runJobs(jobs, settings, progress, [&](std::size_t job, const Run& run) {
    sweep.points[pointOfJob[job]].runs.push_back(run);
    if (finished) finished(pointOfJob[job], run);
  });
  for (SweepPoint& point : sweep.points) std::ranges::sort(point.runs, {}, &Run::seed);
  requireComplete(sweep);
  requireSameFigures(sweep);
}

void requireSamePlan(const Plan& found, const Plan& expected, std::string_view expectedFrom) {
  for (const auto& [name, value] : expected) {
    if (planEntry(found, name) == value) continue;
    if (name == "level")
      throw Error(fmt::format("its level or --set differs from that of {}", expectedFrom));
    throw Error(fmt::format("it is from another sweep: \"{}\" is {}, but {} in {}", name,
                            planEntry(found, name), value, expectedFrom));
  }
}

Sweep mergeShards(std::span<const Sweep> shards, const Keys& files) {
  const Sweep& first = shards.front();
  Sweep whole{first.plan, {}, first.points};
  for (SweepPoint& point : whole.points) point.runs.clear();
  std::map<std::size_t, std::string> fileOfShard;
  for (std::size_t i = 0; i < shards.size(); ++i) {
    const Sweep& part = shards[i];
    try {
      requireSamePlan(part.plan, first.plan, files[0]);
      if (part.shard.count != first.shard.count) {
        throw Error(fmt::format("it is one of {} shards, but {} is one of {}", part.shard.count,
                                files[0], first.shard.count));
      }
      if (const auto [held, fresh] = fileOfShard.emplace(part.shard.index, files[i]); !fresh) {
        throw Error(fmt::format("shard {}/{} is given twice; {} has it too", part.shard.index,
                                part.shard.count, held->second));
      }
      if (!std::ranges::equal(part.points, first.points, {}, &SweepPoint::set, &SweepPoint::set))
        throw Error(fmt::format("its points differ from those of {}", files[0]));
      requireComplete(part);
    } catch (const Error& error) {
      throw Error(files[i], error.what());
    }
    for (std::size_t point = 0; point < part.points.size(); ++point)
      std::ranges::copy(part.points[point].runs, std::back_inserter(whole.points[point].runs));
  }
  Keys missing;
  for (std::size_t index = 1; index <= first.shard.count; ++index) {
    if (!fileOfShard.contains(index))
      missing.push_back(fmt::format("{}/{}", index, first.shard.count));
  }
  if (!missing.empty()) {
    throw Error(
        fmt::format("missing shard{} {}", missing.size() > 1 ? "s" : "", fmt::join(missing, ", ")));
  }
  for (SweepPoint& point : whole.points) std::ranges::sort(point.runs, {}, &Run::seed);
  requireSameFigures(whole);
  return whole;
}

}  // namespace sandtable::analysis
