#pragma once

#include <functional>

#include "core/replay/replay.h"

namespace sandtable::analysis {

using replay::Progress;

inline constexpr std::size_t kMostRuns = 100'000;

// A run's own figures, which come before its metrics.
inline constexpr std::string_view kWinRate = "win_rate";
inline constexpr std::string_view kLossRate = "loss_rate";
inline constexpr std::string_view kSeconds = "seconds";
inline constexpr std::size_t kOwnFigures = 3;

struct RunSettings {
  double seconds = 300;
  double warmup = 0;
  std::uint64_t seed = 1;  ///< Of the first run; the others count on from it.
  std::size_t runs = 1;
  int threads = 0;  ///< In all; 0 is one for each core.
  bool autopilot = false;
  bool pastEnding = false;  ///< Goes on after a win or loss.

  friend bool operator==(const RunSettings&, const RunSettings&) = default;
};

/// One game played without a player.
struct Run {
  std::uint64_t seed = 0;
  sim::Outcome outcome = sim::Outcome::None;  ///< The first that was reached.
  std::uint64_t hash = 0;
  double msPerTick = 0;
  std::shared_ptr<const Keys> names{};  ///< Of `values`: its own figures, then the metrics.
  std::vector<double> values{};

  [[nodiscard]] double seconds() const { return values[kOwnFigures - 1]; }
  void setFigures(double seconds, const std::vector<sim::Metric>& metrics);
};
using Runs = std::vector<Run>;

struct Job {
  Level level;
  std::uint64_t seed = 0;
  std::string label{};  ///< Names its settings in an error.
  /// Called at every tick, the first included. Its time is not counted.
  std::function<void(const sim::Simulation&)> watch{};
};

/// Plays the jobs side by side; with fewer jobs than threads, each gets several. `finished` is
/// called for one job at a time, in any order. Throws the Error of the first job that has one.
/// Progress advances by one for each job; the caller says how many to expect.
Runs runJobs(std::span<const Job> jobs, const RunSettings& settings, Progress& progress,
             const std::function<void(std::size_t job, const Run&)>& finished = {});
/// One run for each of the settings' seeds.
Runs runSeeds(const Level& level, const RunSettings& settings, Progress& progress,
              const std::string& label = {});

/// The names of the figures that the level's runs will have. Throws Error if it is not valid.
Keys figureNames(const Level& level);
/// Throws Error, with the nearest valid name.
std::size_t figureIndex(const Keys& names, std::string_view name);
/// One figure of each run.
std::vector<double> samplesOf(const Runs& runs, std::size_t figure);

std::string_view outcomeKey(sim::Outcome outcome);
/// How many threads `wanted` gives on this machine; 0 asks for all.
int threadsFor(int wanted);

}  // namespace sandtable::analysis
