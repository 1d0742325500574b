#include "core/formats/ldtk/tile_stack.h"

#include <cmath>
#include <set>
#include <unordered_map>

namespace sandtable::ldtk {
namespace {

/// Rules that scatter tiles at random would otherwise need a sheet for every pixel of offset.
constexpr std::size_t kMostSheetStyles = 24;
constexpr std::size_t kMostSheets = 64;

}  // namespace

std::vector<Sheet> stackTiles(std::span<const LooseTile> tiles, int side, exchange::Draft& draft,
                              std::string_view place) {
  const int cell = draft.map.getInt(kMap.tileWidth);
  const auto cellAt = [&](int pixel) {
    return static_cast<int>(std::floor(pixel / static_cast<double>(cell)));
  };
  // A tile stands on the bottom left of its cell. One that starts outside the map keeps a cell
  // inside.
  const auto placed = [&](const LooseTile& loose) {
    const int column =
        std::clamp(cellAt(loose.left), 0, std::max(0, draft.map.getInt(kMap.columns) - 1));
    const int row =
        std::clamp(cellAt(loose.top + side) - 1, 0, std::max(0, draft.map.getInt(kMap.rows) - 1));
    return Sheet{loose.left - column * cell,
                 loose.top + side - (row + 1) * cell,
                 loose.opacity,
                 {{column, row, loose.tile}}};
  };
  const auto styleOf = [](const Sheet& sheet) {
    return std::tuple(sheet.offsetX, sheet.offsetY, sheet.opacity);
  };
  std::set<std::tuple<int, int, double>> styles;
  for (const LooseTile& loose : tiles) styles.insert(styleOf(placed(loose)));
  const bool snapped = styles.size() > kMostSheetStyles;
  if (snapped)
    draft.notes.add(
        place,
        "tiles with many different offsets or opacities were put on the grid, and made solid");

  std::vector<Sheet> sheets;
  std::unordered_map<std::uint64_t, std::size_t> heights;  // How many sheets reach each cell.
  for (const LooseTile& loose : tiles) {
    Sheet wanted = placed(loose);
    if (snapped) wanted = {0, 0, 1, wanted.cells};
    const TileChange at = wanted.cells[0];
    const int left = at.column * cell + wanted.offsetX;
    const int top = (at.row + 1) * cell + wanted.offsetY - side;
    const auto covered = [&](const auto& visit) {
      constexpr int kWidestChecked = 16;
      const int reach = std::min(side, kWidestChecked * cell) - 1;
      for (int row = cellAt(top); row <= cellAt(top + reach); ++row) {
        for (int column = cellAt(left); column <= cellAt(left + reach); ++column)
          visit(heights[std::uint64_t{static_cast<std::uint32_t>(row)} << 32U |
                        static_cast<std::uint32_t>(column)]);
      }
    };
    std::size_t index = 0;
    covered([&](std::size_t height) { index = std::max(index, height); });
    while (index < sheets.size() && styleOf(sheets[index]) != styleOf(wanted)) ++index;
    if (index == kMostSheets) {
      draft.notes.add(place, "tiles that lie on more than 63 others are not kept");
      continue;
    }
    if (index == sheets.size()) {
      sheets.push_back(std::move(wanted));
    } else {
      sheets[index].cells.push_back(at);
    }
    covered([&](std::size_t& height) { height = index + 1; });
  }
  if (sheets.empty()) sheets.emplace_back();
  return sheets;
}

}  // namespace sandtable::ldtk
