#include "editor/panels/rewind/run_overlay.h"

#include <QGraphicsItem>
#include <cmath>

#include "editor/canvas/painting.h"
#include "editor/canvas/scene/level_scene.h"
#include "editor/canvas/scene/painted_item.h"
#include "editor/canvas/sprites/figures.h"
#include "editor/document/convert.h"
#include "editor/panels/charts/plot.h"

namespace sandtable::editor {
namespace {

constexpr sim::Tick kTicksPerTrailPoint = 5;
constexpr std::size_t kLongestTrail = 48;
/// More than this many would hide the game, and slow it.
constexpr std::size_t kMostTrails = 500;
constexpr std::size_t kMostGhostOutlines = 600;

QColor teamTint(const Level& level, std::size_t team) {
  const List& teams = level.list(kLevel.teams);
  return team < teams.size() ? qt(teams[team].get(kTeam.colour).value_or(Colour()))
                             : QColor(Qt::gray);
}

/// Blurs once along each axis, so that single events show as spots rather than specks.
std::vector<float> blurred(const replay::HeatMap& map) {
  constexpr std::array kWeights{1.0F, 4.0F, 6.0F, 4.0F, 1.0F};
  std::vector<float> cells = map.cells;
  for (const bool across : {true, false}) {
    std::vector<float> next(cells.size());
    for (int row = 0; row < map.rows; ++row) {
      for (int column = 0; column < map.columns; ++column) {
        const float amount = cells[row * map.columns + column];
        for (int offset = -2; offset <= 2 && amount > 0; ++offset) {
          const int x = across ? column + offset : column;
          const int y = across ? row : row + offset;
          if (x >= 0 && y >= 0 && x < map.columns && y < map.rows)
            next[y * map.columns + x] += amount * kWeights[offset + 2];
        }
      }
    }
    cells = std::move(next);
  }
  return cells;
}

QImage heatPicture(const replay::HeatMap& map) {
  const std::vector<float> cells = blurred(map);
  const float hottest = std::ranges::max(cells);
  std::array<QRgb, 256> ramp{};
  for (int i = 0; i < 256; ++i)
    ramp[i] = qPremultiply(withAlpha(heatColour(i / 255.0), std::min(215, i * 4)).rgba());
  QImage image(map.columns, map.rows, QImage::Format_ARGB32_Premultiplied);
  auto* pixel = reinterpret_cast<QRgb*>(image.bits());
  // The root keeps quiet places in sight beside one hot spot.
  for (const float cell : cells)
    *pixel++ = ramp[cell > 0 ? std::lround(255 * std::sqrt(cell / hottest)) : 0];
  return image;
}

}  // namespace

RunOverlay::RunOverlay(CanvasView& view, QObject* parent) : QObject(parent), view_(view) {
  view.levelScene().addItem(new PaintedItem(Depth::Ranges, [this](QPainter& painter) {
    painter.save();
    paintHeat(painter);
    if (!view_.play().isStopped()) {
      painter.setRenderHint(QPainter::Antialiasing);
      paintTrails(painter);
      paintGhosts(painter);
    }
    painter.restore();
  }));
  connect(&view.play(), &PlayController::frameChanged, this, &RunOverlay::followFrame);
  connect(&view.play(), &PlayController::launched, this, [this] { trails_.clear(); });
  connect(&view.play(), &PlayController::settingsChanged, this, [this] { view_.refresh(); });
}

void RunOverlay::setGhosts(bool shown) {
  ghosts_ = shown;
  view_.refresh();
}

void RunOverlay::setTrails(bool shown) {
  trailsShown_ = shown;
  trails_.clear();
  view_.refresh();
}

void RunOverlay::followFrame() {
  const auto& frame = view_.play().frame();
  if (!trailsShown_ || !frame) return;
  const sim::Tick gap = frame->tick - trailTick_;
  if (gap < 0 || gap > kTicksPerSecond) trails_.clear();
  if (gap < 0 || gap >= kTicksPerTrailPoint) extendTrails(*frame);
}

void RunOverlay::extendTrails(const sim::Frame& frame) {
  trailTick_ = frame.tick;
  const double wrapped = std::min(frame.worldSize.x, frame.worldSize.y) / 2;
  for (const sim::Sprite& sprite : frame.sprites) {
    const bool moves = sprite.x != sprite.lastX || sprite.y != sprite.lastY;
    if (sprite.id == sim::UnitId::None) continue;
    if (!trails_.contains(sprite.id) && (!moves || trails_.size() >= kMostTrails)) continue;
    Trail& trail = trails_[sprite.id];
    const QPointF place(sprite.lastX, sprite.lastY);
    if (!trail.places.empty() && (place - trail.places.back()).manhattanLength() > wrapped)
      trail.places.clear();
    trail.places.push_back(place);
    if (trail.places.size() > kLongestTrail) trail.places.pop_front();
    trail.seen = frame.tick;
    trail.team = sprite.team;
  }
  std::erase_if(trails_, [&](const auto& entry) { return entry.second.seen != frame.tick; });
}

void RunOverlay::paintHeat(QPainter& painter) {
  const auto& map = view_.play().overview().heat;
  if (!map || map->kind != view_.play().heat()) return;
  if (!heat_ || (heat_ != map && heat_->cells != map->cells)) heatImage_ = heatPicture(*map);
  heat_ = map;
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.drawImage(QRectF(0, 0, map->columns * map->cellSize, map->rows * map->cellSize),
                    heatImage_);
}

void RunOverlay::paintTrails(QPainter& painter) const {
  const auto& frame = view_.play().frame();
  if (!frame) return;
  for (const auto& [id, trail] : trails_) {
    painter.setPen(screenPen(painter, withAlpha(teamTint(frame->level, trail.team), 190)));
    painter.drawPolyline(QPolygonF(QList<QPointF>(trail.places.begin(), trail.places.end())));
  }
}

void RunOverlay::paintGhosts(QPainter& painter) const {
  const auto& ghost = view_.play().overview().ghost;
  if (!ghosts_ || !ghost) return;
  const double fraction = view_.play().tickFraction();
  std::map<std::pair<std::uint8_t, std::uint32_t>, QPolygonF> places;  // By team and breed.
  std::size_t count = 0;
  for (const sim::Sprite& sprite : ghost->sprites) {
    if (sprite.id == sim::UnitId::None || sprite.team == sim::Sprite::kNoTeam) continue;
    places[{sprite.team, sprite.breed}] << QPointF(std::lerp(sprite.lastX, sprite.x, fraction),
                                                   std::lerp(sprite.lastY, sprite.y, fraction));
    ++count;
  }
  for (const auto& [kind, centres] : places) {
    const QColor tint = teamTint(ghost->level, kind.first);
    QPen pen = screenPen(painter, tint);
    if (count > kMostGhostOutlines) {
      painter.setPen(pen);
      painter.drawPoints(centres);
      continue;
    }
    pen.setDashPattern({3, 3});
    painter.setPen(pen);
    painter.setBrush(withAlpha(tint, 70));
    const QPainterPath shape =
        collisionShape((*ghost->breeds)[kind.second], view_.levelScene().live().values());
    for (const QPointF centre : centres) painter.drawPath(shape.translated(centre));
  }
}

}  // namespace sandtable::editor
