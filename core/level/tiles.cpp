#include "core/level/tiles.h"

#include <algorithm>

namespace sandtable {
namespace {

std::size_t chunksAcross(int cells) { return (cells + Tiles::kChunkSide - 1) / Tiles::kChunkSide; }

std::size_t indexInChunk(int column, int row) {
  return row % Tiles::kChunkSide * Tiles::kChunkSide + column % Tiles::kChunkSide;
}

}  // namespace

Tiles::Tiles(int columns, int rows, std::span<const Tile> cells) : columns_(columns), rows_(rows) {
  std::vector<std::shared_ptr<Chunk>> chunks(chunksAcross(columns) * chunksAcross(rows));
  for (int row = 0; row < rows && !cells.empty(); ++row) {
    for (int left = 0; left < columns; left += kChunkSide) {
      const auto run = cells.subspan(static_cast<std::size_t>(row) * columns + left,
                                     std::min(kChunkSide, columns - left));
      if (std::ranges::all_of(run, &Tile::empty)) continue;
      std::shared_ptr<Chunk>& chunk = chunks[chunkIndex(left, row)];
      if (!chunk) chunk = std::make_shared<Chunk>();
      std::ranges::transform(run, &(*chunk)[indexInChunk(left, row)],
                             [](Tile tile) { return tile.empty() ? Tile{} : tile; });
    }
  }
  chunks_ = std::make_shared<const Chunks>(chunks.begin(), chunks.end());
}

bool Tiles::contains(int column, int row) const {
  return column >= 0 && row >= 0 && column < columns_ && row < rows_;
}

std::size_t Tiles::chunkIndex(int column, int row) const {
  return row / kChunkSide * chunksAcross(columns_) + column / kChunkSide;
}

Tile Tiles::at(int column, int row) const {
  if (!contains(column, row)) return {};
  const auto& chunk = (*chunks_)[chunkIndex(column, row)];
  return chunk ? (*chunk)[indexInChunk(column, row)] : Tile{};
}

std::shared_ptr<const Tiles::Chunk> Tiles::chunk(int chunkColumn, int chunkRow) const {
  const int column = chunkColumn * kChunkSide;
  const int row = chunkRow * kChunkSide;
  return contains(column, row) ? (*chunks_)[chunkIndex(column, row)] : nullptr;
}

std::size_t Tiles::filledCount() const {
  std::size_t count = 0;
  if (!chunks_) return count;
  for (const auto& chunk : *chunks_) {
    if (chunk) count += std::ranges::count_if(*chunk, [](Tile tile) { return !tile.empty(); });
  }
  return count;
}

Tiles Tiles::with(std::span<const TileChange> changes) const {
  if (!chunks_) return *this;
  auto chunks = std::make_shared<Chunks>(*chunks_);
  std::vector<Chunk*> copies(chunks->size());
  for (const auto& [column, row, given] : changes) {
    if (!contains(column, row)) continue;
    const Tile tile = given.empty() ? Tile{} : given;
    const std::size_t index = chunkIndex(column, row);
    if (copies[index] == nullptr) {
      if (at(column, row) == tile) continue;
      auto& chunk = (*chunks)[index];
      const auto copy = std::make_shared<Chunk>(chunk ? *chunk : Chunk{});
      copies[index] = copy.get();
      chunk = copy;
    }
    (*copies[index])[indexInChunk(column, row)] = tile;
  }
  Tiles result = *this;
  result.chunks_ = std::move(chunks);
  return result;
}

Tiles Tiles::resized(int columns, int rows, int shiftColumns, int shiftRows) const {
  std::vector<Tile> cells;
  cells.reserve(static_cast<std::size_t>(columns) * rows);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      cells.push_back(at(column - shiftColumns, row - shiftRows));
    }
  }
  return {columns, rows, cells};
}

bool operator==(const Tiles& a, const Tiles& b) {
  if (a.columns_ != b.columns_ || a.rows_ != b.rows_) return false;
  if (a.chunks_ == b.chunks_ || a.columns_ * a.rows_ == 0) return true;
  static constexpr Tiles::Chunk kBlank{};
  return std::ranges::equal(*a.chunks_, *b.chunks_, [](const auto& left, const auto& right) {
    return left == right || (left ? *left : kBlank) == (right ? *right : kBlank);
  });
}

}  // namespace sandtable
