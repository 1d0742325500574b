#pragma once

#include "core/level/level.h"

namespace sandtable {

/// Names a record or a field: field keys and list items (by key, or by index where items have
/// none), as in `types.attacker.modes.attack.transitions.0.to`. Empty is the level itself.
class Path {
 public:
  Path() = default;
  explicit Path(std::string_view dotted);
  explicit Path(const Field& rootField) : Path(rootField.key) {}

  [[nodiscard]] Path operator/(std::string_view key) const;
  [[nodiscard]] Path operator/(const Field& field) const { return *this / field.key; }
  [[nodiscard]] Path operator/(std::size_t index) const { return *this / std::to_string(index); }
  /// The path of a list's item, given the list's.
  [[nodiscard]] Path item(const Record& record, std::size_t index) const {
    return record.key().empty() ? *this / index : *this / record.key();
  }
  [[nodiscard]] Path parent() const;
  [[nodiscard]] bool startsWith(const Path& prefix) const;
  [[nodiscard]] const Keys& steps() const { return steps_; }
  [[nodiscard]] std::string text() const;

  friend bool operator==(const Path&, const Path&) = default;
  friend bool operator<(const Path& a, const Path& b) { return a.steps_ < b.steps_; }

 private:
  Keys steps_;
};

/// What a path leads to.
struct Located {
  const Field* field = nullptr;  ///< The last field on the path; for a list's item, the list.
  bool isItem = false;
  Value value;   ///< In effect: stored, else inherited, else the default.
  Record owner;  ///< The record that has `field`, without what it inherits.
  Record base;   ///< What `owner` inherits: a type's parent, or an overriding unit's type.

  /// Set here although it would be inherited.
  [[nodiscard]] bool overrides() const { return base && owner.has(*field); }
};

/// Throws Error, with the nearest valid name, when the path leads nowhere.
Located locate(const Level& level, const Path& path);
std::optional<Located> tryLocate(const Level& level, const Path& path);
/// The record at the path, with what it inherits; null when there is none.
Record recordAt(const Level& level, const Path& path);

/// One Located for each step of the path.
std::vector<Located> trace(const Level& level, const Path& path);
/// Throws Error when the list has no such item.
std::size_t itemIndex(const List& list, const Field& field, std::string_view step);

}  // namespace sandtable
