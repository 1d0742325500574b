// Times the canvas on the raster viewport at 1280 x 720, and prints one JSON object of
// milliseconds. canvas.py runs it.
//
//   canvas_bench sprites COUNT IN_VIEW PIXELS   a frame of moving, turned sprites
//   canvas_bench picture OUT.png                the sprite, for the peer
//   canvas_bench editing                        gestures on 100,000 units and a large map

#include <fmt/format.h>

#include <QApplication>
#include <cmath>
#include <ctime>

#include "core/level/edits.h"
#include "editor/canvas/painting.h"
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

Level largeLevel() {
  constexpr int kSide = 1024;
  Level level = levelFrom(R"(
    "world": {"width": 32768, "height": 32768},
    "map": {"columns": 1024, "rows": 1024, "layers": {"ground": {"kind": "tiles"}}, "tilesets": {
      "meadow": {"picture": "builtin:tiles/meadow.svg", "count": 208, "columns": 16}}})");
  std::mt19937_64 random(1);
  std::vector<Tile> cells(std::size_t{kSide} * kSide);
  for (Tile& cell : cells) cell.bits = 1 + random() % 8;
  level = withValue(level, Path("map.layers.ground.tiles"), Tiles(kSide, kSide, cells));
  level = withValue(level, Path(kLevel.types), tankLevel().types());
  std::vector<Record> units(100'000);
  for (Record& unit : units) {
    const Point at{static_cast<double>(random() % 32768), static_cast<double>(random() % 32768)};
    unit = movedTo(Record(kUnit, newThingId(random)), at).with(kUnit.type, std::string("tank"));
  }
  return withThings(level, std::move(units));
}

void timeEditing() {
  const Level level = largeLevel();
  std::string json;
  const auto time = [&](std::string_view name, int repeats, const std::function<void()>& action) {
    const double start = cpuMilliseconds();
    for (int i = 0; i < repeats; ++i) {
      action();
      QCoreApplication::processEvents();
    }
    json += fmt::format("{}\"{}\": {:.1f}", json.empty() ? "{" : ", ", name,
                        (cpuMilliseconds() - start) / repeats);
  };
  std::optional<Stage> made;
  time("first paint", 1, [&] { made.emplace(level, kBenchScreen); });
  Stage& stage = *made;
  int step = 0;
  const auto timeGestures = [&](const std::string& where) {
    QCoreApplication::processEvents();
    time("click, " + where, 20, [&] {
      const Keys near =
          stage.view.levelScene().placed().unitsIn(editor::grown({16384, 16384, 0, 0}, 300));
      stage.hands.click(positionOf(stage.thing(near.at(++step % near.size()))));
    });
    time("pan, " + where, 20, [&] { stage.view.pan({++step % 20 < 10 ? 16.0 : -16.0, 0}); });
    time("zoom, " + where, 20,
         [&] { stage.view.setZoom(stage.view.zoom() * (++step % 20 < 10 ? 1.02 : 0.98)); });
    time("stat, " + where, 20, [&] {
      stage.document.edit(
          "Speed", withValue(stage.document.level(), Path("types.tank.speed"), 1.0 * ++step));
    });
  };
  timeGestures("at 100%");
  stage.view.fitWorld();
  timeGestures("all in view");
  QUndoStack& history = stage.document.undoStack();
  time("select all", 1, [&] { stage.hands.tap(Qt::Key_A, Qt::ControlModifier); });
  time("move all", 1, [&] { stage.hands.tap(Qt::Key_Right, Qt::ShiftModifier); });
  time("undo move", 1, [&] { history.undo(); });
  time("delete all", 1, [&] { stage.hands.tap(Qt::Key_Delete); });
  time("undo delete", 1, [&] { history.undo(); });
  time("play", 1, [&] {
    stage.play.step();
    if (!eventuallyShown(stage.view, [](const sim::Frame&) { return true; })) qFatal("no frame");
  });
  fmt::print("{}}}\n", json);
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
  } else if (words == QStringList{"editing"}) {
    test::timeEditing();
  } else {
    fmt::print(stderr, "see the top of canvas_bench.cpp for its usage\n");
    return 2;
  }
  return 0;
}
