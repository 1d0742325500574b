#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QSpinBox>
#include <QTest>
#include <QTreeWidget>

#include "core/level/drafting/map_edits.h"
#include "editor/panels/map/tile_sheet.h"
#include "editor/tools/layout/ruler_tool.h"
#include "tests/driver/driver.h"
#include "tests/support/levels.h"
#include "tests/support/scratch.h"

namespace sandtable {

using test::Driver;

class MapToolsTest : public QObject {
  Q_OBJECT

  static Level bareLevel() {
    return test::levelFrom(R"("types": {"walker": {"label": "Walker", "speed": 50},
                                        "ore": {"label": "Ore", "role": "resource"}})");
  }
  static void useMeadow(const Driver& user) {
    user.press(Qt::Key_B);
    Driver::click(user.find("use_meadow"));
  }
  static Point at(int column, int row) { return {column * 32.0 + 16, row * 32.0 + 16}; }
  static Tiles top(const Driver& user) {
    return MapGrid(user.level()).tilesOf(layersOf(user.level()).items().back());
  }
  static void enterNumber(const Driver& user, const QString& name, int value) {
    Driver::click(user.find(name, QApplication::activeModalWidget()));
    user.press(Qt::CTRL | Qt::Key_A);
    user.type(QString::number(value));
  }
  static Record selected(const Driver& user) {
    return user.level().things().find(user.document().selection().things.at(0));
  }

 private slots:
  void paintsTerrainWithEachTool() {
    const Driver user(bareLevel());
    useMeadow(user);
    Driver::clickRow(user.find("brushes"), "Water");
    user.dragWorld(at(2, 2), at(6, 2));
    QCOMPARE(top(user).filledCount(), 5U);
    QCOMPARE(top(user).at(2, 2).bits, 19U);  // Open to the east only.
    user.press(Qt::CTRL | Qt::Key_Z);
    QCOMPARE(top(user).filledCount(), 0U);

    user.press(Qt::Key_L);
    user.dragWorld(at(10, 0), at(10, 19));
    user.press(Qt::Key_F);
    Driver::clickRow(user.find("brushes"), "Sand");
    user.clickWorld(at(3, 3));
    QCOMPARE(top(user).filledCount(), 11U * 20U);
    user.press(Qt::Key_E);
    user.press(Qt::Key_BracketRight);
    user.clickWorld(at(5, 5));
    QCOMPARE(top(user).filledCount(), 216U);

    user.press(Qt::Key_R);
    const Level before(user.level().root());
    const editor::CanvasView& view = user.open().view;
    Driver::drag(view.viewport(), view.viewportAt(at(20, 5)).toPoint(),
                 view.viewportAt(at(22, 8)).toPoint(), [&] {
                   QCOMPARE(top(user).filledCount(), 228U);
                   user.press(Qt::Key_Escape);
                 });
    QVERIFY(user.level() == before);

    const auto* layers = user.find<QTreeWidget>("layers");
    Driver::click(layers->viewport(), layers->visualRect(layers->model()->index(0, 2)).center());
    user.clickWorld(at(20, 5));
    QCOMPARE(user.value("map.layers.terrain.locked"), "true");
    QCOMPARE(top(user).filledCount(), 216U);
  }

  void stampsTilesFromADroppedPicture() {
    const test::Scratch folder;
    const Driver user(bareLevel());
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(folder.picture("cave.png", 128, 64).c_str())});
    QDragEnterEvent enter({9, 9}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QDropEvent drop({9, 9}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QCoreApplication::sendEvent(user.open().view.viewport(), &enter);
    QCoreApplication::sendEvent(user.open().view.viewport(), &drop);
    user.press(Qt::Key_Return);
    QCOMPARE(user.value("map.tilesets.cave.count"), "8");

    auto* sheet = user.find<editor::TileSheet>("tile_sheet");
    Driver::drag(sheet->viewport(), sheet->placeOf(1).center(), sheet->placeOf(6).center());
    user.press(Qt::Key_X);
    user.clickWorld(at(5, 5));
    QCOMPARE(top(user).filledCount(), 4U);
    QCOMPARE(top(user).at(4, 4).bits, 3 | Tile::kFlipX);

    Driver::click(user.find("tile_terrain"));
    Driver::pick("New Terrain");
    QCOMPARE(terrainOf(TileIndex(tilesetsOf(user.level())).find({7})), "terrain");
    user.clickAction("tool_picker");
    user.clickWorld(at(4, 5));
    user.clickWorld(at(9, 9));
    QCOMPARE(top(user).at(9, 9).bits, 7 | Tile::kFlipX);
  }

  void generatesAndResizes() {
    const Driver user(bareLevel());
    useMeadow(user);
    const Level before(user.level().root());
    Driver::click(user.find("generate"));
    enterNumber(user, "share_water", 20);
    Driver::waitFor("the preview", [&] { return top(user).filledCount() == 120 + 72; });
    user.press(Qt::Key_Escape);
    QVERIFY(user.level() == before);

    Driver::click(user.find("generate"));
    enterNumber(user, "fields", 2);
    user.press(Qt::Key_Return);
    QCOMPARE(user.level().things().size(), 14U);
    user.chooseFromMenu({"Level", "Resize Map"});
    enterNumber(user, "columns", 50);
    user.press(Qt::Key_Return);
    QCOMPARE(user.value("world.width"), "1600");
    user.press(Qt::CTRL | Qt::Key_Z);
    user.press(Qt::CTRL | Qt::Key_Z);
    QVERIFY(user.level() == before);
  }

  void drawsAndEditsPathsAndRegions() {
    const Driver user(bareLevel());
    user.chooseFromMenu({"View", "Snap to Grid"});
    user.press(Qt::Key_P);
    for (const Point node : {at(1, 1), at(9, 1), at(9, 9), at(20, 3)}) user.clickWorld(node);
    user.press(Qt::Key_Backspace);
    user.press(Qt::Key_Return);
    QCOMPARE(selected(user).name(), "Path 1");
    QVERIFY(selected(user).get(kPath.points) == (Points{{0, 0}, {256, 0}, {256, 256}}));

    user.press(Qt::Key_O);
    user.dragWorld(at(5, 1), at(5, 4));
    user.clickWorld(at(9, 1));
    user.press(Qt::Key_Delete);
    QVERIFY(selected(user).get(kPath.points) == (Points{{0, 0}, {128, 96}, {256, 256}}));
    Driver::click(user.find("reverse"));
    QVERIFY(selected(user).get(kPath.points).back() == Point{});

    user.press(Qt::Key_G);
    user.dragWorld(at(12, 2), at(16, 4));
    QCOMPARE(selected(user).get(kRegion.width), 128);
    Driver::click(user.find("option_polygon"));
    for (const Point corner : {at(20, 9), at(24, 9), at(22, 13), at(20, 9)})
      user.clickWorld(corner);
    QCOMPARE(selected(user).get(kRegion.points).size(), 3U);
  }

  void placesCrowdsWithSymmetry() {
    const Driver user(bareLevel());
    user.chooseFromMenu({"View", "Snap to Grid"});
    user.press(Qt::Key_A);
    Driver::click(user.find("option_grid"));
    user.dragWorld(at(2, 2), at(4, 3));
    QCOMPARE(user.level().things().size(), 6U);
    user.chooseFromMenu({"Arrange", "Align Top"});
    for (const Record& unit : user.level().things()) QCOMPARE(positionOf(unit).y, 80);
    user.press(Qt::Key_Delete);

    user.chooseFromMenu({"Arrange", "Symmetry", "Mirror left and right"});
    user.press(Qt::Key_T);
    user.clickWorld(at(1, 1));
    user.press(Qt::Key_C);
    user.dragWorld(at(4, 8), at(10, 12));
    const List& units = user.level().things();
    QVERIFY(units.size() > 10);
    for (const Record& unit : units) {
      const Point place = positionOf(unit);
      QCOMPARE(std::ranges::count(units, Point{960 - place.x, place.y}, positionOf), 1);
      const auto close = [&](const Record& it) { return lengthOf(positionOf(it) - place) < 32; };
      QCOMPARE(std::ranges::count_if(units, close), 1);
    }
  }

  void measuresRoundWhatIsPaintedDuringPlay() {
    const Driver user(bareLevel());
    user.chooseFromMenu({"View", "Snap to Grid"});
    useMeadow(user);
    const auto& ruler = dynamic_cast<editor::RulerTool&>(*user.open().tools.find("ruler"));
    const auto measure = [&] {
      user.press(Qt::Key_M);
      user.dragWorld(at(5, 5), at(15, 5));
      Driver::waitFor("the route", [&] { return ruler.reading().size() == 2; });
      return ruler.reading().join("; ");
    };
    QCOMPARE(measure(), "320 px · 10.0 tiles · 0°; Walker: 6.4 s");
    user.press(Qt::Key_F5);
    Driver::waitFor("play", [&] { return user.open().play.frame() != nullptr; });
    user.press(Qt::Key_L);
    Driver::clickRow(user.find("brushes"), "Cliff");
    user.dragWorld(at(10, 0), at(10, 19));
    Driver::waitFor("the wall to be in play",
                    [&] { return user.open().play.frame()->level.sameAs(user.level()); });
    QVERIFY(measure().endsWith("Walker cannot get there"));
  }
};

}  // namespace sandtable

QTEST_MAIN(sandtable::MapToolsTest)
#include "map_tools_test.moc"
