#include "tests/support/extremes.h"

#include <QTest>

#include "core/formats/native.h"
#include "core/level/edits.h"
#include "core/level/validate.h"
#include "editor/document/file_assets.h"
#include "tests/support/properties.h"
#include "tests/support/trial.h"

namespace sandtable {

/// Any value that a field accepts is safe to play.
class ExtremesTest : public QObject {
  Q_OBJECT

  static Level range(std::initializer_list<std::string_view> settings) {
    return test::with(test::levelFrom(R"(
      "vars": {"beats": {}},
      "teams": {"a": {"enemies": ["b"]}, "b": {}},
      "weapons": {"gun": {"damage": 1, "range": 500}},
      "types": {"mote": {}, "dummy": {"team": "b", "health": 1000},
                "gunner": {"team": "a", "weapons": ["gun"], "modes": {"fight": {
                  "target": {"kind": "nearest_enemy"}, "fire": {"kind": "at_target"}}}},
                "runner": {"speed": 1, "modes": {"run": {"move": {"kind": "forward"}}}}},
      "rules": {"beat": {"when": "every", "do": [{"kind": "add", "variable": "beats"}]}},
      "things": {"dummy": {"kind": "unit", "type": "dummy", "x": 200, "y": 100},
                 "gunner": {"kind": "unit", "type": "gunner", "x": 100, "y": 100},
                 "runner": {"kind": "unit", "type": "runner", "x": 100, "y": 300, "heading": 30},
                 "nest": {"kind": "spawner", "type": "mote"}})"),
                      settings);
  }

 private slots:
  void extremesInTheExamplesPlaySensibly_data() {
    QTest::addColumn<bool>("unused");
    for (const std::string& name : editor::FileAssets().exampleNames())
      QTest::newRow(name.c_str()) << true;
  }
  void extremesInTheExamplesPlaySensibly() {
    const Level example = test::example(QTest::currentDataTag());
    int changes = 0;
    QVERIFY(test::holds(
        [&] {
          Level level = example;
          for (int count = 1 + test::pick(8); count > 0; --count) {
            const Level next = test::withExtreme(test::table(), level, test::pick);
            if (!test::errorFrom([&] { requireValid(next, &level); }).empty()) continue;
            changes += next.sameAs(level) ? 0 : 1;
            level = next;
          }
          const std::string flaw = test::flawInPlaying(test::withSmallCrowds(level), 20);
          test::require(flaw.empty(), flaw.empty() ? flaw : flaw + "\n" + writeNative(level));
        },
        100));
    QVERIFY(changes > 100);
  }

  void aZeroIntervalMeansOnceATick() {
    test::Trial game(
        range({"weapons.gun.interval=0", "things.nest.interval=0", "rules.beat.interval=0"}));
    const double motes = game.evaluate("types.mote.live");
    game.run(10);
    QCOMPARE(game.report("dummy").health, 990.0);
    QCOMPARE(game.evaluate("types.mote.live"), motes + 10);
    QCOMPARE(game.evaluate("beats"), 10.0);
  }

  void aHugeSpeedKeepsAUnitWithinBounds_data() {
    QTest::addColumn<double>("bound");
    QTest::newRow("world.edges=open") << kCoordinateLimit;
    QTest::newRow("world.edges=wall") << 960.0;
    QTest::newRow("world.edges=wrap") << 1000.0;
  }
  void aHugeSpeedKeepsAUnitWithinBounds() {
    QFETCH(double, bound);
    test::Trial game(range({"types.runner.speed=1e300 * (time + 1)", QTest::currentDataTag()}));
    const Point at = test::at(game.run(600).first("runner"));
    QCOMPARE(game.fault(), "");
    QVERIFY(at != (Point{100, 300}) && std::abs(at.x) <= bound && std::abs(at.y) <= bound);
  }

  void aFormulaWithNoValueIsNeverASilentZero() {
    const Level plain = range({});
    int tried = 0;
    for (const char* owner : {"world", "vars.beats", "weapons.gun", "types.gunner", "things.nest",
                              "rules.beat", "rules.beat.do.0"}) {
      const Record record = recordAt(plain, Path(owner));
      for (const Field* field : record.schema().fields()) {
        if (field->kind != FieldKind::Number || !isRelevant(record, *field)) continue;
        for (const char* formula : {"1 / 0", "0 / 0", "sqrt(-1)"}) {
          const Path path = Path(owner) / *field;
          test::Trial game(withValue(plain, path, formula));
          const std::string& fault = game.run(120).fault();
          QVERIFY2(fault.starts_with(path.text() + ": "), (path.text() + " gave " + fault).c_str());
          ++tried;
        }
      }
    }
    QVERIFY(tried > 60);
  }

  void aTypeThatMultipliesWithNoPoolPauses() {
    test::Trial game(test::levelFrom(R"(
      "types": {"germ": {"on_death": [{"kind": "spawn", "type": "germ", "count": 1500}],
                         "modes": {"live": {"on_entry": [{"kind": "destroy"}]}}}},
      "things": {"first": {"kind": "unit", "type": "germ"}})"));
    QVERIFY2(game.run(30).fault().starts_with("pools: more than 2000000"), game.fault().c_str());
  }

  void aCircleOfInheritanceIsNotPlayed() {
    const Level circle = range({"types.mote.extends=dummy", "types.dummy.extends=mote"});
    QVERIFY(test::errorFrom([&] {
              const test::Trial game(circle);
            }).starts_with("types.mote.extends: inheritance goes in a circle"));
  }
};

}  // namespace sandtable

QTEST_GUILESS_MAIN(sandtable::ExtremesTest)
#include "extremes_test.moc"
