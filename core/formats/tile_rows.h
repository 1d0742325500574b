#pragma once

#include <utility>
#include <vector>

#include "core/formats/text_out.h"
#include "core/level/error.h"
#include "core/level/tiles.h"

namespace sandtable {

/// Fills `cells` from the start of a row, far faster than `Tiles::at` would.
void copyRow(const Tiles& tiles, int row, std::span<Tile> cells);

/// Remembers what a slow function gives for tiles, since a map uses few of them many times.
template <class Function>
class TileMemo {
 public:
  using Result = std::invoke_result_t<Function, Tile>;

  explicit TileMemo(Function function) : function_(std::move(function)) {}

  /// Needs a tile that is not empty.
  Result operator()(Tile tile) {
    auto& [known, result] = slots_[tile.bits % slots_.size()];
    if (std::exchange(known, tile) != tile) result = function_(tile);
    return result;
  }

 private:
  Function function_;
  std::array<std::pair<Tile, Result>, 4093> slots_{};  ///< A prime, so that flips spread out.
};

/// As in "3 3h . 17vd".
void writeTileRow(TextOut& out, std::span<const Tile> cells);

Error tooManyTilesOnASide();
/// Appends the row's tiles. Throws Error with the cause.
void parseTileRow(std::string_view text, std::vector<Tile>& cells);

}  // namespace sandtable
