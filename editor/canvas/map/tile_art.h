#pragma once

#include <QImage>
#include <limits>

#include "core/level/tilesets.h"
#include "editor/canvas/map/pictures.h"

namespace sandtable::editor {

/// The seconds of play during which something looks the same.
struct Stillness {
  double from = -std::numeric_limits<double>::infinity();
  double until = std::numeric_limits<double>::infinity();

  [[nodiscard]] bool holds(double seconds) const { return seconds >= from && seconds < until; }
};

/// What a level's tiles look like, and where they stand.
class TileArt {
 public:
  /// `file` is what the level's asset paths are relative to.
  TileArt(Pictures& pictures, const Level& level, std::string file);

  /// Whether it is still right for this revision.
  [[nodiscard]] bool suits(const Level& level, const std::string& file) const;

  [[nodiscard]] QSizeF cellSize() const { return cell_; }
  /// How far any tile's picture may stick out of its cell.
  [[nodiscard]] QMarginsF overhang() const { return overhang_; }
  /// Where the tile's picture goes, from the top left of its cell.
  [[nodiscard]] QRectF place(Tile tile) const;
  /// With its flips applied. See Pictures::image.
  [[nodiscard]] QImage image(Tile tile, QSize pixels) const;
  /// The tile that an animated one shows at that time. Narrows `still` to that frame.
  [[nodiscard]] Tile shownAt(Tile tile, double seconds, Stillness& still) const;

 private:
  [[nodiscard]] QSizeF sizeOf(const TileEntry& entry) const;
  [[nodiscard]] QRectF place(const TileEntry& entry, bool diagonal) const;
  [[nodiscard]] QImage unflipped(const TileEntry& entry, QSize pixels) const;

  Pictures* pictures_;
  std::string file_;
  List tilesets_;
  List terrains_;
  QSizeF cell_;
  QMarginsF overhang_;
  TileIndex index_;
};

/// Multiplies the image's colours and alpha by the tint's.
QImage tinted(const QImage& image, std::optional<Colour> tint);

}  // namespace sandtable::editor
