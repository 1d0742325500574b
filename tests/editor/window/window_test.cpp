#include <QDir>
#include <QDockWidget>
#include <QMenu>
#include <QTabBar>
#include <QTest>
#include <QToolBar>

#include "editor/document/convert.h"
#include "editor/panels/design/mode_diagram.h"
#include "editor/panels/form/field_row.h"
#include "tests/driver/driver.h"
#include "tests/support/levels.h"

namespace sandtable::test {
namespace {

/// Plays on for this much game time, and gives the mean of a team's share of all power.
double shareOfPower(const Driver& driver, std::size_t team, double seconds) {
  const editor::PlayController& play = driver.open().play;
  Driver::waitFor("a frame", [&] { return play.frame() != nullptr; });
  double own = 0;
  double all = 0;
  const double end = play.frame()->seconds + seconds;
  Driver::waitFor("game time to pass", [&] {
    own += play.frame()->teams[team].power;
    for (const sim::TeamReport& report : play.frame()->teams) all += report.power;
    return play.frame()->seconds >= end;
  });
  return own / all;
}

Point pausedAtAUnit(const Driver& driver, const std::string& type) {
  const editor::PlayController& play = driver.open().play;
  const auto find = [&]() -> std::optional<Point> {
    if (!play.frame()) return std::nullopt;
    for (const sim::Sprite& sprite : play.frame()->sprites) {
      if (play.frame()->breeds->at(sprite.breed).key() == type &&
          driver.open().view.visibleWorld().adjusted(40, 40, -40, -40).contains(sprite.x, sprite.y))
        return Point{sprite.x, sprite.y};
    }
    return std::nullopt;
  };
  Driver::waitFor("a unit", [&] { return find().has_value(); });
  driver.press(Qt::Key_F7);
  Driver::waitFor("a unit in the pause", [&] {
    const sim::Tick tick = play.frame()->tick;
    driver.press(Qt::Key_F10);
    Driver::waitFor("a step", [&] { return play.frame()->tick > tick; });
    return find().has_value();
  });
  return *find();
}

}  // namespace

class WindowTest : public QObject {
  Q_OBJECT

 private slots:
  void tunesInvadersWhileItPlays() {
    Driver driver;
    QCOMPARE(driver.level(), example("invaders"));
    driver.clickAction("play");
    for (int faster = 0; faster < 4; ++faster) driver.press(Qt::CTRL | Qt::Key_Period);
    shareOfPower(driver, 0, 30);
    const double before = shareOfPower(driver, 0, 60);

    Driver::clickRow(driver.find("types"), "Building");
    QVERIFY(!driver.field("weapons.turret.damage")->visibleRegion().isEmpty());
    driver.scrub("weapons.turret.damage", -56);
    QCOMPARE(driver.value("weapons.turret.damage"), "0.2");
    QCOMPARE(driver.open().play.state(), editor::PlayState::Playing);
    shareOfPower(driver, 0, 60);
    const double after = shareOfPower(driver, 0, 60);
    QVERIFY2(before > 0.5 && after < 0.25, qPrintable(QString("%1 %2").arg(before).arg(after)));

    driver.clickAction("stop");
    QVERIFY(driver.window().isWindowModified());
    driver.press(Qt::CTRL | Qt::Key_S);
    const QString file = driver.scratch("tuned.sandtable");
    driver.giveFile(driver.scratch("tuned"));
    QTRY_VERIFY(!driver.window().isWindowModified());

    driver.restart();
    QVERIFY(driver.shown("welcome_page") != nullptr);
    driver.chooseFromMenu({"File", "Open Recent", file});
    QCOMPARE(driver.level(), with(example("invaders"), {"weapons.turret.damage=0.2"}));
  }

  void showsALiveUnitAndItsPoolsAndModes() {
    const Driver driver("invaders");
    driver.press(Qt::Key_F5);
    driver.clickWorld(pausedAtAUnit(driver, "attacker"));
    const auto& frame = driver.open().play.frame();
    QTRY_VERIFY(!frame->selected.empty());
    const std::string type = driver.open().selectedType();
    const Record mode =
        driver.level().resolvedType(type).get(kType.modes).find(frame->selected[0].mode);
    QTRY_COMPARE(driver.find<editor::LineLabel>("live_mode")->text(), editor::qt(mode.name()));
    for (const char* name : {"live_mode", "live_target", "live_moving", "live_firing"}) {
      const QWidget* line = driver.find(name);
      QVERIFY2(line->visibleRegion().boundingRect().height() >= line->fontMetrics().height(), name);
    }
    QVERIFY(driver.find<editor::Meter>("live_health")->words().endsWith("of 10"));
    const QString damage = "weapons." +
                           editor::qt(driver.level().resolvedType(type).get(kType.weapons)[0]) +
                           ".damage";
    QVERIFY(!driver.field(damage)->visibleRegion().isEmpty());

    driver.clickAction("panel_modes");
    driver.picture("live-unit");
    const auto& nodes = driver.find<editor::ModeDiagram>("mode_diagram")->nodes();
    const auto lit = std::ranges::find(nodes, true, &editor::ModeDiagram::Node::lit);
    QVERIFY(lit != nodes.end() && lit->title == editor::qt(mode.name()) && lit->units > 0);

    driver.clickAction("panel_pools");
    QVERIFY(driver.shown("mode_diagram") == nullptr);
    driver.enter("pools.attackers.capacity", "25");
    driver.press(Qt::Key_F5);
    const auto* use = driver.find<editor::Meter>("use_attackers");
    Driver::waitFor("a full pool", [&] { return use->words().contains("of 25 · peak 25"); });
  }

  void joinsModesByDragging() {
    const Driver driver(levelFrom(R"("types": {"guard": {"label": "Guard"}})"));
    Driver::clickRow(driver.find("types"), "Guard");
    driver.clickAction("panel_modes");
    Driver::click(driver.find("new_mode"));
    Driver::click(driver.find("new_mode"));
    auto* diagram = driver.find<editor::ModeDiagram>("mode_diagram");
    Driver::drag(diagram, diagram->boxOf(0).center().toPoint(),
                 diagram->boxOf(1).center().toPoint());
    const Schema& test = *table().kinds(Family::Test).front();
    Driver::pick(editor::qt(test.kindLabel));
    QCOMPARE(driver.value("types.guard.modes.mode.transitions.0.to"), "mode_2");
    QCOMPARE(driver.value("types.guard.modes.mode.transitions.0.when.0"), editor::qt(test.kindKey));
  }

  void asksBeforeLosingChanges() {
    const Driver driver("invaders");
    driver.enter("version", "2");
    driver.press(Qt::CTRL | Qt::Key_N);
    // Typed but never entered.
    Driver::click(driver.field("label")->editor()->focusProxy());
    driver.type("Second");
    driver.press(Qt::CTRL | Qt::Key_Q);
    QVERIFY(Driver::answer("Don't Save").contains("Invaders"));
    QVERIFY(Driver::answer("Cancel").contains("Second"));
    QVERIFY(driver.window().isVisible());
    QCOMPARE(driver.window().workspace().levels().size(), 2U);

    driver.press(Qt::CTRL | Qt::Key_W);
    Driver::answer("Save");
    driver.giveFile(driver.scratch("second.sandtable"));
    QTRY_COMPARE(driver.window().workspace().levels().size(), 1U);
    QVERIFY(QFile::exists(driver.scratch("second.sandtable")));
    driver.press(Qt::CTRL | Qt::Key_Q);
    Driver::answer("Don't Save");
    QTRY_VERIFY(!driver.window().isVisible());
  }

  void keepsTheLevelWhenAFileFails() {
    const Driver driver("invaders");
    editor::writeAtomically(driver.scratch("bad.sandtable"), R"({"sandtable": 1, "wrld": {}})");
    driver.press(Qt::CTRL | Qt::Key_O);
    driver.giveFile(driver.scratch("bad.sandtable"));
    const QString said = Driver::answer("OK");
    QVERIFY2(said.contains("bad.sandtable") && said.contains("world"), qPrintable(said));

    QDir().mkpath(driver.scratch("gone"));
    driver.press(Qt::CTRL | Qt::Key_S);
    driver.giveFile(driver.scratch("gone/level.sandtable"));
    driver.enter("version", "2");
    QVERIFY(QDir(driver.scratch("gone")).removeRecursively());
    QVERIFY(Driver::answer("OK").contains("can no longer be read"));
    driver.press(Qt::CTRL | Qt::Key_W);
    Driver::answer("Save");
    QVERIFY(Driver::answer("OK").contains("level.sandtable"));
    QCOMPARE(driver.value("version"), "2");
    QVERIFY(driver.document().isModified());
  }

  void eachTabHasItsOwnUndoAndPlay() {
    const Driver driver("invaders");
    driver.enter("version", "2");
    driver.press(Qt::Key_F5);
    const editor::PlayController& first = driver.open().play;
    driver.chooseFromMenu({"File", "New"});
    QCOMPARE(first.state(), editor::PlayState::Paused);
    driver.press(Qt::CTRL | Qt::Key_Z);
    Driver::clickRow(driver.window().workspace().tabBar(), "Invaders •");
    QCOMPARE(driver.value("version"), "2");
    driver.press(Qt::CTRL | Qt::Key_Z);
    QCOMPARE(driver.level(), example("invaders"));
    driver.press(Qt::CTRL | Qt::Key_Y);
    QCOMPARE(driver.value("version"), "2");
  }

  void remembersTheLayoutAndTheTheme() {
    Driver driver;
    driver.clickAction("panel_history");
    driver.press(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
    driver.type("light th\r");
    driver.restart();
    QVERIFY(editor::themeColours().panel.lightness() > 200);
    Driver::clickRow(driver.find("examples"), "Invaders");
    QVERIFY(driver.find("dock_history"));
    driver.chooseFromMenu({"View", "Reset Layout"});
    QVERIFY(driver.shown("dock_history") == nullptr);
    QVERIFY(driver.open().view.width() >= driver.window().width() * 6 / 10);
  }

  void fitsASmallScreen() {
    const Driver driver("invaders");
    QVERIFY(driver.open().view.width() >= 1366 * 6 / 10);
    for (const editor::PanelEntry& entry : editor::panelEntries()) {
      if (entry.shownAtFirst) continue;
      driver.clickAction("panel_" + entry.key);
      QVERIFY2(driver.window().size() == QSize(1366, 768), qPrintable(entry.key));
      driver.clickAction("panel_" + entry.key);
    }
    for (const QToolBar* bar : driver.window().findChildren<QToolBar*>())
      QVERIFY(driver.shown("qt_toolbar_ext_button", bar) == nullptr);
  }

  void noTwoCommandsShareAShortcut() {
    const Driver driver("invaders");
    QMap<QKeySequence, const QAction*> owners;
    for (const QMenu* menu : driver.window().findChildren<QMenu*>()) {
      for (const QAction* action : menu->actions()) {
        for (const QKeySequence& keys : action->shortcuts()) {
          QVERIFY2(owners.value(keys, action) == action, qPrintable(keys.toString()));
          owners[keys] = action;
        }
      }
    }
    QVERIFY(owners.contains(Qt::Key_F5));
  }
};

}  // namespace sandtable::test

QTEST_MAIN(sandtable::test::WindowTest)
#include "window_test.moc"
