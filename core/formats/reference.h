#pragma once

#include <string>

#include "core/level/field_table.h"

namespace sandtable {

/// A JSON Schema (draft 7) of the native format.
std::string jsonSchema(const FieldTable& table);

/// Every field and every name that formulas can read, in Markdown.
std::string fieldReference(const FieldTable& table);

}  // namespace sandtable
