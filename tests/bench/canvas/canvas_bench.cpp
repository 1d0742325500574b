// Times the canvas on the raster viewport at 1280 x 720, and prints one JSON object of
// milliseconds. canvas.py runs it.
//
//   canvas_bench sprites COUNT IN_VIEW PIXELS   a frame of moving, turned sprites
//   canvas_bench picture OUT.png                the sprite, for the peer

#include <fmt/format.h>

#include <QApplication>
#include <cmath>
#include <ctime>

#include "editor/canvas/type_picture.h"
#include "tests/support/stage.h"

namespace sandtable::test {
namespace {

constexpr QSize kBenchScreen(1280, 720);

/// Of every thread of this process.
double cpuMilliseconds() { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

Level tankLevel() {
  return levelFrom(R"(
    "types": {"tank": {"speed": 10, "health_bar": "never", "look": {"figure": "picture",
              "picture": "builtin:sprites/tank.svg", "width": 32, "height": 32}}})");
}

void timeSprites(int count, int inView, double pixels) {
  constexpr int kWarmUp = 10;
  constexpr int kFrames = 100;
  const double zoom = pixels / 32;
  const QSizeF world = QSizeF(kBenchScreen) / zoom * std::sqrt(static_cast<double>(count) / inView);
  Stage stage(tankLevel(), kBenchScreen);
  stage.view.commands().grid->setChecked(false);
  stage.view.setZoom(zoom);
  stage.view.centreOn({world.width() / 2, world.height() / 2});

  const auto frame = std::make_shared<sim::Frame>();
  frame->level = stage.document.level();
  frame->breeds = std::make_shared<const std::vector<Record>>(frame->level.types().items());
  frame->worldSize = {world.width(), world.height()};
  std::mt19937 random(1);
  std::uniform_real_distribution<float> draw;
  for (int i = 0; i < count; ++i) {
    const Point facing = direction(360 * draw(random));
    frame->sprites.push_back({.x = draw(random) * static_cast<float>(world.width()),
                              .y = draw(random) * static_cast<float>(world.height()),
                              .facingX = static_cast<float>(facing.x),
                              .facingY = static_cast<float>(facing.y),
                              .id = static_cast<sim::UnitId>(i + 1)});
  }
  double start = 0;
  for (int i = -kWarmUp; i < kFrames; ++i) {
    if (i == 0) start = cpuMilliseconds();
    for (sim::Sprite& sprite : frame->sprites) {
      sprite.lastX = std::exchange(sprite.x, sprite.x + sprite.facingX);
      sprite.lastY = std::exchange(sprite.y, sprite.y + sprite.facingY);
    }
    stage.view.levelScene().showPlay(frame, 0.5);
    stage.view.viewport()->update();
    QCoreApplication::processEvents();
  }
  fmt::print("{{\"ms\": {:.3f}, \"drawn\": {}}}\n", (cpuMilliseconds() - start) / kFrames,
             stage.view.levelScene().spritesDrawn());
}

}  // namespace
}  // namespace sandtable::test

int main(int argc, char** argv) {
  namespace test = sandtable::test;
  qputenv("SANDTABLE_VIEWPORT", "raster");
  const QApplication application(argc, argv);
  const test::ScratchSettings settings;
  const QStringList words = QApplication::arguments().mid(1);
  if (words.size() == 4 && words[0] == "sprites") {
    test::timeSprites(words[1].toInt(), words[2].toInt(), words[3].toDouble());
  } else if (words.size() == 2 && words[0] == "picture") {
    const test::Stage stage(test::tankLevel());
    return sandtable::editor::typePicture(stage.document, "tank", 34, 1)
                   .copy(1, 1, 32, 32)
                   .save(words[1])
               ? 0
               : 1;
  } else {
    fmt::print(stderr, "see the top of canvas_bench.cpp for its usage\n");
    return 2;
  }
  return 0;
}
