#include "core/analysis/runs.h"

#include <fmt/format.h>
#include <tbb/info.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <thread>

#include "core/level/error.h"

namespace sandtable::analysis {
namespace {

using sim::Outcome;
using sim::Tick;

/// Plays one job, a stretch at a time.
class Runner {
 public:
  Runner(const Job& job, const RunSettings& settings, int threads, Progress& progress)
      : job_(job),
        settings_(settings),
        progress_(progress),
        game_(job.level, {job.seed, threads, settings.autopilot}) {}

  Run play() {
    const Tick warmup = replay::ticksOf(settings_.warmup);
    const Tick counted = replay::ticksOf(settings_.seconds);
    share_ = 1 / static_cast<double>(std::max<Tick>(1, warmup + counted));
    if (job_.watch) job_.watch(game_);
    if (warmup > 0) {
      advance(warmup);
      game_.resetMetrics();
    }
    outcome_ = game_.outcome();
    spent_ = {};
    const Tick start = game_.tick();
    advance(counted);
    progress_.advance(1 - share_ * static_cast<double>(game_.tick()));

    const Tick ticks = game_.tick() - start;
    Run run{job_.seed, outcome_, game_.hash()};
    run.msPerTick = ticks > 0 ? spent_.count() / static_cast<double>(ticks) : 0;
    run.setFigures(replay::secondsOf(ticks), game_.metrics());
    return run;
  }

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] bool over() const { return outcome_ != Outcome::None && !settings_.pastEnding; }

  void advance(Tick ticks) {
    // A tick may take a microsecond or a second: stretches grow until reporting costs nothing, and
    // shrink so that a cancel is seen soon.
    Tick stretch = 1;
    for (const Tick end = game_.tick() + ticks; game_.tick() < end && !over();) {
      const Tick count = std::min(stretch, end - game_.tick());
      const auto started = Clock::now();
      Tick done = 0;
      for (; done < count && !over(); ++done) step();
      const auto took = Clock::now() - started;
      spent_ += took;
      progress_.advance(share_ * static_cast<double>(done));
      if (job_.watch) {
        job_.watch(game_);
      } else {
        stretch = took < std::chrono::milliseconds(2) ? std::min<Tick>(stretch * 2, 256) : 1;
      }
    }
  }

  void step() {
    game_.step();
    if (!game_.fault().empty()) {
      throw Error(fmt::format("seed {}, at {:.2f} s", job_.seed, replay::secondsOf(game_.tick())),
                  game_.fault());
    }
    if (outcome_ == Outcome::None) outcome_ = game_.outcome();
  }

  const Job& job_;
  const RunSettings& settings_;
  Progress& progress_;
  sim::Simulation game_;
  Outcome outcome_ = Outcome::None;
  std::chrono::duration<double, std::milli> spent_{};
  double share_ = 0;  ///< Of one tick in the job.
};

}  // namespace

void Run::setFigures(double seconds, const std::vector<sim::Metric>& metrics) {
  Keys all{std::string(kWinRate), std::string(kLossRate), std::string(kSeconds)};
  values = {outcome == Outcome::Won ? 1.0 : 0.0, outcome == Outcome::Lost ? 1.0 : 0.0, seconds};
  for (const sim::Metric& metric : metrics) {
    all.push_back(metric.name);
    values.push_back(metric.value);
  }
  names = std::make_shared<const Keys>(std::move(all));
}

Runs runJobs(std::span<const Job> jobs, const RunSettings& settings, Progress& progress,
             const std::function<void(std::size_t, const Run&)>& finished) {
  if (jobs.empty()) return {};
  const int threads = threadsFor(settings.threads);
  const int workers = static_cast<int>(std::min<std::size_t>(threads, jobs.size()));
  Runs runs(jobs.size());
  std::shared_ptr<const Keys> names;
  std::mutex mutex;
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> firstFailed = jobs.size();
  std::exception_ptr failure;

  const auto playOne = [&](std::size_t index) {
    try {
      return Runner(jobs[index], settings, threads / workers, progress).play();
    } catch (const Error& error) {
      throw Error(jobs[index].label, error.what());
    }
  };
  // Jobs start in order and those under way finish, so the error does not depend on timing.
  const auto work = [&] {
    for (std::size_t index = next++; index < firstFailed; index = next++) {
      try {
        Run run = playOne(index);
        const std::scoped_lock lock(mutex);
        if (names && *names == *run.names) run.names = names;
        names = run.names;
        if (finished) finished(index, run);
        runs[index] = std::move(run);
      } catch (...) {
        const std::scoped_lock lock(mutex);
        if (index < firstFailed) failure = std::current_exception();
        firstFailed = std::min<std::size_t>(firstFailed, index);
      }
    }
  };
  {
    // Plain threads, which ThreadSanitizer can follow, do for jobs as long as these.
    std::vector<std::jthread> others;
    for (int worker = 1; worker < workers; ++worker) others.emplace_back(work);
    work();
  }
  if (failure) std::rethrow_exception(failure);
  return runs;
}

Runs runSeeds(const Level& level, const RunSettings& settings, Progress& progress,
              const std::string& label) {
  std::vector<Job> jobs;
  jobs.reserve(settings.runs);
  for (std::size_t run = 0; run < settings.runs; ++run)
    jobs.push_back({level, settings.seed + run, label});
  return runJobs(jobs, settings, progress);
}

Keys figureNames(const Level& level) {
  Run run;
  run.setFigures(0, sim::Simulation(level).metrics());
  return *run.names;
}

std::size_t figureIndex(const Keys& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw Error(unknownName("metric", name, names));
  return found - names.begin();
}

std::vector<double> samplesOf(const Runs& runs, std::size_t figure) {
  std::vector<double> samples;
  samples.reserve(runs.size());
  for (const Run& run : runs) samples.push_back(run.values.at(figure));
  return samples;
}

std::string_view outcomeKey(Outcome outcome) {
  if (outcome == Outcome::None) return "none";
  return outcome == Outcome::Won ? "won" : "lost";
}

int threadsFor(int wanted) {
  const int cores = tbb::info::default_concurrency();
  return wanted > 0 ? std::min(wanted, cores) : cores;
}

}  // namespace sandtable::analysis
