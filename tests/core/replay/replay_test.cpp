#include <QTest>
#include <numeric>

#include "core/formats/native.h"
#include "core/level/edits.h"
#include "core/replay/level_patch.h"
#include "core/replay/replay_file.h"
#include "core/replay/session.h"
#include "tests/support/levels.h"
#include "tests/support/properties.h"
#include "tests/support/scratch.h"

namespace sandtable::replay {

using test::pick;
using test::require;

class ReplayTest : public QObject {
  Q_OBJECT

  /// Counts the ticks on which its one control is held.
  const Level counter_ = test::levelFrom(
      R"("vars": {"count": {}, "step": {"start": 1}}, "controls": {"go": {"keys": "A"}},)"
      R"("rules": {"tally": {"when": "every", "interval": 0, "if": "controls.go.held",)"
      R"("do": [{"kind": "add", "variable": "count", "value": "step"}]}})");

  static void finishWork(Session& session) {
    while (session.hasWork()) session.work(std::chrono::seconds(1));
  }
  static void play(Session& session, int ticks) {
    for (int tick = 0; tick < ticks && session.canTick(); ++tick) session.tick();
    finishWork(session);
  }
  static void seek(Session& session, Tick tick) {
    session.seek(tick);
    finishWork(session);
  }
  static double count(Session& session) { return session.overview({}).frame->variables[0]; }

  /// Uses nothing of this module but its log.
  static std::uint64_t straightHash(const Replay& replay, Tick tick) {
    sim::Simulation game(replay.level, replay.options);
    for (const sim::StampedCommand& entry : replay.log) {
      if (entry.tick > tick) break;
      while (game.tick() < entry.tick) game.step();
      game.apply(entry.command);
    }
    while (game.tick() < tick) game.step();
    return game.hash();
  }

  static sim::Command anyInput(const Level& level, const sim::Frame& frame) {
    const Keys controls = level.list(kLevel.controls).keys();
    const Keys offers = level.list(kLevel.offers).keys();
    const Point at{frame.worldSize.x * pick(100) / 100, frame.worldSize.y * pick(100) / 100};
    const int kind = pick(12);
    if (kind < 5 && !controls.empty()) return sim::SetControl{test::pickFrom(controls), kind < 3};
    if (kind < 7 && !offers.empty()) return sim::Build{test::pickFrom(offers), at};
    if (kind == 7) return sim::Order{{static_cast<sim::UnitId>(1 + pick(20))}, at};
    if (kind == 8) return sim::Restart{};
    if (kind == 9) return sim::SkipWaves{pick(60) + 0.5};
    return sim::SetPointer{at};
  }

  /// Holds the control from tick 10 to tick 50 of 100.
  [[nodiscard]] Session counted() const {
    Session session({counter_}, counter_);
    play(session, 10);
    session.apply(sim::SetControl{"go", true});
    play(session, 40);
    session.apply(sim::SetControl{"go", false});
    play(session, 50);
    return session;
  }

  static Replay savedAndLoaded(const Replay& replay) {
    const test::Scratch scratch;
    Progress progress;
    const std::string text = writeReplay(withChecks(replay, progress), scratch.path("a.streplay"));
    return loadReplay(test::table(), editor::FileAssets(), scratch.write("a.streplay", text));
  }

  static std::optional<Tick> firstDifference(const Replay& replay) {
    Playhead playhead(replay.level, replay.options);
    Progress progress;
    return verify(replay, playhead, progress).firstDifference;
  }

 private slots:
  void aSeekEqualsAStraightRunOfItsBranch_data() {
    QTest::addColumn<int>("unused");
    for (const std::string& name : editor::FileAssets().exampleNames())
      QTest::newRow(name.c_str()) << 0;
  }
  void aSeekEqualsAStraightRunOfItsBranch() {
    Level example = test::example(QTest::currentDataTag());
    if (example.list(kLevel.vars).find("n")) example = test::with(example, {"vars.n=200"});
    const auto property = [&] {
      Level level = example;
      const sim::Options options{.seed = static_cast<std::uint64_t>(pick(1000)),
                                 .autopilot = pick(2) == 0};
      const std::size_t keyframe = sim::Simulation(level).snapshot().bytes;
      Session session({level, options}, level, keyframe * (1 + pick(12)));
      for (int action = 0; action < 30; ++action) {
        const int kind = pick(10);
        if (kind < 4) {
          session.setResume(static_cast<Resume>(pick(3)));
          play(session, pick(300));
        } else if (kind < 6) {
          session.apply(anyInput(level, *session.overview({}).frame));
        } else if (kind < 8) {
          level = test::anyValidEdit(level);
          session.apply(sim::SetLevel{level});
        } else {
          const Tick target = pick(session.history().end() + 1);
          seek(session, target);
          require(
              session.history().game().hash() == straightHash(session.history().replay(), target),
              "after a seek to " + std::to_string(target));
        }
      }
      seek(session, session.history().end());
      const Replay loaded = savedAndLoaded(session.history().replay());
      require(!firstDifference(loaded), "the saved replay differs");
      require(straightHash(loaded, loaded.ticks) == session.history().game().hash(),
              "the saved replay ends elsewhere");
    };
    QVERIFY(test::holds(property, 10));
  }

  void keyframesThinOutToFitTheirBudget() {
    const Level level = test::example("invaders");
    History whole({level}, kDefaultKeyframeBudget);
    while (whole.tick() < 6000) whole.step();
    const std::size_t budget = whole.keyframes().bytes() * 2 / 3;
    History thinned({level}, budget);
    while (thinned.tick() < 6000) {
      thinned.step();
      QVERIFY(thinned.keyframes().bytes() <= budget);
    }
    QCOMPARE(whole.keyframes().atOrBefore(5000).tick, 4800);
    QCOMPARE(thinned.keyframes().atOrBefore(5000).tick, 3840);
  }

  void rerunningPlaysTheInputsWithThePresentLevel() {
    Session session = counted();
    QCOMPARE(count(session), 40);
    seek(session, 20);
    QCOMPARE(count(session), 10);
    session.apply(sim::SetLevel{test::with(counter_, {"vars.step=10"})});
    QCOMPARE(session.overview({}).frame->variables[1], 10);
    QCOMPARE(session.history().end(), 100);
    session.setResume(Resume::Rerun);
    play(session, 60);
    QCOMPARE(count(session), 310);
    const Overview view = session.overview({});
    QCOMPARE(view.end, 80);
    QCOMPARE(view.ghost->tick, 80);
    QCOMPARE(view.ghost->variables[0], 40);
  }

  void takingOverLetsGoOfTheControls() {
    Session session = counted();
    seek(session, 20);
    session.setResume(Resume::TakeOver);
    play(session, 60);
    QCOMPARE(count(session), 10);
  }

  void aPressEndsARerunButAMovingPointerDoesNot() {
    Session session = counted();
    seek(session, 5);
    session.apply(sim::SetPointer{});
    QCOMPARE(session.history().end(), 100);
    session.setResume(Resume::Rerun);
    play(session, 10);
    session.apply(sim::SetPointer{});
    QVERIFY(session.overview({}).rerunning);
    session.apply(sim::SetControl{"go", true});
    play(session, 85);
    QCOMPARE(count(session), 90);
  }

  void thePastKeepsItsLevelAndResumingKeepsTheEdit() {
    Session session = counted();
    const Level edited = test::with(counter_, {"vars.step=2"});
    session.apply(sim::SetLevel{edited});
    seek(session, 0);
    QVERIFY(session.overview({}).frame->level.sameAs(counter_));
    session.setResume(Resume::Watch);
    play(session, 100);
    QCOMPARE(count(session), 40);
    QVERIFY(session.takeHalt());
    seek(session, 0);
    session.setResume(Resume::Rerun);
    play(session, 100);
    QCOMPARE(count(session), 80);
    QCOMPARE(session.history().log().front().tick, 0);
    QVERIFY(std::get<sim::SetLevel>(session.history().log().front().command).level.sameAs(edited));
  }

  void anInvalidEditChangesNothing() {
    Session session = counted();
    const sim::SetLevel broken{test::with(counter_, {"vars.step=nothing"})};
    for (const Tick tick : {100, 20}) {
      seek(session, tick);
      QVERIFY(test::errorFrom([&] { session.apply(broken); }).starts_with("vars.step.start"));
    }
    session.setResume(Resume::Rerun);
    play(session, 80);
    QCOMPARE(count(session), 40);
  }

  void breakpointsHitWhenTheyBecomeTrue() {
    const auto hits = [](Session session, const Breakpoint& point) {
      seek(session, 0);
      session.setResume(Resume::Rerun);
      session.setBreakpoints({point});
      std::vector<Tick> ticks;
      for (int tick = 0; tick < 100; ++tick) {
        session.tick();
        if (session.takeHalt() == point) ticks.push_back(session.history().tick());
      }
      return ticks;
    };
    QCOMPARE(hits(counted(), {Breakpoint::Kind::Formula, "count >= 7"}), std::vector<Tick>{17});
    QCOMPARE(hits(counted(), {Breakpoint::Kind::Rule, "tally"}).size(), 40U);
    QVERIFY(hits(counted(), {Breakpoint::Kind::Formula, "gone > 1"}).empty());
    const Level crowded =
        test::levelFrom(R"("pools": {"all": {"capacity": 5}}, "types": {"a": {"pool": "all"}},)"
                        R"("things": {"s": {"kind": "spawner", "type": "a", "interval": 0}})");
    Session session({crowded}, crowded);
    play(session, 100);
    const Tick first = *session.overview({}).chronicle->firstOverflow("all");
    seek(session, first - 1);
    QCOMPARE(session.overview({}).frame->pools[0].refused, 0);
    seek(session, first);
    QCOMPARE(session.overview({}).frame->pools[0].refused, 1);
    QCOMPARE(hits(std::move(session), {Breakpoint::Kind::Pool, "all"}), std::vector{first});
  }

  void aHeatMapCoversTheWholeGameHoweverLateItIsAskedFor() {
    const Level level = test::example("invaders");
    Session session({level}, level);
    play(session, 2000);
    session.setHeat(HeatKind::Deaths);
    play(session, 1000);
    const Overview view = session.overview({});
    const double deaths =
        *view.now.value("types.attacker.killed") + *view.now.value("types.building.killed");
    QVERIFY(deaths > 20);
    QCOMPARE(std::reduce(view.heat->cells.begin(), view.heat->cells.end(), 0.0), deaths);
  }

  void aPatchTurnsOneLevelIntoTheNext() {
    QVERIFY(test::holds([] {
      Level level = test::anyLevel();
      for (int edit = 0; edit < 8; ++edit) {
        const Level before = std::exchange(level, test::anyEdit(level));
        const std::string patch = patchJson(before, level);
        require(patched(test::table(), before, parseJson(patch)) == level, patch);
      }
    }));
  }

  void aPatchIsTheSizeOfItsChange() {
    const Path tiles("map.layers.ground.tiles");
    const std::vector<Tile> grass(256 * 256, Tile{1});
    const Level before =
        withValue(test::levelFrom(R"("map": {"layers": {"ground": {"kind": "tiles"}}})"), tiles,
                  Tiles(256, 256, grass));
    const std::array stroke{TileChange{40, 200, {7}}};
    const Level after =
        withValue(before, tiles, std::get<Tiles>(locate(before, tiles).value).with(stroke));
    QCOMPARE(patchJson(before, after), R"({"paint": {"ground": [40,200,7]}})");
    QVERIFY(patched(test::table(), before, parseJson(patchJson(before, after))) == after);
  }

  void aReplayThatDiffersStillOpensAndNamesTheTick() {
    Replay replay = savedAndLoaded(counted().history().replay());
    QVERIFY(!firstDifference(replay));
    replay.level = test::with(replay.level, {"rules.tally.do.0.value=count < 25"});
    QCOMPARE(firstDifference(replay), 36);
    Session session(replay, replay.level);
    finishWork(session);
    QCOMPARE(session.overview({}).firstDifference, 36);
    QCOMPARE(session.history().tick(), 0);
    QCOMPARE(session.history().end(), 100);
  }

  void theFirstFormatStillOpens() {
    const Replay replay = loadReplay(test::table(), editor::FileAssets(),
                                     SANDTABLE_SOURCE_DIR "/tests/core/replay/version_1.streplay");
    QCOMPARE(replay.options.seed, 7U);
    QCOMPARE(replay.log.size(), std::variant_size_v<sim::Command>);
    for (std::size_t kind = 0; kind < replay.log.size(); ++kind)
      QCOMPARE(replay.log[kind].command.index(), kind);
    const Level edited = std::get<sim::SetLevel>(replay.log[0].command).level;
    QCOMPARE(edited.list(kLevel.vars).find("score").get(kVariable.start).constant, 5);
  }

  void badReplaysAreExplained() {
    const test::Scratch scratch;
    const QByteArray good = QByteArray::fromStdString(
        editor::FileAssets().read(SANDTABLE_SOURCE_DIR "/tests/core/replay/version_1.streplay"));
    const auto errorWith = [&](const char* from, const char* to) {
      const std::string file =
          scratch.write("bad.streplay", QByteArray(good).replace(from, to).toStdString());
      const std::string error =
          test::errorFrom([&] { loadReplay(test::table(), editor::FileAssets(), file); });
      return error.starts_with(file) ? error.substr(file.size() + 2) : error;
    };
    QCOMPARE(errorWith("\n", "\r\n"), "");
    QCOMPARE(errorWith("sandtable_replay", "other"), "not a Sandtable replay");
    QVERIFY(errorWith("_replay\": 1", "_replay\": 2").starts_with("saved in replay version 2"));
    QCOMPARE(errorWith("\"ticks\": 2", "\"ticks\": 3"), "hashes: there are 3, but 3 ticks need 4");
    QCOMPARE(errorWith("\"tick\": 2", "\"tick\": 9"),
             "commands.6: tick: expected a whole number from 0 to 2");
    QVERIFY(errorWith("\"restart\"", "\"restrt\"").ends_with("did you mean \"restart\"?"));
    QVERIFY(
        errorWith("\"start\": 5", "\"start\": \"x\"").starts_with("commands.0: vars.score.start"));
  }
};

}  // namespace sandtable::replay

QTEST_GUILESS_MAIN(sandtable::replay::ReplayTest)
#include "replay_test.moc"
