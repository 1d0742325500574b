#pragma once

#include <QAbstractScrollArea>
#include <set>

#include "core/level/drafting/ink.h"
#include "editor/canvas/map/tile_art.h"
#include "editor/panels/open_level.h"

namespace sandtable::editor {

/// A tileset's tiles, each marked with its terrain. A drag chooses a block of them.
class TileSheet : public QAbstractScrollArea {
 public:
  explicit TileSheet(OpenLevel& open);

  void present(const std::string& tileset);
  /// Those of the ink that are in this tileset, counted from 0.
  [[nodiscard]] std::set<std::uint32_t> chosenTiles() const;
  /// In the viewport.
  [[nodiscard]] QRect placeOf(std::size_t position) const;

  std::function<void(const Ink&)> chosen;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  [[nodiscard]] Cell cellAt(QPoint position) const;
  [[nodiscard]] Tile tileAt(std::size_t position) const;
  void layOut();

  OpenLevel& open_;
  Record tileset_;
  std::optional<TileArt> art_;
  std::vector<std::uint32_t> shown_;  ///< Counted from 0; a tileset of loose pictures has gaps.
  int columns_ = 1;
  QSize side_{1, 1};
  double zoom_ = 1;
  Cell anchor_;
};

}  // namespace sandtable::editor
