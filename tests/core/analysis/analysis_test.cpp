#include <QTest>
#include <cmath>

#include "core/analysis/changes.h"
#include "core/analysis/journal.h"
#include "core/analysis/result_json.h"
#include "core/level/edits.h"
#include "core/level/references.h"
#include "tests/support/levels.h"
#include "tests/support/properties.h"
#include "tests/support/scratch.h"

namespace sandtable::analysis {

using test::with;

class AnalysisTest : public QObject {
  Q_OBJECT

  /// After a second it is won if `luck`, drawn from 0 to 1, is under `skill`, and lost otherwise.
  const Level coin_ = test::levelFrom(
      R"("vars": {"skill": {"start": 0.5}, "luck": {"start": "0..1"}, "noise": {"start": "0..1"},)"
      R"x("stair": {"start": "10 * floor(skill * 2)"}, "hill": {"start": "skill * (1 - skill)"}},)x"
      R"("rules": {"good": {"delay": 1, "if": "luck < skill", "do": [{"kind": "win"}]},)"
      R"("bad": {"delay": 1, "if": "luck >= skill", "do": [{"kind": "lose"}]}})");
  Progress progress_;

  static bool near(double a, double b) { return std::abs(a - b) < 1e-3; }

  Tuning tuneSkill(const std::string& figure, double goal, std::size_t runs) {
    return tune(coin_, {"vars.skill", 0, 1}, {figure, goal}, {.seconds = 2, .runs = runs},
                progress_);
  }

 private slots:
  void intervalsMatchTheTables() {
    // Student's t at 97.5% is 12.706 for 1 degree of freedom, 2.776 for 4 and 2.571 for 5.
    QVERIFY(near(estimateMean(std::array{0.0, 2.0}).high, 1 + 12.706));
    QVERIFY(
        near(estimateMean(std::array{1.0, 2.0, 3.0, 4.0, 5.0}).low, 3 - 2.776 * std::sqrt(0.5)));
    QVERIFY(near(estimateMean(std::array{0.0, 0.0, 0.0, 2.0, 2.0, 2.0}).high,
                 1 + 2.571 * std::sqrt(0.2)));
    QVERIFY(!estimateMean(std::array{1.0}).hasInterval());
    QCOMPARE(estimateMean(std::array{0.1, 0.1, 0.1}).high, 0.1);
    std::vector<double> wins(10);
    QVERIFY(estimateRate(wins).low == 0 && near(estimateRate(wins).high, 0.2775));
    std::fill_n(wins.begin(), 5, 1);
    QVERIFY(near(estimateRate(wins).low, 0.2366) && near(estimateRate(wins).high, 0.7634));
  }

  void histogramsCountEverySample() {
    const Histogram whole = histogramOf(std::array{3.0, 4.0, 4.0, 6.0, double{NAN}});
    QCOMPARE(whole.low, 2.5);
    QCOMPARE(whole.counts, (std::vector<std::size_t>{1, 2, 0, 1}));
    QCOMPARE(histogramOf(std::array{0.0, 0.5, 2.5}).counts,
             (std::vector<std::size_t>{1, 1, 0, 0, 1}));
    QCOMPARE(histogramOf(std::array{0.3, 0.3}).counts, std::vector<std::size_t>{2});
  }

  void aRunStopsAtItsEndingUnlessToldToGoOn() {
    const Level sure = with(coin_, {"vars.skill=2"});
    const Run stopped = runSeeds(sure, {.seconds = 5}, progress_).front();
    QCOMPARE(stopped.outcome, sim::Outcome::Won);
    QVERIFY(std::abs(stopped.seconds() - 1) < 0.02);
    const Run continued = runSeeds(sure, {.seconds = 5, .pastEnding = true}, progress_).front();
    QCOMPARE(continued.outcome, sim::Outcome::Won);
    QCOMPARE(continued.seconds(), 5);
    QCOMPARE(runSeeds(sure, {.seconds = 5, .warmup = 2}, progress_).front().seconds(), 0);
  }

  void theWarmUpIsPlayedButNotCounted() {
    const Level level = test::example("invaders");
    const auto run = [&](double warmup, double seconds) {
      return runSeeds(level, {.seconds = seconds, .warmup = warmup}, progress_).front();
    };
    const std::size_t killed = figureIndex(figureNames(level), "types.attacker.killed");
    QCOMPARE(run(20, 30).hash, run(0, 50).hash);
    QCOMPARE(run(20, 30).values[killed], run(0, 50).values[killed] - run(0, 20).values[killed]);
  }

  void threadsDoNotChangeTheResults() {
    const auto results = [&](int threads) {
      Keys lines;
      for (const Run& run :
           runSeeds(test::example("invaders"),
                    {.seconds = 20, .seed = 5, .runs = 9, .threads = threads}, progress_))
        lines.push_back(runMembers(run, false));
      return lines;
    };
    QCOMPARE(results(2), results(1));
    QVERIFY(results(1).back().starts_with("\"seed\": 13,"));
  }

  void aCancelStopsTheRuns() {
    Progress cancelled;
    cancelled.cancel();
    QVERIFY_THROWS_EXCEPTION(replay::Cancelled, runSeeds(test::example("invaders"),
                                                         {.seconds = 1e6, .runs = 50}, cancelled));
  }

  void aComparisonTellsChangeFromNoise() {
    const auto real = [&](const Level& after, std::uint64_t seed) {
      Keys names;
      for (const Difference& difference :
           compare(runSeeds(coin_, {.seconds = 2, .runs = 60}, progress_),
                   runSeeds(after, {.seconds = 2, .seed = seed, .runs = 60}, progress_))) {
        if (difference.beyondNoise) names.push_back(difference.name);
      }
      return names;
    };
    QCOMPARE(real(with(coin_, {"vars.skill=0.9"}), 1),
             (Keys{"win_rate", "loss_rate", "vars.skill", "vars.hill"}));
    QCOMPARE(real(coin_, 1000), Keys());
  }

  void theTunerFindsARate() {
    const Tuning tuning = tuneSkill("win_rate", 0.3, 400);
    QVERIFY(tuning.reached);
    QVERIFY(std::abs(tuning.value - 0.3) < 0.07);
    QCOMPARE(tuning.confirmation.front().seed, 401U);
  }

  void theTunerLooksBetweenTheEnds() {
    const Tuning tuning = tuneSkill("vars.hill", 0.21, 1);
    QVERIFY(tuning.reached && near(tuning.value, 0.3));
  }

  void theTunerSaysWhenItCannotReachTheGoal() {
    const Tuning outside = tuneSkill("vars.hill", 1, 2);
    QVERIFY(!outside.reached);
    QCOMPARE(outside.verdict, "The goal cannot be reached in 0..1: vars.hill stays between 0 and "
                              "0.25, and is nearest at 0.5.");
    QCOMPARE(tuneSkill("vars.stair", 5, 2).verdict,
             "The goal cannot be reached: vars.stair jumps from 0 to 10 as vars.skill goes from "
             "0.499 to 0.5.");
    QVERIFY(!tuneSkill("vars.noise", 3, 2).reached);
  }

  void sweepValuesReadAsTyped() {
    const Level level = test::example("invaders");
    QCOMPARE(Axis::parse("weapons.turret.interval=0.1..0.5:5", true).valuesIn(level),
             (std::vector{0.1, 0.2, 0.3, 0.4, 0.5}));
    QCOMPARE(Axis::parse("pools.shots.capacity=20..10:4", true).valuesIn(level),
             (std::vector{20.0, 17.0, 13.0, 10.0}));
  }

  void aJournalCutAnywhereResumes() {
    const test::Scratch scratch;
    const RunSettings settings{.seconds = 2, .runs = 3};
    const std::array axes{Axis{"vars.skill", 0, 1, 3}};
    int played = 0;
    const auto sweepWith = [&](const std::string& file) {
      Sweep sweep = planSweep(coin_, axes, settings);
      Journal journal(file, sweep);
      played = 0;
      completeSweep(sweep, coin_, settings, progress_, [&](std::size_t point, const Run& run) {
        journal.append(point, run);
        ++played;
      });
      return sweepJson(sweep, false);
    };
    const std::string whole = sweepWith(scratch.path("whole"));
    const std::string text = editor::FileAssets().read(scratch.path("whole"));
    for (std::size_t length = 0; length <= text.size(); length += length < 40 ? 13 : 97) {
      const std::string kept = text.substr(0, length);
      QCOMPARE(sweepWith(scratch.write("cut", kept)), whole);
      QCOMPARE(played, 9 - std::max<int>(0, std::ranges::count(kept, '\n') - 1));
      QCOMPARE(sweepWith(scratch.path("cut")), whole);
      QCOMPARE(played, 0);
    }
    const std::string notes = scratch.write("notes", "precious");
    QVERIFY(test::errorFrom([&] { sweepWith(notes); }).ends_with("is not the journal of a sweep"));
    QCOMPARE(editor::FileAssets().read(notes), "precious");
  }

  void revertingEachChangeRestoresTheLevel() {
    const Level before = test::example("invaders");
    QVERIFY(test::holds(
        [&] {
          Level level = before;
          for (int edit = 0; edit < 6; ++edit) level = test::anyValidEdit(level);
          for (const Change& change : changesBetween(before, level, 100))
            level = withReverted(level, change);
          test::require(changesBetween(before, level, 100).empty(), "a change is left");
          test::require(level.things().keys() == before.things().keys(), "things");
        },
        40));
  }

  void switchingSetsLeavesNoValueOfAnother() {
    const Level start = test::example("invaders");
    const Level easy =
        withTuningKept(with(start, {"weapons.turret.damage=9"}), start, "Easy", "Original");
    Level level = withTuningKept(with(easy, {"weapons.turret.damage=1", "types.attacker.speed=99"}),
                                 easy, "Hard", "Original");
    level = withRenamed(level, Path("weapons.turret"), "gun");
    const auto switchTo = [&](const char* key) {
      const Record set = level.list(kLevel.tunings).find(key);
      level = withTuningApplied(test::table(), level, set);
      return valueText(locate(level, Path("weapons.gun.damage")).value) + " " +
             valueText(locate(level, Path("types.attacker.speed")).value);
    };
    QCOMPARE(switchTo("easy"), "9 64");
    QCOMPARE(switchTo("hard"), "1 99");
    QCOMPARE(switchTo("original"), "3 64");
    QVERIFY(isTuningInEffect(level, level.list(kLevel.tunings).find("original")));
    QVERIFY(!isTuningInEffect(level, level.list(kLevel.tunings).find("easy")));
  }
};

}  // namespace sandtable::analysis

QTEST_GUILESS_MAIN(sandtable::analysis::AnalysisTest)
#include "analysis_test.moc"
