#pragma once

#include <functional>

#include "app/command.h"
#include "core/analysis/expectation.h"
#include "core/analysis/sweep.h"
#include "core/level/error.h"

namespace sandtable::app {

inline constexpr Option kCsvOption{"csv", "", "Print the result as CSV."};
inline constexpr Option kExpectOption{"expect", "CONDITION",
                                      "Exit with 3 unless this holds for the means.", true};

enum class Format : std::uint8_t { Text, Json, Csv };
/// Throws UsageError if two are asked for.
Format formatOf(const Invocation& call);

/// A command's own options, then those that `run`, `sweep` and `tune` share.
std::vector<Option> withRunOptions(std::vector<Option> own);

/// Gives what `read` makes of an option's value; an Error from it is one of usage.
template <class Read>
auto parseOption(const Option& option, Read read) {
  try {
    return read();
  } catch (const Error& error) {
    throw UsageError("--" + std::string(option.name) + ": " + error.what());
  }
}

/// Gives what `work` does; an Error from it gets the place in front.
template <class Work>
auto atPlace(const std::string& place, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(place, error.what());
  }
}

/// The conditions of `--expect`.
class Expectations {
 public:
  Expectations() = default;
  /// Throws Error for a condition that cannot be read.
  Expectations(const Invocation& call, const Keys& figures);

  /// Prints each that does not hold. `where` names the runs among others.
  [[nodiscard]] Exit check(const analysis::Runs& runs, const std::string& where = {}) const;
  /// They must hold at every point.
  [[nodiscard]] Exit check(const analysis::Sweep& sweep) const;

 private:
  std::vector<analysis::Expectation> conditions_;
};

/// A level and how to play it, as the shared options say.
class Experiment {
 public:
  /// Checks all that can be checked before any run. Throws UsageError or Error.
  explicit Experiment(const Invocation& call, std::size_t defaultRuns = 1);

  [[nodiscard]] const Level& level() const { return loaded_.level; }
  [[nodiscard]] const std::string& levelFile() const { return loaded_.file; }
  [[nodiscard]] const analysis::RunSettings& settings() const { return settings_; }
  [[nodiscard]] const Expectations& expectations() const { return expectations_; }

  /// Does the work, showing its progress on a terminal. An Error from it gets the level's name.
  void perform(const std::function<void(analysis::Progress&)>& work) const;

 private:
  std::string name_;
  analysis::RunSettings settings_;
  LoadedLevel loaded_;
  Expectations expectations_;
};

}  // namespace sandtable::app
