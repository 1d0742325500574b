#include "editor/panels/map/tile_sheet.h"

#include <QMouseEvent>
#include <QScrollBar>
#include <numeric>

#include "core/level/drafting/map_edits.h"
#include "editor/canvas/painting.h"
#include "editor/canvas/scene/level_scene.h"
#include "editor/document/convert.h"
#include "editor/theme/theme.h"
#include "editor/tools/easel.h"

namespace sandtable::editor {

TileSheet::TileSheet(OpenLevel& open) : open_(open) {
  setObjectName("tile_sheet");
  setFrameShape(QFrame::NoFrame);
  setFocusPolicy(Qt::NoFocus);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  setToolTip(tr("Click a tile, or drag over several for a stamp. Ctrl+wheel zooms."));
  const auto repaint = [this] { viewport()->update(); };
  connect(&open.view.levelScene().pictures(), &Pictures::changed, this, repaint);
  connect(&Easel::of(open.view), &Easel::changed, this, repaint);
}

void TileSheet::present(const std::string& tileset) {
  constexpr double kMostShown = 1 << 20;
  const Document& document = open_.document;
  const Record& wanted = tilesetsOf(document.level()).find(tileset);
  if (wanted.sameAs(tileset_) && art_ && art_->suits(document.level(), document.file())) return;
  tileset_ = wanted;
  art_.emplace(open_.view.levelScene().pictures(), document.level(), document.file());
  shown_.clear();
  for (const Record& detail : tileset_.get(kTileset.details)) {
    if (tileset_.text(kTileset.picture).empty() && detail.has(kTileDetail.picture))
      shown_.push_back(static_cast<std::uint32_t>(limited(detail, kTileDetail.index)));
  }
  if (shown_.empty()) {
    shown_.resize(
        static_cast<std::size_t>(std::min(limited(tileset_, kTileset.count), kMostShown)));
    std::iota(shown_.begin(), shown_.end(), 0);
  }
  layOut();
}

void TileSheet::layOut() {
  constexpr int kLooseColumns = 6;
  const bool isSheet = !tileset_.text(kTileset.picture).empty();
  columns_ = isSheet ? static_cast<int>(limited(tileset_, kTileset.columns)) : kLooseColumns;
  const int longest = qRound(std::clamp(viewport()->width() / columns_, 16, 48) * zoom_);
  side_ = QSizeF(limited(tileset_, kTileset.tileWidth), limited(tileset_, kTileset.tileHeight))
              .scaled(longest, longest, Qt::KeepAspectRatio)
              .toSize()
              .expandedTo({4, 4});
  const int rows = (static_cast<int>(shown_.size()) + columns_ - 1) / columns_;
  const auto scroll = [](QScrollBar* bar, int cells, int side, int page) {
    bar->setRange(0, std::max(cells * side - page, 0));
    bar->setPageStep(page);
    bar->setSingleStep(side);
  };
  scroll(horizontalScrollBar(), columns_, side_.width(), viewport()->width());
  scroll(verticalScrollBar(), rows, side_.height(), viewport()->height());
  viewport()->update();
}

void TileSheet::resizeEvent(QResizeEvent* /*event*/) { layOut(); }

void TileSheet::wheelEvent(QWheelEvent* event) {
  if (!event->modifiers().testFlag(Qt::ControlModifier))
    return QAbstractScrollArea::wheelEvent(event);
  zoom_ = std::clamp(zoom_ * std::exp2(event->angleDelta().y() / 480.0), 0.5, 6.0);
  layOut();
}

QRect TileSheet::placeOf(std::size_t position) const {
  const auto place = static_cast<int>(position);
  return {QPoint(place % columns_ * side_.width() - horizontalScrollBar()->value(),
                 place / columns_ * side_.height() - verticalScrollBar()->value()),
          side_};
}

Cell TileSheet::cellAt(QPoint position) const {
  const int lastRow = std::max(static_cast<int>(shown_.size()) - 1, 0) / columns_;
  return {
      std::clamp((position.x() + horizontalScrollBar()->value()) / side_.width(), 0, columns_ - 1),
      std::clamp((position.y() + verticalScrollBar()->value()) / side_.height(), 0, lastRow)};
}

Tile TileSheet::tileAt(std::size_t position) const {
  if (position >= shown_.size()) return {};
  return {static_cast<std::uint32_t>(limited(tileset_, kTileset.first)) + shown_[position]};
}

std::set<std::uint32_t> TileSheet::chosenTiles() const {
  const Tiles stamp = Easel::of(open_.view).settings().ink.value_or(Ink()).stamp;
  const auto first = static_cast<std::uint32_t>(limited(tileset_, kTileset.first));
  const double count = limited(tileset_, kTileset.count);
  std::set<std::uint32_t> tiles;
  for (int i = 0; i < stamp.columns() * stamp.rows(); ++i) {
    const std::uint32_t index = stamp.at(i % stamp.columns(), i / stamp.columns()).number() - first;
    if (index < count) tiles.insert(index);
  }
  return tiles;
}

void TileSheet::mousePressEvent(QMouseEvent* event) {
  anchor_ = cellAt(event->pos());
  mouseMoveEvent(event);
}

void TileSheet::mouseMoveEvent(QMouseEvent* event) {
  if (!event->buttons().testFlag(Qt::LeftButton)) return;
  const CellBox box = CellBox::between(anchor_, cellAt(event->pos()));
  std::vector<Tile> tiles;
  for (const Cell cell : box.cellsWithin(box))
    tiles.push_back(tileAt(static_cast<std::size_t>(cell.row) * columns_ + cell.column));
  if (!tiles.front().empty()) chosen({Tiles(box.columns(), box.rows(), tiles)});
}

void TileSheet::paintEvent(QPaintEvent* event) {
  QPainter painter(viewport());
  painter.fillRect(event->rect(), themeColours().field);
  const List& terrains = open_.document.level().list(kLevel.terrains);
  const TileRuns runs(open_.document.level());
  const std::set<std::uint32_t> marked = chosenTiles();
  const CellBox visible{cellAt(event->rect().topLeft()), cellAt(event->rect().bottomRight())};
  QRegion highlight;
  for (const Cell cell : visible.cellsWithin(visible)) {
    const std::size_t position = static_cast<std::size_t>(cell.row) * columns_ + cell.column;
    const Tile tile = tileAt(position);
    if (tile.empty()) continue;
    const QRect place = placeOf(position);
    const QSizeF size = art_->place(tile).size().scaled(side_, Qt::KeepAspectRatio);
    painter.drawImage(centredBox(size).translated(QRectF(place).center()),
                      art_->image(tile, (size * devicePixelRatioF()).toSize().expandedTo({1, 1})));
    const Record& terrain = terrains.find(terrainOf({tileset_, {}, shown_[position]}));
    // An edge set is marked once, or the marks would hide its shapes.
    const TileRun* edges = runs.edgeSetOf(tile);
    if (terrain && (edges == nullptr || edges->first == tile.number())) {
      painter.setPen(themeColours().field);
      painter.setBrush(qt(terrain.get(kTerrain.colour).value_or(Colour{})));
      painter.drawRect(place.left(), place.top(), 4, 4);
    }
    if (marked.contains(shown_[position])) highlight += place;
  }
  QPainterPath outline;
  outline.addRegion(highlight);
  painter.setPen(QPen(Qt::white, 2));
  painter.setBrush(withAlpha(themeColours().accent, 70));
  painter.drawPath(outline.simplified());
}

}  // namespace sandtable::editor
