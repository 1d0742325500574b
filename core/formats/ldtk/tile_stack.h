#pragma once

#include "core/formats/exchange/draft.h"

namespace sandtable::ldtk {

/// A tile as LDtk lists it: anywhere, and over any number of others.
struct LooseTile {
  int left = 0;  ///< In pixels.
  int top = 0;
  Tile tile;
  double opacity = 1;
};

/// Tiles that can share one layer, as they have one offset from the grid and never overlap.
struct Sheet {
  int offsetX = 0;
  int offsetY = 0;
  double opacity = 1;
  std::vector<TileChange> cells;
};

/// Sorts square tiles of `side` pixels, bottom first, into few sheets that draw the same picture
/// on the draft's grid. There is always at least one sheet.
std::vector<Sheet> stackTiles(std::span<const LooseTile> tiles, int side, exchange::Draft& draft,
                              std::string_view place);

}  // namespace sandtable::ldtk
