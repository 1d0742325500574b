#pragma once

#include <initializer_list>

#include "core/level/field_table.h"
#include "core/level/level.h"

namespace sandtable::test {

const FieldTable& table();

/// A level from the members of a .sandtable file, without the outer braces and the version.
Level levelFrom(std::string_view members);
Level example(const std::string& name);
/// Applies each "PATH=VALUE".
Level with(Level level, std::initializer_list<std::string_view> settings);

/// The message of the Error that `action` throws; empty if it throws none.
std::string errorFrom(const std::function<void()>& action);

}  // namespace sandtable::test
