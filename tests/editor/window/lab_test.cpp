#include <QAbstractButton>
#include <QLabel>
#include <QSpinBox>
#include <QTest>
#include <QTreeWidget>

#include "core/analysis/runs.h"
#include "editor/document/convert.h"
#include "editor/panels/charts/plot.h"
#include "editor/panels/rewind/time_track.h"
#include "editor/panels/widgets.h"
#include "tests/driver/driver.h"
#include "tests/support/levels.h"

namespace sandtable::test {

using editor::PlayController;
using editor::PlayState;

class LabTest : public QObject {
  Q_OBJECT

  static const replay::Overview& view(const Driver& driver) {
    return driver.open().play.overview();
  }

  static void waitForTick(const Driver& driver, sim::Tick tick) {
    Driver::waitFor(QString("tick %1").arg(tick), [&] {
      return view(driver).frame && view(driver).now.tick == tick && !view(driver).seekProgress;
    });
  }

  /// Plays at full speed, and pauses on the very tick.
  static void playTo(const Driver& driver, int seconds) {
    PlayController& play = driver.open().play;
    play.setBreakpoints(
        {{replay::Breakpoint::Kind::Formula, "time >= " + std::to_string(seconds)}});
    play.setSpeed(PlayController::kFullSpeed);
    driver.clickAction("play");
    waitForTick(driver, seconds * kTicksPerSecond);
    play.setBreakpoints({});
  }

  static void retype(const Driver& driver, QWidget* box, const QString& text) {
    Driver::click(box);
    driver.press(Qt::CTRL | Qt::Key_A);
    driver.type(text);
    driver.press(Qt::Key_Tab);
  }

  static void setDamage(const Driver& driver, const QString& damage) {
    driver.open().reveal(Path("weapons.turret.damage"));
    driver.enter("weapons.turret.damage", damage);
  }

  static void openLab(const Driver& driver, const QString& page, const QString& runs) {
    driver.clickAction("panel_lab");
    Driver::clickRow(driver.find("experiments"), page);
    retype(driver, driver.find("run_count"), runs);
    retype(driver, driver.find("run_seconds"), "60");
  }

  /// Gives the verdict.
  static QString runLab(const Driver& driver) {
    auto* run = driver.find<QAbstractButton>("run");
    Driver::click(run);
    Driver::waitFor("the lab", [&] { return run->text() == "Run"; });
    return driver.find<QLabel>("verdict")->text();
  }

  static editor::Plot* plotIn(const Driver& driver, const QString& dock) {
    for (QWidget* widget : driver.find(dock)->findChildren<QWidget*>()) {
      if (auto* plot = dynamic_cast<editor::Plot*>(widget); plot != nullptr && plot->isVisible())
        return plot;
    }
    throw std::runtime_error("no plot");
  }

  static QImage canvas(const Driver& driver) {
    return driver.open().view.viewport()->grab().toImage();
  }

 private slots:
  void initTestCase() { qputenv("SANDTABLE_VIEWPORT", "raster"); }

  void rewindingShowsThePastAndKeepsTheEdits() {
    const Driver driver("invaders");
    playTo(driver, 20);
    const std::vector<double> atTwenty = view(driver).now.values;
    setDamage(driver, "9");
    playTo(driver, 40);
    const std::vector<double> atForty = view(driver).now.values;

    auto* track = driver.find<editor::TimeTrack>("time_track");
    const auto place = [&](sim::Tick tick) { return QPoint(qRound(track->placeOf(tick)), 15); };
    Driver::drag(track, place(2400), place(600));
    Driver::waitFor("the past", [&] {
      return std::abs(view(driver).now.tick - 600) < 5 && !view(driver).seekProgress;
    });
    QCOMPARE(view(driver).frame->level.list(kLevel.weapons)[0].get(kWeapon.damage).constant, 3);
    QCOMPARE(driver.value("weapons.turret.damage"), "9");
    QCOMPARE(driver.document().undoStack().index(), 1);

    Driver::click(track, {place(1200).x() + 2, 5});  // The mark of the edit.
    waitForTick(driver, 1200);
    QCOMPARE(
        view(driver).now.value("types.attacker.killed"),
        atTwenty[analysis::figureIndex(view(driver).now.names->all(), "types.attacker.killed")]);
    driver.press(Qt::Key_F9);
    waitForTick(driver, 1199);
    driver.press(Qt::Key_F10);
    waitForTick(driver, 1200);
    Driver::drag(track, place(1300), place(2400) + QPoint(40, 0));
    waitForTick(driver, 2400);
    QCOMPARE(view(driver).now.values, atForty);
  }

  void whatIfKeepsTheEarlierRunAsGhostsAndDashes() {
    const Driver driver("invaders");
    driver.clickAction("panel_charts");
    playTo(driver, 90);
    driver.open().play.seek(1800);
    waitForTick(driver, 1800);
    setDamage(driver, "10");
    playTo(driver, 70);
    Driver::waitFor("the ghost", [&] { return view(driver).ghost != nullptr; });
    QCOMPARE(view(driver).end, 70 * 60);
    QCOMPARE(view(driver).earlierEnd, 90 * 60);
    sim::Simulation untouched(example("invaders"));
    while (untouched.tick() < 70 * 60) untouched.step();
    QCOMPARE(view(driver).ghost->teams[0].power, untouched.frame().teams[0].power);
    QVERIFY(view(driver).frame->teams[0].power > view(driver).ghost->teams[0].power);

    const editor::Plot* plot = plotIn(driver, "dock_charts");
    Driver::waitFor("the dashes", [&] {
      const auto& series = plot->chart().series;
      return series.size() == 4 && series[0].style == editor::PlotSeries::Style::Dashed &&
             series[0].points.back().x == 90 && series[1].points.back().x == 70;
    });
    driver.picture("what-if");
    const QImage withGhosts = canvas(driver);
    driver.chooseFromMenu({"Play", "Heat Maps, Trails and Ghosts", "Ghosts of the Earlier Run"});
    QVERIFY(canvas(driver) != withGhosts);
  }

  void heatMapsAndTrailsShowOnTheCanvas() {
    const Driver driver("invaders");
    playTo(driver, 120);
    const QImage plain = canvas(driver);
    driver.chooseFromMenu({"Play", "Heat Maps, Trails and Ghosts", "Heat Map of Deaths"});
    Driver::waitFor("the heat map", [&] { return view(driver).heatEnd == 120 * 60; });
    QVERIFY(canvas(driver) != plain);
    driver.chooseFromMenu({"Play", "Heat Maps, Trails and Ghosts", "Trails"});
    for (int tick = 7210; tick <= 7400; tick += 10) {
      for (int step = 0; step < 10; ++step) driver.open().play.step();
      waitForTick(driver, tick);
    }
    driver.picture("heat-map");
    const QImage withTrails = canvas(driver);
    driver.chooseFromMenu({"Play", "Heat Maps, Trails and Ghosts", "Trails"});
    QVERIFY(canvas(driver) != withTrails);
  }

  void aPoolOverflowPausesAndIsFoundAgain() {
    const Driver driver(with(example("invaders"), {"pools.shots.capacity=10"}));
    PlayController& play = driver.open().play;
    driver.chooseFromMenu({"Play", "Breakpoints", "Pause When a Pool Overflows", "Shots"});
    play.setSpeed(PlayController::kFullSpeed);
    driver.clickAction("play");
    QCOMPARE(driver.find<editor::LineLabel>("timeline_notice")->text(),
             "Paused: pool Shots overflows");
    QCOMPARE(play.state(), PlayState::Paused);
    const sim::Tick first = view(driver).now.tick;
    playTo(driver, 60);

    driver.clickAction("panel_pools");
    Driver::click(driver.find("rewind", driver.find("history_shots")));
    waitForTick(driver, first);
    driver.picture("pools");
    Driver::click(driver.find("ruler", driver.find("history_shots")));
    QCOMPARE(driver.value("pools.shots.capacity"), "12");
  }

  void aFormulaBreakpointIsCheckedAsItIsTyped() {
    const Driver driver("invaders");
    driver.chooseFromMenu({"Play", "Breakpoints", "Pause When a Formula Becomes True"});
    retype(driver, driver.find("condition"), "types.bilding.live > 2");
    driver.press(Qt::Key_Return);
    QVERIFY(driver.open().play.breakpoints().empty());
    retype(driver, driver.find("condition"), "types.building.live > 2");
    driver.press(Qt::Key_Return);
    driver.open().play.setSpeed(PlayController::kFullSpeed);
    driver.clickAction("play");
    Driver::waitFor("the pause", [&] { return driver.open().play.state() == PlayState::Paused; });
    QCOMPARE(view(driver).now.value("types.building.live"), 3);
  }

  void theSummaryRevertsAndKeepsSets() {
    const Driver driver("invaders");
    playTo(driver, 30);
    setDamage(driver, "9");
    driver.enter("weapons.turret.range", "200");
    driver.clickAction("stop");
    QCOMPARE(driver.find<editor::LineLabel>("run_result")->text(),
             "No win or loss after 0:30 · 2 changes kept");
    Driver::click(driver.find("show_summary"));
    auto* changes = driver.find<QTreeWidget>("changes");
    QCOMPARE(changes->topLevelItem(0)->text(1), "3 → 9");
    QVERIFY(driver.find<QTreeWidget>("type_figures")->topLevelItem(1)->text(2).toInt() > 0);

    Driver::click(driver.find("keep_set"));
    driver.type("Easy & <b>");
    driver.press(Qt::Key_Return);
    driver.picture("summary");
    Driver::click(changes->itemWidget(changes->topLevelItem(1), 2));
    QCOMPARE(driver.value("weapons.turret.range"), "150");
    QCOMPARE(driver.value("weapons.turret.damage"), "9");
    Driver::click(driver.find("revert_all"));
    QCOMPARE(driver.value("weapons.turret.damage"), "3");

    playTo(driver, 1);
    Driver::click(driver.find("tuned_sets"));
    Driver::pick("Easy  <b>");
    Driver::waitFor("the set in play", [&] {
      return view(driver).frame->level.list(kLevel.weapons)[0].get(kWeapon.range).constant == 200;
    });
  }

  void aSavedReplayOpensWithItsEdits() {
    const Driver driver("invaders");
    playTo(driver, 10);
    setDamage(driver, "9");
    playTo(driver, 20);
    const std::vector<double> ending = view(driver).now.values;
    driver.clickAction("stop");
    driver.clickAction("save_replay");
    const QString file = driver.scratch("game.streplay");
    driver.giveFile(file);
    Driver::waitFor("the file", [&] { return QFile::exists(file); });

    driver.chooseFromMenu({"File", "Open"});
    driver.giveFile(file);
    Driver::waitFor("a second tab",
                    [&] { return driver.window().workspace().levels().size() == 2; });
    driver.open().play.setSpeed(PlayController::kFullSpeed);
    Driver::waitFor("the end", [&] { return driver.open().play.state() == PlayState::Paused; });
    QCOMPARE(view(driver).now.values, ending);
    QVERIFY(!view(driver).firstDifference);
    QCOMPARE(driver.value("weapons.turret.damage"), "9");
  }

  void aRunFromTheLabIsWatchedExactly() {
    const Driver driver("invaders");
    openLab(driver, "Runs", "24");
    QCOMPARE(runLab(driver), "None of the 24 runs ended in a win or a loss.");
    Driver::clickRow(driver.find("results"), "Attacker: damage dealt");
    driver.picture("lab-runs");
    setDamage(driver, "9");
    QVERIFY(driver.find<QLabel>("verdict")->text().endsWith("The level has changed since."));

    driver.open().play.setSpeed(PlayController::kFullSpeed);
    Driver::clickRow(driver.find("runs"), "Seed 5");
    Driver::waitFor("the end", [&] { return driver.open().play.state() == PlayState::Paused; });
    analysis::Progress progress;
    const analysis::Run run =
        analysis::runSeeds(example("invaders"), {.seconds = 60, .seed = 5}, progress)[0];
    for (std::size_t figure = analysis::kOwnFigures; figure < run.values.size(); ++figure)
      QCOMPARE(view(driver).now.value((*run.names)[figure]), run.values[figure]);
    QCOMPARE(driver.value("weapons.turret.damage"), "9");
  }

  void aLongExperimentCanBeCancelled() {
    const Driver driver("invaders");
    openLab(driver, "Runs", "9999");
    retype(driver, driver.find("run_seconds"), "99999");
    auto* run = driver.find<QAbstractButton>("run");
    Driver::click(run);
    QCOMPARE(run->text(), "Cancel");
    Driver::click(run);
    Driver::waitFor("the cancel", [&] { return run->text() == "Run"; });
    QCOMPARE(driver.find<QTreeWidget>("results")->topLevelItemCount(), 0);
  }

  void anEditIsComparedWithWhatWasBefore() {
    const Driver driver("invaders");
    openLab(driver, "Compare", "24");
    QVERIFY(runLab(driver).startsWith("There is no difference"));
    setDamage(driver, "5");
    QVERIFY(runLab(driver).contains("metrics differ beyond noise"));
    Driver::clickRow(driver.find("results"), "Building: killed");
    QVERIFY(driver.find<QTreeWidget>("results")->currentItem()->text(3).startsWith('-'));
    driver.picture("lab-compare");
  }

  void sweepsDrawACurveOrAHeatMapAndExport() {
    const Driver driver("invaders");
    openLab(driver, "Sweep", "4");
    QCOMPARE(runLab(driver), "7 points, each on the same 4 seeds.");
    const editor::Plot* plot = plotIn(driver, "dock_lab");
    QCOMPARE(plot->chart().series[0].points.back().x, 6);
    driver.picture("lab-sweep");

    Driver::click(driver.find("field", driver.find("second_axis")));
    for (const char* title : {"Types", "Attacker", "Health"}) Driver::pick(title);
    retype(driver, driver.find("steps", driver.find("second_axis")), "4");
    QCOMPARE(runLab(driver), "28 points, each on the same 4 seeds.");
    QCOMPARE(plot->chart().grid->ys, (std::vector{5.0, 10.0, 15.0, 20.0}));
    driver.picture("lab-grid");
    for (const QString format : {"CSV", "JSON", "PNG"}) {
      Driver::click(driver.find("export", driver.find("dock_lab")));
      Driver::pick("Export " + format);
      driver.giveFile(driver.scratch("sweep." + format.toLower()));
    }
    const editor::FileAssets files;
    QCOMPARE(std::ranges::count(files.read(driver.scratch("sweep.csv").toStdString()), '\n'), 29);
    QVERIFY(files.read(driver.scratch("sweep.json").toStdString()).starts_with("{\"points\": ["));
    QCOMPARE(QImage(driver.scratch("sweep.png")).size(), QSize(1600, 900));
  }

  void aTunedValueIsAppliedInOneStep() {
    const Driver driver("invaders");
    openLab(driver, "Tune", "12");
    Driver::click(driver.find("field", driver.find("range")));
    for (const char* title : {"Weapons", "Turret", "Interval"}) Driver::pick(title);
    Driver::click(driver.find("figure"));
    for (const char* title : {"Building", "Killed"}) Driver::pick(title);
    retype(driver, driver.find("goal"), "20,5");
    const QString verdict = runLab(driver);
    QVERIFY2(verdict.endsWith("on 12 fresh seeds."), qPrintable(verdict));
    driver.picture("lab-tune");
    auto* apply = driver.find<QAbstractButton>("apply", driver.find("dock_lab"));
    Driver::click(apply);
    QCOMPARE("Apply " + driver.value("weapons.turret.interval"), apply->text());
    QCOMPARE(driver.document().undoStack().count(), 1);
  }
};

}  // namespace sandtable::test

QTEST_MAIN(sandtable::test::LabTest)
#include "lab_test.moc"
