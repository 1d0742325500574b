#pragma once

#include "core/level/field_table.h"
#include "core/level/path.h"

// What was tuned between two revisions of a level, and named sets of such values.

namespace sandtable::analysis {

/// A field that differs, or a list's item that was added or removed.
struct Change {
  Path path;
  Value before;  ///< In effect, inherited or not. Monostate for an item that was added.
  Value after;   ///< Monostate for an item that was removed.

  /// Whether both sides are a number, a flag or text, which a set can hold.
  [[nodiscard]] bool isScalar() const;
};

/// At most `limit`, in the order of the file. The sets themselves do not count.
std::vector<Change> changesBetween(const Level& before, const Level& after, std::size_t limit);
/// `level` with this one change taken back. Throws Error if its place is gone.
Level withReverted(const Level& level, const Change& change);
/// `before`, with the sets that `level` has.
Level withAllReverted(const Level& level, const Level& before);

/// Keeps the values tuned since `before` as a set, replacing one of the same label. Every set holds
/// every tuned field, so that switching never leaves a value from another; the first set brings
/// along one named `originalLabel` with the old values.
Level withTuningKept(const Level& level, const Level& before, const std::string& label,
                     const std::string& originalLabel);
/// Throws Error for a value that its field cannot hold.
Level withTuningApplied(const FieldTable& table, const Level& level, const Record& set);
bool isTuningInEffect(const Level& level, const Record& set);

}  // namespace sandtable::analysis
