#pragma once

#include "tests/support/extremes.h"

namespace sandtable::fuzz {

/// Changes one number, word or line of JSON, XML or CSV. Unlike a change to bytes, it mostly leaves
/// the syntax whole, so that the reader gets past its parser.
std::string withTokenChanged(std::string text, const FieldTable& table, const test::Picker& pick);

}  // namespace sandtable::fuzz
