#include <QTest>

#include "tests/support/trial.h"

namespace sandtable {

using test::Trial;

/// Statistics measured from the original games, and Melee's from its hand-written version.
class OriginalFiguresTest : public QObject {
  Q_OBJECT

 private slots:
  void invaders_data() {
    QTest::addColumn<QList<double>>("figures");
    QTest::newRow("pools.attackers.capacity=10")
        << QList{365.38, 149.96, 11.675, 20.4, 3384.0, 2808.4, 70.049};
    QTest::newRow("pools.attackers.capacity=30")
        << QList{253.83, 247.22, 4.4621, 33.975, 10425.0, 1345.4, 26.773};
    QTest::newRow("weapons.turret.damage=1")
        << QList{154.25, 242.92, 4.7596, 22.94, 6366.1, 2058.4, 9.5192};
    QTest::newRow("weapons.turret.interval=0.25")
        << QList{441.97, 99.817, 15.382, 24.533, 2128.7, 4871.5, 184.58};
  }
  void invaders() {
    QFETCH(QList<double>, figures);
    const QList<const char*> names{"types.attacker.killed",      "types.building.killed",
                                   "pools.buildings.live_mean",  "pools.shots.live_mean",
                                   "types.attacker.shots_fired", "types.building.shots_fired",
                                   "teams.base.power_mean"};
    const Level level = test::with(test::example("invaders"), {QTest::currentDataTag()});
    QList<double> means(names.size());
    for (std::uint64_t seed = 1; seed <= 100; ++seed) {
      Trial game(level, {seed});
      game.run(300 * kTicksPerSecond);
      for (int i = 0; i < names.size(); ++i) means[i] += game.metric(names[i]) / 100;
    }
    for (int i = 0; i < names.size(); ++i) COMPARE_NEAR(means[i], figures[i], 0.05 * figures[i]);
  }

  void invadersWithTenShots() {
    const Level level = test::with(test::example("invaders"), {"pools.shots.capacity=10"});
    double killsAMinute = 0;
    for (std::uint64_t seed = 1; seed <= 40; ++seed)
      killsAMinute += Trial(level, {seed}).run(18000).metric("types.attacker.killed") / (5 * 40);
    COMPARE_NEAR(killsAMinute, 17, 0.05 * 17);
  }

  void spaceShooter_data() {
    QTest::addColumn<double>("winRate");
    QTest::addColumn<double>("medianSeconds");
    QTest::newRow("vars.level=2") << 0.924 << 33.958;
    QTest::newRow("vars.level=5") << 0.681 << 42.7;
    QTest::newRow("vars.level=7") << 0.26 << 35.492;
    QTest::newRow("vars.level=15") << 0.0 << 8.167;
  }
  void spaceShooter() {
    QFETCH(double, winRate);
    QFETCH(double, medianSeconds);
    constexpr std::size_t kSeeds = 4000;
    const Level level = test::with(test::example("space-shooter"), {QTest::currentDataTag()});
    std::vector<sim::Tick> lengths;
    double wins = 0;
    for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
      Trial game(level, {seed});
      while (game.outcome() == sim::Outcome::None && game.tick() < 600 * kTicksPerSecond)
        game.step();
      wins += game.outcome() == sim::Outcome::Won ? 1 : 0;
      lengths.push_back(game.tick());
    }
    std::ranges::sort(lengths);
    COMPARE_NEAR(wins / kSeeds, winRate, 0.03);
    COMPARE_NEAR(static_cast<double>(lengths[kSeeds / 2]) / kTicksPerSecond, medianSeconds,
                 0.08 * medianSeconds);
  }

  void melee() {
    constexpr double kUnits = 10000;
    const Level level = test::with(test::example("melee"), {"vars.n=10000"});
    std::array<std::vector<double>, 5> samples;
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      Trial game(level, {seed});
      game.run(600).resetMetrics();
      game.run(600);
      const auto both = [&](const char* a, const char* b) {
        return (game.metric(a) + game.metric(b)) / kUnits;
      };
      samples[0].push_back(both("pools.bullets.live_mean", "pools.shells.live_mean"));
      samples[1].push_back(both("types.a.shots_fired", "types.b.shots_fired") * 6);
      samples[2].push_back(game.metric("types.b.killed") / kUnits * 12);
      samples[3].push_back(game.metric("types.a.killed") / kUnits * 12);
      samples[4].push_back(both("types.a.moving_mean", "types.b.moving_mean"));
    }
    const std::array expected{0.994, 107.0, 13.95, 13.05, 0.399};
    for (std::size_t i = 0; i < samples.size(); ++i) {
      std::ranges::sort(samples[i]);
      COMPARE_NEAR(samples[i][1], expected[i], expected[i] * (i < 2 ? 0.02 : 0.03));
    }
  }
};

}  // namespace sandtable

QTEST_APPLESS_MAIN(sandtable::OriginalFiguresTest)
#include "original_figures_test.moc"
