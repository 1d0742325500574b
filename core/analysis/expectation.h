#pragma once

#include "core/analysis/runs.h"

namespace sandtable::analysis {

/// A condition on the means of runs, such as "win_rate >= 0.4".
class Expectation {
 public:
  /// Throws Error if it cannot be read or uses a name that is not one of `figures`.
  Expectation(std::string condition, const Keys& figures);

  /// Nothing when it holds; otherwise the condition and the means it read.
  [[nodiscard]] std::optional<std::string> failure(const Runs& runs) const;

 private:
  std::string condition_;
  std::vector<std::size_t> figures_;  ///< For each name in the condition.
};

}  // namespace sandtable::analysis
