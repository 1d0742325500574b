#pragma once

#include <random>

#include "core/level/fields/level_fields.h"
#include "core/level/record.h"

namespace sandtable {

/// An immutable level. Copies are cheap, and revisions share whatever did not change.
class Level {
 public:
  Level() : root_(kLevel) {}
  explicit Level(Record root) : root_(std::move(root)) {}

  [[nodiscard]] const Record& root() const { return root_; }
  [[nodiscard]] const Record& world() const { return root_.get(kLevel.world); }
  [[nodiscard]] const Record& map() const { return root_.get(kLevel.map); }
  [[nodiscard]] const List& types() const { return root_.get(kLevel.types); }
  [[nodiscard]] const List& things() const { return root_.get(kLevel.things); }
  [[nodiscard]] const List& list(const ListField& field) const { return root_.get(field); }
  /// Not for Collection::Modes, which belong to a type.
  [[nodiscard]] const List& list(Collection collection) const;

  /// The type with all that it inherits, except the label; null for an unknown key.
  [[nodiscard]] Record resolvedType(std::string_view key) const;
  /// A placed unit's resolved type with its overrides.
  [[nodiscard]] Record resolvedUnit(const Record& unit) const;
  /// The type's key, then those of its ancestors. A cycle is cut where it closes.
  [[nodiscard]] Keys lineage(std::string_view key) const;

  [[nodiscard]] bool sameAs(const Level& other) const { return root_.sameAs(other.root_); }
  friend bool operator==(const Level&, const Level&) = default;

 private:
  Record root_;
};

const ListField& fieldOf(Collection collection);

/// An id for a placed thing. With 60 random bits, branches of a level never clash.
std::string newThingId(std::mt19937_64& random);
/// A valid key that is like `label` and is not in the list.
std::string freshKey(const List& list, std::string_view label);

inline Point positionOf(const Record& thing) { return {thing.get(kThing.x), thing.get(kThing.y)}; }
Record movedTo(const Record& thing, Point position);

}  // namespace sandtable
