#pragma once

#include <QCache>
#include <QRectF>

#include "editor/canvas/map/pages.h"

class QPainter;

namespace sandtable::editor {

/// What the layers depend on during play.
struct PlayView {
  double seconds = 0;
  QRectF view;  ///< The part of the world that the player sees.

  friend bool operator==(const PlayView&, const PlayView&) = default;
};

/// Paints a level's tile and image layers from pages that it keeps within a memory budget. After
/// an edit it draws again only the pages that the edit touched.
class MapPainter {
 public:
  explicit MapPainter(Pictures& pictures);
  ~MapPainter();
  MapPainter(const MapPainter&) = delete;
  MapPainter& operator=(const MapPainter&) = delete;

  /// `file` is what the level's asset paths are relative to. Returns whether the map may look
  /// different now.
  bool setLevel(const Level& level, const std::string& file);
  /// Call when Pictures says that a file has changed.
  void reloadPictures();

  /// Holds all that is painted while not playing.
  [[nodiscard]] QRectF bounds() const;
  /// Paints the part `exposed` of the world. The painter may be shifted and scaled, but not turned.
  void paint(QPainter& painter, const QRectF& exposed, const std::optional<PlayView>& play = {});
  /// Repeating pictures fill the world and the map, and this as well.
  void extendRepeats(const QRectF& area) { repeatArea_ |= area; }

  /// How many pages have been drawn rather than found in the cache.
  [[nodiscard]] std::size_t pagesDrawn() const { return pagesDrawn_; }

 private:
  struct Layer;
  struct Page;
  struct PageKey {
    std::uint64_t look;  ///< Changes with whatever, apart from its tiles, changes a layer's pages.
    QPoint page;

    friend bool operator==(const PageKey&, const PageKey&) = default;
    friend std::size_t qHash(const PageKey& key, std::size_t seed) {
      return qHashMulti(seed, key.look, key.page.x(), key.page.y());
    }
  };

  [[nodiscard]] QSizeF pictureSize(const Record& layer) const;
  [[nodiscard]] QPointF originOf(const Record& layer, const std::optional<PlayView>& play) const;
  [[nodiscard]] QRectF areaOf(const Record& layer, QPointF origin, const QRectF& repeatArea) const;
  [[nodiscard]] bool fadesEachTile(const Record& layer) const;
  void prepare(Layer& layer, PageScale scale);
  QImage page(Layer& layer, QPoint place, double seconds);

  Pictures& pictures_;
  Level level_;
  std::string file_;
  std::unique_ptr<TileArt> art_;
  QRectF repeatArea_;
  std::vector<Layer> layers_;
  QCache<PageKey, Page> pages_;
  std::uint64_t counter_ = 0;
  std::size_t pagesDrawn_ = 0;
};

inline constexpr qint64 kMostRenderedPixels = qint64{16384} * 16384;

/// The layers at their own size on a transparent background, with room for their offsets. Throws
/// Error if that is more than kMostRenderedPixels.
QImage renderMap(const Level& level, const std::string& file, Pictures& pictures);

}  // namespace sandtable::editor
