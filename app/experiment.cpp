#include "app/experiment.h"

#include <fmt/format.h>
#include <unistd.h>

#include <future>

#include "core/level/edits.h"
#include "core/level/validate.h"
#include "core/replay/json_access.h"

namespace sandtable::app {
namespace {

constexpr Option kSecondsOption{"seconds", "S", "Game time to play (default 300)."};
constexpr Option kWarmupOption{"warmup", "S", "Game time before that, neither counted nor timed."};
constexpr Option kSeedOption{"seed", "N", "The first run's seed (default 1)."};
constexpr Option kRunsOption{"runs", "N", "How many seeds to play, counting up."};
constexpr Option kThreadsOption{"threads", "N", "The most threads to use (default: all cores)."};
constexpr Option kSetOption{"set", "PATH=VALUE", "Change a field first.", true};
constexpr Option kAutopilotOption{"autopilot", "", "Let the level's autopilot play."};
constexpr Option kContinueOption{"continue", "", "Go on after a win or loss."};

}  // namespace

std::vector<Option> withRunOptions(std::vector<Option> own) {
  own.insert(own.end(),
             {kSecondsOption, kWarmupOption, kSeedOption, kRunsOption, kThreadsOption, kSetOption,
              kAutopilotOption, kContinueOption, kExpectOption, kJsonOption, kCsvOption});
  return own;
}

Format formatOf(const Invocation& call) {
  if (!call.has(kJsonOption)) return call.has(kCsvOption) ? Format::Csv : Format::Text;
  if (call.has(kCsvOption)) throw UsageError("give --json or --csv, not both");
  return Format::Json;
}

Expectations::Expectations(const Invocation& call, const Keys& figures) {
  for (const std::string& condition : call.all(kExpectOption)) {
    atPlace(fmt::format("--expect \"{}\"", condition),
            [&] { conditions_.emplace_back(condition, figures); });
  }
}

Exit Expectations::check(const analysis::Runs& runs, const std::string& where) const {
  Exit exit = Exit::Success;
  for (const analysis::Expectation& condition : conditions_) {
    if (const auto failure = condition.failure(runs)) {
      fmt::print(stderr, "sandtable: {}{}{}\n", where, where.empty() ? "" : ": ", *failure);
      exit = Exit::Unmet;
    }
  }
  return exit;
}

Exit Expectations::check(const analysis::Sweep& sweep) const {
  Exit exit = Exit::Success;
  for (const analysis::SweepPoint& point : sweep.points)
    exit = std::max(exit, check(point.runs, point.label()));
  return exit;
}

Experiment::Experiment(const Invocation& call, std::size_t defaultRuns) : name_(call.arguments[0]) {
  settings_.seconds = call.real(kSecondsOption, settings_.seconds, 0, kLongestSeconds);
  settings_.warmup = call.real(kWarmupOption, 0, 0, kLongestSeconds);
  // The tuner uses twice as many seeds as runs.
  settings_.seed = call.whole(kSeedOption, 1, 0, replay::kLargestExact - 2 * analysis::kMostRuns);
  settings_.runs = call.whole(kRunsOption, defaultRuns, 1, analysis::kMostRuns);
  settings_.threads = static_cast<int>(call.whole(kThreadsOption, 0, 1, 4096));
  settings_.autopilot = call.has(kAutopilotOption);
  settings_.pastEnding = call.has(kContinueOption);
  for (const std::string& setting : call.all(kSetOption)) {
    if (setting.find('=') == std::string::npos)
      throw UsageError(fmt::format("--set: expected PATH=VALUE, not \"{}\"", setting));
  }

  loaded_ = call.load(name_);
  atPlace(name_, [&] {
    for (const std::string& setting : call.all(kSetOption))
      loaded_.level = withSetting(call.table, loaded_.level, setting);
    requireValid(loaded_.level);
    if (call.has(kExpectOption)) expectations_ = {call, analysis::figureNames(loaded_.level)};
  });
}

void Experiment::perform(const std::function<void(analysis::Progress&)>& work) const {
  analysis::Progress progress;
  // Without a terminal the work stays on this thread.
  const bool shown = isatty(STDERR_FILENO) != 0;
  auto done =
      std::async(shown ? std::launch::async : std::launch::deferred, [&] { work(progress); });
  while (done.wait_for(std::chrono::milliseconds(500)) == std::future_status::timeout)
    fmt::print(stderr, "\r{:3.0f}%", 100 * progress.fraction());
  if (shown) fmt::print(stderr, "\r    \r");
  atPlace(name_, [&] { done.get(); });
}

}  // namespace sandtable::app
