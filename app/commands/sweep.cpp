#include <fmt/format.h>

#include "app/experiment.h"
#include "core/analysis/journal.h"
#include "core/analysis/report.h"
#include "core/analysis/result_json.h"

namespace sandtable::app {
namespace {

constexpr Option kAxisOption{"vary", "PATH=A..B:STEPS", "A field to vary; STEPS counts both ends.",
                             true, true};
constexpr Option kShardOption{"shard", "K/N", "Play only part K of N, and print JSON for merge."};
constexpr Option kResumeOption{"resume", "FILE",
                               "Note each run in FILE, and skip those it has already."};
constexpr Option kShowOption{"show", "METRIC", "List only this metric, with its interval.", true};

Exit sweepLevel(const Invocation& call) {
  std::vector<analysis::Axis> axes;
  for (const std::string& text : call.all(kAxisOption))
    axes.push_back(parseOption(kAxisOption, [&] { return analysis::Axis::parse(text, true); }));
  const bool sharded = call.has(kShardOption);
  const analysis::Shard shard = parseOption(kShardOption, [&] {
    return sharded ? analysis::Shard::parse(call.text(kShardOption)) : analysis::Shard();
  });
  const Format format = formatOf(call);
  if (sharded && (format == Format::Csv || call.has(kExpectOption)))
    throw UsageError("a shard has only some of the runs: give --csv and --expect to merge");

  const Experiment experiment(call);
  analysis::Sweep sweep;
  experiment.perform([&](analysis::Progress& progress) {
    for (const std::string& name : call.all(kShowOption))
      analysis::figureIndex(analysis::figureNames(experiment.level()), name);
    sweep = analysis::planSweep(experiment.level(), axes, experiment.settings(), shard);
    std::optional<analysis::Journal> journal;
    if (call.has(kResumeOption)) journal.emplace(call.text(kResumeOption), sweep);
    analysis::completeSweep(sweep, experiment.level(), experiment.settings(), progress,
                            [&](std::size_t point, const analysis::Run& run) {
                              if (journal) journal->append(point, run);
                            });
  });
  fmt::print("{}", sharded || format == Format::Json ? analysis::sweepJson(sweep, sharded)
                   : format == Format::Csv           ? analysis::sweepCsv(sweep)
                                           : analysis::sweepTable(sweep, call.all(kShowOption)));
  return experiment.expectations().check(sweep);
}

}  // namespace

Command sweepCommand() {
  return {.name = "sweep",
          .arguments = "LEVEL",
          .summary = "Run the same seeds at each value of one or more fields.",
          .options = withRunOptions({kAxisOption, kShardOption, kResumeOption, kShowOption}),
          .run = sweepLevel};
}

}  // namespace sandtable::app
