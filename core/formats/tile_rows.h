#pragma once

#include <string>

#include "core/level/tiles.h"

namespace sandtable {

/// One row as text, such as "3 3h . 17vd".
std::string tileRowText(const Tiles& tiles, int row);

/// Appends the row's tiles. Throws Error with the cause.
void parseTileRow(std::string_view text, std::vector<Tile>& cells);

}  // namespace sandtable
