// Times the whole main window, panels and all, and prints one JSON object. editor.py runs it.
//
//   editor_bench level OUT.sandtable    writes 100,000 placed units on 1024 x 1024 tiles
//   editor_bench gestures FILE          milliseconds until each gesture on that level has shown
//   editor_bench panels FILE            the longest that each panel holds the window there
//   editor_bench battle COUNT           Melee in play, with a stat being dragged

#include <fmt/format.h>

#include <QAction>
#include <QApplication>
#include <QElapsedTimer>
#include <QRegularExpression>
#include <QTest>
#include <random>

#include "core/formats/native.h"
#include "core/level/edits.h"
#include "editor/canvas/scene/level_scene.h"
#include "editor/panels/form/field_row.h"
#include "tests/driver/driver.h"
#include "tests/support/levels.h"

namespace sandtable::test {
namespace {

using Figures = std::vector<std::pair<std::string, double>>;

Level largeLevel() {
  constexpr int kSide = 1024;
  Level level = levelFrom(R"(
    "world": {"width": 32768, "height": 32768},
    "types": {"tank": {"label": "Tank", "speed": 10, "look": {"figure": "picture",
              "picture": "builtin:sprites/tank.svg", "width": 32, "height": 32}}},
    "map": {"columns": 1024, "rows": 1024, "layers": {"ground": {"kind": "tiles"}}, "tilesets": {
      "meadow": {"picture": "builtin:tiles/meadow.svg", "count": 208, "columns": 16}}})");
  std::mt19937_64 random(1);
  std::vector<Tile> cells(std::size_t{kSide} * kSide);
  for (Tile& cell : cells) cell.bits = 1 + random() % 8;
  level = withValue(level, Path("map.layers.ground.tiles"), Tiles(kSide, kSide, cells));
  std::vector<Record> units(100'000);
  for (Record& unit : units) {
    const Point at{static_cast<double>(random() % 32768), static_cast<double>(random() % 32768)};
    unit = movedTo(Record(kUnit, newThingId(random)), at).with(kUnit.type, std::string("tank"));
  }
  return withThings(level, std::move(units));
}

double millisecondsOf(const std::function<void()>& action) {
  QElapsedTimer timer;
  timer.start();
  action();
  Driver::settle();
  return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// Checks, panels and the recovery copy follow an edit after a moment.
double longestPauseWhileResting() {
  double longest = 0;
  for (const QDeadlineTimer rest(900); !rest.hasExpired(); QThread::msleep(1))
    longest = std::max(longest, millisecondsOf([] {}));
  return longest;
}

/// Holds the left button on a widget while it lives.
class Grip {
 public:
  Grip(QWidget* widget, QPoint at)
      : window_(widget->window()->windowHandle()), at_(widget->mapTo(widget->window(), at)) {
    QTest::mouseMove(window_, at_);
    QTest::mousePress(window_, Qt::LeftButton, {}, at_);
  }
  Grip(const Grip&) = delete;
  Grip& operator=(const Grip&) = delete;
  ~Grip() { QTest::mouseRelease(window_, Qt::LeftButton, {}, at_); }

  void moveBy(int pixels) { QTest::mouseMove(window_, at_ += QPoint(pixels, 0)); }

 private:
  QWindow* window_;
  QPoint at_;
};

Grip gripOfSpeed(const Driver& user, const QString& type) {
  QWidget* label = user.field("types." + type + ".speed")->label();
  return {label, label->rect().center()};
}

Figures timeGestures(const QString& file) {
  const QTemporaryDir folder;
  QFile::copy(file, folder.filePath("large.sandtable"));
  const Driver user(folder.filePath("large.sandtable"));
  editor::CanvasView& view = user.open().view;
  Figures figures;
  double longestPause = 0;
  const auto time = [&](const std::string& name, int repeats,
                        const std::function<void(int)>& action) {
    double total = 0;
    for (int i = 0; i < repeats; ++i) total += millisecondsOf([&] { action(i); });
    figures.emplace_back(name, total / repeats);
    longestPause = std::max(longestPause, longestPauseWhileResting());
  };
  const auto timeEdit = [&](const std::string& name, int repeats,
                            const std::function<void(int)>& action) {
    const Level before(user.level().root());
    time(name, repeats, action);
    if (user.level().sameAs(before)) throw std::runtime_error(name + " changed nothing");
  };
  const auto thereAndBack = [](int i) { return i < 10 ? 1 : -1; };
  const auto timeSmallGestures = [&](const std::string& where) {
    user.press(Qt::Key_S);
    const Keys near = view.levelScene().placed().unitsIn({16084, 16084, 600, 600});
    time("click" + where, 20, [&](int i) {
      user.clickWorld(positionOf(user.level().things().find(near.at(i % near.size()))));
    });
    time("pan" + where, 20, [&](int i) { view.pan({16.0 * thereAndBack(i), 0}); });
    time("zoom" + where, 20,
         [&](int i) { view.setZoom(view.zoom() * (1 + 0.02 * thereAndBack(i))); });
    user.document().select({.record = Path("types.tank")});
    {
      Grip label = gripOfSpeed(user, "tank");
      timeEdit("stat drag" + where, 20, [&](int /*i*/) { label.moveBy(4); });
    }
    user.press(Qt::Key_B);
    Grip brush(view.viewport(), view.viewport()->rect().center());
    timeEdit("brush stroke" + where, 20, [&](int /*i*/) { brush.moveBy(12); });
  };
  view.centreOn({16384, 16384});
  view.setZoom(1);
  timeSmallGestures(", at 100%");
  view.fitWorld();
  timeSmallGestures(", all in view");

  user.press(Qt::Key_S);
  view.setFocus();
  time("select all", 1, [&](int /*i*/) { user.press(Qt::CTRL | Qt::Key_A); });
  const auto timeKey = [&](const std::string& name, QKeyCombination keys) {
    timeEdit(name, 1, [&](int /*i*/) { user.press(keys); });
  };
  timeKey("move all", Qt::SHIFT | Qt::Key_Right);
  timeKey("undo it", Qt::CTRL | Qt::Key_Z);
  timeKey("delete all", Qt::Key_Delete);
  timeKey("undo that", Qt::CTRL | Qt::Key_Z);
  time("save", 1, [&](int /*i*/) { user.press(Qt::CTRL | Qt::Key_S); });
  time("play", 1, [&](int /*i*/) {
    user.press(Qt::Key_F5);
    while (view.levelScene().live().frame() == nullptr) Driver::settle();
  });
  figures.emplace_back("longest pause between gestures", longestPause);
  return figures;
}

Figures timePanels(const QString& file) {
  const QTemporaryDir folder;
  QFile::copy(file, folder.filePath("large.sandtable"));
  const Driver user(folder.filePath("large.sandtable"));
  editor::CanvasView& view = user.open().view;
  view.centreOn({16384, 16384});
  view.setZoom(1);
  const Keys near = view.levelScene().placed().unitsIn({16284, 16284, 200, 200});
  Figures figures;
  for (QAction* panel : user.window().findChildren<QAction*>(QRegularExpression("^panel_"))) {
    const auto time = [&](const std::string& name, const std::function<void()>& action) {
      const double atOnce = millisecondsOf(action);
      figures.emplace_back(panel->text().remove('&').toStdString() + ": " + name,
                           std::max(atOnce, longestPauseWhileResting()));
    };
    const auto press = [&](QKeyCombination keys) {
      view.setFocus();
      user.press(keys);
    };
    if (panel->isChecked()) panel->trigger();
    time("open", [&] { panel->trigger(); });
    user.document().select({.things = {near.at(0)}});
    time("move one", [&] { press(Qt::Key_Right); });
    time("select all", [&] { press(Qt::CTRL | Qt::Key_A); });
    user.document().select({});
    press(Qt::Key_F5);
    longestPauseWhileResting();
    time("in play", [] {});
    user.open().play.stop();
    panel->trigger();
  }
  return figures;
}

Figures timeBattle(const QString& count) {
  constexpr double kSeconds = 4;
  const Driver user(with(example("melee"), {"vars.n=" + count.toStdString()}));
  editor::CanvasView& view = user.open().view;
  const editor::PlayController& play = user.open().play;
  user.press(Qt::Key_F5);
  Driver::waitFor("the battle", [&] { return play.frame() && play.frame()->seconds > 4; });
  user.document().select({.record = Path("types.a")});
  Figures figures;
  const auto measure = [&](const std::string& where) {
    Grip label = gripOfSpeed(user, "a");
    int moves = 0;
    QTimer hand;
    QObject::connect(&hand, &QTimer::timeout,
                     [&] { label.moveBy(++moves / 10 % 2 == 0 ? 4 : -4); });
    hand.start(16);
    struct PaintCounter : QObject {
      int paints = 0;
      bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        paints += event->type() == QEvent::Paint ? 1 : 0;
        return false;
      }
    } counter;
    view.viewport()->installEventFilter(&counter);
    const double start = play.frame()->seconds;
    QEventLoop loop;
    QTimer::singleShot(static_cast<int>(kSeconds * 1000), Qt::PreciseTimer, &loop,
                       &QEventLoop::quit);
    loop.exec();
    figures.emplace_back("frames a second" + where, counter.paints / kSeconds);
    figures.emplace_back("game speed" + where, (play.frame()->seconds - start) / kSeconds);
  };
  measure(", all in view");
  view.setZoom(1);
  measure(", at 100%");
  return figures;
}

}  // namespace
}  // namespace sandtable::test

int main(int argc, char** argv) {
  namespace test = sandtable::test;
  qputenv("SANDTABLE_VIEWPORT", "raster");
  const QApplication application(argc, argv);
  const QStringList words = QApplication::arguments().mid(1);
  if (words.size() != 2) {
    fmt::print(stderr, "see the top of editor_bench.cpp for its usage\n");
    return 2;
  }
  if (words[0] == "level") {
    sandtable::editor::writeAtomically(words[1], sandtable::writeNative(test::largeLevel()));
    return 0;
  }
  std::vector<std::string> members;
  for (const auto& [name, value] : words[0] == "gestures" ? test::timeGestures(words[1])
                                   : words[0] == "panels" ? test::timePanels(words[1])
                                                          : test::timeBattle(words[1]))
    members.push_back(fmt::format("\"{}\": {:.2f}", name, value));
  fmt::print("{{{}}}\n", fmt::join(members, ", "));
  return 0;
}
