#include "editor/canvas/canvas_view.h"

#include <QAction>
#include <QScreen>
#include <cmath>

#include "editor/canvas/canvas_events.h"
#include "editor/canvas/game/game_screen.h"
#include "editor/canvas/game/hud.h"
#include "editor/canvas/notices.h"
#include "editor/canvas/painting.h"
#include "editor/canvas/scene/level_scene.h"
#include "editor/canvas/viewport_choice.h"
#include "editor/canvas/world_watcher.h"
#include "editor/document/convert.h"
#include "editor/play/sound_player.h"

namespace sandtable::editor {
namespace {

constexpr double kSmallestZoom = 1.0 / 512;
constexpr double kLargestZoom = 64;
constexpr double kFitMargin = 34;
constexpr int kInputStripHeight = 26;

/// The next half power of two above or below.
double steppedZoom(double zoom, int steps) {
  return std::exp2(std::round(2 * std::log2(zoom) + steps * 0.75) / 2);
}

}  // namespace

CanvasView::CanvasView(PlayController& play, QWidget* parent)
    : QGraphicsView(parent),
      play_(play),
      actions_(makeCanvasActions(*this)),
      scene_(std::make_unique<LevelScene>(play.document())),
      game_(std::make_unique<GameScreen>(*this)),
      meter_(std::make_unique<FrameMeter>()),
      sound_(new SoundPlayer(play, this)),
      clock_(new QTimer(this)) {
  setObjectName("canvas");
  setViewport(makeViewport());
  viewport()->setAutoFillBackground(false);
  viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
  setScene(scene_.get());
  setFrameShape(QFrame::NoFrame);
  setViewportUpdateMode(FullViewportUpdate);
  // The camera is the transform alone: scroll bars would round it and tie it to a scene rectangle.
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setAlignment(Qt::AlignLeft | Qt::AlignTop);
  setTransformationAnchor(NoAnchor);
  setInteractive(false);
  setAttribute(Qt::WA_InputMethodEnabled, false);
  events_ = new CanvasEvents(*this);

  clock_->setTimerType(Qt::PreciseTimer);
  connect(clock_, &QTimer::timeout, this, &CanvasView::advance);
  connect(&play, &PlayController::stateChanged, this, &CanvasView::followPlayState);
  connect(&play, &PlayController::problemChanged, this, &CanvasView::refresh);
  connect(&document(), &Document::levelChanged, this, &CanvasView::refresh);
  connect(&document(), &Document::fileChanged, this, &CanvasView::refresh);
  connect(&document(), &Document::selectionChanged, this, &CanvasView::refresh);
  connect(&play, &PlayController::frameChanged, this, [this] {
    if (!clock_->isActive()) advance();
  });
  connect(&play, &PlayController::launched, this, [this] {
    scene_->effects().clear();
    game_->reset();
  });
  connect(&play, &PlayController::happened, this, [this](const std::vector<sim::Event>& events) {
    scene_->startEffects(events, play_.frame()->level);
  });
  connectActions();
  followPlayState();
  fitWorld();
}

CanvasView::~CanvasView() {
  // Closing takes the focus away, which must not reach inputs that are already gone.
  delete events_;
  play_.disconnect(this);
}

void CanvasView::connectActions() {
  connect(actions_.zoomIn, &QAction::triggered, this, [this] { setZoom(steppedZoom(zoom(), 1)); });
  connect(actions_.zoomOut, &QAction::triggered, this,
          [this] { setZoom(steppedZoom(zoom(), -1)); });
  connect(actions_.zoomReset, &QAction::triggered, this, [this] { setZoom(1); });
  connect(actions_.fit, &QAction::triggered, this, &CanvasView::fitWorld);
  for (const QAction* aid :
       {actions_.grid, actions_.shapes, actions_.targets, actions_.modes, actions_.frameRate})
    connect(aid, &QAction::toggled, this, &CanvasView::advance);
  connect(actions_.mute, &QAction::toggled, sound_, &SoundPlayer::setMuted);
  sound_->setMuted(actions_.mute->isChecked());
  connect(actions_.gameInput, &QAction::toggled, this, [this](bool game) {
    game_->abort();
    game_->leave();
    if (input_ != nullptr) input_->abort();
    events_->abort();
    if (game && !cameraBeforeGame_) cameraBeforeGame_ = camera_;
    if (game) setFocus();
    for (QAction* action : {actions_.zoomIn, actions_.zoomOut, actions_.zoomReset, actions_.fit})
      action->setEnabled(!game);
    followPlayState();
  });
}

void CanvasView::setGameOnly() {
  gameOnly_ = true;
  actions_.gameInput->setShortcuts(QList<QKeySequence>());
  actions_.gameInput->setChecked(true);
}

void CanvasView::followPlayState() {
  const bool changed = std::exchange(inPlay_, !play_.isStopped()) != inPlay_;
  actions_.gameInput->setEnabled(inPlay_ || gameOnly_);
  if (changed && !gameOnly_) {
    scene_->showPlay(play_.frame(), 1);
    actions_.gameInput->setChecked(inPlay_ && takesInput(document().level()) && !play_.autopilot());
    if (!inPlay_ && cameraBeforeGame_) moveCamera(*std::exchange(cameraBeforeGame_, {}));
    if (camera_.fitted) fitWorld();
  }
  // The player may move the camera of a paused game.
  if (play_.state() == PlayState::Playing || (inPlay_ && showsGame() && game_->scrolls())) {
    clock_->start(static_cast<int>(1000 / std::clamp(screen()->refreshRate(), 30.0, 240.0)));
  } else {
    clock_->stop();
  }
  // While the clock runs it alone asks for frames, or each edit would draw one more.
  setViewportUpdateMode(clock_->isActive() ? NoViewportUpdate : FullViewportUpdate);
  advance();
}

void CanvasView::advance() {
  scene_->showPlay(play_.frame(), play_.tickFraction());
  if (showsGame()) {
    game_->advance();
    moveCamera(cameraShowing(game_->view(), game_->screenArea()));
  }
  requestFrames();
  viewport()->update();
}

void CanvasView::requestFrames() {
  sim::FrameRequest request = request_;
  request.targetLinks = actions_.targets->isChecked();
  request.placingOffer = showsGame() ? game_->placing() : "";
  request.placingAt = request.placingOffer.empty() ? Point() : game_->pointer();
  // Some slack, so that a pan shows units before the next frame comes.
  constexpr double kSlackPixels = 200;
  constexpr double kSmallestReach = 128;
  const QRectF watched =
      WorldWatcher::watches(*this) ? visibleWorld() | scene_->worldRect() : visibleWorld();
  const QRectF needed = grown(watched, std::max(scene_->live().reach(), kSmallestReach));
  const double slack = kSlackPixels / zoom();
  const QRectF held = boxBetween(request.topLeft, request.bottomRight);
  if (!held.contains(grown(needed, slack / 2)) || !grown(needed, 2 * slack).contains(held)) {
    request.topLeft = pointOf(grown(needed, slack).topLeft());
    request.bottomRight = pointOf(grown(needed, slack).bottomRight());
  }
  const auto parts = [](const sim::FrameRequest& of) {
    return std::tie(of.topLeft, of.bottomRight, of.targetLinks, of.placingOffer, of.placingAt);
  };
  if (parts(request) == parts(request_)) return;
  request_ = request;
  play_.setFrameRequest(std::move(request));
}

void CanvasView::setInput(CanvasInput* input) {
  if (!showsGame()) events_->abort();
  input_ = input;
}

CanvasInput& CanvasView::input() const {
  static CanvasInput nobody;
  if (showsGame()) return *game_;
  return input_ != nullptr ? *input_ : nobody;
}

void CanvasView::abortGesture() { events_->abort(); }

void CanvasView::refresh() {
  if (!clock_->isActive()) viewport()->update();
}

QRect CanvasView::inputStrip() const {
  if (gameOnly_ || !inPlay_ || !(showsGame() || takesInput(scene_->shownLevel()))) return {};
  return {0, 0, viewport()->width(), kInputStripHeight};
}

double CanvasView::zoom() const { return camera_.zoom; }

void CanvasView::setZoom(double zoom) { zoomAt(QRectF(viewport()->rect()).center(), zoom); }

void CanvasView::zoomAt(QPointF viewportPosition, double zoom) {
  if (showsGame()) return;
  zoom = std::clamp(zoom, kSmallestZoom, kLargestZoom);
  const Point offset = pointOf(viewportPosition - QRectF(viewport()->rect()).center());
  moveCamera({camera_.centre + offset * (1 / camera_.zoom - 1 / zoom), zoom, false});
}

void CanvasView::pan(QPointF shift) {
  const Point by = pointOf(shift) * (-1 / zoom());
  if (!showsGame()) return centreOn(camera_.centre + by);
  game_->scroll(by);
  advance();
}

void CanvasView::centreOn(Point point) {
  if (!showsGame()) return moveCamera({point, zoom(), false});
  game_->scroll(point - pointOf(game_->view().center()));
  advance();
}

CanvasView::Camera CanvasView::cameraShowing(const QRectF& world, const QRectF& screen) const {
  const double zoom = std::clamp(std::min(screen.width() / std::max(world.width(), 1.0),
                                          screen.height() / std::max(world.height(), 1.0)),
                                 kSmallestZoom, kLargestZoom);
  const QPointF offCentre = QRectF(viewport()->rect()).center() - screen.center();
  return {pointOf(world.center() + offCentre / zoom), zoom, false};
}

void CanvasView::fitWorld() {
  if (showsGame()) return;
  QRectF shown = scene_->worldRect();
  if (!inPlay_) shown |= scene_->placed().boundsOfAll();
  Camera camera = cameraShowing(shown, grown(viewport()->rect(), -kFitMargin));
  camera.fitted = true;
  moveCamera(camera);
}

void CanvasView::reveal(const Keys& things) {
  const QRectF bounds = scene_->placed().boundsOf(things);
  if (bounds.isNull() || showsGame() || visibleWorld().contains(bounds)) return;
  Camera camera = cameraShowing(bounds, grown(viewport()->rect(), -kFitMargin));
  camera.zoom = std::min(camera.zoom, zoom());
  moveCamera(camera);
}

void CanvasView::moveCamera(const Camera& camera) {
  camera_ = camera;
  camera_.centre = {std::clamp(camera.centre.x, -kCoordinateLimit, kCoordinateLimit),
                    std::clamp(camera.centre.y, -kCoordinateLimit, kCoordinateLimit)};
  // Whole pixels keep tiles and stamps sharp.
  const QPoint shift =
      (QRectF(viewport()->rect()).center() - qt(camera_.centre) * zoom()).toPoint();
  const QTransform next(zoom(), 0, 0, zoom(), shift.x(), shift.y());
  const QRectF shown =
      next.inverted().mapRect(QRectF(0, 0, viewport()->width() - 1, viewport()->height() - 1));
  if (next == transform() && shown == sceneRect()) return;
  setTransform(next);
  setSceneRect(shown);
  requestFrames();
  refresh();
  emit viewChanged();
}

QRectF CanvasView::visibleWorld() const {
  return transform().inverted().mapRect(QRectF(viewport()->rect()));
}

Point CanvasView::worldAt(QPointF viewportPosition) const {
  return pointOf(transform().inverted().map(viewportPosition));
}

QPointF CanvasView::viewportAt(Point world) const { return transform().map(qt(world)); }

Point CanvasView::snapped(Point point, Qt::KeyboardModifiers modifiers) const {
  const bool toGrid = actions_.snap->isChecked() != modifiers.testFlag(Qt::ControlModifier);
  const auto along = [&](double value, const RealField& tile) {
    const double step = toGrid ? std::max(document().level().map().get(tile), 1.0) / 2 : 1;
    // Adding zero turns -0 into 0.
    return std::clamp(std::round(value / step) * step, -kCoordinateLimit, kCoordinateLimit) + 0.0;
  };
  return {along(point.x, kMap.tileWidth), along(point.y, kMap.tileHeight)};
}

void CanvasView::resizeEvent(QResizeEvent* event) {
  QGraphicsView::resizeEvent(event);
  if (showsGame()) return advance();
  if (camera_.fitted) return fitWorld();
  moveCamera(camera_);
}

void CanvasView::paintEvent(QPaintEvent* event) {
  QElapsedTimer timer;
  timer.start();
  const QRectF area = showsGame() ? game_->view() : visibleWorld();
  scene_->setView(area, zoom());
  scene_->setPlayerView(game_->view());
  scene_->setAids({.editing = !showsGame(),
                   .grid = actions_.grid->isChecked(),
                   .shapes = actions_.shapes->isChecked(),
                   .targets = actions_.targets->isChecked(),
                   .modes = actions_.modes->isChecked()});
  QGraphicsView::paintEvent(event);
  meter_->countFrame(static_cast<double>(timer.nsecsElapsed()) / 1e6);
}

void CanvasView::paintHudOverWorld(QPainter& painter) {
  const sim::Frame* frame = scene_->live().frame();
  if (frame == nullptr) return;
  const QRectF screen = viewport()->rect().adjusted(0, inputStrip().height(), 0, 0);
  const QRectF area = transform().mapRect(scene_->worldRect()) & screen;
  const InScreenSpace inScreen(painter);
  if (!area.isEmpty()) paintHud(painter, layOutHud(*frame, area, game_->view().size()));
}

void CanvasView::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
  if (!showsGame()) paintHudOverWorld(*painter);
  painter->save();
  painter->setRenderHint(QPainter::Antialiasing);
  input().paint(*painter);
  painter->restore();

  const InScreenSpace inScreen(*painter);
  const QRect strip = inputStrip();
  if (!strip.isEmpty()) {
    paintInputStrip(*painter, strip,
                    !showsGame() ? InputOwner::Editor
                    : hasFocus() ? InputOwner::Game
                                 : InputOwner::Elsewhere);
  }
  const QRect rest = viewport()->rect().adjusted(0, strip.height(), 0, 0);
  paintPlayNotices(*painter, rest, play_);
  if (actions_.frameRate->isChecked()) {
    meter_->paint(*painter, showsGame() ? game_->screenArea().toRect() : rest,
                  scene_->spritesDrawn());
  }
}

}  // namespace sandtable::editor
