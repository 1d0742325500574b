#include <QTest>
#include <random>

#include "core/level/edits.h"
#include "core/sim/spatial/flow_fields.h"
#include "core/sim/spatial/short_way.h"
#include "core/sim/survey.h"
#include "tests/support/trial.h"

namespace sandtable {

using test::Trial;

class RoutingAndRulesTest : public QObject {
  Q_OBJECT

  /// A walker and its goal, either side of a wall with a gap at the bottom. Tile 2 is mud.
  static Level field(std::initializer_list<std::string_view> settings = {}) {
    return test::with(test::levelFrom(R"(
      "world": {"width": 224, "height": 160, "edges": "wall"},
      "vars": {"arrivals": {}},
      "teams": {"red": {"player": true}},
      "pools": {"few": {"capacity": 3}},
      "terrains": {"rock": {"blocks_ground": true}, "mud": {"speed": 0.5}},
      "types": {
        "walker": {"team": "red", "speed": 60, "width": 10, "height": 10, "modes": {"go": {"target": {"kind": "place", "place": "goal"}, "move": {"kind": "approach"}}}},
        "block": {"role": "scenery", "solid": true}},
      "rules": {"count": {"when": "enters", "type": "walker", "region": "goal", "do": [{"kind": "add", "variable": "arrivals"}]}},
      "things": {
        "goal": {"kind": "region", "x": 208, "y": 16, "width": 20, "height": 20},
        "gate": {"kind": "spawner", "x": 16, "y": 16, "schedule": "waves", "waves": [{"type": "walker", "count": 1}]},
        "way": {"kind": "path", "x": 16, "y": 16, "points": [[0, 0], [0, 60], [60, 60]]}},
      "map": {"columns": 7, "rows": 5,
        "tilesets": {"set": {"count": 2, "runs": [{"terrain": "rock"}, {"index": 1, "terrain": "mud"}]}},
        "layers": {"ground": {"kind": "tiles", "tiles": [". . . 1 . . .", ". . . 1 . . .", ". . . 1 . . .", ". . . 1 . . .", ". . . . . . ."]}}})"),
                      settings);
  }
  static Level painted(const Level& level, const std::vector<TileChange>& changes) {
    const Path tiles("map.layers.ground.tiles");
    return withValue(level, tiles, std::get<Tiles>(locate(level, tiles).value).with(changes));
  }
  static Level withBlock(const Level& level, Point at) {
    return withThings(level,
                      {movedTo(Record(kUnit, "block").with(kUnit.type, std::string("block")), at)});
  }
  static Level ruled(std::string_view rules) {
    return test::levelFrom(R"("vars": {"a": {}, "b": {}}, "controls": {"go": {}}, "rules": {)" +
                           std::string(rules) + "}");
  }

 private slots:
  void goesRoundWallsAtAnySpeed() {
    for (const char* speed :
         {"types.walker.speed=60", "types.walker.speed=1000", "types.walker.speed=100000"}) {
      Trial game(field({speed}));
      while (game.evaluate("arrivals") == 0) {
        const sim::Sprite walker = game.run(1).first("walker");
        QVERIFY(walker.x <= 96 || walker.x >= 128 || walker.y >= 128);
        QVERIFY(game.tick() < 450);
      }
      QCOMPARE(game.run(60).evaluate("arrivals"), 1.0);
    }
    COMPARE_NEAR(Trial(field({"types.walker.flies=true"})).until("arrivals"), 183, 1);
  }

  void routesDoNotDependOnWhatWasAskedBefore() {
    const sim::Ground ground(field(), {70 * 32, 50 * 32});
    std::mt19937 random(1);
    std::vector<std::uint8_t> blocked(std::size_t{70} * 50);
    for (std::uint8_t& cell : blocked) cell = random() % 100 < 36 ? 1 : 0;
    sim::FlowFields used;
    used.reset({&ground, blocked});
    int arrivals = 0;
    int walledIn = 0;
    for (int trip = 0; trip < 300; ++trip) {
      int cell = static_cast<int>(random() % blocked.size());
      const auto goal = static_cast<int>(random() % blocked.size());
      if (blocked[cell] != 0 || blocked[goal] != 0) continue;
      sim::FlowFields fresh;
      fresh.reset({&ground, blocked});
      // Ways are the same in both directions, and a search from a small pocket runs to its end.
      const bool joined = cell == goal || fresh.nextCell(goal, cell) != sim::Ground::kOutside;
      while (cell != goal && cell != sim::Ground::kOutside) {
        QCOMPARE(blocked[cell], 0);
        QCOMPARE(used.nextCell(cell, goal), fresh.nextCell(cell, goal));
        cell = used.nextCell(cell, goal);
      }
      QCOMPARE(cell == goal, joined);
      ++(joined ? arrivals : walledIn);
    }
    QVERIFY(arrivals > 20 && walledIn > 20);
  }

  void shortWaysAreThoseOfTheField() {
    std::mt19937 random(2);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    for (const char* mud : {"terrains.mud.speed=1", "terrains.mud.speed=0.05",
                            "terrains.mud.speed=1.7", "terrains.mud.speed=20"}) {
      const Level level =
          painted(field({mud}),
                  {{0, 0, {2}}, {1, 1, {2}}, {2, 1, {2}}, {4, 2, {2}}, {5, 3, {2}}, {6, 4, {2}}});
      const sim::Ground ground(level, {24 * 32, 20 * 32});
      std::array<int, 3> outcomes{};
      for (int share = 0; share < 45; share += 4) {
        std::vector<std::uint8_t> blocked(std::size_t{24} * 20);
        for (std::uint8_t& cell : blocked) cell = below(100) < share ? 1 : 0;
        sim::FlowFields fields;
        fields.reset({&ground, blocked});
        for (int trip = 0; trip < 500; ++trip) {
          const auto somewhere = [&] {
            return ground.cellAt(below(trip % 2 == 0 ? 24 : 8), below(trip % 2 == 0 ? 20 : 6));
          };
          const int cell = somewhere();
          const int goal = somewhere();
          if (cell == goal) continue;
          const std::optional next = sim::nextCellOfShortWay({&ground, blocked}, cell, goal);
          if (next) QCOMPARE(*next, fields.nextCell(cell, goal));
          ++outcomes[!next ? 0 : *next == sim::Ground::kOutside ? 1 : 2];
        }
      }
      QVERIFY(std::ranges::min(outcomes) > 50);
    }
  }

  void threadsRouteAlike() {
    const Level crowd = test::levelFrom(R"(
      "world": {"width": 6000, "height": 6000},
      "teams": {"red": {"enemies": ["blue"]}, "blue": {"enemies": ["red"]}},
      "types": {
        "red": {"team": "red", "speed": 90, "separation": 12, "modes": {"go": {"target": {"kind": "nearest_enemy"}, "move": {"kind": "approach"}}}},
        "blue": {"team": "blue", "speed": 90, "modes": {"go": {"target": {"kind": "place", "place": "goal"}, "move": {"kind": "approach"}}}},
        "block": {"role": "scenery", "solid": true}},
      "things": {
        "goal": {"kind": "region", "x": 200, "y": 200},
        "blocks": {"kind": "spawner", "schedule": "once", "type": "block", "count": 5000, "shape": "world"},
        "reds": {"kind": "spawner", "schedule": "once", "type": "red", "count": 4500, "shape": "world"},
        "blues": {"kind": "spawner", "schedule": "once", "type": "blue", "count": 4500, "shape": "world"}})");
    QCOMPARE(Trial(crowd, {.threads = 2}).run(60).hash(),
             Trial(crowd, {.threads = 1}).run(60).hash());
  }

  void mudSlows() {
    const Level muddy = painted(field(), {{0, 0, {2}}});
    COMPARE_NEAR(test::paceOf(Trial(muddy).run(2).first("walker")), 30, 0.01);
  }

  void waitsStillWhileThereIsNoRoute() {
    const Level open = field();
    for (const Level& shut : {painted(open, {{3, 4, {1}}}), withBlock(open, {112, 144})}) {
      Trial game(open);
      game.run(30).apply(sim::SetLevel{shut});
      const Point stopped = test::at(game.first("walker"));
      QCOMPARE(test::at(game.run(120).first("walker")), stopped);
      QCOMPARE(game.report("walker").whyNotMoving, "no route");
      game.apply(sim::SetLevel{open});
      QVERIFY(game.until("arrivals", 450) > 0);
    }
  }

  void stopsBesideAGoalInsideAnObstacle() {
    Trial game(withBlock(field(), {208, 16}));
    const Point stopped = test::at(game.run(500).first("walker"));
    QVERIFY(lengthOf(stopped - Point{208, 16}) < 70);
    QCOMPARE(test::at(game.run(10).first("walker")), stopped);
  }

  void walksOutOfWhatIsBuiltOnIt() {
    QVERIFY(Trial(withBlock(field(), {16, 16})).until("arrivals", 500) > 0);
  }

  void followsAPathToItsEnd() {
    Trial game(field({"types.walker.modes.go.target=path", "things.gate.path=way"}));
    COMPARE_NEAR(lengthOf(test::at(game.run(50).first("walker")) - Point{16, 66}), 0, 0.01);
    COMPARE_NEAR(lengthOf(test::at(game.run(100).first("walker")) - Point{76, 76}), 0, 0.11);
  }

  void separationSpreadsAHeap() {
    Trial game(
        field({"types.walker.speed=0", "types.walker.separation=12", "things.gate.waves.0.count=6",
               "things.gate.waves.0.interval=0", "things.gate.y=80", "things.gate.x=48"}));
    const auto walkers = game.run(240).all("walker");
    QCOMPARE(walkers.size(), 6U);
    for (const sim::Sprite& a : walkers) {
      for (const sim::Sprite& b : walkers)
        QVERIFY(a.id == b.id || lengthOf(test::at(a) - test::at(b)) > 11);
    }
  }

  void wavesKeepTheirTimetable() {
    const Level level = field({"things.gate.waves.0.at=2", "things.gate.waves.0.count=4",
                               "things.gate.waves.0.interval=0.5"});
    Trial game(level);
    QCOMPARE(game.until("types.walker.spawned == 1"), 120);
    QCOMPARE(game.until("waves_left == 0"), 90);
    QCOMPARE(game.run(200).evaluate("types.walker.spawned"), 4.0);
    Trial skipped(level);
    skipped.apply(sim::SkipWaves{2});
    QCOMPARE(skipped.until("types.walker.spawned == 1"), 1);
  }

  void theSurveyAgreesWithPlay() {
    sim::Survey survey(field());
    const sim::Route route = survey.spawnerRoutes().at(0).route;
    QVERIFY(route.reaches && survey.problems().empty());
    COMPARE_NEAR(route.seconds * 60, Trial(field()).until("arrivals") + 10, 20);

    sim::Survey shut(
        painted(field({"types.walker.pool=few", "things.gate.waves.0.count=4"}), {{3, 4, {1}}}));
    QCOMPARE(std::ranges::count(shut.reachability().cells, sim::Reachability::Cell::CutOff), 15);
    QCOMPARE(shut.problems().at(0).text(),
             "things.gate.waves.0.count: the wave has 4 units, but the pool \"few\" holds only 3");
    QCOMPARE(shut.problems().at(1).text(),
             "things.gate: its \"walker\" units have no route to their goal");
    QVERIFY(sim::Survey(field({"things.gate.x=112"}))
                .problems()
                .at(0)
                .cause.starts_with("the spawner lies inside"));
  }

  void rulesFireWhenTheySay() {
    Trial game(ruled(R"(
      "tick": {"when": "every", "interval": 0.5, "do": [{"kind": "add", "variable": "a"}]},
      "late": {"when": "becomes", "if": "a >= 2", "delay": 0.25, "do": [{"kind": "add", "variable": "b", "value": 10}, {"kind": "win"}]},
      "on": {"when": "pressed", "control": "go", "phase": "ended", "once": true, "do": [{"kind": "resume"}]})"));
    QCOMPARE(game.until("won"), 75);
    QCOMPARE(game.run(200).evaluate("a + b + time"), 13.25);
    QCOMPARE(game.tap("go").run(106).evaluate("a + b + won"), 16.0);
  }

  void rulesWithoutEndStopWithTheirName_data() {
    QTest::addColumn<QString>("actions");
    QTest::newRow("changes") << R"({"kind": "add", "variable": "a"})";
    QTest::newRow("calls")
        << R"({"kind": "call", "rule": "loop"}, {"kind": "call", "rule": "loop"})";
  }
  void rulesWithoutEndStopWithTheirName() {
    QFETCH(QString, actions);
    Trial game(ruled(R"("loop": {"when": "changes", "variable": "a", "do": [)" +
                     actions.toStdString() +
                     R"(]}, "kick": {"when": "every", "do": [{"kind": "add", "variable": "a"}]})"));
    QCOMPARE(game.run(100).fault(), "rules.loop: rules keep setting each other off without end");
  }

  void aTypeThatMultipliesStopsAtItsPoolsLimit() {
    Trial game(test::levelFrom(R"(
      "pools": {"swarm": {"capacity": 1, "overflow": "grow", "limit": 500}},
      "types": {"germ": {"pool": "swarm", "on_death": [{"kind": "spawn", "type": "germ", "count": 2}],
                         "modes": {"live": {"on_entry": [{"kind": "destroy"}]}}}},
      "things": {"first": {"kind": "unit", "type": "germ"}})"));
    QCOMPARE(game.run(30).tick(), 30);
    QCOMPARE(game.evaluate("types.germ.live"), 1000.0);
  }
};

}  // namespace sandtable

QTEST_APPLESS_MAIN(sandtable::RoutingAndRulesTest)
#include "routing_and_rules_test.moc"
