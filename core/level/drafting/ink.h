#pragma once

#include "core/level/drafting/symmetry.h"
#include "core/level/drafting/tile_runs.h"

namespace sandtable {

/// What the tile tools paint with.
struct Ink {
  Tiles stamp;            ///< Its empty cells leave the map alone. With no cells at all, it erases.
  bool shuffled = false;  ///< Each cell takes any of the stamp's tiles.

  /// Paints the run's terrain.
  static Ink of(const TileRun& run);
  /// A copy of part of a layer.
  static Ink of(const Tiles& tiles, const CellBox& box);

  [[nodiscard]] bool erases() const { return stamp.columns() == 0; }
  /// What a brush of this size covers at the cell: at least the whole stamp.
  [[nodiscard]] CellBox footprint(Cell at, int size) const;
  /// The stamp repeats from `origin`, so that strokes join without a seam.
  [[nodiscard]] std::vector<TileChange> on(const Cells& cells, Cell origin) const;

  friend bool operator==(const Ink&, const Ink&) = default;
};

/// The copies of the changes, and then the changes themselves, which so win where they overlap.
std::vector<TileChange> withCopies(const MapGrid& grid, std::span<const TileChange> changes,
                                   const Symmetry& symmetry, bool flipsTiles);

}  // namespace sandtable
