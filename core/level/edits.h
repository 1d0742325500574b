#pragma once

#include "core/level/field_table.h"
#include "core/level/path.h"

// An edit is a function from a Level to the next. Each throws Error when its path leads nowhere.
// Values are not checked here, since a level may be invalid while it is worked on: see validate.h.

namespace sandtable {

/// Sets a field, or replaces a list's item. Monostate, or a value equal to the inherited or
/// default one, leaves the field unset. Editing inside an inherited list or record copies it first.
Level withValue(const Level& level, const Path& path, Value value);

/// Adds an item to the list at the path: before `index`, or last. Throws if its key is taken.
Level withInserted(const Level& level, const Path& list, Record item,
                   std::optional<std::size_t> index = {});
/// References to the item are left as they are: see `usesOf`.
Level withRemoved(const Level& level, const Path& item);
Level withMoved(const Level& level, const Path& item, std::size_t index);

/// Adds or replaces `put` and drops `erase`, at the cost of the change.
Level withThings(const Level& level, std::vector<Record> put, const Keys& erase = {});

/// Reads what a person typed for a field: a number, `A..B`, a formula, a key, keys separated by
/// commas, true or false, or the key of a kind. Throws Error with the cause.
Value parseValue(const FieldTable& table, const Field& field, std::string_view text);
/// The inverse of parseValue.
std::string valueText(const Value& value);

/// The field that a `--set` path means: `vars.level` stands for `vars.level.start`.
Path settingPath(std::string_view dotted);
/// Applies "PATH=VALUE".
Level withSetting(const FieldTable& table, const Level& level, std::string_view setting);

}  // namespace sandtable
