#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace sandtable {

inline constexpr int kLargestMapSide = 8192;

/// One cell: a tile number (a tileset's `first` plus an index; 0 is empty) and three flips.
/// The diagonal flip applies before the other two.
struct Tile {
  static constexpr std::uint32_t kFlipX = 1U << 31U;
  static constexpr std::uint32_t kFlipY = 1U << 30U;
  static constexpr std::uint32_t kFlipDiagonal = 1U << 29U;
  static constexpr std::uint32_t kNumberMask = (1U << 28U) - 1;

  std::uint32_t bits = 0;

  [[nodiscard]] std::uint32_t number() const { return bits & kNumberMask; }
  [[nodiscard]] bool empty() const { return number() == 0; }
  [[nodiscard]] bool has(std::uint32_t flip) const { return (bits & flip) != 0; }
  friend bool operator==(Tile, Tile) = default;
};

struct TileChange {
  int column = 0;
  int row = 0;
  Tile tile;
};

/// An immutable grid of tiles. Revisions share the chunks that did not change.
class Tiles {
 public:
  static constexpr int kChunkSide = 32;
  using Chunk = std::array<Tile, std::size_t{kChunkSide} * kChunkSide>;

  Tiles() = default;
  /// `cells` is row by row, or empty for a blank grid.
  Tiles(int columns, int rows, std::span<const Tile> cells = {});

  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int rows() const { return rows_; }
  /// Empty outside the grid.
  [[nodiscard]] Tile at(int column, int row) const;
  /// Null where nothing was painted. Equal pointers mean equal tiles, which suits caches.
  [[nodiscard]] std::shared_ptr<const Chunk> chunk(int chunkColumn, int chunkRow) const;
  [[nodiscard]] std::size_t filledCount() const;

  /// Changes outside the grid are ignored.
  [[nodiscard]] Tiles with(std::span<const TileChange> changes) const;
  /// The old cell (0, 0) lands on (shiftColumns, shiftRows).
  [[nodiscard]] Tiles resized(int columns, int rows, int shiftColumns = 0, int shiftRows = 0) const;

  friend bool operator==(const Tiles& a, const Tiles& b);

 private:
  using Chunks = std::vector<std::shared_ptr<const Chunk>>;

  [[nodiscard]] bool contains(int column, int row) const;
  [[nodiscard]] std::size_t chunkIndex(int column, int row) const;

  int columns_ = 0;
  int rows_ = 0;
  std::shared_ptr<const Chunks> chunks_;
};

}  // namespace sandtable
