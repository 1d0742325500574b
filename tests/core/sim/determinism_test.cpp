#include <hwy/highway.h>

#include <QTest>
#include <numeric>

#include "core/level/edits.h"
#include "core/level/references.h"
#include "core/sim/spatial/unit_index.h"
#include "editor/document/file_assets.h"
#include "tests/support/trial.h"

namespace sandtable {

using test::Trial;

class DeterminismTest : public QObject {
  Q_OBJECT

  /// Plays with made-up input of every kind, which is a function of the tick alone.
  static void play(Trial& game, int ticks) {
    const Level level = game.level();
    const List& controls = level.list(kLevel.controls);
    const List& offers = level.list(kLevel.offers);
    for (; ticks > 0; --ticks, game.step()) {
      if (game.tick() % 7 != 0) continue;
      const auto roll = [&](int nth) {
        return sim::draw(1, static_cast<sim::Moment>(game.tick()), {}, sim::Purpose{} + nth);
      };
      const auto pick = [&](const List& list) {
        return list[static_cast<std::size_t>(roll(0) * static_cast<double>(list.size()))];
      };
      const Point spot{roll(1) * 1200, roll(2) * 760};
      if (!controls.empty() && pick(controls).text(kControl.keys) != "R")
        game.hold(pick(controls).key(), roll(3) < 0.5);
      if (roll(4) < 0.2) game.apply(sim::SetPointer{spot * 0.3});
      if (roll(5) < 0.01) game.apply(sim::Order{{}, spot});
      if (roll(6) < 0.3 && !offers.empty()) game.apply(sim::Build{pick(offers).key(), spot});
    }
  }

  template <class Check>
  static void onEachInstructionSet(Check check) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      check();
    }
    hwy::SetSupportedTargetsForTest(0);
  }

  /// The first block of the units look for each other.
  static void checkAmongThemselves(const sim::Units& units) {
    const sim::Band& band = units.bands.front();
    std::vector<sim::Row> rows(std::min<std::size_t>(band.size(), sim::kBlockSize));
    std::iota(rows.begin(), rows.end(), 0);
    for (const float limit : {10.0F, 300.0F, 1e6F}) {
      std::vector<sim::Nearest> truth(rows.size(), {limit * limit});
      for (const sim::Row k : rows) {
        for (sim::Row other = 0; other < band.size(); ++other) {
          const float squared =
              sim::squaredLength(band.x[other] - band.x[k], band.y[other] - band.y[k]);
          if (other != k && truth[k].losesTo(squared, band.id[other]))
            truth[k] = {squared, band.id[other], 0};
        }
      }
      onEachInstructionSet([&] {
        sim::UnitIndex index;
        index.build({}, units, {{sim::BandId{}}, {}});
        sim::Block<float> x;
        sim::Block<float> y;
        sim::Block<sim::Handle> seen;
        index.sight({std::span(band.x).first(rows.size()), std::span(band.y).first(rows.size())},
                    limit, {x, y, seen}, {band.handle.data(), rows.data()});
        for (const sim::Row k : rows) {
          const sim::ConstUnit unit = units.find(seen[k]);
          QCOMPARE(unit ? unit.id() : sim::Nearest().id, truth[k].id);
        }
      });
    }
  }

  static void addExamples() {
    QTest::addColumn<QString>("golden");
    QTest::newRow("harvest") << "4ef1a427af075286";
    QTest::newRow("invaders") << "34c96233aab2d4bb";
    QTest::newRow("melee") << "f115a715368cb744";
    QTest::newRow("planetoids") << "166fec5476ee6f89";
    QTest::newRow("siege") << "2d1d4ff16191f10e";
    QTest::newRow("space-shooter") << "1ebd1b5f70b2275c";
    QTest::newRow("wave-defense") << "8efb098bb8d76cec";
  }

 private slots:
  void examplesGiveTheirGoldenHashes_data() {
    addExamples();
    QCOMPARE(editor::FileAssets().exampleNames().size(), 7U);
  }
  void examplesGiveTheirGoldenHashes() {
    onEachInstructionSet([] {
      Trial game(test::example(QTest::currentDataTag()));
      play(game, 2400);
      QCOMPARE(game.fault(), "");
      QTEST(QString::number(game.hash(), 16), "golden");
    });
  }

  void copiesAndLogsPlayOnTheSame_data() { addExamples(); }
  void copiesAndLogsPlayOnTheSame() {
    const Level level = test::example(QTest::currentDataTag());
    Trial game(level, {.seed = 5});
    play(game, 1000);
    const sim::Snapshot middle = game.snapshot();
    play(game, 500);
    const std::uint64_t expected = game.hash();

    Trial copy(middle);
    play(copy, 500);
    QCOMPARE(copy.hash(), expected);

    Trial replay(level, {.seed = 5});
    for (const sim::StampedCommand& logged : game.log())
      replay.run(static_cast<int>(logged.tick - replay.tick())).apply(logged.command);
    QCOMPARE(replay.run(static_cast<int>(game.tick() - replay.tick())).hash(), expected);

    game.restore(middle);
    play(game, 500);
    QCOMPARE(game.hash(), expected);
  }

  void renamingEverythingInPlayChangesNothing_data() { addExamples(); }
  void renamingEverythingInPlayChangesNothing() {
    const Level original = test::example(QTest::currentDataTag());
    Trial plain(original, {.autopilot = true});
    Trial renamed(original, {.autopilot = true});
    plain.run(900);
    renamed.run(900);
    for (const ListField* list :
         {&kLevel.vars, &kLevel.controls, &kLevel.teams, &kLevel.pools, &kLevel.weapons,
          &kLevel.types, &kLevel.rules, &kLevel.offers, &kLevel.terrains}) {
      for (const Record& item : original.list(*list)) {
        renamed.apply(sim::SetLevel{
            withRenamed(renamed.level(), Path(*list) / item.key(), "x_" + item.key())});
        QCOMPARE(renamed.run(5).hash(), plain.run(5).hash());
      }
    }
    QCOMPARE(renamed.run(300).hash(), plain.run(300).hash());
  }

  void threadsChangeNothing() {
    const Level level = test::with(test::example("melee"),
                                   {"vars.n=20000", "pools.bullets.capacity=3000",
                                    "pools.shells.capacity=3000", "pools.shells.overflow=recycle"});
    const std::uint64_t expected = Trial(level, {.threads = 1}).run(200).hash();
    onEachInstructionSet([&] { QCOMPARE(Trial(level, {.threads = 2}).run(200).hash(), expected); });
  }

  void searchesAreExact_data() {
    QTest::addColumn<int>("count");
    QTest::addColumn<QSizeF>("spread");
    QTest::addColumn<double>("snap");
    QTest::newRow("few") << 20 << QSizeF(500, 500) << 0.001;
    QTest::newRow("few, farther apart than codes reach") << 30 << QSizeF(90000, 90000) << 1024.0;
    QTest::newRow("near ties") << 2000 << QSizeF(3, 3) << 0.001;
    QTest::newRow("half of one cell, and one") << 33 << QSizeF(700, 700) << 0.001;
    QTest::newRow("one full cell") << 64 << QSizeF(700, 700) << 0.001;
    QTest::newRow("just past one cell") << 65 << QSizeF(700, 700) << 0.001;
    QTest::newRow("even") << 2000 << QSizeF(6000, 6000) << 0.001;
    QTest::newRow("too many for the cache") << 45000 << QSizeF(20000, 20000) << 0.001;
    QTest::newRow("ties") << 2000 << QSizeF(2000, 2000) << 50.0;
    QTest::newRow("one spot") << 2000 << QSizeF(0, 0) << 1.0;
    QTest::newRow("a line") << 2000 << QSizeF(9000, 0) << 0.001;
    QTest::newRow("the largest world") << 2000 << QSizeF(131000, 131000) << 1.0;
  }
  void searchesAreExact() {
    QFETCH(int, count);
    QFETCH(QSizeF, spread);
    QFETCH(double, snap);
    const auto coordinate = [&](int i, int nth, double size) {
      return std::floor(sim::draw(7, i, {}, sim::Purpose{} + nth) * size / snap) * snap;
    };
    sim::Units units;
    units.bands.resize(1);
    for (int i = 0; i < count; ++i) {
      // Ids fall as rows rise, so that a tie settled by row would be wrong.
      units.add({}, static_cast<sim::UnitId>(count - i))
          .jumpTo({coordinate(i, 0, spread.width()), coordinate(i, 1, spread.height())});
    }
    checkAmongThemselves(units);
    constexpr int kSeekers = 1001;
    std::vector<float> xs;
    std::vector<float> ys;
    for (int i = 0; i < kSeekers; ++i) {
      const double farOff = i % 4 == 0 ? -20000 : -100;
      xs.push_back(static_cast<float>(coordinate(i, 2, spread.width() + 200) + farOff));
      ys.push_back(static_cast<float>(coordinate(i, 3, spread.height() + 200) - 100));
    }
    for (const float limit : {10.0F, 50.0F, 300.0F, 1e6F}) {
      std::vector<sim::Nearest> truth(kSeekers, {limit * limit});
      units.each([&](sim::ConstUnit unit) {
        for (int i = 0; i < kSeekers; ++i) {
          const float dx = unit.band->x[unit.row] - xs[i];
          const float dy = unit.band->y[unit.row] - ys[i];
          if (truth[i].losesTo(dx * dx + dy * dy, unit.id()))
            truth[i] = {dx * dx + dy * dy, unit.id(), 0};
        }
      });
      onEachInstructionSet([&] {
        sim::UnitIndex index;
        index.build({}, units, {{sim::BandId{}}, {}});
        sim::eachBlock({xs, ys}, [&](std::size_t first, sim::PointColumns block) {
          sim::Block<float> x;
          sim::Block<float> y;
          sim::Block<sim::Handle> seen;
          index.sight(block, limit, {x, y, seen});
          sim::Block<sim::Row> listed;
          const std::span touching = sim::findTouching(index.grid(), block, limit, limit, listed);
          for (sim::Row k = 0; k < block.x.size(); ++k) {
            const sim::ConstUnit unit = units.find(seen[k]);
            QCOMPARE(unit ? unit.id() : sim::Nearest().id, truth[first + k].id);
            if (!unit) continue;
            QCOMPARE((Point{x[k], y[k]}), unit.position());
            QVERIFY(std::ranges::binary_search(touching, k));
          }
        });
      });
    }
  }
};

}  // namespace sandtable

QTEST_APPLESS_MAIN(sandtable::DeterminismTest)
#include "determinism_test.moc"
