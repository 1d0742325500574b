#include <QRegularExpression>
#include <QTest>

#include "core/analysis/combat.h"
#include "core/formats/native.h"
#include "core/formats/sheet/stat_csv.h"
#include "core/level/edits.h"
#include "core/level/groups.h"
#include "core/level/validate.h"
#include "core/sim/simulation.h"
#include "editor/document/clip.h"
#include "tests/support/levels.h"

namespace sandtable::test {
namespace {

Level duelLevel() {
  return levelFrom(R"(
    "vars": {"level": {"start": 2}},
    "teams": {"blue": {"enemies": ["red"]}, "red": {}},
    "weapons": {"gun": {"damage": 4, "interval": 0.35}, "flak": {"damage": 9, "targets": "air"}},
    "types": {"tower": {"label": "Tower", "team": "blue", "health": 50, "weapons": ["gun", "flak"],
                        "modes": {"guard": {"target": {"kind": "nearest_enemy"},
                                            "fire": {"kind": "at_target"}}}},
              "heir": {"extends": "tower"},
              "tank": {"team": "red", "health": "15 * level", "armour": 1.5}},
    "things": {"a": {"kind": "unit", "type": "tower", "x": 100, "y": 100},
               "b": {"kind": "unit", "type": "tank", "x": 160, "y": 100, "path": "p"},
               "p": {"kind": "path", "x": 100, "y": 160, "points": [[0, 0], [50, 0]]}})");
}

Level afterSheet(std::string_view text) { return withStatCsv(table(), duelLevel(), text).level; }

NewThingId countingIds() {
  return [next = std::make_shared<int>(100)] { return "n" + std::to_string((*next)++); };
}

std::vector<Record> thingsNamed(const Level& level, const Keys& ids) {
  std::vector<Record> things;
  for (const std::string& id : ids) things.push_back(level.things().find(id));
  return things;
}

Record thingOfType(const Level& level, const Keys& ids, std::string_view type) {
  for (const Record& thing : thingsNamed(level, ids)) {
    if (thing.is(kUnit) && thing.text(kUnit.type) == type) return thing;
  }
  return {};
}

}  // namespace

class SheetsTest : public QObject {
  Q_OBJECT

 private slots:
  void everyExampleComesBackUnchanged() {
    for (const char* name : {"invaders", "space-shooter", "planetoids", "harvest", "melee"}) {
      const Level level = example(name);
      for (const DecimalMark mark : {DecimalMark::Point, DecimalMark::Comma}) {
        const StatImport back = withStatCsv(
            table(), level, statCsv(level, mark, {{"Power", [](const Record&) { return 1.5; }}}));
        QVERIFY2(back.level == level, name);
        QCOMPARE(back.rows, statRows(level).size());
        QVERIFY(back.added.empty() && back.unknownColumns.empty());
      }
    }
  }

  void sheetsAsPeopleSaveThemAgree() {
    const Level wanted =
        with(duelLevel(), {"types.tower.health=1250.5", "weapons.gun.damage=2.125"});
    for (const char* text : {
             "key,health,damage\ntower,1250.5,\ngun,,2.125\n",
             "key,health,damage\rtower,\"1,250.5\"\rgun,,2.125",
             "key,health,damage\ntower,\"1250,5\",\ngun,,\"2,125\"\n",
             "\xEF\xBB\xBFkey;health;damage\r\ntower;1250,5;\r\ngun;;2,125\r\n",
             ("sep=;\nBalance, draft 3;;\n\n Key ;Health "
              "(hp);DAMAGE\n;;\ntower;1.250,5;\n\ngun;;2,125\n"),
             "key\thealth\tdamage\ntower\t1\u00A0250,5\t\ngun\t\t2,125\n",
         })
      QVERIFY2(afterSheet(text) == wanted, text);
  }

  void badSheetsNameTheCause() {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"key,health\r\n\r\ntower,\"1,250\"\r\n", "row 3, column \"health\": \"1,250\" could be"},
        {"key;health\ntower;1.250\n", "could be 1.25 or 1250"},
        {"key,health\ntower,12,5\n", "row 2: it has more cells"},
        {"key,health\ntower,-1\n", "row 2, column \"health\": -1 is out of range"},
        {"key,weapons\ntower,gnu\n", "unknown weapon \"gnu\""},
        {"key,health\ngun,3\n", "a weapon has no health"},
        {"key,health\ntower,3\ntower,4\n", "also in row 2"},
        {"key,health\ntowr,3\n", "whether \"towr\" is a type or a weapon"},
        {"key,health,Health\n", "two columns"},
        {"key,label\ntower,\"open\n", "never closed"},
        {"key,label\ntower,T\xFCrm\n", "not UTF-8"},
        {"name,health\ntower,3\n", "heading \"key\""}};
    for (const auto& [text, cause] : cases) {
      const std::string message = errorFrom([text = text] { afterSheet(text); });
      QVERIFY2(message.find(cause) != std::string::npos, (text + (" gave " + message)).c_str());
    }
  }

  void textThatLooksLikeAFormulaStaysText() {
    for (const std::string label :
         {"=1+1", "+5", "-x", "@a", " =1", "'=1", "'tis", "a;\"b\",\nc"}) {
      const Level named = withValue(duelLevel(), Path("types.tower.label"), label);
      const std::string text = statCsv(named, DecimalMark::Point);
      QVERIFY(!QString::fromStdString(readCsv(text, ',')[1][2])
                   .contains(QRegularExpression("^\\s*[=+@-]")));
      QCOMPARE(afterSheet(text).types()[0].name(), label);
    }
  }

  void rowsKeepInheritingAndNewOnesAreAdded() {
    const Level raised = afterSheet("key,health\nheir,50\ntower,60\n");
    QVERIFY(raised == with(duelLevel(), {"types.tower.health=60"}));
    const StatImport grown = withStatCsv(
        table(), duelLevel(),
        "kind,key,extends,health,speed,notes\ntype,cub,bear,10,7,x\ntype,bear,,30,7,y\n");
    QCOMPARE(grown.added, Keys({"cub", "bear"}));
    QCOMPARE(grown.unknownColumns, Keys({"notes"}));
    QCOMPARE(grown.level.resolvedType("cub").get(kType.health).constant, 10);
    QVERIFY(!grown.level.types().find("cub").has(kType.speed));
  }

  void figuresAreTheSimulations() {
    for (const char* setting : {"weapons.gun.loaded=false", "weapons.gun.loaded=true",
                                "types.tank.armour=50", "weapons.gun.volley=3"}) {
      const Level level = with(duelLevel(), {setting});
      const StartValues values(level);
      sim::Simulation game(level);
      QCOMPARE(analysis::powerOf(values, level.types()[0]), game.frame().teams[0].power);
      while (game.frame().teams[1].live > 0 && game.tick() < 5000) game.step();
      QCOMPARE(*analysis::secondsToKill(values, level.types()[0], level.types()[2]),
               game.frame().seconds);
      QVERIFY(!analysis::secondsToKill(values, level.types()[2], level.types()[0]));
    }
  }

  void wavesBringTheirHealthWhenTheyCome() {
    const Record wave(kWave, {},
                      {{kWave.at, 4.0}, {kWave.type, std::string("tank")}, {kWave.count, 3.0}});
    const auto incoming = analysis::incomingOver(
        StartValues(duelLevel()), {Record(kSpawner).with(kSpawner.waves, List({wave}))}, 5, 3);
    QCOMPARE(incoming[0].health, 30);
    QCOMPARE(incoming[1].health, 60);
    QCOMPARE(incoming[2].health, 0);
  }

  void aClipBringsWhatItNeeds() {
    const Level from = duelLevel();
    const editor::Clip clip = editor::clipOf(from, thingsNamed(from, {"b"}));
    const Grouped fresh = editor::withClip(Level(), clip, std::identity(), countingIds());
    QVERIFY(validate(fresh.level).empty());
    QCOMPARE(fresh.level.types().keys(), Keys({"tank"}));
    QCOMPARE(fresh.level.things().keys(), Keys({"b", "p"}));
    const Grouped same = editor::withClip(from, clip, std::identity(), countingIds());
    QCOMPARE(same.level.things().keys(), Keys({"a", "b", "n100", "p"}));
  }

  void instancesFollowWhereverTheyLie() {
    const NewThingId newId = countingIds();
    const Grouped saved = withGroupSaved(duelLevel(), duelLevel().things().items(), "Camp", newId);
    const std::string group = saved.level.list(kLevel.groups)[0].key();
    const Grouped placed = withGroupPlaced(saved.level, group, {500, 300}, newId);
    std::vector<Record> turned = thingsNamed(placed.level, placed.things);
    for (Record& thing : turned) {
      const Point arm = positionOf(thing) - Point{500, 300};
      thing = movedTo(thing, {500 - arm.y, 300 + arm.x}).with(kThing.heading, 90.0);
    }
    Level level = withThings(placed.level, turned);
    const Record tank = thingOfType(level, placed.things, "tank");
    QVERIFY(std::ranges::count(placed.things, tank.text(kUnit.path)) == 1);
    const Path overrides = Path(kLevel.things) / tank.key() / kUnit.overrides;
    level = withValue(level, overrides / kType.health, 99.0);

    level = with(level,
                 {"things.b.x=170", "things.b.overrides.health=5", "things.b.overrides.speed=8"});
    const Record extra(kUnit, "z",
                       {{kUnit.x, 130.0}, {kUnit.y, 130.0}, {kUnit.type, std::string("heir")}});
    level = withThings(level, {extra}, {"a"});
    level = withGroupUpdated(level, thingsNamed(level, {"b", "z"}), newId).level;

    QCOMPARE(positionOf(level.things().find(tank.key())), positionOf(tank) + Point(0, 10));
    QCOMPARE(recordAt(level, overrides).get(kType.health).constant, 99);
    QCOMPARE(recordAt(level, overrides).get(kType.speed).constant, 8);
    const Keys whole = wholeInstances(level, {tank});
    QCOMPARE(whole.size(), 3);
    QVERIFY(!thingOfType(level, whole, "tower"));
    QCOMPARE(positionOf(thingOfType(level, whole, "heir")), Point(500, 300));
    QVERIFY(validate(level).empty());
    QVERIFY(readNative(table(), writeNative(level)) == level);

    const Level loose = withGroupRemoved(level, group);
    QCOMPARE(loose.things().size(), 6);
    QVERIFY(instancesOf(loose, group).empty());
  }
};

}  // namespace sandtable::test

QTEST_APPLESS_MAIN(sandtable::test::SheetsTest)
#include "sheets_test.moc"
