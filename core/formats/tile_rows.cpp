#include "core/formats/tile_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/level/error.h"
#include "core/level/fields/map_fields.h"

namespace sandtable {
namespace {

constexpr std::array<std::pair<char, std::uint32_t>, 3> kFlipLetters{
    {{'h', Tile::kFlipX}, {'v', Tile::kFlipY}, {'d', Tile::kFlipDiagonal}}};

/// Takes one word from the front of the text.
Tile takeTile(std::string_view& text) {
  Tile tile;
  const auto [digitsEnd, failure] =
      std::from_chars(text.data(), text.data() + text.size(), tile.bits);
  const bool blank = text.front() == '.';
  bool valid = blank || (failure == std::errc() && tile.bits <= Tile::kNumberMask);
  std::size_t length = blank ? 1 : digitsEnd - text.data();
  for (; length < text.size() && text[length] != ' '; ++length) {
    const auto* const flip = std::ranges::find(kFlipLetters, text[length],
                                               [](const auto& entry) { return entry.first; });
    valid = valid && !blank && flip != kFlipLetters.end();
    if (valid) tile.bits |= flip->second;
  }
  if (!valid)
    throw Error(
        fmt::format("\"{:.20}\" is not a tile; write a number with any of h, v and d, or a dot",
                    text.substr(0, length)));
  text.remove_prefix(length);
  return tile;
}

}  // namespace

void copyRow(const Tiles& tiles, int row, std::span<Tile> cells) {
  constexpr int kSide = Tiles::kChunkSide;
  std::ranges::fill(cells, Tile{});
  const int columns =
      row < tiles.rows() ? std::min(static_cast<int>(cells.size()), tiles.columns()) : 0;
  for (int left = 0; left < columns; left += kSide) {
    if (const auto chunk = tiles.chunk(left / kSide, row / kSide))
      std::copy_n(&(*chunk)[row % kSide * kSide], std::min(kSide, columns - left), &cells[left]);
  }
}

void writeTileRow(TextOut& out, std::span<const Tile> cells) {
  for (const Tile& tile : cells) {
    if (&tile != cells.data()) out << ' ';
    if (tile.empty()) {
      out << '.';
      continue;
    }
    out << tile.number();
    if (tile.bits == tile.number()) continue;
    for (const auto& [letter, flip] : kFlipLetters) {
      if (tile.has(flip)) out << letter;
    }
  }
}

Error tooManyTilesOnASide() {
  return Error(fmt::format("a map may be at most {} tiles on a side", kLargestMapSide));
}

void parseTileRow(std::string_view text, std::vector<Tile>& cells) {
  const std::size_t most = cells.size() + kLargestMapSide;
  while (!text.empty()) {
    if (text.front() == ' ') {
      text.remove_prefix(1);
    } else if (cells.size() < most) {
      cells.push_back(takeTile(text));
    } else {
      throw tooManyTilesOnASide();
    }
  }
}

}  // namespace sandtable
