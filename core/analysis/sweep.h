#pragma once

#include "core/analysis/runs.h"
#include "core/level/path.h"

namespace sandtable::analysis {

/// A numeric field and the values to try in it.
struct Axis {
  std::string name;  ///< As `--set` takes it.
  double from = 0;
  double to = 0;
  std::size_t steps = 2;

  /// Reads "PATH=A..B:STEPS", or "PATH=A..B". Throws Error.
  static Axis parse(std::string_view text, bool withSteps);

  /// Throws Error if the level has no such number, or its field does not take the ends.
  [[nodiscard]] const Field& fieldIn(const Level& level) const;
  /// Evenly spaced, ends included; rounded for a field of whole numbers.
  [[nodiscard]] std::vector<double> valuesIn(const Level& level) const;
  [[nodiscard]] Level applied(const Level& level, double value) const;
};

using Setting = std::pair<std::string, double>;

struct SweepPoint {
  std::vector<Setting> set;
  Runs runs;  ///< By seed.

  /// Such as "a=1, b=2".
  [[nodiscard]] std::string label() const;
  [[nodiscard]] Level applied(Level level) const;
};

/// Part `index` of `count`, from 1.
struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;

  /// Reads "K/N". Throws Error.
  static Shard parse(std::string_view text);
};

/// Named texts that together say what a sweep computes. Results of equal plans belong together.
using Plan = std::vector<std::pair<std::string, std::string>>;

struct Sweep {
  Plan plan;
  Shard shard;
  std::vector<SweepPoint> points;  ///< The last axis changes fastest.
};

/// Every point, with no runs yet. Throws Error.
Sweep planSweep(const Level& level, std::span<const Axis> axes, const RunSettings& settings,
                Shard shard = {});
/// Plays those of the shard's runs that the sweep does not have yet.
void completeSweep(Sweep& sweep, const Level& level, const RunSettings& settings,
                   Progress& progress,
                   const std::function<void(std::size_t point, const Run&)>& finished = {});

/// Throws Error, naming the first entry in which they differ.
void requireSamePlan(const Plan& found, const Plan& expected, std::string_view expectedFrom);
/// The whole sweep, from its shards and the names of their files. Throws Error, naming those that
/// are missing, repeated, incomplete or from another sweep.
Sweep mergeShards(std::span<const Sweep> shards, const Keys& files);

}  // namespace sandtable::analysis
