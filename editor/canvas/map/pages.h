#pragma once

#include <QHash>

#include "editor/canvas/map/tile_art.h"

// A layer is drawn in pages: squares of device pixels, counted from the layer's own origin.

namespace sandtable::editor {

inline constexpr int kPageSide = 256;

/// Device pixels for each pixel of the world.
struct PageScale {
  double x = 1;
  double y = 1;

  friend bool operator==(const PageScale&, const PageScale&) = default;
};

/// Draws the pages of one tile layer. Cell edges fall on whole device pixels, so tiles meet
/// without a seam at any zoom, and cells narrower than a pixel cost nothing.
class TilePages {
 public:
  using Chunks = std::vector<std::shared_ptr<const Tiles::Chunk>>;

  /// `opacity` applies to each tile, which shows where tiles overlap.
  TilePages(const TileArt& art, PageScale scale, TileOrder order, std::optional<Colour> tint,
            double opacity);

  /// What the page is drawn from: while these are the same, so is the page.
  [[nodiscard]] Chunks chunksUnder(const Tiles& tiles, QPoint page) const;
  /// Null for a page with nothing on it.
  [[nodiscard]] QImage draw(const Tiles& tiles, QPoint page, double seconds, Stillness& still);

 private:
  /// A column or row of cells, in the page's pixels.
  struct Strip {
    int index;
    int start;
    int length;
  };
  struct Stamp {
    QImage image;
    QRect place;  ///< From the top left of the cell.
    Stillness still;
  };

  [[nodiscard]] QRect cellsUnder(const Tiles& tiles, QPoint page) const;
  [[nodiscard]] static std::vector<Strip> strips(int first, int last, double pitch, int page,
                                                 bool reversed);
  const Stamp& stamp(Tile tile, QSize cell, double seconds);

  const TileArt& art_;
  PageScale scale_;
  TileOrder order_;
  std::optional<Colour> tint_;
  double opacity_;
  QHash<quint64, Stamp> stamps_;
  qsizetype stampBytes_ = 0;
};

/// A page of a picture that is `size` large in the world, and repeats along the axes in `repeats`.
QImage drawPicturePage(const QImage& picture, QSizeF size, Qt::Orientations repeats,
                       PageScale scale, QPoint page);

}  // namespace sandtable::editor
