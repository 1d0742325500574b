#include "editor/canvas/scene/level_scene.h"

#include <cmath>

#include "editor/canvas/painting.h"
#include "editor/canvas/scene/painted_item.h"
#include "editor/canvas/sprites/sprite_batch.h"
#include "editor/document/convert.h"
#include "editor/theme/theme.h"

namespace sandtable::editor {
namespace {

/// More range circles than this hide the units.
constexpr std::size_t kMostRanges = 24;
constexpr std::size_t kMostTargetLines = 20000;
constexpr QColor kRangeColour(255, 196, 92);
constexpr QColor kTargetColour(255, 92, 92, 200);

/// Each line is an image one pixel thin. Qt hands the spans of a translucent stroke to its thread
/// pool in small batches, which costs many times what blending them does.
void paintGridLines(QPainter& painter, const QRectF& area, QSizeF cell) {
  const QTransform toDevice = painter.deviceTransform();
  const QRect box = toDevice.mapRect(area).toRect();
  if (box.isEmpty()) return;
  QImage column(1, box.height(), QImage::Format_ARGB32_Premultiplied);
  QImage row(box.width(), 1, QImage::Format_ARGB32_Premultiplied);
  for (QImage* line : {&column, &row}) line->fill(QColor(120, 130, 148, 52));
  const auto corner = [&](int i) {
    return toDevice.map(QPointF(cell.width(), cell.height()) * i).toPoint();
  };
  painter.save();
  painter.setWorldTransform(toDevice.inverted(), true);
  for (int i = qCeil(area.left() / cell.width()); i * cell.width() < area.right(); ++i)
    painter.drawImage(corner(i).x(), box.top(), column);
  for (int i = qCeil(area.top() / cell.height()); i * cell.height() < area.bottom(); ++i)
    painter.drawImage(box.left(), corner(i).y(), row);
  painter.restore();
}

QBrush backgroundOf(const Record& world, QPointF centre) {
  const QColor near = withAlpha(qt(world.get(kWorld.background).value_or(Colour{})), 255);
  const std::optional<Colour> far = world.get(kWorld.gradient);
  if (!far) return near;
  const QPointF half = qt(direction(world.get(kWorld.gradientHeading))) *
                       std::max(world.get(kWorld.gradientLength), 1.0) / 2;
  QLinearGradient gradient(centre - half, centre + half);
  gradient.setStops({{0, near}, {1, withAlpha(qt(*far), 255)}});
  return gradient;
}

}  // namespace

LevelScene::LevelScene(Document& document, QObject* parent)
    : QGraphicsScene(grown({}, 8 * kCoordinateLimit), parent),
      document_(document),
      placed_(document, wardrobe_),
      batch_(std::make_unique<SpriteBatch>()),
      map_(std::make_unique<MapItem>(pictures_)) {
  setItemIndexMethod(NoIndex);
  map_->setZValue(static_cast<int>(Depth::Map));
  addItem(map_.get());
  addItem(new PaintedItem(Depth::Grid, [this](QPainter& painter) { paintGrid(painter); }));
  addItem(new PaintedItem(Depth::Ranges, [this](QPainter& painter) { paintRanges(painter); }));
  addItem(new PaintedItem(Depth::Sprites, [this](QPainter& painter) { paintSprites(painter); }));
  addItem(new PaintedItem(Depth::Particles,
                          [this](QPainter& painter) { effects_.paintParticles(painter, zoom_); }));
  addItem(new PaintedItem(Depth::Zones, [this](QPainter& painter) {
    if (aids_.editing) placed_.paintZones(painter, area_, zoom_, live_.frame() == nullptr);
  }));
  addItem(new PaintedItem(Depth::Overlays, [this](QPainter& painter) { paintOverlays(painter); }));

  connect(&document, &Document::levelChanged, this, &LevelScene::followLevel);
  connect(&document, &Document::fileChanged, this, &LevelScene::followLevel);
  connect(&document, &Document::selectionChanged, this, &LevelScene::followSelection);
  connect(&pictures_, &Pictures::changed, this, [this] {
    wardrobe_.forgetArt();
    update();
  });
  followLevel();
  followSelection();
}

LevelScene::~LevelScene() = default;

void LevelScene::followLevel() {
  wardrobe_.noteEdit(document_.file());
  placed_.followLevel();
  map_->setLevel(shownLevel(), document_.file());
}

void LevelScene::followSelection() {
  placed_.followSelection();
  live_.select(document_.selection().live);
}

void LevelScene::setView(const QRectF& area, double zoom) {
  area_ = area;
  zoom_ = zoom;
}

void LevelScene::showPlay(std::shared_ptr<const sim::Frame> frame, double fraction) {
  live_.show(std::move(frame), fraction);
  map_->setLevel(shownLevel(), document_.file());
  if (live_.frame() != nullptr) return effects_.advanceTo(live_.ticks());
  effects_.clear();
  map_->setPlay({});
}

void LevelScene::setPlayerView(const QRectF& view) {
  if (live_.frame() != nullptr) map_->setPlay(PlayView{live_.seconds(), view});
}

void LevelScene::startEffects(const std::vector<sim::Event>& events, const Level& level) {
  effects_.start(events, level, area_);
}

const Level& LevelScene::shownLevel() const {
  return live_.frame() != nullptr ? live_.frame()->level : document_.level();
}

QRectF LevelScene::worldRect() const {
  return boxBetween({}, live_.frame() != nullptr ? live_.frame()->worldSize
                                                 : document_.startValues().worldSize());
}

std::size_t LevelScene::spritesDrawn() const {
  std::size_t count = 0;
  for (const std::vector<Instance>& layer : sprites_.layers()) count += layer.size();
  return count;
}

void LevelScene::drawBackground(QPainter* painter, const QRectF& exposed) {
  const QRectF world = worldRect();
  const QRectF lit = aids_.editing ? world & exposed : exposed;
  painter->setRenderHint(QPainter::Antialiasing, false);
  if (lit != exposed) painter->fillRect(exposed, themeColours().frame.darker(115));
  painter->fillRect(lit, backgroundOf(shownLevel().world(), world.center()));
}

void LevelScene::paintGrid(QPainter& painter) const {
  if (!aids_.editing) return;
  constexpr double kClosestLines = 12;
  const QRectF world = worldRect();
  const QRectF seen = world & area_;
  painter.setRenderHint(QPainter::Antialiasing, false);
  if (aids_.grid && !seen.isEmpty()) {
    const auto spacing = [&](const RealField& field) {
      double step = std::max(shownLevel().map().get(field), 1.0);
      while (step * zoom_ < kClosestLines) step *= 2;
      return step;
    };
    paintGridLines(painter, seen, {spacing(kMap.tileWidth), spacing(kMap.tileHeight)});
  }
  painter.setBrush(Qt::NoBrush);
  painter.setPen(QPen(withAlpha(themeColours().faint, 150), 0));
  painter.drawRect(world);
  const Record& settings = shownLevel().world();
  if (settings.has(kWorld.viewWidth) || settings.has(kWorld.viewHeight)) {
    const QRectF view = startingView(settings, world.size());
    painter.setPen(QPen(QColor(255, 255, 255, 130), 0, Qt::DashLine));
    if (view != world) painter.drawRect(view);
  }
}

void LevelScene::paintRanges(QPainter& painter) const {
  const Keys& things = document_.selection().things;
  if (aids_.editing && things.size() <= kMostRanges) {
    const Level& level = document_.level();
    for (const std::string& id : things) {
      const Record& thing = level.things().find(id);
      if (!thing.is(kUnit)) continue;
      paintRange(painter, positionOf(thing),
                 weaponRange(level.resolvedUnit(thing), document_.startValues()), kRangeColour);
    }
  }
  if (live_.frame() == nullptr || live_.frame()->selected.size() > kMostRanges) return;
  for (const sim::UnitReport& unit : live_.frame()->selected) {
    const Point at = live_.placeOfUnitAt(unit.position);
    paintRange(painter, at, unit.range, kRangeColour);
    if (!unit.targetPosition || !aids_.editing) continue;
    painter.setPen(screenPen(painter, kTargetColour, 1.5));
    painter.drawLine(qt(at), qt(*unit.targetPosition));
  }
}

void LevelScene::paintSprites(QPainter& painter) {
  sprites_.clear();
  if (live_.frame() == nullptr) {
    placed_.addUnits(sprites_, area_);
  } else {
    live_.addSprites(sprites_, area_, zoom_);
    effects_.addAnimations(sprites_, wardrobe_);
    if (aids_.editing) placed_.addSelectedOutlines(sprites_, area_);
  }
  batch_->draw(painter, area_, sprites_, wardrobe_);
}

void LevelScene::paintOverlays(QPainter& painter) {
  const sim::Frame* frame = live_.frame();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setBrush(Qt::NoBrush);
  if (aids_.shapes) {
    painter.setPen(QPen(QColor(80, 255, 170), 0));
    if (frame != nullptr) live_.paintCollisionShapes(painter, area_);
    if (frame == nullptr) placed_.paintCollisionShapes(painter, area_);
  }
  if (frame == nullptr) return;
  if (aids_.targets) {
    QList<QLineF> lines;
    for (const sim::TargetLink& link : frame->targetLinks) {
      if (std::cmp_less(lines.size(), kMostTargetLines))
        lines << QLineF(qt(link.from), qt(link.to));
    }
    painter.setPen(QPen(kTargetColour, 0));
    painter.drawLines(lines);
  }
  if (aids_.modes) live_.paintModes(painter, area_);
}

QRectF startingView(const Record& world, QSizeF worldSize) {
  const double width = world.get(kWorld.viewWidth);
  const double height = world.get(kWorld.viewHeight);
  return {world.get(kWorld.viewX), world.get(kWorld.viewY), width > 0 ? width : worldSize.width(),
          height > 0 ? height : worldSize.height()};
}

}  // namespace sandtable::editor
