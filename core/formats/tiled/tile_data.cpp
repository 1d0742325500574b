#include "core/formats/tiled/tile_data.h"

#include <fmt/format.h>
#include <modp_b64.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <charconv>

#include "core/formats/tiled/tiled_file.h"

namespace sandtable::tiled {
namespace {

bool isSpace(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

Error notATile(std::string_view word) {
  return Error(fmt::format("\"{:.20}\" is not a tile number", word));
}

Tile parseGid(std::string_view word) {
  std::uint32_t gid = 0;
  const auto [end, failure] = std::from_chars(word.data(), word.data() + word.size(), gid);
  if (failure != std::errc() || end != word.data() + word.size()) throw notATile(word);
  return tileOfGid(gid);
}

std::vector<Tile> csvTiles(std::string_view text, std::size_t expected) {
  const auto separates = [](char letter) { return letter == ',' || isSpace(letter); };
  std::vector<Tile> cells;
  cells.reserve(std::min(expected, text.size()));
  const char* const end = text.data() + text.size();
  for (const char* next = text.data(); next < end; ++next) {
    if (separates(*next)) continue;
    std::uint32_t gid = 0;
    const auto [stop, failure] = std::from_chars(next, end, gid);
    if (failure != std::errc() || (stop != end && !separates(*stop)))
      throw notATile({next, std::find_if(next, end, separates)});
    cells.push_back(tileOfGid(gid));
    if (stop == end) break;
    next = stop;
  }
  return cells;
}

std::string fromBase64(std::string text) {
  std::erase_if(text, isSpace);
  std::string bytes(text.size() + 4, '\0');
  const std::size_t size =
      text.empty() ? 0 : modp_b64_decode(bytes.data(), text.data(), text.size());
  if (size > bytes.size()) throw Error("the tile data is not valid base64");
  bytes.resize(size);
  return bytes;
}

std::string unpacked(const std::string& packed, const std::string& method, std::size_t size) {
  std::string bytes(size, '\0');
  bool whole = false;
  if (method == "zstd") {
    whole = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) == size;
  } else if (method == "zlib" || method == "gzip") {
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(size);
    constexpr int kEitherHeader = 32;
    whole = inflateInit2(&stream, MAX_WBITS + kEitherHeader) == Z_OK &&
            inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
  } else {
    throw Error(fmt::format("unknown compression \"{:.20}\"", method));
  }
  if (!whole) {
    throw Error(fmt::format("the {} tile data is damaged, or does not unpack to {} tiles", method,
                            size / 4));
  }
  return bytes;
}

std::vector<Tile> binaryTiles(std::string_view bytes) {
  std::vector<Tile> cells(bytes.size() / 4);
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    std::uint32_t gid = 0;
    for (std::size_t byte = 4; byte-- > 0;)
      gid = gid << 8U | static_cast<unsigned char>(bytes[cell * 4 + byte]);
    cells[cell] = tileOfGid(gid);
  }
  return cells;
}

}  // namespace

std::vector<Tile> decodeTiles(pugi::xml_node data, pugi::xml_node holder, std::size_t count) {
  const std::string encoding = textIn(data, "encoding");
  const std::string compression = textIn(data, "compression");
  std::vector<Tile> cells;
  if (encoding.empty()) {
    for (const pugi::xml_node tile : holder.children("tile"))
      cells.push_back(parseGid(tile.attribute("gid").as_string("0")));
  } else if (encoding == "csv") {
    cells = csvTiles(holder.text().get(), count);
  } else if (encoding == "base64") {
    const std::string bytes = fromBase64(holder.text().get());
    cells = binaryTiles(
        compression.empty() || bytes.empty() ? bytes : unpacked(bytes, compression, count * 4));
  } else {
    throw Error(fmt::format("unknown encoding \"{:.20}\"", encoding));
  }
  if (!cells.empty() && cells.size() != count)
    throw Error(fmt::format("there are {} tiles where there should be {}", cells.size(), count));
  return cells;
}

}  // namespace sandtable::tiled
