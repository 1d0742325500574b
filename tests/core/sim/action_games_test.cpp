#include <QTest>

#include "core/level/edits.h"
#include "tests/support/trial.h"

namespace sandtable {

using test::paceOf;
using test::Trial;

/// The numbers of each game's rule sheet, as seen in play.
class ActionGamesTest : public QObject {
  Q_OBJECT

  static Level game(const std::string& name,
                    std::initializer_list<std::string_view> settings = {}) {
    return test::with(test::example(name), settings);
  }
  static double headingIn(const sim::Sprite& sprite) {
    return headingOf({sprite.facingX, sprite.facingY});
  }
  /// Wave Defense with no enemies but one, which hangs still over that spot.
  static Level oneEnemyAt(Point spot) {
    const Level quiet = game("wave-defense", {"things.enemies.if=0", "types.enemy.speed=0",
                                              "types.enemy.modes.dive.fire.chance=0"});
    return withThings(
        quiet, {movedTo(Record(kUnit, "target").with(kUnit.type, std::string("enemy")), spot)});
  }

 private slots:
  void shooterEnemiesFollowTheLevel_data() {
    QTest::addColumn<QList<double>>("sheet");
    QTest::newRow("vars.level=1") << QList{1.0, 1.0, 18.0, 68.0, 2.917};
    QTest::newRow("vars.level=5") << QList{5.0, 3.0, 26.0, 85.0, 2.584};
    QTest::newRow("vars.level=15") << QList{15.0, 8.0, 48.0, 128.0, 1.75};
    QTest::newRow("vars.level=40") << QList{40.0, 16.0, 80.0, 192.0, 0.5};
  }
  void shooterEnemiesFollowTheLevel() {
    QFETCH(QList<double>, sheet);
    Trial play(game("space-shooter", {QTest::currentDataTag(), "weapons.player_gun.damage=0"}));
    QCOMPARE(play.evaluate("types.enemy.live"), sheet[0]);
    QCOMPARE(play.report("enemy").health, sheet[1]);
    COMPARE_NEAR(paceOf(play.run(1).first("enemy")), sheet[2], 0.01);
    QCOMPARE(1 + play.until("types.enemy_shot.live == level"),
             static_cast<int>(std::ceil(sheet[4] * 60)));
    COMPARE_NEAR(paceOf(play.run(1).first("enemy_shot")), sheet[3], 0.01);
  }

  void shooterShipSteersWrapsAndFires() {
    Trial play(game("space-shooter", {"teams.player.enemies=", "teams.enemies.enemies="}));
    QCOMPARE(test::at(play.first("player")), (Point{160, 160}));
    QCOMPARE(play.report("player").health, 10.0);
    QCOMPARE(play.until("types.player_shot.spawned == 1"), 21);
    COMPARE_NEAR(paceOf(play.run(1).first("player_shot")), 128, 0.01);
    play.run(88);
    QCOMPARE(play.metric("types.player_shot.expired"), 0.0);
    QCOMPARE(play.run(1).metric("types.player_shot.expired"), 1.0);
    COMPARE_NEAR(play.run(630 - 111).first("player").x, 160, 0.05);  // 336 px at 32 px/s
    play.apply(sim::SetPointer{{160, 10}});
    QCOMPARE(headingIn(play.run(480).first("player")), -90.0);
    COMPARE_NEAR(play.first("player").y, 160, 0.05);  // 256 px
  }

  void shooterShotsAreCappedAndDieWithTheirShip() {
    Trial play(game("space-shooter",
                    {"vars.level=30", "teams.player.enemies=", "teams.enemies.enemies="}));
    QCOMPARE(play.run(290).evaluate("types.enemy_shot.live"), 150.0);
    QCOMPARE(play.set({"types.enemy.lifespan=1", "rules.victory.if=0"})
                 .run(2)
                 .evaluate("types.enemy_shot.live"),
             0.0);
  }

  void shooterGoesOnAtAPress() {
    Trial play(game("space-shooter"));
    QVERIFY(play.until("won") > 0);
    const double health = play.report("player").health;
    QCOMPARE(play.run(100).tap("go_on").run(1).evaluate("level * 10 + types.enemy.live + won"),
             22.0);
    QCOMPARE(play.report("player").position, (Point{160, 160}));
    QCOMPARE(play.report("player").health, health);
    QVERIFY(play.set({"weapons.player_gun.damage=0"}).until("lost") > 0);
    QCOMPARE(play.tap("go_on").run(1).evaluate("level * 100 + types.player.health + lost"), 110.0);
  }

  void planetoidsShipHandles() {
    Trial play(game("planetoids", {"types.ship.on_touch.0.do.0.if=0", "teams.player.enemies="}));
    QCOMPARE(test::at(play.first("ship")), (Point{400, 300}));
    QCOMPARE(play.hold("fire").until("types.laser.spawned == 1"), 18);
    COMPARE_NEAR(play.first("laser").y, 292.5, 0.01);
    COMPARE_NEAR(paceOf(play.run(1).first("laser")), 150, 0.01);
    QCOMPARE(play.hold("fire", false).until("types.laser.live == 0"), 203);

    COMPARE_NEAR(headingIn(play.hold("left").hold("right").run(30).first("ship")), 103.13 - 90,
                 0.01);
    COMPARE_NEAR(headingIn(play.hold("right", false).run(30).first("ship")), -90, 0.01);
    COMPARE_NEAR(paceOf(play.hold("left", false).hold("thrust").run(60).first("ship")), 225 - 45,
                 1);
    COMPARE_NEAR(paceOf(play.run(90).first("ship")), 360, 0.1);
    COMPARE_NEAR(paceOf(play.hold("thrust", false).run(60).first("ship")), 360 - 45, 0.1);
    QVERIFY(play.first("ship").y >= 0 && play.first("ship").y <= 600);
    COMPARE_NEAR(paceOf(play.tap("fire").run(2).first("laser")), 150 + 360 - 46, 1);
  }

  void planetoidsFieldHolds84() {
    Trial play(game("planetoids", {"types.ship.on_touch.0.do.0.if=0"}), {.autopilot = true});
    for (const sim::Sprite& planet : play.run(1).all("planet"))
      QVERIFY(std::max(std::abs(planet.x - planet.lastX), std::abs(planet.y - planet.lastY)) <= 1);
    QVERIFY(play.until("types.planet.live == 0", 100000) > 0);
    QCOMPARE(play.evaluate("types.planet.killed"), 84.0);
    QCOMPARE(play.evaluate("score"), 4.0 * 20 + 16 * 50 + 64 * 100);
    QCOMPARE(play.until("field == 2"), 120);
    QCOMPARE(play.evaluate("types.planet.live"), 5.0);
  }

  void planetoidsShipReturnsAfterFiveSeconds() {
    const Level still = game(
        "planetoids",
        {"types.planet.modes.drift.move=", "rules.begin.do.0.count=0", "rules.next_field.if=0"});
    const auto withPlanetAt = [&](double x) {
      return withThings(
          still,
          {movedTo(Record(kUnit, "rock").with(kUnit.type, std::string("planet")), {x, 300})});
    };
    QCOMPARE(Trial(withPlanetAt(431.6)).until("lives == 2", 5), -1);
    Trial play(withPlanetAt(431.4));
    QCOMPARE(play.until("lives == 2"), 1);
    QCOMPARE(play.until("types.ship.live == 1"), 300);
    QCOMPARE(play.until("lost"), 302);
    QCOMPARE(play.evaluate("types.planet.live"), 1.0);
    QCOMPARE(play.tap("again").run(1).evaluate("lives"), 3.0);
  }

  void waveShipSlidesWrapsAndFiresPerPress() {
    Trial play(game("wave-defense", {"things.enemies.if=0"}));
    QCOMPARE(play.hold("fire").run(1).evaluate("types.laser.spawned"), 1.0);
    QCOMPARE(test::at(play.first("laser")), (Point{400, 393.5}));
    COMPARE_NEAR(paceOf(play.run(20).first("laser")), 700, 0.01);
    QCOMPARE(play.run(30).evaluate("types.laser.spawned * 10 + types.laser.live"), 10.0);
    COMPARE_NEAR(play.hold("left").hold("right").run(30).first("player").x, 50, 0.01);
    QCOMPARE(play.first("player").lookChanges & 3U, 1U);
    COMPARE_NEAR(play.run(9).first("player").x, 400 - 39 * 700.0 / 60 + 874, 0.01);
  }

  void waveProtectionLastsFiveSeconds() {
    Trial play(oneEnemyAt({400, 440}));
    QCOMPARE(play.until("lives == 2"), 301);
    QCOMPARE(play.evaluate("score + types.enemy.live"), 0.0);
    QCOMPARE(play.run(299).first("player").lookChanges, 4);
    QCOMPARE(play.run(1).first("player").lookChanges, 0);
  }

  void waveShipHasTwoBoxes() {
    // The enemy is 98 x 50. Beside the hull and above the wings is inside the picture but no hit.
    QCOMPARE(Trial(oneEnemyAt({460, 415})).until("lives == 2", 310), -1);
    QCOMPARE(Trial(oneEnemyAt({460, 417})).until("lives == 2", 310), 301);
    QCOMPARE(Trial(oneEnemyAt({457, 386})).until("lives == 2", 310), 301);
  }

  void waveQuotasScoreAndEnd() {
    Trial play(
        game("wave-defense", {"teams.enemies.enemies=", "types.player.on_touch.0.do.1.if=0"}),
        {.autopilot = true});
    QVERIFY(play.until("wave == 2") > 0);
    QCOMPARE(play.evaluate("score"), 100.0);
    QVERIFY(play.until("wave == 3") > 0);
    QCOMPARE(play.evaluate("score"), 500.0);

    Trial idle(game("wave-defense"));
    QVERIFY(idle.until("lost") > 900);
    QCOMPARE(idle.evaluate("types.player.killed"), 3.0);
    QVERIFY(idle.frame().sprites.empty());
    QCOMPARE(idle.tap("restart").run(1).evaluate("lives + lost"), 3.0);
  }

  void wavesGetFaster_data() {
    QTest::addColumn<double>("growth");
    QTest::addColumn<double>("interval");
    QTest::newRow("vars.wave=1") << 1.0 << 0.5;
    QTest::newRow("vars.wave=5") << 1.3605 << 0.3;
    QTest::newRow("vars.wave=12") << 2.3316 << 0.1;
  }
  void wavesGetFaster() {
    QFETCH(double, growth);
    QFETCH(double, interval);
    const Level level = withThings(game("wave-defense", {QTest::currentDataTag()}), {}, {"ship"});
    Trial play(level);
    Span speeds{1e9, 0};
    for (int second = 0; second < 300; ++second) {
      for (const sim::Sprite& enemy : play.run(60).all("enemy")) {
        QVERIFY(enemy.x >= 54 && enemy.x <= 750 && enemy.y <= 575);
        if (enemy.y > -20)
          speeds = {std::min(speeds.low, paceOf(enemy)), std::max(speeds.high, paceOf(enemy))};
      }
    }
    COMPARE_NEAR(speeds.low / growth, 200, 4);
    COMPARE_NEAR(speeds.high / growth, 500, 6);
    COMPARE_NEAR(play.metric("types.enemy.spawned"), 300 / interval, 0.5);
    COMPARE_NEAR(play.metric("types.streak.spawned"), 480, 30);
    COMPARE_NEAR(play.evaluate("types.big_meteor.spawned + types.small_meteor.spawned"), 60, 20);

    Trial steady(test::with(level, {"types.enemy.speed=100"}));
    QVERIFY(steady.until("types.enemy_laser.live") > 0);
    COMPARE_NEAR(paceOf(steady.run(1).first("enemy_laser")), 100 + 150 * growth, 0.1);
  }

  void waveEnemiesWaitThenRoll() {
    Trial play(test::with(withThings(oneEnemyAt({100, 50}), {}, {"ship"}),
                          {"types.enemy.modes.dive.fire.chance=0.02"}));
    COMPARE_NEAR(3000 / play.run(3000 * 60).metric("types.enemy.shots_fired"), 1 + 0.82, 0.06);
  }
};

}  // namespace sandtable

QTEST_APPLESS_MAIN(sandtable::ActionGamesTest)
#include "action_games_test.moc"
