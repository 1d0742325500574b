#pragma once

#include <map>
#include <vector>

#include "core/level/schema.h"

namespace sandtable {

/// Every field of a level: the schemas reachable from `kLevel`, plus the members of each Family.
/// `sim::makeFieldTable()` gives the whole table, behaviours included.
class FieldTable {
 public:
  /// Knows the things and layers.
  FieldTable();

  void add(Family family, const Schema& kind) { kinds_[family].push_back(&kind); }
  [[nodiscard]] std::span<const Schema* const> kinds(Family family) const;
  /// Throws Error for an unknown key.
  [[nodiscard]] const Schema& kind(Family family, std::string_view key) const;
  /// Each schema once, the root first.
  [[nodiscard]] std::vector<const Schema*> schemas() const;

 private:
  std::map<Family, std::vector<const Schema*>> kinds_;
};

/// Throws Error, with a suggestion, for an unknown key.
const Field& fieldNamed(const Schema& schema, std::string_view key);

}  // namespace sandtable
