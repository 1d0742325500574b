#include <fmt/format.h>

#include "app/experiment.h"
#include "core/analysis/report.h"
#include "core/analysis/result_json.h"

namespace sandtable::app {
namespace {

constexpr Option kRangeOption{"vary", "PATH=A..B", "The field to search.", false, true};
constexpr Option kGoalOption{"goal", "METRIC=VALUE", "The mean to aim for.", false, true};
constexpr std::size_t kDefaultTuningRuns = 40;

Exit tuneLevel(const Invocation& call) {
  const analysis::Axis axis = parseOption(
      kRangeOption, [&] { return analysis::Axis::parse(call.text(kRangeOption), false); });
  const analysis::Goal goal =
      parseOption(kGoalOption, [&] { return analysis::Goal::parse(call.text(kGoalOption)); });
  const Format format = formatOf(call);
  const Experiment experiment(call, kDefaultTuningRuns);
  analysis::Tuning tuning;
  experiment.perform([&](analysis::Progress& progress) {
    tuning = analysis::tune(experiment.level(), axis, goal, experiment.settings(), progress);
  });
  fmt::print("{}", format == Format::Json  ? analysis::tuningJson(tuning, axis, goal)
                   : format == Format::Csv ? analysis::tuningCsv(tuning)
                                           : tuning.verdict + "\n");
  const Exit expected = experiment.expectations().check(tuning.confirmation);
  if (tuning.reached) return expected;
  if (format != Format::Text) fmt::print(stderr, "sandtable: {}\n", tuning.verdict);
  return Exit::Unmet;
}

}  // namespace

Command tuneCommand() {
  return {.name = "tune",
          .arguments = "LEVEL",
          .summary = "Find the value of a field at which a metric meets a goal.",
          .options = withRunOptions({kRangeOption, kGoalOption}),
          .run = tuneLevel};
}

}  // namespace sandtable::app
