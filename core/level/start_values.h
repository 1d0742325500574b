#pragma once

#include <map>

#include "core/level/level.h"

namespace sandtable {

/// Evaluates a level's numbers as they stand before play: variables at their starting values (the
/// middle of a range) and all else at zero. Not thread-safe.
class StartValues {
 public:
  explicit StartValues(Level level);

  /// Within the field's limits; its default where the formula is broken.
  [[nodiscard]] Span span(const Record& record, const NumberField& field) const;
  [[nodiscard]] double mean(const Record& record, const NumberField& field) const {
    return span(record, field).mean();
  }
  /// A formula or range as it comes out, finite or not. Throws Error if it cannot be read.
  [[nodiscard]] Span evaluate(std::string_view text, bool perEvent = false) const;
  [[nodiscard]] Point worldSize() const;
  [[nodiscard]] const Level& level() const { return level_; }

 private:
  [[nodiscard]] double evaluateEnd(std::string_view text, bool perEvent) const;

  Level level_;
  std::vector<double> variables_;
  mutable std::map<std::pair<std::string, bool>, double> known_;  ///< Parsing is slow.
};

/// Brings an evaluated number within the field's limits.
Span limited(Span span, const Field& field);

}  // namespace sandtable
