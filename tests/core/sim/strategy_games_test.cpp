#include <QTest>

#include "core/sim/survey.h"
#include "editor/document/file_assets.h"
#include "tests/support/trial.h"

namespace sandtable {

using test::Trial;

class StrategyGamesTest : public QObject {
  Q_OBJECT

 private slots:
  void examplesHaveNoProblems() {
    for (const std::string& name : editor::FileAssets().exampleNames()) {
      for (const Problem& problem : validate(test::example(name))) QFAIL(problem.text().c_str());
      for (const Problem& problem : sim::Survey(test::example(name)).problems())
        QFAIL(problem.text().c_str());
    }
  }

  void aHarvesterCovers260PixelsInASecond() {
    Trial play(test::with(test::example("harvest"), {"things.gold_west.count=0"}));
    QCOMPARE(test::at(play.first("harvester")), (Point{820, 920}));
    QCOMPARE(play.first("harvester").facingY, -1.0F);
    play.apply(sim::Order{{play.first("harvester").id}, {420, 920}});
    const Point from = test::at(play.run(1).first("harvester"));
    COMPARE_NEAR(lengthOf(test::at(play.run(60).first("harvester")) - from), 260, 0.01);
    COMPARE_NEAR(play.first("harvester").facingX, -1, 0.001);
    COMPARE_NEAR(lengthOf(play.run(60).report("harvester").position - Point{420, 920}), 0, 0.11);
    QCOMPARE(play.frame().unitsInMode.at(2).at(0), 3);
  }

  void anOrderWithNoHarvesterSelectedSpreadsThemAll() {
    Trial play(test::example("harvest"));
    const Point beyondTheBuildings{800, 450};
    play.apply(sim::Order{{play.first("yard").id}, beyondTheBuildings});
    const auto group = play.run(300).all("harvester");
    for (const sim::Sprite& a : group) {
      QVERIFY(lengthOf(test::at(a) - beyondTheBuildings) < 120);
      QCOMPARE(test::paceOf(a), 0.0);
      for (const sim::Sprite& b : group)
        QVERIFY(a.id == b.id || lengthOf(test::at(a) - test::at(b)) > 60);
    }
  }

  void creditsAndCargoAddUpToTheOreTaken() {
    Trial play(test::with(test::example("harvest"), {"types.ore.growth=0", "types.ruby.growth=0",
                                                     "types.ore.capacity=1000"}));
    const std::string everything = "credits + types.harvester.cargo + types.ore.cargo";
    const double total =
        play.set({"types.crystal.worth=1", "types.ruby.worth=1"}).evaluate(everything);
    for (int second = 0; second < 120; ++second) QCOMPARE(play.run(60).evaluate(everything), total);
    QVERIFY(play.evaluate("credits") > 2000);
    QCOMPARE(play.metric("types.harvester.gathered"),
             play.evaluate("credits + types.harvester.cargo"));
  }

  void oreIsSeededAndSpreadsToItsLimit() {
    const Level level = test::example("harvest");
    QCOMPARE(test::at(Trial(level, {3}).first("ruby")), test::at(Trial(level, {3}).first("ruby")));
    QVERIFY(test::at(Trial(level, {3}).first("ruby")) != test::at(Trial(level, {4}).first("ruby")));
    Trial play(level);
    QCOMPARE(play.evaluate("types.ruby.live"), 10.0);
    QCOMPARE(play.run(240 * 60).evaluate("types.ruby.live"), 24.0);
    QCOMPARE(play.report("ruby").cargo, 120.0);
  }

  void theYardBuildsForCredits() {
    Trial play(test::with(test::example("harvest"), {"vars.credits=500"}));
    for (int tries = 0; tries < 2; ++tries) play.apply(sim::Build{"harvester", {}});
    QCOMPARE(play.evaluate("credits + types.harvester.live"), 105.0);
    COMPARE_NEAR(lengthOf(test::at(play.all("harvester").back()) - Point{700, 820}), 0, 1);
  }

  void towersNeedFreeGrass() {
    Trial play(test::with(test::example("siege"), {"vars.gold=1000"}));
    const Point grass{880, 460};
    const Point road{880, 400};
    const Point water{370, 100};
    for (const Point spot : {grass, grass, road, water, Point{-50, 50}})
      play.apply(sim::Build{"gun", spot});
    QCOMPARE(play.evaluate("gold"), 940.0);
    QCOMPARE(test::at(play.first("gun_tower")), (Point{880, 464}));
  }

  void frostSlows() {
    Trial play(test::with(test::example("siege"), {"types.creep.separation=0"}));
    play.apply(sim::Build{"frost", {80, 240}});
    QVERIFY(play.until("types.grunt.live") > 0);
    const double free = test::paceOf(play.run(2).first("grunt"));
    COMPARE_NEAR(test::paceOf(play.run(20).first("grunt")), free / 2, 0.01);
  }

  void siegeIsLostIdleAndWonInAboutFiveMinutes() {
    Trial idle(test::example("siege"));
    QVERIFY(idle.until("lost") > 0);
    QCOMPARE(idle.evaluate("lives"), 0.0);
    Trial play(test::with(test::example("siege"), {"vars.gold=800"}), {.autopilot = true});
    COMPARE_NEAR(play.until("won") / 60.0, 320, 40);
    QCOMPARE(play.evaluate("wave"), 10.0);
  }

  void autopilotsGetThroughTheEarlyLevels_data() {
    QTest::addColumn<QString>("reached");
    QTest::newRow("space-shooter") << "level == 4";
    QTest::newRow("planetoids") << "field == 2";
    QTest::newRow("wave-defense") << "wave == 3";
    QTest::newRow("harvest") << "won";
    QTest::newRow("siege") << "wave == 7";
  }
  void autopilotsGetThroughTheEarlyLevels() {
    QFETCH(QString, reached);
    int successes = 0;
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
      Trial play(test::example(QTest::currentDataTag()), {.seed = seed, .autopilot = true});
      successes +=
          play.until(reached.toStdString() + " || lost") > 0 && play.evaluate("lost") == 0 ? 1 : 0;
    }
    QVERIFY2(successes >= 4, QByteArray::number(successes));
  }
};

}  // namespace sandtable

QTEST_APPLESS_MAIN(sandtable::StrategyGamesTest)
#include "strategy_games_test.moc"
