#include "editor/canvas/game/game_screen.h"

#include <QKeyEvent>
#include <algorithm>

#include "editor/canvas/canvas_view.h"
#include "editor/canvas/game/build_bar.h"
#include "editor/canvas/painting.h"
#include "editor/canvas/scene/level_scene.h"
#include "editor/document/convert.h"

namespace sandtable::editor {
namespace {

/// In screen pixels: a shorter move with a button down is still a click.
constexpr double kClickSlack = 6;
constexpr double kScrollEdge = 16;
/// So that passing an edge on the way to a panel does not scroll.
constexpr qint64 kEdgeDwellMs = 120;
constexpr double kOrderMarkMs = 450;
constexpr QColor kGoColour(120, 230, 150);
constexpr QColor kNoColour(255, 96, 88);

struct ScrollKey {
  const char* name;
  Point way;
};
constexpr std::array<ScrollKey, 8> kScrollKeys{{{"Left", {-1, 0}},
                                                {"A", {-1, 0}},
                                                {"Right", {1, 0}},
                                                {"D", {1, 0}},
                                                {"Up", {0, -1}},
                                                {"W", {0, -1}},
                                                {"Down", {0, 1}},
                                                {"S", {0, 1}}}};

bool takesOrders(const Level& level) {
  return std::ranges::any_of(level.list(kLevel.teams),
                             [](const Record& team) { return team.get(kTeam.player); });
}

bool isPointerDriven(const Record& type) {
  return std::ranges::any_of(type.get(kType.modes), [](const Record& mode) {
    return std::ranges::any_of(
        std::array{&kMode.target, &kMode.move}, [&](const RecordField* part) {
          return mode.get(*part) &&
                 mode.get(*part).schema().kindKey.find("pointer") != std::string_view::npos;
        });
  });
}

}  // namespace

bool takesInput(const Level& level) {
  return !level.list(kLevel.controls).empty() || !level.list(kLevel.offers).empty() ||
         takesOrders(level) || std::ranges::any_of(level.types(), isPointerDriven);
}

GameScreen::GameScreen(CanvasView& canvas) : canvas_(canvas), camera_(canvas.levelScene()) {}

const Level& GameScreen::level() const { return canvas_.levelScene().shownLevel(); }

const sim::Frame* GameScreen::frame() const { return canvas_.levelScene().live().frame(); }

void GameScreen::reset() {
  abort();
  camera_.reset();
  sentPointer_.reset();
  hovering_ = false;
}

QRectF GameScreen::buildBar() const {
  const QRectF all = canvas_.viewport()->rect();
  return all.adjusted(0, all.height() - (level().list(kLevel.offers).empty() ? 0 : kBuildBarHeight),
                      0, 0);
}

QRectF GameScreen::screenArea() const {
  return QRectF(canvas_.viewport()->rect())
      .adjusted(0, canvas_.inputStrip().height(), 0, -buildBar().height());
}

QRectF GameScreen::viewOnScreen() const { return canvas_.transform().mapRect(view()); }

std::vector<HudBox> GameScreen::hud() const {
  return frame() != nullptr ? layOutHud(*frame(), viewOnScreen(), view().size())
                            : std::vector<HudBox>();
}

std::vector<QRectF> GameScreen::cards() const {
  return offerCards(buildBar(), level().list(kLevel.offers).size());
}

Point GameScreen::pointer() const { return canvas_.worldAt(position_); }

void GameScreen::advance() {
  camera_.advance(scrollWay());
  if (hovering_) sendPointer();
  if (frame() != nullptr && frame()->outcome != sim::Outcome::None) placing_.clear();
}

Point GameScreen::scrollWay() {
  Point way;
  for (const ScrollKey& key : kScrollKeys) {
    const auto found = held_.find(key.name);
    if (found != held_.end() && found->second.empty()) way = way + key.way;
  }
  const QRectF inner = grown(viewOnScreen(), -kScrollEdge);
  if (!hovering_ || dragsView_ || !screenArea().contains(position_) || inner.contains(position_)) {
    atEdge_.invalidate();
    return way;
  }
  if (!atEdge_.isValid()) atEdge_.start();
  if (!atEdge_.hasExpired(kEdgeDwellMs)) return way;
  const auto side = [](double at, double low, double high) {
    return at < low ? -1.0 : at > high ? 1.0 : 0.0;
  };
  return way + Point{side(position_.x(), inner.left(), inner.right()),
                     side(position_.y(), inner.top(), inner.bottom())};
}

void GameScreen::sendPointer() {
  if (std::exchange(sentPointer_, pointer()) != pointer())
    canvas_.play().send(sim::SetPointer{pointer()});
}

bool GameScreen::isHeld(const std::string& control) const {
  return std::ranges::any_of(
      held_, [&](const auto& key) { return std::ranges::count(key.second, control) > 0; });
}

void GameScreen::hold(const QString& key, Keys controls) {
  letGo(key);
  for (const std::string& control : controls) {
    if (!isHeld(control)) canvas_.play().send(sim::SetControl{control, true});
    for (const Record& offer : level().list(kLevel.offers)) {
      if (offer.text(kOffer.control) == control) pickOffer(offer);
    }
  }
  held_[key] = std::move(controls);
}

void GameScreen::letGo(const QString& key) {
  const auto released = held_.extract(key);
  if (!released) return;
  for (const std::string& control : released.mapped()) {
    if (!isHeld(control)) canvas_.play().send(sim::SetControl{control, false});
  }
}

bool GameScreen::claims(const QKeyEvent& event) const {
  const bool isFunctionKey = event.key() >= Qt::Key_F1 && event.key() <= Qt::Key_F35;
  const bool isCommand =
      event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
  if (event.key() == Qt::Key_Escape) return !canvas_.isGameOnly() || !placing_.empty();
  if (!isFunctionKey && !isCommand) return true;
  // Ctrl+S still saves, unless the game has a use for Ctrl itself.
  const QString blocker = isFunctionKey                                     ? keyName(event)
                          : event.modifiers().testFlag(Qt::ControlModifier) ? "Ctrl"
                                                                            : "Alt";
  return !controlsFor(level(), rebindings_, blocker).empty();
}

bool GameScreen::key(const QKeyEvent& event) {
  const QString name = keyName(event);
  if (event.type() == QEvent::KeyPress && !claims(event)) return false;
  if (event.isAutoRepeat()) return true;
  if (event.type() == QEvent::KeyPress) {
    hold(name, controlsFor(level(), rebindings_, name));
  } else {
    letGo(name);
  }
  return true;
}

bool GameScreen::abort() {
  const bool busy = !placing_.empty() || bandStart_;
  while (!held_.empty()) letGo(QString(held_.begin()->first));
  placing_.clear();
  bandStart_.reset();
  rightPress_.reset();
  dragsView_ = false;
  return busy;
}

void GameScreen::pickOffer(const Record& offer) {
  if (!offer.text(kOffer.maker).empty()) return canvas_.play().send(sim::Build{offer.key(), {}});
  placing_ = placing_ == offer.key() ? "" : offer.key();
}

bool GameScreen::pressButton() {
  const std::vector<QRectF> offers = cards();
  for (std::size_t i = 0; i < offers.size(); ++i) {
    if (offers[i].contains(position_)) pickOffer(level().list(kLevel.offers)[i]);
  }
  if (buildBar().contains(position_)) return true;
  for (const HudBox& box : hud()) {
    if (box.control().empty() || !box.box.contains(position_)) continue;
    hold(kPointerKey, {std::string(box.control())});
    return true;
  }
  return false;
}

void GameScreen::press(const PointerEvent& event) {
  move(event);
  if (event.button == Qt::RightButton) {
    rightPress_ = position_;
    return;
  }
  if (pressButton()) return;
  if (!placing_.empty()) {
    canvas_.play().send(sim::Build{placing_, event.at});
    const bool refused = frame() != nullptr && frame()->site && !frame()->site->free;
    if (!refused && !event.modifiers.testFlag(Qt::ShiftModifier)) placing_.clear();
    return;
  }
  sendPointer();
  hold(kPointerKey, controlsFor(level(), rebindings_, kPointerKey));
  if (takesOrders(level()) || !level().list(kLevel.offers).empty() || !takesInput(level()))
    bandStart_ = event.at;
}

void GameScreen::move(const PointerEvent& event) {
  const QPointF before = std::exchange(position_, canvas_.viewportAt(event.at));
  hovering_ = true;
  if (!rightPress_ || !scrolls()) return;
  if (QLineF(*rightPress_, position_).length() > 2 * kClickSlack) dragsView_ = true;
  if (dragsView_) canvas_.pan(position_ - before);
}

void GameScreen::release(const PointerEvent& event) {
  move(event);
  if (event.button == Qt::RightButton) {
    if (!dragsView_ && placing_.empty()) order(event.at);
    if (!dragsView_) placing_.clear();
    rightPress_.reset();
    dragsView_ = false;
    return;
  }
  if (event.touch) sendPointer();
  hovering_ = !event.touch;
  letGo(kPointerKey);
  if (bandStart_ && frame() != nullptr) select(event);
  bandStart_.reset();
}

bool GameScreen::isPlayers(const sim::Sprite& sprite) const {
  const List& teams = level().list(kLevel.teams);
  return sprite.team < teams.size() && teams[sprite.team].get(kTeam.player);
}

void GameScreen::select(const PointerEvent& event) {
  LiveUnits& live = canvas_.levelScene().live();
  const bool isClick = lengthOf(event.at - *bandStart_) * canvas_.zoom() <= kClickSlack;
  std::vector<sim::Sprite> found =
      isClick ? live.at(event.at, canvas_.zoom()) : live.in(boxBetween(*bandStart_, event.at));
  std::erase_if(found, [&](const sim::Sprite& sprite) {
    return live.typeOf(sprite).get(kType.role) == Role::Scenery ||
           (!isClick && takesOrders(level()) && !isPlayers(sprite));
  });
  if (isClick && !found.empty()) found.resize(1);
  // A box round vehicles and buildings means the vehicles.
  const auto standsStill = [&](const sim::Sprite& sprite) {
    return live.values().span(live.typeOf(sprite), kType.speed).high == 0;
  };
  if (!std::ranges::all_of(found, standsStill)) std::erase_if(found, standsStill);

  std::vector<sim::UnitId> units = canvas_.document().selection().live;
  // A finger has no right button: a tap away from the player's units sends those selected.
  if (event.touch && isClick && !units.empty() && takesOrders(level()) &&
      (found.empty() || !isPlayers(found[0])))
    return order(event.at);
  if (!event.modifiers.testFlag(Qt::ShiftModifier)) units.clear();
  for (const sim::Sprite& sprite : found) units.push_back(sprite.id);
  std::ranges::sort(units);
  units.erase(std::ranges::unique(units).begin(), units.end());
  canvas_.document().select({.live = std::move(units)});
}

void GameScreen::order(Point to) {
  if (!takesOrders(level()) || !view().contains(qt(to))) return;
  canvas_.play().send(sim::Order{canvas_.document().selection().live, to});
  ordered_ = to;
  sinceOrder_.start();
}

void GameScreen::paintPlacement(QPainter& painter) const {
  const Record& offer = level().list(kLevel.offers).find(placing_);
  if (!offer || !frame()->site || !hovering_ || !view().contains(qt(pointer()))) return;
  LevelScene& scene = canvas_.levelScene();
  const sim::BuildSite& site = *frame()->site;
  const Record type = level().resolvedType(offer.text(kOffer.type));
  const Costume costume = scene.wardrobe().costume(type, scene.live().values());
  const bool available = frame()->offers[*level().list(kLevel.offers).indexOf(placing_)].available;
  const QColor colour = site.free && available ? kGoColour : kNoColour;
  paintRange(painter, site.at, weaponRange(type, scene.live().values()), colour);
  painter.setBrush(withAlpha(colour, 90));
  painter.setPen(screenPen(painter, colour, 1.5));
  painter.drawRect(costume.shape.boundingRect().translated(qt(site.at)));
  painter.setOpacity(0.75);
  scene.wardrobe().paint(painter, costume, site.at);
  painter.setOpacity(1);
  if (colour == kGoColour) return;
  paintTag(painter, qt(site.at) - QPointF(0, costume.size.height() / 2), 14,
           site.free ? QObject::tr("Not available yet") : QObject::tr("Cannot build here"),
           colour.lighter(130));
}

void GameScreen::paintBorders(QPainter& painter) const {
  for (const QRect& border : QRegion(canvas_.viewport()->rect()) - viewOnScreen().toRect())
    painter.fillRect(border, QColor(10, 12, 16));
}

void GameScreen::paint(QPainter& painter) {
  if (frame() != nullptr) paintPlacement(painter);
  if (bandStart_ && lengthOf(pointer() - *bandStart_) * canvas_.zoom() > kClickSlack)
    paintBand(painter, boxBetween(*bandStart_, pointer()), Qt::white);
  if (sinceOrder_.isValid() && static_cast<double>(sinceOrder_.elapsed()) < kOrderMarkMs) {
    const double left = 1 - static_cast<double>(sinceOrder_.elapsed()) / kOrderMarkMs;
    const double radius = (4 + 14 * left) / canvas_.zoom();
    painter.setPen(
        screenPen(painter, withAlpha(kGoColour, qRound(255 * std::max(left, 0.0))), 2.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(qt(ordered_), radius, radius);
  }
  const InScreenSpace inScreen(painter);
  paintBorders(painter);
  if (frame() == nullptr) return;
  const std::optional<QPointF> pointer = hovering_ ? std::optional(position_) : std::nullopt;
  paintHud(painter, hud(), pointer);
  if (!buildBar().isEmpty())
    paintBuildBar(painter, buildBar(), canvas_.levelScene(), {placing_, pointer, rebindings_});
}

}  // namespace sandtable::editor
