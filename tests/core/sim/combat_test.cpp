#include <QTest>
#include <set>

#include "core/level/edits.h"
#include "core/level/references.h"
#include "tests/support/trial.h"

namespace sandtable {

using test::Trial;

class CombatTest : public QObject {
  Q_OBJECT

  /// A tower at (100, 100) with a dummy 100 px to its east.
  static Level duel(std::initializer_list<std::string_view> settings = {}) {
    return test::with(test::levelFrom(R"(
      "vars": {"bonus": {}},
      "teams": {"red": {"enemies": ["blue"]}, "blue": {"enemies": ["red"]}},
      "pools": {"shots": {}, "dummies": {}},
      "weapons": {"gun": {"shot": "bullet"}, "spare": {"interval": 0.25}},
      "types": {
        "tower": {"team": "red", "weapons": ["gun"], "modes": {"guard": {"target": {"kind": "nearest_enemy"}, "fire": {"kind": "at_target"}}}},
        "dummy": {"team": "blue", "health": 100, "pool": "dummies", "modes": {"stand": {}}},
        "bullet": {"role": "shot", "speed": 600, "width": 4, "height": 4, "pool": "shots"}},
      "things": {
        "a": {"kind": "unit", "type": "tower", "x": 100, "y": 100},
        "b": {"kind": "unit", "type": "dummy", "x": 200, "y": 100},
        "s": {"kind": "spawner", "type": "dummy", "schedule": "manual", "x": 500, "y": 400}})"),
                      settings);
  }
  static Level plus(const Level& level, const std::string& id, const std::string& type, Point at) {
    return withThings(level, {movedTo(Record(kUnit, id).with(kUnit.type, type), at)});
  }
  static std::vector<double> healths(const Trial& game) {
    std::vector<double> all;
    for (const sim::Sprite& dummy : game.all("dummy"))
      all.push_back(std::round(dummy.health * 1000.0) / 10);
    return all;
  }

 private slots:
  void intervalsKeepTheirRemainder() {
    QCOMPARE(Trial(duel()).until("types.bullet.spawned > 0"), 60);
    QCOMPARE(Trial(duel({"weapons.gun.loaded=true"})).until("types.bullet.spawned > 1"), 61);
    QCOMPARE(Trial(duel({"weapons.gun.interval=0.125"})).run(600).metric("types.tower.shots_fired"),
             80.0);
    QCOMPARE(Trial(duel({"weapons.gun.interval=0"})).run(50).metric("types.tower.shots_fired"),
             50.0);
    QCOMPARE(
        Trial(duel({"types.tower.weapons=gun, spare"})).run(120).metric("types.tower.shots_fired"),
        2.0 + 8);
  }

  void reloadsOnlyWhileEngagedIfToldSo() {
    for (const auto& [setting, ticks] :
         {std::pair{"weapons.gun.reload=always", 1}, {"weapons.gun.reload=engaged", 60}}) {
      Trial game(duel({setting, "things.b.x=400"}));
      QCOMPARE(game.run(100).report("tower").whyNotFiring, "out of range");
      QCOMPARE(game.set({"things.b.x=200"}).until("types.bullet.spawned > 0"), ticks);
    }
  }

  void aimStaysWithinItsError() {
    Trial game(
        duel({"weapons.gun.interval=0", "weapons.gun.accuracy=0.25", "types.bullet.speed=30"}));
    double widest = 0;
    for (const sim::Sprite& shot : game.run(90).all("bullet"))
      widest = std::max(widest, std::abs(headingOf({shot.facingX, shot.facingY})));
    QVERIFY(widest > 14 && widest <= 15.001);
  }

  void aDelayedShotWaitsAndThenHurtsWhoeverIsThere() {
    for (const char* how : {"types.bullet.speed=600", "types.bullet.speed=9000",
                            "types.bullet.flight=lobbed", "types.bullet.flight=homing"}) {
      const Level prompt = duel({how, "weapons.gun.interval=5"});
      const int hit = Trial(prompt).until("types.bullet.spawned > 0 && types.bullet.live == 0");
      const Level delayed = test::with(prompt, {"types.bullet.hit_delay=0.5"});
      Trial game(delayed);
      QCOMPARE(healths(game.run(hit + 29)), std::vector{100.0});
      QVERIFY(std::abs(game.all("bullet").at(0).x - 200) <= 18);
      QCOMPARE(game.all("bullet").at(0).facingX, 1.0F);
      QCOMPARE(healths(game.run(1)), std::vector{99.0});

      Trial dodged(delayed);
      dodged.run(hit + 10);
      QCOMPARE(healths(dodged.set({"things.b.y=300"}).run(30)), std::vector{100.0});
      QVERIFY(dodged.all("bullet").empty());
    }
  }

  void fastShotsNeverPassThrough() {
    for (const char* shape : {"types.dummy.shape=box", "types.dummy.shape=circle"}) {
      for (const char* speed :
           {"types.bullet.speed=1300", "types.bullet.speed=4000", "types.bullet.speed=1000000"}) {
        const Level level =
            plus(duel({shape, speed, "types.dummy.width=2", "types.dummy.radius=1"}), "c", "dummy",
                 {220, 100});
        QCOMPARE(healths(Trial(level).run(70)), (std::vector{99.0, 100.0}));
      }
    }
  }

  void splashFallsOffAndArmourAbsorbs() {
    Level level =
        duel({"types.bullet.flight=lobbed", "types.bullet.splash=32", "weapons.gun.damage=8"});
    level = plus(plus(level, "c", "dummy", {216, 100}), "d", "dummy", {200, 132});
    QCOMPARE(healths(Trial(level).run(70)), (std::vector{92.0, 96.0, 100.0}));
    QCOMPARE(healths(Trial(test::with(level, {"types.dummy.armour=5"})).run(70)),
             (std::vector{97.0, 99.6, 100.0}));
  }

  void tenTenthsKill() {
    Trial game(duel({"types.dummy.health=1", "weapons.gun.damage=0.1"}));
    QVERIFY(game.until("types.dummy.live == 0") > 0);
    QCOMPARE(game.metric("types.tower.shots_fired"), 10.0);
  }

  void homingShotsTurnAndFlyersNeedTheRightWeapon() {
    for (const auto& [flight, health] :
         {std::pair{"types.bullet.flight=straight", 100.0}, {"types.bullet.flight=homing", 99.0}}) {
      Trial game(duel({flight, "types.bullet.lifespan=1"}));
      QCOMPARE(healths(game.run(62).set({"things.b.y=190"}).run(30)), std::vector{health});
    }
    QCOMPARE(Trial(duel({"types.dummy.flies=true", "weapons.gun.targets=ground"}))
                 .run(90)
                 .report("tower")
                 .whyNotFiring,
             "no target");
  }

  void equallyNearTargetsGoByAge() {
    Trial game(plus(duel(), "c", "dummy", {0, 100}));
    QCOMPARE(game.run(1).report("tower").target, game.first("dummy").id);
  }

  void fullPoolsFollowTheirPolicy_data() {
    QTest::addColumn<int>("live");
    QTest::addColumn<int>("refused");
    QTest::addColumn<bool>("oldestLives");
    QTest::newRow("pools.dummies.overflow=refuse") << 4 << 7 << true;
    QTest::newRow("pools.dummies.overflow=recycle") << 4 << 0 << false;
    QTest::newRow("pools.dummies.overflow=grow") << 9 << 2 << true;
  }
  void fullPoolsFollowTheirPolicy() {
    Trial game(duel({QTest::currentDataTag(), "pools.dummies.capacity=4", "pools.dummies.limit=9",
                     "things.s.schedule=repeat", "things.s.interval=0.1"}));
    const sim::UnitId oldest = game.first("dummy").id;
    game.run(60);
    QTEST(static_cast<int>(game.metric("types.dummy.live")), "live");
    QTEST(static_cast<int>(game.metric("pools.dummies.refused")), "refused");
    QTEST(game.first("dummy").id == oldest, "oldestLives");
    QCOMPARE(game.evaluate("types.dummy.killed"), 0.0);

    const double live = game.metric("types.dummy.live");
    const double spawned = game.metric("types.dummy.spawned");
    game.set({"pools.dummies.capacity=1", "pools.dummies.limit=1"}).run(30);
    QCOMPARE(game.metric("types.dummy.live"), live);
    QCOMPARE(game.metric("types.dummy.spawned"), spawned);
  }

  void priorityDecidesWhoGetsTheLastPlace() {
    for (const auto& [priority, shots] :
         {std::pair{"types.bullet.priority=1", 1.0}, {"types.bullet.priority=-1", 0.0}}) {
      Trial game(duel({priority, "types.bullet.pool=dummies", "pools.dummies.capacity=2",
                       "things.s.schedule=repeat"}));
      QCOMPARE(game.run(60).evaluate("types.bullet.live"), shots);
    }
  }

  void spawnersFillTheirShapes_data() {
    QTest::addColumn<QSizeF>("size");
    QTest::newRow("things.s.shape=point") << QSizeF(0, 0);
    QTest::newRow("things.s.shape=line") << QSizeF(0, 128);
    QTest::newRow("things.s.shape=rectangle") << QSizeF(128, 60);
    QTest::newRow("things.s.shape=ring") << QSizeF(192, 192);
    QTest::newRow("things.s.shape=grid") << QSizeF(80, 80);
    QTest::newRow("things.s.shape=path") << QSizeF(300, 50);
    QTest::newRow("things.s.shape=world") << QSizeF(960, 640);
  }
  void spawnersFillTheirShapes() {
    QFETCH(QSizeF, size);
    const Level level = withThings(
        duel(), {Record(kPath, "p").with(kPath.points, Points{{0, 0}, {300, 0}, {300, 50}})},
        {"b"});
    const Trial game(
        test::with(level, {QTest::currentDataTag(), "things.s.path=p", "things.s.schedule=once",
                           "things.s.count=3000", "things.s.height=60", "things.s.inner_radius=80",
                           "pools.dummies.capacity=3000"}));
    std::set<float> xs;
    std::set<float> ys;
    const std::string_view shape = QTest::currentDataTag();
    for (const sim::Sprite& unit : game.all("dummy")) {
      xs.insert(unit.x);
      ys.insert(unit.y);
      if (shape.ends_with("ring"))
        COMPARE_NEAR(lengthOf(test::at(unit) - Point{500, 400}), 88, 8.01);
    }
    COMPARE_NEAR(*xs.rbegin() - *xs.begin(), size.width(), 3);
    COMPARE_NEAR(*ys.rbegin() - *ys.begin(), size.height(), 3);
    QCOMPARE(game.evaluate("types.dummy.live"), shape.ends_with("grid") ? 9.0 : 3000.0);
  }

  void editsActOnWhatIsAlive() {
    Trial game(duel({"weapons.gun.damage=25"}));
    QCOMPARE(game.run(62).set({"weapons.gun.damage=50"}).run(10).report("dummy").health, 50.0);
    QCOMPARE(game.set({"types.dummy.health=10 + bonus"}).report("dummy").health, 5.0);
    QCOMPARE(game.set({"vars.bonus=190"}).report("dummy").health, 100.0);
    QCOMPARE(game.set({"things.b.overrides.health=40"}).report("dummy").health, 20.0);
    QCOMPARE(game.set({"things.b.x=210"}).report("dummy").position, (Point{210, 100}));
    QCOMPARE(game.report("dummy").thing, "b");
    QCOMPARE(game.set({"types.dummy.team=red"}).run(1).report("tower").whyNotFiring, "no target");
    QCOMPARE(game.set({"types.dummy.lifespan=1"}).run(1).evaluate("types.dummy.live"), 0.0);
    QCOMPARE(
        game.set({"types.dummy.lifespan=0", "things.b.x=220"}).run(1).evaluate("types.dummy.live"),
        0.0);
    game.apply(sim::SetLevel{plus(game.level(), "c", "dummy", {1, 2})});
    QCOMPARE(game.report("dummy").thing, "c");
  }

  void tuningOneStatAfterAnotherReachesLivingUnits() {
    Trial game(duel());
    game.until("types.bullet.spawned > 1");
    game.set({"types.dummy.armour=0.5"}).set({"types.dummy.health=200"});
    QCOMPARE(game.report("dummy").health, 198.0);
    QCOMPARE(game.evaluate("types.bullet.live + pools.dummies.live"), 2.0);
    QCOMPARE(game.set({"types.dummy.lifespan=3"}).until("types.dummy.live == 0"), 60);
  }

  void aTunedRangeKeepsEachUnitsDraw() {
    Trial game(duel({"types.dummy.health=100..200"}));
    const double share = (game.report("dummy").maxHealth - 100) / 100;
    COMPARE_NEAR(game.set({"types.dummy.health=1000..3000"}).report("dummy").maxHealth,
                 1000 + 2000 * share, 0.01);
  }

  void anInvalidEditChangesNothing() {
    Trial game(duel());
    const std::uint64_t before = game.run(5).hash();
    QCOMPARE(test::errorFrom([&] { game.set({"weapons.gun.shot=bulet"}); }),
             "weapons.gun.shot: unknown type \"bulet\"; did you mean \"bullet\"?");
    QCOMPARE(game.hash(), before);
    QVERIFY(game.log().empty());
  }

  void aFormulaWithNoValuePausesUntilMended() {
    Trial game(duel({"weapons.gun.damage=1 / (time - 1)"}));
    QCOMPARE(game.run(100).tick(), 60);
    QVERIFY(game.fault().starts_with("weapons.gun.damage: "));
    QCOMPARE(game.set({"weapons.gun.damage=2"}).run(5).tick(), 65);

    Trial broken(duel({"weapons.gun.damage=1 / bonus"}));
    broken.apply(sim::Restart{});
    QCOMPARE(broken.run(5).tick(), 0);
  }

  void deletedTypesAndModesTakeTheirUnits() {
    Trial game(test::example("invaders"));
    QVERIFY(game.until("types.building.killed > 0") > 0);
    const Path modes("types.attacker.modes");
    game.apply(sim::SetLevel{withValue(game.level(), modes, List({Record(kMode, "rest")}))});
    QCOMPARE(game.frame().unitsInMode.at(1), std::vector<std::int64_t>{10});
    Level level = withValue(withThings(game.level(), {}, {"invader_ring"}), Path("hud"), {});
    game.apply(sim::SetLevel{withRemoved(level, Path("types.attacker"))});
    QCOMPARE(game.run(200).evaluate("pools.attackers.live + pools.shots.live"), 0.0);
  }
};

}  // namespace sandtable

QTEST_APPLESS_MAIN(sandtable::CombatTest)
#include "combat_test.moc"
