#include <fmt/format.h>

#include "app/command.h"
#include "core/analysis/report.h"
#include "core/analysis/result_json.h"
#include "core/replay/replay_file.h"

namespace sandtable::app {
namespace {

Exit checkReplay(const Invocation& call) {
  const std::string& file = call.arguments[0];
  replay::Replay recording = replay::loadReplay(call.table, call.assets, file);
  recording.options.threads = analysis::threadsFor(0);
  replay::Playhead playhead(recording.level, recording.options);
  replay::Progress progress;
  const replay::Verdict verdict = replay::verify(recording, playhead, progress);

  const sim::Simulation& game = playhead.game();
  analysis::Run run{recording.options.seed, game.outcome(), game.hash()};
  run.setFigures(replay::secondsOf(game.tick()), game.metrics());
  const auto difference = verdict.firstDifference;
  if (call.has(kJsonOption)) {
    fmt::print("{{\"same\": {}, \"first_difference\": {}, \"ticks\": {}, {}}}\n", !difference,
               difference ? std::to_string(*difference) : "null", game.tick(),
               analysis::runMembers(run, false));
  } else if (!difference) {
    fmt::print("{}: the same in all {} ticks; outcome {}, hash {:016x}\n", file, game.tick(),
               analysis::outcomeKey(run.outcome), run.hash);
  }
  if (!difference) return Exit::Success;
  fmt::print(stderr, "sandtable: {}: {}\n", file, replay::differenceText(verdict));
  return Exit::Unmet;
}

}  // namespace

Command replayCommand() {
  return {.name = "replay",
          .arguments = "FILE",
          .summary = "Play a saved replay, and name the first tick that differs.",
          .options = {kJsonOption},
          .run = checkReplay};
}

}  // namespace sandtable::app
