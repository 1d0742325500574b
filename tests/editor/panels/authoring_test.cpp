#include <QClipboard>
#include <QListWidget>
#include <QTableView>
#include <QTest>

#include "core/level/groups.h"
#include "editor/document/convert.h"
#include "editor/panels/form/field_row.h"
#include "editor/panels/overview/minimap.h"
#include "editor/panels/overview/survey_overlay.h"
#include "editor/panels/waves/wave_tracks.h"
#include "tests/driver/driver.h"
#include "tests/support/levels.h"
#include "tests/support/scratch.h"

namespace sandtable::test {
namespace {

Level outpost() {
  return levelFrom(R"(
    "teams": {"blue": {}, "red": {"colour": "#ff6655"}},
    "weapons": {"gun": {"label": "Gun", "damage": 4, "interval": 0.5}},
    "types": {"tower": {"label": "Tower", "team": "blue", "health": 50, "weapons": ["gun"]},
              "grunt": {"label": "Grunt", "team": "red", "health": 20},
              "brute": {"label": "Brute", "extends": "grunt", "health": 80},
              "ore": {"label": "Ore", "role": "resource", "cargo": 40, "capacity": 40}},
    "things": {"a": {"kind": "unit", "type": "tower", "x": 100, "y": 100},
               "b": {"kind": "unit", "type": "tower", "x": 200, "y": 100, "label": "Keep"},
               "o": {"kind": "unit", "type": "ore", "x": 100, "y": 500},
               "s": {"kind": "spawner", "x": 800, "y": 300, "schedule": "waves", "waves": [
                      {"type": "grunt", "count": 6}, {"at": 15, "type": "brute", "count": 6}]}})");
}

QModelIndex statIndex(const QTableView& view, const QString& row, const QString& column) {
  const QAbstractItemModel& model = *view.model();
  int y = 0;
  int x = 0;
  while (y < model.rowCount() && model.headerData(y, Qt::Vertical) != row) ++y;
  while (x < model.columnCount() && model.headerData(x, Qt::Horizontal) != column) ++x;
  return model.index(y, x);
}

void clickStat(QTableView* view, const QString& row, const QString& column) {
  Driver::settle();
  view->scrollTo(statIndex(*view, row, column));
  Driver::click(view->viewport(), view->visualRect(statIndex(*view, row, column)).center());
}

}  // namespace

class AuthoringTest : public QObject {
  Q_OBJECT

 private slots:
  void theStatSheetEditsTheRunningGame() {
    Driver driver(outpost());
    driver.clickAction("panel_stats");
    auto* view = driver.find<QTableView>("stat_table");
    driver.press(Qt::Key_F5);
    clickStat(view, "gun", "Damage");
    driver.type("7,5");
    driver.press(Qt::Key_Return);
    QCOMPARE(driver.value("weapons.gun.damage"), "7.5");
    QTRY_COMPARE(statIndex(*view, "tower", "Power").data(), "15");
    Driver::waitFor("the new power", [&] {
      return driver.open().play.frame() && driver.open().play.frame()->teams[0].power == 30;
    });
    driver.press(Qt::Key_F8);

    clickStat(view, "grunt", "Health");
    QGuiApplication::clipboard()->setText("12,5\t1\r\n90\t2\r\n");
    driver.press(Qt::CTRL | Qt::Key_V);
    QCOMPARE(driver.value("types.grunt.health"), "12.5");
    QCOMPARE(driver.value("types.brute.armour"), "2");
    clickStat(view, "brute", "Health");
    driver.press(Qt::CTRL | Qt::Key_C);
    QCOMPARE(QGuiApplication::clipboard()->text(), "90\r\n");
    driver.press(Qt::Key_Delete);
    QCOMPARE(driver.value("types.brute.health"), "12.5");
    driver.press(Qt::CTRL | Qt::Key_Z);
    Driver::settle();
    view->sortByColumn(statIndex(*view, "brute", "Health").column(), Qt::DescendingOrder);
    QCOMPARE(view->model()->headerData(0, Qt::Vertical), "brute");
    driver.picture("stat-sheet");

    Driver::click(driver.find("sheet_export"));
    driver.giveFile(driver.scratch("stats.csv"));
    const Level exported = driver.level();
    driver.press(Qt::CTRL | Qt::Key_Z);
    QCOMPARE(driver.value("types.brute.health"), "80");
    driver.chooseFromMenu({"Level", "Import Stats"});
    driver.giveFile(driver.scratch("stats.csv"));
    QTRY_VERIFY(driver.level() == exported);

    Driver::clickRow(driver.find("sheet_pages"), "Time to Kill");
    QTRY_COMPARE(statIndex(*driver.find<QTableView>("kill_table"), "Tower", "Grunt").data(), "1 s");
    driver.picture("time-to-kill");
  }

  void wavesAreDraggedAndPlayedFrom() {
    Driver driver(outpost());
    driver.clickAction("panel_waves");
    auto* tracks = driver.find<editor::WaveTracks>("wave_tracks");
    Driver::settle();
    const Path second("things.s.waves.1");
    const auto fiveSeconds = [&] { return QPoint(qRound(5 * tracks->pixelsPerSecond()), 0); };
    QPoint grip = tracks->boxOf(second).center().toPoint();
    Driver::drag(tracks, grip, grip + fiveSeconds());
    QCOMPARE(driver.value("things.s.waves.1.at"), "20");
    grip.setX(qRound(tracks->boxOf(second).right()) - 2);
    Driver::drag(tracks, grip, grip + fiveSeconds());
    QCOMPARE(driver.value("things.s.waves.1.interval"), "2");
    QCOMPARE(driver.document().undoStack().count(), 2);

    Driver::click(driver.find("play_from_wave"));
    const auto& frame = driver.open().play.frame();
    Driver::waitFor("a red unit",
                    [&] { return frame && frame->tick > 0 && frame->teams[1].live > 0; });
    for (const sim::Sprite& sprite : frame->sprites)
      QVERIFY(frame->breeds->at(sprite.breed).key() != "grunt");
    driver.picture("waves");
    Driver::click(driver.find("add_wave"));
    QCOMPARE(driver.value("things.s.waves.2.at"), "35");
  }

  void theWavePlayheadStartsAgainWithTheGame() {
    const Driver driver(outpost());
    driver.clickAction("panel_waves");
    auto* tracks = driver.find<editor::WaveTracks>("wave_tracks");
    tracks->setFocus();
    driver.press(Qt::Key_Down);
    driver.press(Qt::Key_Down);
    QCOMPARE(tracks->selectedWave(), Path("things.s.waves.1"));
    Driver::click(driver.find("play_from_wave"));
    Driver::waitFor("the playhead", [&] { return tracks->clock() > 15.1; });
    driver.press(Qt::Key_F7);
    driver.open().play.send(sim::Restart());
    driver.press(Qt::Key_F10);
    Driver::waitFor("the playhead to go back", [&] { return tracks->clock() < 1; });
    QVERIFY(tracks->clock() >= 0);
  }

  void aGridSpawnerKeepsItsFarCorner() {
    const Driver driver(
        with(outpost(), {"things.s.shape=grid", "things.s.x=400", "things.s.columns=4",
                         "things.s.rows=2", "things.s.pitch=40"}));
    driver.clickWorld({360, 260});
    QCOMPARE(driver.find<editor::LineLabel>("title")->text(), "Grunt spawner");
    driver.dragWorld({480, 340}, {565, 378});
    QCOMPARE(driver.value("things.s.columns") + " " + driver.value("things.s.rows"), "6 3");
    QCOMPARE(positionOf(driver.level().things().find("s")), (Point{440, 320}));
  }

  void aBundledStripBringsItsFrameCount() {
    const Driver driver(with(outpost(), {"types.grunt.look.figure=picture"}));
    Driver::clickRow(driver.find("types"), "Grunt");
    const auto openPictures = [&] {
      Driver::click(driver.field("types.grunt.look.picture")->editor());
    };
    openPictures();
    auto* gallery = driver.find<QListWidget>("gallery");
    const QListWidgetItem* strip = nullptr;
    for (int row = 0; row < gallery->count(); ++row) {
      if (gallery->item(row)->toolTip() == "explosion") strip = gallery->item(row);
    }
    gallery->scrollToItem(strip);
    Driver::click(gallery->viewport(), gallery->visualItemRect(strip).center());
    QCOMPARE(driver.value("types.grunt.look.frames"), "23");
    QCOMPARE(driver.document().undoStack().count(), 1);

    const Scratch folder;
    openPictures();
    Driver::pick("From a File");
    driver.giveFile(editor::qt(folder.picture("ship.png", 64, 32)));
    QCOMPARE(driver.value("types.grunt.look.frames"), "1");
  }

  void thingsArePastedIntoAnotherLevel() {
    Driver driver(outpost());
    driver.clickWorld({100, 100});
    driver.press(Qt::CTRL | Qt::SHIFT | Qt::Key_A);
    QCOMPARE(driver.document().selection().things, Keys({"a", "b"}));
    driver.press(Qt::CTRL | Qt::Key_C);
    driver.press(Qt::CTRL | Qt::Key_V);
    QCOMPARE(driver.level().things().size(), 6);
    driver.press(Qt::CTRL | Qt::Key_N);
    const Level blank(driver.level().root());
    driver.chooseFromMenu({"Edit", "Paste in Place"});
    QCOMPARE(driver.value("things.b.x"), "200");
    QCOMPARE(driver.value("types.tower.health"), "50");
    driver.press(Qt::CTRL | Qt::Key_Z);
    QVERIFY(driver.level() == blank);
  }

  void groupsFollowAndTheOutlineFindsThem() {
    Driver driver(outpost());
    driver.dragWorld({50, 50}, {260, 150});
    driver.press(Qt::CTRL | Qt::Key_K);
    Driver::settle();
    Driver::click(driver.find("group_place"));
    const Keys copy = driver.document().selection().things;
    QCOMPARE(copy.size(), 2);
    driver.clickWorld({200, 100});
    driver.enter("things.b.label", "Bastion");
    driver.chooseFromMenu({"Arrange", "Update Group"});
    QCOMPARE(std::ranges::count(driver.level().things(), "Bastion", &Record::name), 2);

    driver.clickAction("panel_outline");
    Driver::click(driver.find("outline_search"));
    driver.type("basti");
    driver.press(Qt::Key_Return);
    QCOMPARE(driver.document().selection().things.size(), 2);
    Driver::clickRow(driver.find("outline_tree"), "Bastion · Group 1");
    QCOMPARE(driver.document().selection().things.size(), 1);
    driver.picture("groups");
  }

  void theMinimapShowsBothTeamsOfACrowd() {
    const Driver driver(with(example("melee"), {"vars.n=40000"}));
    driver.clickAction("panel_minimap");
    auto* map = driver.find<editor::Minimap>("minimap");
    driver.press(Qt::Key_F5);
    const auto pixelsOf = [&](QRgb colour) {
      const QImage picture = map->grab().toImage().convertToFormat(QImage::Format_RGB32);
      const auto* first = reinterpret_cast<const QRgb*>(picture.constBits());
      return std::count(first, first + picture.sizeInBytes() / sizeof(QRgb), colour);
    };
    Driver::waitFor("the crowd", [&] { return pixelsOf(0xffff7a59) > 1000; });
    QVERIFY(2 * pixelsOf(0xff5ab4ff) > pixelsOf(0xffff7a59));
  }

  void theMinimapMovesTheViewAndOverlaysFollowEdits() {
    Driver driver(outpost());
    driver.clickAction("panel_minimap");
    auto* map = driver.find<editor::Minimap>("minimap");
    Driver::settle();
    Driver::click(map, map->fit().map(QPoint(200, 200)));
    QVERIFY(QLineF(driver.open().view.visibleWorld().center(), {200, 200}).length() < 12);

    driver.chooseFromMenu({"View", "Weapon Cover"});
    driver.chooseFromMenu({"View", "Resource Totals"});
    const auto& found = dynamic_cast<editor::SurveyOverlay&>(
                            *driver.open().view.findChild<QObject*>("survey_overlay"))
                            .findings();
    QTRY_COMPARE(found.resources.size(), 1);
    QCOMPARE(found.resources[0].cargo, 40);
    QCOMPARE(found.cover.size(), 2);
    driver.clickWorld({100, 100});
    driver.press(Qt::CTRL | Qt::Key_D);
    QTRY_COMPARE(found.cover.size(), 3);
    driver.picture("overlays");
  }
};

}  // namespace sandtable::test

QTEST_MAIN(sandtable::test::AuthoringTest)
#include "authoring_test.moc"
