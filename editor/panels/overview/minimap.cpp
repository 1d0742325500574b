#include "editor/panels/overview/minimap.h"

#include <QMouseEvent>
#include <map>

#include "editor/canvas/painting.h"
#include "editor/canvas/scene/level_scene.h"
#include "editor/canvas/scene/zones.h"
#include "editor/document/convert.h"
#include "editor/theme/theme.h"

namespace sandtable::editor {
namespace {

QRgb dotColour(const Level& level, const Record& type) {
  if (type.get(kType.role) == Role::Resource) return qRgb(0xf5, 0xd7, 0x6e);
  const Record& team = level.list(kLevel.teams).find(type.text(kType.team));
  return team ? qt(team.get(kTeam.colour).value_or(Colour())).rgb() : qRgb(0xb0, 0xb6, 0xc0);
}

/// Puts square dots on an image, given their places in the world.
class Dots {
 public:
  Dots(QImage& image, const QTransform& toWidget)
      : pixels_(reinterpret_cast<QRgb*>(image.bits())),
        bounds_(image.rect()),
        scale_(toWidget.m11() * image.devicePixelRatio()),
        shift_(toWidget.map(QPointF()) * image.devicePixelRatio()),
        side_(qRound(3 * image.devicePixelRatio())) {}

  void put(QPointF at, QRgb colour) const {
    const QPoint corner = (at * scale_ + shift_).toPoint() - QPoint(side_ / 2, side_ / 2);
    const int endX = std::min(corner.x() + side_, bounds_.width());
    const int endY = std::min(corner.y() + side_, bounds_.height());
    for (int y = std::max(corner.y(), 0); y < endY; ++y) {
      for (int x = std::max(corner.x(), 0); x < endX; ++x)
        pixels_[y * bounds_.width() + x] = colour;
    }
  }

 private:
  QRgb* pixels_;
  QRect bounds_;
  double scale_;
  QPointF shift_;
  int side_;
};

}  // namespace

Minimap::Minimap(OpenLevel& openLevel)
    : Panel(openLevel), map_(openLevel.view.levelScene().pictures()) {
  setObjectName("minimap");
  setMinimumSize(80, 48);
  setCursor(Qt::PointingHandCursor);
  redraw_.setSingleShot(true);
  connect(&redraw_, &QTimer::timeout, this, &Minimap::drawUnits);
  connect(&openLevel.view, &CanvasView::viewChanged, this, qOverload<>(&QWidget::update));
  connect(&openLevel.view.levelScene().pictures(), &Pictures::changed, this, [this] {
    map_.reloadPictures();
    ground_ = {};
    refreshSoon();
  });
}

QTransform Minimap::fit() const {
  if (world_.isEmpty()) return {};
  const double scale = std::min((width() - 8) / world_.width(), (height() - 8) / world_.height());
  const QPointF shift = QRectF(rect()).center() - world_.center() * scale;
  return {scale, 0, 0, scale, shift.x(), shift.y()};
}

QImage Minimap::blankPicture() const {
  QImage image(size() * devicePixelRatioF(), QImage::Format_ARGB32_Premultiplied);
  image.setDevicePixelRatio(devicePixelRatioF());
  image.fill(Qt::transparent);
  return image;
}

void Minimap::refresh() {
  if (!watcher_) watcher_ = std::make_unique<WorldWatcher>(open().view);
  const QRectF world = open().view.levelScene().worldRect();
  const bool resized = std::exchange(world_, world) != world || ground_.isNull();
  const bool repainted = map_.setLevel(level(), document().file());
  if (resized || repainted || !drawn_.world().sameAs(level().world())) drawGround();
  if (resized || drawnLive_ || open().play.frame()) {
    drawUnits();
  } else if (!drawn_.sameAs(level()) && !redraw_.isActive()) {
    // Every thing is drawn again, so a drag in a large level must not do it at each step.
    constexpr std::size_t kThingsPerMs = 200;
    redraw_.start(static_cast<int>(level().things().size() / kThingsPerMs));
  }
  update();
}

void Minimap::drawGround() {
  ground_ = blankPicture();
  QPainter painter(&ground_);
  painter.setTransform(fit());
  painter.setClipRect(world_);
  painter.fillRect(world_, qt(level().world().get(kWorld.background).value_or(Colour())).rgb());
  map_.paint(painter, world_);
}

void Minimap::drawUnits() {
  const auto& frame = open().play.frame();
  const QTransform toWidget = fit();
  units_ = blankPicture();
  const Dots dots(units_, toWidget);
  drawn_ = level();
  drawnLive_ = frame != nullptr;
  update();
  if (frame) {
    std::vector<QRgb> colours;
    for (const Record& breed : *frame->breeds) colours.push_back(dotColour(frame->level, breed));
    // Sprites come team by team. Taken in that order, the last team would hide a crowd of others.
    constexpr std::size_t kPasses = 1024;
    for (std::size_t pass = 0; pass < kPasses; ++pass) {
      for (std::size_t i = pass; i < frame->sprites.size(); i += kPasses) {
        const sim::Sprite& sprite = frame->sprites[i];
        if (sprite.id != sim::UnitId::None) dots.put({sprite.x, sprite.y}, colours[sprite.breed]);
      }
    }
    return;
  }
  std::map<std::string_view, QRgb> colours;
  for (const Record& type : level().types())
    colours[type.key()] = dotColour(level(), level().resolvedType(type.key()));
  QPainterPath zones;
  for (const Record& thing : level().things()) {
    const QPointF at = qt(positionOf(thing));
    if (thing.is(kUnit)) {
      dots.put(at, colours[thing.text(kUnit.type)]);
    } else if (const QPainterPath line = zoneOutline(thing, document().startValues());
               !line.isEmpty()) {
      zones.addPath(toWidget.map(line));
    } else {
      zones.addEllipse(toWidget.map(at), 2, 2);
    }
  }
  QPainter painter(&units_);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.strokePath(zones, QPen(QColor(255, 255, 255, 130), 0));
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.drawImage(0, 0, ground_);
  painter.drawImage(0, 0, units_);
  painter.setPen(themeColours().disabled);
  painter.drawRect(fit().mapRect(world_));
  painter.setPen(QPen(themeColours().accent, 1.5));
  painter.drawRect(fit().mapRect(open().view.visibleWorld()) & grown(rect(), -2));
}

void Minimap::resizeEvent(QResizeEvent* /*event*/) {
  ground_ = {};
  refreshSoon();
}

void Minimap::hideEvent(QHideEvent* /*event*/) { watcher_.reset(); }

void Minimap::mousePressEvent(QMouseEvent* event) { mouseMoveEvent(event); }

void Minimap::mouseMoveEvent(QMouseEvent* event) {
  if (event->buttons().testFlag(Qt::LeftButton))
    open().view.centreOn(pointOf(fit().inverted().map(event->position())));
}

}  // namespace sandtable::editor
