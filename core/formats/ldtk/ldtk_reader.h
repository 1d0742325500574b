#pragma once

#include "core/formats/exchange/draft.h"

namespace sandtable::ldtk {

/// Reads one level of the project whose bytes these are. Throws Error with place and cause.
void readProject(std::string_view bytes, exchange::Draft& draft);

/// In a project of several worlds, each is "World/Level".
Keys levelNames(std::string_view bytes);

}  // namespace sandtable::ldtk
