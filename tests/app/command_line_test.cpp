#include <QTest>

#include "core/formats/native.h"
#include "core/level/edits.h"
#include "editor/document/convert.h"
#include "tests/support/levels.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

namespace sandtable::test {

class CommandLineTest : public QObject {
  Q_OBJECT

  const Scratch scratch_;
  const QString folder_ = editor::qt(scratch_.path({}));
  const QString sweep_ = "sweep invaders --seconds 10 --runs 3 --vary weapons.turret.damage=1..4:3 "
                         "--vary pools.shots.capacity=5..9:2";

  [[nodiscard]] Finished run(const QString& line) const { return sandtable(line, folder_); }
  [[nodiscard]] Finished git(const QString& line) const {
    return execute("git", QProcess::splitCommand(line), folder_ + "/repository");
  }
  void save(const QString& name, const Level& level) const {
    scratch_.write(name, writeNative(level));
  }

  static Level painted(const Level& level, int column, std::uint32_t tile) {
    const Path path("map.layers.ground.tiles");
    const std::array stroke{TileChange{column, 0, {tile}}};
    return withValue(level, path, std::get<Tiles>(locate(level, path).value).with(stroke));
  }
  static Level placed(const Level& level, const char* id, const char* type) {
    return withThings(level, {Record(kUnit, id).with(kUnit.type, std::string(type))});
  }

 private slots:
  void initTestCase() {
    qputenv("GIT_CONFIG_GLOBAL", scratch_.path("no-config").c_str());
    qputenv("PARALLEL_HOME", folder_.toUtf8());
    save("broken.sandtable", with(example("invaders"), {"types.attacker.pool=atackers"}));
    save("warned.sandtable", with(example("invaders"), {"types.attacker.stand_off=900"}));
    save("Größe 塔.sandtable", example("invaders"));
    save(
        "faulty.sandtable",
        levelFrom(
            R"json("vars": {"d": {"start": 1}}, "types": {"a": {"speed": "1 / d"}},)json"
            R"("rules": {"r": {"delay": 1, "do": [{"kind": "set", "variable": "d", "value": 0}]}},)"
            R"("things": {"u": {"kind": "unit", "type": "a"}})"));
  }

  void helpAndVersionNeedNoDisplay() {
    QCOMPARE(run("--version").out, "sandtable " SANDTABLE_VERSION "\n");
    const Finished help = run("--help");
    QCOMPARE(help.exit, 0);
    for (const QString command :
         {"check", "info", "run", "replay", "sweep", "merge", "merge-level", "tune"}) {
      QVERIFY(help.out.contains("sandtable " + command + " "));
      QVERIFY(run(command + " --help").out.startsWith("Usage: sandtable " + command));
    }
  }

  void mistakesGetOneMessage_data() {
    QTest::addColumn<int>("exit");
    QTest::addColumn<QString>("message");
    const auto row = [](const char* line, int exit, const char* message) {
      QTest::newRow(line) << exit << message;
    };
    row("rnu invaders", 2, "unknown command \"rnu\"; did you mean \"run\"?");
    row("run", 2, "missing LEVEL");
    row("run invaders melee", 2, "unexpected argument \"melee\"");
    row("run invaders --second 5", 2, "unknown option \"--second\"; did you mean \"--seconds\"?");
    row("run invaders --seconds", 2, "--seconds");
    row("run invaders --seconds 0,5", 2, "--seconds: expected a number from 0 to");
    row("run invaders --seconds -1", 2, "--seconds: expected a number from 0 to");
    row("run invaders --runs 0", 2, "--runs: expected a whole number from 1 to");
    row("run invaders --seed 1 --seed 2", 2, "--seed is given more than once");
    row("run invaders --set speed", 2, "--set: expected PATH=VALUE");
    row("run invaders --runs 2 --record a", 2, "--record saves one run");
    row("run warned.sandtable --record ./warned.sandtable", 2, "would overwrite the level");
    row("run invader", 1, "did you mean \"invaders\"?");
    row("run none.sandtable", 1, "none.sandtable: No such file");
    row("run invaders --set types.atacker.speed=1", 1, "did you mean \"attacker\"?");
    row("run invaders --set types.attacker.speed=-5", 1,
        "invaders: types.attacker.speed: -5 is out");
    row("run invaders --expect win_rat>0", 1, "did you mean \"win_rate\"?");
    row("run broken.sandtable", 1, "broken.sandtable: types.attacker.pool: unknown pool");
    row("run faulty.sandtable --runs 4", 1, "faulty.sandtable: seed 1, at 1.0");
    row("run faulty.sandtable", 1, "types.a.speed");
    row("run invaders --seconds 1 --record no/a", 1, "no/a: ");
    row("sweep invaders", 2, "missing --vary");
    row("sweep invaders --vary vars.a=1..2", 2, "expected PATH=A..B:STEPS");
    row("sweep invaders --vary types.attacker.team=1..2:2", 1, "only a number can be varied");
    row("sweep invaders --vary world.width=1..2:2 --shard 0/2", 2, "K from 1 to N");
    row("sweep invaders --vary world.width=1..2:999 --runs 999", 1, "at most 100000 runs");
    row("tune invaders --vary world.width=1..2 --goal killed", 2, "expected METRIC=NUMBER");
    row("replay warned.sandtable", 1, "warned.sandtable: not a Sandtable replay");
    row("merge warned.sandtable", 1, "not the output of sandtable sweep --shard");
  }
  void mistakesGetOneMessage() {
    QFETCH(int, exit);
    QFETCH(QString, message);
    const Finished result = run(QTest::currentDataTag());
    QVERIFY2(result.errors.contains(message), qPrintable(result.errors));
    QCOMPARE(result.exit, exit);
    QCOMPARE(result.errors.count('\n'), 1);
    QCOMPARE(result.out, "");
  }

  void checkReportsEveryLevel() {
    const Finished mixed = run("check broken.sandtable none.sandtable \"Größe 塔.sandtable\"");
    QCOMPARE(mixed.exit, 1);
    QCOMPARE(mixed.out, "Größe 塔.sandtable: ok\n");
    QVERIFY(mixed.errors.contains("broken.sandtable: error: types.attacker.pool"));
    QVERIFY(mixed.errors.contains("none.sandtable"));
    const Finished warned = run("check warned.sandtable");
    QCOMPARE(warned.exit, 0);
    QVERIFY(warned.errors.contains("warning: types.attacker.stand_off"));
  }

  void infoCounts() {
    save(
        "small.sandtable",
        levelFrom(
            R"("map": {"layers": {"a": {"kind": "tiles", "tiles": ["1 . 2h"]}, "b": {"kind": "image"}}},)"
            R"("things": {"p": {"kind": "path"}})"));
    const QJsonObject info = run("info small.sandtable --json").json();
    QCOMPARE(info["tile_layers"], 1);
    QCOMPARE(info["tiles"], 2);
    QCOMPARE(info["objects"], 1);
  }

  void runPrintsTheContract() {
    const Finished result = run("run invaders --seconds 30 --seed 4 --runs 2 --json");
    QCOMPARE(result.errors, "");
    const QJsonArray runs = result.json()["runs"].toArray();
    QCOMPARE(runs.size(), 2);
    QCOMPARE(runs[1]["seed"], 5);
    QCOMPARE(runs[1]["seconds"], 30);
    QCOMPARE(runs[1]["outcome"], "none");
    QVERIFY(runs[1]["ms_per_tick"].toDouble() > 0);
    QCOMPARE(runs[1]["hash"], run("run invaders --seconds=30 --seed=5 --json")
                                  .json()["runs"]
                                  .toArray()[0]
                                  .toObject()["hash"]);
    QVERIFY(runs[0]["hash"] != runs[1]["hash"]);
    const QJsonObject mean = result.json()["mean"].toObject();
    QCOMPARE(mean["win_rate"], 0);
    for (const char* name : {"types.attacker.killed", "types.attacker.moving_mean",
                             "pools.shots.peak", "teams.base.power_mean"}) {
      QVERIFY2(mean[name].toDouble() > 0, name);
      QCOMPARE(2 * mean[name].toDouble(),
               runs[0]["metrics"][name].toDouble() + runs[1]["metrics"][name].toDouble());
    }
    QCOMPARE(run("run invaders --seconds 5 --runs 3 --csv").out.count('\n'), 4);
  }

  void expectationsSetTheExitCode() {
    const QString line = "run invaders --seconds 30 --set pools.shots.capacity=7 --json --expect ";
    QCOMPARE(run(line + "pools.shots.peak==7").exit, 0);
    const Finished unmet = run(line + "seconds>0 --expect win_rate>=0.4");
    QCOMPARE(unmet.exit, 3);
    QCOMPARE(unmet.errors, "sandtable: \"win_rate>=0.4\" does not hold: win_rate is 0\n");
    QVERIFY(unmet.json().contains("mean"));
  }

  void aRecordingReplays() {
    const Finished recorded =
        run("run invaders --warmup 5 --seconds 15 --seed 3 --record a.streplay --json");
    const Finished same = run("replay a.streplay --json");
    QCOMPARE(same.exit, 0);
    QCOMPARE(same.json()["ticks"], 1200);
    QCOMPARE(same.json()["hash"].toString(),
             recorded.json()["runs"].toArray()[0].toObject()["hash"].toString());

    QByteArray text =
        QByteArray::fromStdString(editor::FileAssets().read(scratch_.path("a.streplay")));
    scratch_.write("b.streplay", text.replace("\"damage\": 3", "\"damage\": 4").toStdString());
    const Finished changed = run("replay b.streplay --json");
    QCOMPARE(changed.exit, 3);
    const int tick = changed.json()["first_difference"].toInt();
    QVERIFY(tick > 0 && changed.errors.contains(QString("at tick %1 ").arg(tick)));
  }

  void shardsFromGnuParallelMergeToTheWhole() {
    const Finished whole = run(sweep_ + " --json");
    const QJsonArray points = whole.json()["points"].toArray();
    QCOMPARE(points.size(), 6);
    QCOMPARE(points[3]["set"]["weapons.turret.damage"], 2.5);
    QCOMPARE(points[3]["set"]["pools.shots.capacity"], 9);
    QCOMPARE(points[3]["runs"].toArray().size(), 3);

    const QString job =
        "'" SANDTABLE_PROGRAM "' " + sweep_ + " --threads 1 --shard {}/4 > shard{}.json";
    QCOMPARE(execute("parallel", {"--jobs", "2", job, ":::", "1", "2", "3", "4"}, folder_).exit, 0);
    QCOMPARE(run("merge shard3.json shard1.json shard4.json shard2.json").out, whole.out);
    QCOMPARE(run("merge --csv shard1.json shard2.json shard3.json shard4.json").out,
             run(sweep_ + " --csv").out);

    QCOMPARE(run("merge shard1.json shard3.json").errors, "sandtable: missing shards 2/4, 4/4\n");
    QVERIFY(run("merge shard1.json shard1.json").errors.contains("shard 1/4 is given twice"));
    const auto mergedWith = [&](const QString& options) {
      scratch_.write("odd.json", run(sweep_ + options).out.toStdString());
      return run("merge shard1.json odd.json shard3.json shard4.json").errors;
    };
    QVERIFY(mergedWith(" --shard 2/4 --seed 2")
                .contains("odd.json: it is from another sweep: \"seed\" is 2"));
    QVERIFY(mergedWith(" --shard 2/4 --set world.width=9")
                .contains("odd.json: its level or --set differs"));
    QVERIFY(mergedWith(" --shard 2/5").contains("odd.json: it is one of 5 shards"));
  }

  void aKilledSweepResumes() {
    const QString line = "sweep invaders --seconds 60 --runs 8 --threads 1 --json --vary "
                         "weapons.turret.damage=1..4:6";
    QProcess process;
    process.setWorkingDirectory(folder_);
    process.start(SANDTABLE_PROGRAM, QProcess::splitCommand(line + " --resume journal"));
    QTRY_VERIFY_WITH_TIMEOUT(QFileInfo(folder_ + "/journal").size() > 3000, 60'000);
    process.kill();
    process.waitForFinished();
    QCOMPARE(run(line + " --resume journal").out, run(line).out);
    QVERIFY(run(line + " --seed 2 --resume journal").errors.contains("another sweep"));
  }

  void tuneFindsTheReferenceInterval() {
    const QString line =
        "tune invaders --vary weapons.turret.interval=0.1..1 --json --goal types.building.killed=";
    const Finished found = run(line + "100 --runs 12");
    QCOMPARE(found.exit, 0);
    QCOMPARE(found.json()["reached"], true);
    QVERIFY2(std::abs(found.json()["value"].toDouble() - 0.25) < 0.05, qPrintable(found.out));
    const Finished missed = run(line + "5000 --runs 2 --seconds 30");
    QCOMPARE(missed.exit, 3);
    QCOMPARE(missed.json()["reached"], false);
    QVERIFY(missed.errors.contains("cannot be reached"));
  }

  void gitMergesLevelsByIdAndField() {
    const QString file = "repository/a.sandtable";
    const Level base = levelFrom(
        R"("types": {"tank": {"speed": 1}, "spare": {}}, "things": {"m": {"kind": "unit", "type": "tank"}},)"
        R"("map": {"columns": 3, "rows": 1, "layers": {"ground": {"kind": "tiles", "tiles": ["1 1 1"]}}})");
    save(file, base);
    scratch_.write("repository/.gitattributes", "*.sandtable merge=sandtable\n");
    for (const char* line :
         {"init -q -b main", "config user.name Test", "config user.email test@example.invalid",
          ("config merge.sandtable.driver \"'" SANDTABLE_PROGRAM "' merge-level %O %A %B\""),
          "add .", "commit -qm base"})
      QCOMPARE(git(line).exit, 0);
    const auto merge = [&](const Level& ours, const Level& theirs) {
      for (const auto& [branch, level] : {std::pair{"theirs", theirs}, {"ours", ours}}) {
        std::ignore = git(QString("checkout -qfB %1 main").arg(branch));
        save(file, level);
        std::ignore = git("commit -qam edit");
      }
      return git("merge --no-edit theirs");
    };
    const auto result = [&] { return editor::FileAssets().read(scratch_.path(file)); };
    const auto ourEdits = [](const Level& level) {
      return with(painted(placed(level, "n1", "tank"), 0, 5),
                  {"types.tank.speed=2", "things.m.x=8"});
    };
    const auto theirEdits = [](const Level& level) {
      return with(painted(placed(level, "n2", "tank"), 1, 6),
                  {"types.tank.health=3", "things.m.y=9"});
    };
    QCOMPARE(merge(ourEdits(base), theirEdits(base)).exit, 0);
    QCOMPARE(result(), writeNative(ourEdits(theirEdits(base))));

    const Finished clash =
        merge(ourEdits(base), with(painted(theirEdits(base), 0, 7), {"types.tank.speed=4"}));
    QCOMPARE(clash.exit, 1);
    QVERIFY(
        clash.errors.contains("types.tank.speed: ours is \"2\" and theirs is \"4\"; it was \"1\""));
    QVERIFY(clash.errors.contains("the first at column 0, row 0"));
    QCOMPARE(result(), writeNative(ourEdits(theirEdits(base))));

    const Finished orphan =
        merge(withRemoved(base, Path("types.spare")), placed(base, "n3", "spare"));
    QCOMPARE(orphan.exit, 1);
    QVERIFY(orphan.errors.contains("things.n3.type: unknown type \"spare\""));
  }
};

}  // namespace sandtable::test

QTEST_GUILESS_MAIN(sandtable::test::CommandLineTest)
#include "command_line_test.moc"
