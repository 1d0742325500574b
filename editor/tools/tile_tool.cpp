#include "editor/tools/tile_tool.h"

#include <QKeyEvent>
#include <QSpinBox>
#include <QToolButton>

#include "core/level/drafting/map_edits.h"
#include "editor/canvas/painting.h"
#include "editor/canvas/scene/level_scene.h"
#include "editor/document/convert.h"
#include "editor/theme/theme.h"
#include "editor/tools/options_row.h"
#include "editor/tools/tool_box.h"

namespace sandtable::editor {
namespace {

ToolInfo tileToolInfo(TileTool::Kind kind) {
  const auto info = [](const char* key, const char* name, Qt::Key shortcut, const char* hint) {
    return ToolInfo{key, QObject::tr(name), key, shortcut, QObject::tr(hint)};
  };
  switch (kind) {
    case TileTool::Kind::Brush:
      return info("brush", "Tile Brush", Qt::Key_B,
                  "Drag to paint; Shift+click draws a line. The right button picks tiles up. X and "
                  "Y flip, Z turns, [ and ] size.");
    case TileTool::Kind::Eraser:
      return info("eraser", "Eraser", Qt::Key_E, "Drag to erase tiles. [ and ] change the size.");
    case TileTool::Kind::Line:
      return info("line", "Tile Line", Qt::Key_L, "Drag a line of tiles. Shift keeps it straight.");
    case TileTool::Kind::Rectangle:
      return info("rectangle", "Tile Rectangle", Qt::Key_R,
                  "Drag a rectangle of tiles. Shift draws only its outline.");
    case TileTool::Kind::Fill:
      return info("fill", "Fill", Qt::Key_F,
                  "Click to fill an area of one terrain or, with Shift, of one very tile.");
    case TileTool::Kind::Picker: break;
  }
  return info("picker", "Tile Picker", Qt::Key_I,
              "Click or drag to paint with tiles that are on the map, and on their layer.");
}

}  // namespace

TileTool::TileTool(CanvasView& view, ToolBox& box, Kind kind)
    : Tool(view, tileToolInfo(kind)), box_(box), easel_(Easel::of(view)), kind_(kind) {}

QWidget* TileTool::makeOptions(QWidget* parent) {
  auto* row = new OptionsRow(parent);
  QSpinBox* size =
      row->addNumber("brush_size", tr("Size"), {1, Easel::kLargestBrush}, 1,
                     [this](int value) { easel_.set(&Easel::Settings::brushSize, value); });
  size->setEnabled(kind_ == Kind::Brush || kind_ == Kind::Eraser || kind_ == Kind::Line);
  QToolButton* random = row->addButton("shuffle", tr("Random"), "dice",
                                       tr("Paint any one of the chosen tiles in each cell  (D)"),
                                       [this](bool on) { shuffleInk(on); });
  for (QToolButton* button : {
           random,
           row->addButton("flip_x", tr("Flip Across"), "flip-x", tr("Flip across  (X)"),
                          [this](bool) { turnInk(true, 0); }),
           row->addButton("flip_y", tr("Flip Down"), "flip-y", tr("Flip down  (Y)"),
                          [this](bool) { turnInk(true, 180); }),
           row->addButton("turn", tr("Turn"), "rotate", tr("Turn  (Z, or Shift+Z)"),
                          [this](bool) { turnInk(false, 90); }),
       })
    button->setEnabled(inks());
  QToolButton* edges =
      row->addButton("auto_edges", tr("Automatic edges"), {},
                     tr("Tiles of an edge set change to fit their neighbours"),
                     [this](bool on) { easel_.set(&Easel::Settings::autoEdges, on); });
  row->addSymmetry(easel_);
  random->setCheckable(true);
  edges->setCheckable(true);
  const auto follow = [this, size, random, edges] {
    const Easel::Settings& settings = easel_.settings();
    size->setValue(settings.brushSize);
    random->setChecked(settings.ink && settings.ink->shuffled);
    edges->setChecked(settings.autoEdges);
  };
  connect(&easel_, &Easel::changed, row, follow);
  follow();
  return row;
}

Ink TileTool::ink() const { return inks() ? easel_.settings().ink.value_or(Ink()) : Ink(); }

CellBox TileTool::footprint(Cell cell) const {
  if (kind_ == Kind::Rectangle || kind_ == Kind::Fill || kind_ == Kind::Picker) return {cell, cell};
  return ink().footprint(cell, easel_.settings().brushSize);
}

Point TileTool::layerOffset() const {
  const Record layer = easel_.layer();
  return {layer.get(kLayer.x), layer.get(kLayer.y)};
}

Cell TileTool::cellAt(Point point) const {
  return MapGrid(document().level()).cellAt(point - layerOffset());
}

QString TileTool::refusal() const {
  if (tilesetsOf(document().level()).empty()) return tr("Add a tileset in the Map panel");
  if (kind_ == Kind::Picker) return {};
  if (inks() && !easel_.settings().ink) return tr("Choose tiles in the Map panel");
  return easel_.layerRefusal();
}

void TileTool::press(const PointerEvent& event) {
  pointer_ = event.at;
  const bool picks = event.button == Qt::RightButton || kind_ == Kind::Picker;
  if (abort() || (!picks && !refusal().isEmpty())) return;
  const Record layer = easel_.layer();
  if (!layer.is(kTileLayer)) return;
  const Cell cell = cellAt(event.at);
  const bool freehand = kind_ == Kind::Brush || kind_ == Kind::Eraser;
  const bool joins = !picks && freehand && event.modifiers.testFlag(Qt::ShiftModifier);
  const Cell from = joins ? lastEnd_.value_or(cell) : cell;
  stroke_ = Stroke{event.button,
                   from,
                   from,
                   picks,
                   layer.key(),
                   MapGrid(document().level()).tilesOf(layer),
                   document().beginGesture()};
  if (picks) return;
  if (kind_ == Kind::Fill)
    return apply(stroke_->before, cellsToFill(event.modifiers.testFlag(Qt::ShiftModifier)));
  extendTo(cell, event.modifiers);
}

void TileTool::move(const PointerEvent& event) {
  pointer_ = event.at;
  if (!stroke_ || cellAt(event.at) == stroke_->to) return;
  if (stroke_->picks) {
    stroke_->to = cellAt(event.at);
  } else if (kind_ != Kind::Fill) {
    extendTo(cellAt(event.at), event.modifiers);
  }
}

void TileTool::release(const PointerEvent& event) {
  if (!stroke_ || event.button != stroke_->button) return;
  const Stroke stroke = *std::exchange(stroke_, {});
  if (stroke.picks) return pickUp(CellBox::between(stroke.from, stroke.to));
  lastEnd_ = stroke.to;
}

bool TileTool::abort() {
  if (!stroke_) return false;
  document().cancelGesture(std::exchange(stroke_, {})->gesture);
  return true;
}

Cells TileTool::cellsAlong(Cell from, Cell to) const {
  const CellBox map = MapGrid(document().level()).box();
  const CellBox brush = footprint({});
  Cells cells;
  std::optional<CellBox> covered;
  for (const Cell step : cellsOnLine(from, to)) {
    const CellBox box{brush.low + step, brush.high + step};
    for (const Cell cell : box.cellsWithin(map)) {
      if (!covered || !covered->contains(cell)) cells.push_back(cell);
    }
    covered = box;
  }
  return cells;
}

Cells TileTool::cellsToFill(bool exactly) const {
  const Tile start = stroke_->before.at(stroke_->from.column, stroke_->from.row);
  const TileRuns runs(document().level());
  const TileRun* run = exactly ? nullptr : runs.runOf(start);
  return floodedCells(stroke_->before, stroke_->from,
                      [&](Tile tile) { return run != nullptr ? run->has(tile) : tile == start; });
}

void TileTool::extendTo(Cell cell, Qt::KeyboardModifiers modifiers) {
  const MapGrid grid(document().level());
  const bool shift = modifiers.testFlag(Qt::ShiftModifier);
  const Cell from = stroke_->from;
  const Cell previous = std::exchange(stroke_->to, cell);
  if (kind_ == Kind::Rectangle) {
    const CellBox box = CellBox::between(from, cell);
    const CellBox inside{box.low + Cell{1, 1}, box.high - Cell{1, 1}};
    Cells cells = box.cellsWithin(grid.box());
    if (shift) std::erase_if(cells, [&](Cell it) { return inside.contains(it); });
    return apply(stroke_->before, cells);
  }
  if (kind_ == Kind::Line) {
    const bool across = std::abs(cell.column - from.column) >= std::abs(cell.row - from.row);
    const Cell straight = across ? Cell{cell.column, from.row} : Cell{from.column, cell.row};
    return apply(stroke_->before, cellsAlong(from, shift ? straight : cell));
  }
  const Record& layer = layersOf(document().level()).find(stroke_->layer);
  if (layer.is(kTileLayer)) apply(grid.tilesOf(layer), cellsAlong(previous, cell));
}

void TileTool::apply(const Tiles& tiles, const Cells& cells) {
  const Level& level = document().level();
  // An undo in mid-stroke may have taken the layer away.
  if (!layersOf(level).find(stroke_->layer).is(kTileLayer)) return;
  const Ink used = ink();
  const std::vector<TileChange> changes =
      withCopies(MapGrid(level), used.on(cells, footprint(stroke_->from).low), easel_.symmetry(),
                 !used.shuffled);
  Tiles painted = tiles.with(changes);
  if (easel_.settings().autoEdges) painted = TileRuns(level).fitted(painted, changes);
  document().edit(used.erases() ? tr("Erase Tiles") : tr("Paint Tiles"),
                  withTiles(level, stroke_->layer, std::move(painted)), stroke_->gesture);
}

void TileTool::pickUp(const CellBox& box) {
  const CellBox map = MapGrid(document().level()).box();
  const Cells cells = box.cellsWithin(map);
  if (cells.empty()) return;
  const auto inkOn = [&](const Record& layer) {
    return Ink::of(layer.get(kTileLayer.tiles), {cells.front(), cells.back()});
  };
  for (const Record& layer : layersOf(document().level())) {
    const bool shows = kind_ == Kind::Picker && layer.is(kTileLayer) && layer.get(kLayer.visible);
    if (shows && !inkOn(layer).erases()) easel_.set(&Easel::Settings::layer, layer.key());
  }
  if (!easel_.layer().is(kTileLayer)) return;
  easel_.set(&Easel::Settings::ink, inkOn(easel_.layer()));
  if (!inks()) box_.choose("brush");
}

void TileTool::turnInk(bool mirrors, int degrees) {
  const Ink now = ink();
  if (now.erases()) return;
  easel_.set(&Easel::Settings::ink, Ink{Isometry({}, mirrors, degrees)(now.stamp), now.shuffled});
}

void TileTool::shuffleInk(bool shuffled) {
  if (!ink().erases()) easel_.set(&Easel::Settings::ink, Ink{ink().stamp, shuffled});
}

bool TileTool::claims(const QKeyEvent& event) const {
  return event.key() >= Qt::Key_X && event.key() <= Qt::Key_Z &&
         (event.modifiers() & ~Qt::ShiftModifier) == 0;
}

bool TileTool::key(const QKeyEvent& event) {
  if (event.type() != QEvent::KeyPress || event.modifiers().testFlag(Qt::ControlModifier))
    return false;
  const auto resize = [this](int by) {
    easel_.set(&Easel::Settings::brushSize,
               std::clamp(easel_.settings().brushSize + by, 1, Easel::kLargestBrush));
  };
  switch (event.key()) {
    case Qt::Key_X: turnInk(true, 0); break;
    case Qt::Key_Y: turnInk(true, 180); break;
    case Qt::Key_Z: turnInk(false, event.modifiers().testFlag(Qt::ShiftModifier) ? 270 : 90); break;
    case Qt::Key_D: shuffleInk(!ink().shuffled); break;
    case Qt::Key_BracketLeft: resize(-1); break;
    case Qt::Key_BracketRight: resize(1); break;
    case Qt::Key_Escape: box_.choose("select"); break;
    default: return false;
  }
  return true;
}

void TileTool::paintInk(QPainter& painter, const CellBox& box) {
  constexpr int kMostPreviewed = 1024;
  if (!inks() || box.columns() * box.rows() > kMostPreviewed) return;
  const Level& level = document().level();
  if (!art_ || !art_->suits(level, document().file()))
    art_.emplace(view().levelScene().pictures(), level, document().file());
  const MapGrid grid(level);
  painter.save();
  painter.setOpacity(0.75);
  for (const auto& [column, row, tile] : ink().on(box.cellsWithin(grid.box()), box.low)) {
    if (tile.empty()) continue;
    const QRectF place =
        art_->place(tile).translated(qt(grid.cornerOf({column, row}) + layerOffset()));
    const QSize pixels = (place.size() * view().zoom()).toSize().expandedTo({1, 1});
    painter.drawImage(place, art_->image(tile, pixels));
  }
  painter.restore();
}

void TileTool::paint(QPainter& painter) {
  easel_.paintGuides(painter);
  if (!pointer_) return;
  const auto say = [&](const QString& text) {
    paintTag(painter, qt(*pointer_), 20, text, Qt::white);
  };
  if (!stroke_ && !refusal().isEmpty()) return say(refusal());
  const MapGrid grid(document().level());
  const Cell cell = cellAt(*pointer_);
  const bool picks = stroke_ ? stroke_->picks : kind_ == Kind::Picker;
  const bool spans = stroke_ && (picks || kind_ == Kind::Rectangle);
  const CellBox box = spans ? CellBox::between(stroke_->from, cell) : footprint(cell);
  if (!stroke_) paintInk(painter, box);
  const QRectF area = boxBetween(grid.cornerOf(box.low) + layerOffset(),
                                 grid.cornerOf(box.high + Cell{1, 1}) + layerOffset());
  painter.setBrush(Qt::NoBrush);
  painter.setPen(screenPen(painter, picks || !ink().erases() ? Qt::white : themeColours().error));
  painter.drawRect(area);
  for (const Isometry& isometry : picks ? Symmetry() : easel_.symmetry()) {
    QPolygonF copy(area);
    for (QPointF& corner : copy) corner = qt(isometry(pointOf(corner)));
    painter.drawPolygon(copy);
  }
  if (spans) return say(tr("%1 × %2").arg(box.columns()).arg(box.rows()));
  if (!grid.box().contains(cell) && view().levelScene().worldRect().contains(qt(*pointer_)))
    say(tr("Beyond the map: see Level › Resize Map"));
}

}  // namespace sandtable::editor
