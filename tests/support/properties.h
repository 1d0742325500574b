#pragma once

#include <functional>

#include "core/level/path.h"

// Seeded property tests. RapidCheck makes and shrinks every choice; it stays behind this header
// because it is slow to compile.

namespace sandtable::test {

/// Tries the property on many cases, and prints the smallest that fails. RC_PARAMS sets the seed.
[[nodiscard]] bool holds(const std::function<void()>& property, int cases = 100);

// These work only inside a property.

/// Fails the case unless `condition` is true.
void require(bool condition, const std::string& what);
/// From 0 up to, and not including, `count`.
int pick(std::size_t count);
template <class Items>
auto pickFrom(const Items& items) {
  return items[pick(std::size(items))];
}

/// Anything that the field can hold, valid or not. It is made from the field table, so new fields
/// and kinds are covered by themselves.
Value anyValue(const Field& field, int depth = 2);
Level anyLevel();
/// The path of a field or a list's item, set or not.
Path anyPath(const Level& level);
/// The level after one edit of any kind. The result need not be valid.
Level anyEdit(const Level& level);
/// The level after an edit that leaves it valid; often a change to a number.
Level anyValidEdit(const Level& level);

}  // namespace sandtable::test
