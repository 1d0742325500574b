#pragma once

#include <span>

#include "core/level/field_table.h"
#include "core/level/level.h"

namespace sandtable::fuzz {

/// One thing to fuzz.
struct Reader {
  std::string_view name;
  /// Reads the bytes and plays what they give. It may throw Error; anything else is a finding.
  void (*take)(const FieldTable& table, std::string_view bytes);
  /// Files to start from, made from the examples and tests/fuzz/samples.
  Keys (*samples)(const FieldTable& table);
};

std::span<const Reader> readers();

}  // namespace sandtable::fuzz
