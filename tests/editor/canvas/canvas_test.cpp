#include <QOpenGLWidget>
#include <QScreen>
#include <QSignalSpy>
#include <random>

#include "core/level/edits.h"
#include "editor/canvas/painting.h"
#include "editor/canvas/render.h"
#include "editor/canvas/type_picture.h"
#include "editor/tools/spawner_tool.h"
#include "tests/support/stage.h"

// moc reads a # in a raw string as a directive.
#ifndef Q_MOC_RUN
#include "tests/editor/canvas/sample_levels.h"
#endif

namespace sandtable::test {

/// The canvas as a designer uses it: what it draws, its tools, and editing during play.
class CanvasTest : public QObject {
  Q_OBJECT

  ScratchSettings settings_;

  /// The share of the lit pixels of `a` that have nothing like them within a pixel in `b`. Stamps
  /// land on whole pixels, so they may be that far off.
  static double difference(const QImage& a, const QImage& b, QRgb background) {
    const auto alike = [](QRgb one, QRgb other) {
      return std::max({std::abs(qRed(one) - qRed(other)), std::abs(qGreen(one) - qGreen(other)),
                       std::abs(qBlue(one) - qBlue(other))}) <= 90;
    };
    int lit = 0;
    int different = 0;
    for (int y = 1; y < a.height() - 1; ++y) {
      for (int x = 1; x < a.width() - 1; ++x) {
        lit += a.pixel(x, y) != background ? 1 : 0;
        bool matched = false;
        for (int i = 0; i < 9 && !matched; ++i)
          matched = alike(a.pixel(x, y), b.pixel(x + i % 3 - 1, y + i / 3 - 1));
        different += matched ? 0 : 1;
      }
    }
    return static_cast<double>(different) / lit;
  }

 private slots:
  void init() {
    QSettings().clear();
    qputenv("SANDTABLE_VIEWPORT", "raster");
  }

  void drawsUnitsTurnedTintedAndInOrder() {
    Stage stage(overlappingUnits());
    QCOMPARE(stage.colourAt({110, 110}), QColor(Qt::red));
    QCOMPARE(stage.colourAt({110, 150}), QColor(Qt::red));
    QCOMPARE(stage.colourAt({122, 110}), QColor(Qt::green));
    QCOMPARE(stage.colourAt({150, 110}), QColor(Qt::black));
    QCOMPARE(stage.colourAt({300, 110}), QColor(Qt::blue));
    stage.document.edit("Tint", with(stage.document.level(), {"teams.red.colour=#ffff00"}));
    QCOMPARE(stage.colourAt({110, 150}), QColor(Qt::yellow));
    stage.view.setZoom(40);
    stage.view.centreOn({110, 150});
    QCOMPARE(stage.colourAt({110, 150}), QColor(Qt::yellow));
    QCOMPARE(editor::typePicture(stage.document, "box", 24, 2).toImage().pixelColor(24, 24),
             QColor(Qt::green));
  }

  void stampsLookLikeDirectPainting() {
    const editor::FileAssets assets;
    Level level = gallery();
    level = with(level, {"types.rock.look.roughness=0", "types.rock.look.most_corners=12"});
    editor::Document document(table(), assets, {.level = level, .file = {}});
    const QImage stamped = editor::renderPlaced(document);
    QImage direct(stamped.size(), QImage::Format_RGB32);
    direct.fill(0xff203040);
    QPainter painter(&direct);
    editor::LevelScene scene(document);
    for (const Record& unit : level.things()) {
      scene.wardrobe().paint(
          painter, scene.wardrobe().costume(level.resolvedUnit(unit), document.startValues()),
          positionOf(unit), direction(unit.get(kThing.heading)));
    }
    QCOMPARE_LT(difference(direct, stamped, 0xff203040), 0.01);
  }

  void openGlDrawsWhatRasterDraws_data() {
    QTest::addColumn<double>("zoom");
    QTest::newRow("dots") << 0.05;
    QTest::newRow("stamps") << 1.0;
    QTest::newRow("more than one atlas") << 9.0;
  }
  void openGlDrawsWhatRasterDraws() {
    QFETCH(const double, zoom);
    std::vector<QImage> pictures;
    for (const char* viewport : {"raster", "opengl"}) {
      qputenv("SANDTABLE_VIEWPORT", viewport);
      Stage stage(gallery());
      stage.view.commands().grid->setChecked(false);
      stage.view.setZoom(zoom);
      stage.view.viewport()->repaint();
      auto* openGl = qobject_cast<QOpenGLWidget*>(stage.view.viewport());
      QCOMPARE(openGl != nullptr, !pictures.empty());
      const QRect world =
          stage.view.transform().mapRect(QRectF(0, 0, 640, 480)).toRect().adjusted(1, 1, -1, -1) &
          stage.view.rect();
      QImage picture;
      QVERIFY(eventually([&] {
        picture = stage.view.screen()->grabWindow(stage.view.winId()).toImage().copy(world);
        return pictures.empty() ? picture.pixel(0, 0) == 0xff203040
                                : difference(pictures[0], picture, 0xff203040) < 0.01;
      }));
      pictures.push_back(picture);
    }
    QImage blank = pictures[0];
    blank.fill(0xff203040);
    QCOMPARE_GT(difference(pictures[0], blank, 0xff203040), 0.3);
  }

  void theIndexAgreesWithASearchOfEverything() {
    Stage stage(yard());
    std::mt19937 random(1);
    const auto somewhere = [&] {
      return Point{random() % 6000 - 3000.0, random() % 6000 - 3000.0};
    };
    for (int round = 0; round < 40; ++round) {
      std::map<std::string, Record> put;
      for (int i = 0; i < 30; ++i) {
        const std::string id = "u" + std::to_string(random() % 300);
        put[id] = movedTo(Record(kUnit, id), somewhere()).with(kUnit.type, std::string("box"));
      }
      Level next = withThings(stage.document.level(), {}, {"u" + std::to_string(random() % 300)});
      for (const auto& [id, unit] : put) next = withThings(next, {unit});
      stage.document.edit("Scatter", next);
      if (round % 5 == 4) stage.document.undoStack().undo();
      const QRectF area = editor::boxBetween(somewhere(), somewhere());
      Keys expected;
      for (const Record& unit : stage.document.level().things()) {
        if (area.contains(editor::qt(positionOf(unit)))) expected.push_back(unit.key());
      }
      Keys found = stage.view.levelScene().placed().unitsIn(area);
      std::ranges::sort(found);
      QCOMPARE(found, expected);
    }
  }

  void pansAndZoomsAtThePointer() {
    Stage stage(twoBoxes());
    const QPointF before = stage.view.viewportAt({100, 100});
    QWheelEvent wheel(before, stage.view.mapToGlobal(before), {}, {0, 480}, {}, Qt::ControlModifier,
                      Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(stage.view.viewport(), &wheel);
    QCOMPARE(stage.view.zoom(), 2.0);
    QCOMPARE(stage.view.viewportAt({100, 100}), before);
    stage.hands.tap(Qt::Key_0, Qt::ControlModifier);
    QCOMPARE(stage.view.zoom(), 1.0);

    const QPointF start = stage.view.viewportAt({100, 100});
    stage.hands.hold(Qt::Key_Space);
    stage.hands.drag({100, 100}, {140, 120});
    stage.hands.letGo(Qt::Key_Space);
    QCOMPARE(stage.view.viewportAt({100, 100}), start + QPointF(40, 20));
    QVERIFY(!stage.document.isModified());

    const std::unique_ptr<QPointingDevice> screen(QTest::createTouchDevice());
    QTest::touchEvent(stage.hands.window(), screen.get()).press(0, {350, 300}).press(1, {450, 300});
    QTest::touchEvent(stage.hands.window(), screen.get()).move(0, {300, 300}).move(1, {500, 300});
    QTest::touchEvent(stage.hands.window(), screen.get())
        .release(0, {300, 300})
        .release(1, {500, 300});
    QCOMPARE(stage.view.zoom(), 2.0);
    stage.view.commands().fit->trigger();
    QVERIFY(stage.view.visibleWorld().contains(QRectF(0, 0, 640, 480)));
  }

  void selectsByClickAndBox() {
    Stage stage(twoBoxes());
    stage.hands.click(Point{105, 95});
    QCOMPARE(stage.selected(), Keys{"a"});
    QVERIFY2(stage.colourAt({105, 170}) != QColor(Qt::black), "its range shows");
    stage.hands.click(Point{300, 200}, Qt::ShiftModifier);
    QCOMPARE(stage.selected(), (Keys{"a", "b"}));
    stage.hands.click(Point{100, 100}, Qt::ShiftModifier);
    QCOMPARE(stage.selected(), Keys{"b"});
    stage.hands.click(Point{500, 400});
    QVERIFY(stage.selected().empty());
    stage.hands.drag({400, 300}, {50, 50});
    QCOMPARE(stage.selected(), (Keys{"a", "b"}));
    QSignalSpy menu(&stage.view, &editor::CanvasView::menuRequested);
    stage.hands.click(Point{100, 100}, {}, Qt::RightButton);
    QCOMPARE(menu.size(), 1);
    QCOMPARE(stage.selected().size(), 2U);
    QVERIFY(!stage.document.isModified());
  }

  void aDragIsOneStepAndEscapeTakesItBack() {
    Stage stage(twoBoxes());
    stage.hands.drag({100, 100}, {150, 130});
    QCOMPARE(positionOf(stage.thing("a")), (Point{150, 130}));
    QCOMPARE(stage.document.undoStack().count(), 1);
    stage.hands.pull({150, 130}, {400, 400});
    QCOMPARE(positionOf(stage.thing("a")), (Point{400, 400}));
    stage.hands.tap(Qt::Key_Escape);
    stage.hands.hover(Point{420, 420});
    QTest::mouseRelease(stage.hands.window(), Qt::LeftButton);
    QCOMPARE(positionOf(stage.thing("a")), (Point{150, 130}));
    QCOMPARE(stage.document.undoStack().count(), 1);
    stage.view.commands().snap->setChecked(true);
    stage.hands.drag({150, 130}, {203, 141});
    QCOMPARE(positionOf(stage.thing("a")), (Point{208, 144}));
  }

  void keysNudgeTurnDuplicateAndDelete() {
    Stage stage(twoBoxes());
    const Level start = stage.document.level();
    stage.hands.tap(Qt::Key_A, Qt::ControlModifier);
    stage.hands.tap(Qt::Key_Right);
    stage.hands.tap(Qt::Key_Down, Qt::ShiftModifier);
    QCOMPARE(positionOf(stage.thing("a")), (Point{101, 132}));
    stage.hands.tap(Qt::Key_Z);
    QCOMPARE(positionOf(stage.thing("a")), (Point{251, 82}));
    QCOMPARE(stage.thing("b").get(kThing.heading), 90.0);
    stage.hands.tap(Qt::Key_D, Qt::ControlModifier);
    QCOMPARE(stage.document.level().things().size(), 4U);
    stage.hands.tap(Qt::Key_Delete);
    QCOMPARE(stage.document.level().things().keys(), (Keys{"a", "b"}));
    stage.document.undoStack().setIndex(0);
    QVERIFY(stage.document.level() == start);
  }

  void placesAndAimsUnits() {
    Stage stage(yard());
    stage.tools.setTypeToPlace("plank");
    stage.hands.tap(Qt::Key_T);
    stage.hands.drag({200, 200}, {200, 260});
    const Record unit = stage.thing(stage.selected().at(0));
    QCOMPARE(unit.text(kUnit.type), "plank");
    QCOMPARE(positionOf(unit), (Point{200, 200}));
    QCOMPARE(unit.get(kThing.heading), 90.0);
    stage.hands.tap(Qt::Key_Escape);
    QCOMPARE(stage.tools.current().info().key, "select");
    stage.hands.drag({200, 235}, {100, 200});
    QCOMPARE(stage.thing(unit.key()).get(kThing.heading), 180.0);
  }

  void drawsSpawnersAndDragsTheirHandles() {
    Stage stage(yard());
    const auto draw = [&](SpawnShape shape, Point from, Point to) {
      stage.hands.tap(Qt::Key_N);
      static_cast<editor::SpawnerTool&>(stage.tools.current()).setShape(shape);
      stage.hands.drag(from, to);
      stage.hands.tap(Qt::Key_S);
      return stage.selected().at(0);
    };
    const std::string ring = draw(SpawnShape::Ring, {200, 200}, {260, 280});
    QCOMPARE(stage.thing(ring).get(kSpawner.radius).constant, 100.0);
    stage.hands.drag({300, 200}, {350, 200});
    QCOMPARE(stage.thing(ring).get(kSpawner.radius).constant, 150.0);

    const std::string box = draw(SpawnShape::Rectangle, {400, 300}, {500, 360});
    stage.hands.drag({500, 360}, {540, 400});
    QCOMPARE(stage.view.levelScene().placed().boundsOf({box}),
             editor::grown({400, 300, 140, 100}, 0.5));

    const std::string line = draw(SpawnShape::Line, {100, 420}, {300, 420});
    QCOMPARE(stage.view.levelScene().placed().boundsOf({line}),
             editor::grown({100, 420, 200, 0}, 0.5));

    stage.document.edit("Formula", withSetting(table(), stage.document.level(),
                                               "things." + ring + ".radius=100 + 50"));
    stage.hands.click(Point{200, 310});
    QCOMPARE(stage.selected(), Keys{ring});
    stage.hands.drag({350, 200}, {370, 200});
    QCOMPARE(stage.thing(ring).get(kSpawner.radius).text, "100 + 50");
    QCOMPARE(positionOf(stage.thing(ring)), (Point{220, 200}));
  }

  void stepsPausesAndStops() {
    Stage stage(yard(R"("a": {"kind": "unit", "type": "runner", "x": 100, "y": 100})"));
    for (int i = 0; i < 30; ++i) stage.play.step();
    QVERIFY(eventuallyShown(stage.view, [](const sim::Frame& frame) { return frame.tick == 30; }));
    QCOMPARE(stage.play.state(), editor::PlayState::Paused);
    const sim::Sprite runner = spritesOf(*stage.play.frame(), "runner").at(0);
    QCOMPARE_GE(runner.x, 129.0F);
    QCOMPARE(stage.colourAt({140, 110}), QColor(Qt::white));
    stage.view.levelScene().showPlay(stage.play.frame(), 0.25);
    QCOMPARE(stage.view.levelScene().live().placeOf(runner).x, runner.x - 0.75);
    stage.play.stop();
    QCOMPARE(stage.colourAt({140, 110}), QColor(Qt::black));
    QVERIFY(!stage.document.isModified());
  }

  void editsDuringPlayActAndAreKept() {
    Stage stage(twoBoxes());
    stage.play.play();
    const auto boxes = [&](std::size_t count) {
      return eventuallyShown(stage.view, [=](const sim::Frame& frame) {
        return spritesOf(frame, "box").size() == count;
      });
    };
    QVERIFY(boxes(2));
    stage.hands.click(Point{100, 100});
    QCOMPARE(stage.document.selection().live.size(), 1U);
    QVERIFY(eventuallyShown(stage.view,
                            [](const sim::Frame& frame) { return !frame.selected.empty(); }));
    stage.hands.drag({100, 100}, {100, 300});
    QVERIFY(eventuallyShown(stage.view, [](const sim::Frame& frame) {
      return spritesOf(frame, "box").at(0).y == 300;
    }));
    stage.hands.tap(Qt::Key_T);
    stage.hands.click(Point{500, 100});
    QVERIFY(boxes(3));
    stage.document.undoStack().undo();
    QVERIFY(boxes(2));
    stage.play.stop();
    QCOMPARE(positionOf(stage.thing("a")), (Point{100, 300}));
  }

  void anInvalidEditIsReportedWhileTheGameGoesOn() {
    Stage stage(twoBoxes());
    const Level broken =
        withValue(stage.document.level(), Path("types.box.speed"), std::string("nonsense"));
    stage.play.play();
    stage.document.edit("Break", broken);
    QVERIFY(eventually([&] { return stage.play.problem().contains("types.box.speed"); }));
    const sim::Tick then = stage.play.frame()->tick;
    QVERIFY(eventually([&] { return stage.play.frame()->tick > then + 5; }));
    stage.document.undoStack().undo();
    QVERIFY(eventually([&] { return stage.play.problem().isEmpty(); }));

    stage.play.stop();
    stage.document.edit("Break", broken);
    stage.play.play();
    QVERIFY(eventually([&] { return stage.play.isStopped(); }));
    QVERIFY(stage.play.problem().contains("types.box.speed"));
  }

  void saysWhenItCannotKeepUp() {
    Stage stage(twoBoxes());
    stage.play.setSpeed(1e9);
    stage.play.play();
    QVERIFY(eventually([&] { return !stage.play.keepsUp(); }));
    stage.play.setSpeed(editor::PlayController::kFullSpeed);
    QVERIFY(stage.play.keepsUp());
  }
};

}  // namespace sandtable::test

QTEST_MAIN(sandtable::test::CanvasTest)
#include "canvas_test.moc"
