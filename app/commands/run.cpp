#include <fmt/format.h>

#include "app/experiment.h"
#include "core/analysis/report.h"
#include "core/analysis/result_json.h"
#include "core/replay/replay_file.h"
#include "editor/document/convert.h"
#include "editor/document/file_assets.h"

namespace sandtable::app {
namespace {

constexpr Option kRecordOption{"record", "FILE", "Save the run as a replay."};

analysis::Runs runAndRecord(const Experiment& experiment, const std::string& file,
                            analysis::Progress& progress) {
  const analysis::RunSettings& settings = experiment.settings();
  replay::requireSaveable(replay::ticksOf(settings.warmup + settings.seconds));
  replay::Replay recording{.level = experiment.level(),
                           .options = {.seed = settings.seed, .autopilot = settings.autopilot},
                           .levelFile = experiment.levelFile()};
  const analysis::Job job{experiment.level(), settings.seed, {}, [&](const sim::Simulation& game) {
                            recording.ticks = game.tick();
                            recording.checks.push_back(replay::checkOf(game));
                          }};
  analysis::Runs runs = analysis::runJobs({&job, 1}, settings, progress);
  editor::writeAtomically(editor::qt(file), replay::writeReplay(recording, file));
  return runs;
}

Exit runLevel(const Invocation& call) {
  const Format format = formatOf(call);
  const Experiment experiment(call);
  const std::string record = call.text(kRecordOption);
  if (call.has(kRecordOption) && experiment.settings().runs > 1)
    throw UsageError("--record saves one run; pick it with --seed and leave out --runs");
  std::error_code missing;
  if (std::filesystem::equivalent(record, experiment.levelFile(), missing))
    throw UsageError("--record would overwrite the level");

  analysis::Runs runs;
  experiment.perform([&](analysis::Progress& progress) {
    progress.expect(static_cast<double>(experiment.settings().runs));
    runs = call.has(kRecordOption)
               ? runAndRecord(experiment, record, progress)
               : analysis::runSeeds(experiment.level(), experiment.settings(), progress);
  });
  fmt::print("{}", format == Format::Json  ? analysis::runsJson(runs)
                   : format == Format::Csv ? analysis::runsCsv(runs)
                                           : analysis::runsTable(runs));
  return experiment.expectations().check(runs);
}

}  // namespace

Command runCommand() {
  return {.name = "run",
          .arguments = "LEVEL",
          .summary = "Play without a display, on one seed or many, and print metrics.",
          .options = withRunOptions({kRecordOption}),
          .run = runLevel};
}

}  // namespace sandtable::app
