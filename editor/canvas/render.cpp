#include "editor/canvas/render.h"

#include <QPainter>

#include "core/level/error.h"
#include "editor/canvas/game/hud.h"
#include "editor/canvas/scene/level_scene.h"

namespace sandtable::editor {
namespace {

QImage renderWorld(LevelScene& scene) {
  const QRectF world = scene.worldRect();
  const double zoom = std::min(1.0, kLargestRenderSide / std::max(world.width(), world.height()));
  QImage image((world.size() * zoom).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
  const QRectF shown(QPointF(), QSizeF(image.size()) / zoom);
  const QRectF view = startingView(scene.shownLevel().world(), world.size());
  scene.setView(shown, zoom);
  scene.setPlayerView(view);
  QPainter painter(&image);
  scene.render(&painter, image.rect(), shown, Qt::IgnoreAspectRatio);
  if (const sim::Frame* frame = scene.live().frame())
    paintHud(painter, layOutHud(*frame, image.rect(), view.size()));
  return image;
}

}  // namespace

QImage renderPlaced(Document& document) {
  LevelScene scene(document);
  return renderWorld(scene);
}

QImage renderPlayed(Document& document, sim::Tick ticks, const sim::Options& options) {
  LevelScene scene(document);
  scene.setAids({.editing = false});
  scene.setView(scene.worldRect(), 1);
  sim::Simulation simulation(document.level(), options);
  simulation.listen({sim::EventKind::Effect});
  for (sim::Tick tick = 0; tick < ticks; ++tick) {
    simulation.step();
    if (!simulation.fault().empty()) throw Error(simulation.fault());
    scene.startEffects(simulation.takeEvents(), document.level());
  }
  scene.showPlay(std::make_shared<const sim::Frame>(simulation.frame()), 1);
  return renderWorld(scene);
}

}  // namespace sandtable::editor
