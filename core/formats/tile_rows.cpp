#include "core/formats/tile_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/level/error.h"

namespace sandtable {
namespace {

constexpr std::array<std::pair<char, std::uint32_t>, 3> kFlipLetters{
    {{'h', Tile::kFlipX}, {'v', Tile::kFlipY}, {'d', Tile::kFlipDiagonal}}};

Tile parseTile(std::string_view word) {
  Tile tile;
  if (word == ".") return tile;
  const auto result = std::from_chars(word.data(), word.data() + word.size(), tile.bits);
  bool valid = result.ec == std::errc() && tile.bits <= Tile::kNumberMask;
  for (const char letter : word.substr(result.ptr - word.data())) {
    const auto* const flip =
        std::ranges::find(kFlipLetters, letter, [](const auto& entry) { return entry.first; });
    valid = valid && flip != kFlipLetters.end();
    if (valid) tile.bits |= flip->second;
  }
  if (!valid)
    throw Error(fmt::format(
        "\"{:.20}\" is not a tile; write a number with any of h, v and d, or a dot", word));
  return tile;
}

}  // namespace

std::string tileRowText(const Tiles& tiles, int row) {
  std::string text;
  for (int column = 0; column < tiles.columns(); ++column) {
    const Tile tile = tiles.at(column, row);
    if (column > 0) text += ' ';
    if (tile.empty()) {
      text += '.';
      continue;
    }
    const fmt::format_int number(tile.number());
    text.append(number.data(), number.size());
    for (const auto& [letter, flip] : kFlipLetters) {
      if (tile.has(flip)) text += letter;
    }
  }
  return text;
}

void parseTileRow(std::string_view text, std::vector<Tile>& cells) {
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    for (end = start; end < text.size() && text[end] != ' ';) ++end;
    if (end > start) cells.push_back(parseTile(text.substr(start, end - start)));
  }
}

}  // namespace sandtable
