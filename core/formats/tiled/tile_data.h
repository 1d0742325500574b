#pragma once

#include <pugixml.hpp>

#include "core/level/tiles.h"

namespace sandtable::tiled {

/// The fourth flag of a gid turns hexagonal tiles, and means nothing on a square grid.
inline Tile tileOfGid(std::uint32_t gid) {
  const Tile tile{gid & ~(Tile::kNumberMask + 1)};
  return tile.empty() ? Tile{} : tile;
}

/// The `count` cells in `holder`, which is `data` or one of its chunks. It never unpacks more than
/// that. Throws Error with the cause.
std::vector<Tile> decodeTiles(pugi::xml_node data, pugi::xml_node holder, std::size_t count);

}  // namespace sandtable::tiled
