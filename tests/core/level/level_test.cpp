#include <QTest>
#include <cmath>

#include "core/formats/asset_paths.h"
#include "core/formats/native.h"
#include "core/level/edits.h"
#include "core/level/references.h"
#include "core/level/validate.h"
#include "editor/document/file_assets.h"
#include "tests/support/levels.h"

namespace sandtable {

using test::errorFrom;
using test::with;

class LevelTest : public QObject {
  Q_OBJECT

  const Level family_ = test::levelFrom(
      R"("vars": {"pace": {"start": 2}, "pace_2": {"start": "pace * 2"}},)"
      R"("weapons": {"gun": {"damage": "pace..pace_2"}},)"
      R"("types": {)"
      R"(  "tank": {"label": "Tank", "health": 50, "speed": "10 * pace", "weapons": ["gun"],)"
      R"(           "modes": {"idle": {"transitions": [{"to": "hunt"}]}, "hunt": {}}},)"
      R"(  "heavy": {"extends": "tank", "health": 80},)"
      R"(  "scout": {"modes": {"idle": {"transitions": [{"to": "hunt"}]}, "hunt": {}}}},)"
      R"("hud": [{"text": "pace {pace:1} {{pace} {types.tank.live} }"}],)"
      R"("things": {"one": {"kind": "unit", "type": "heavy", "overrides": {"armour": 3}}})");

  static std::string at(const Level& level, std::string_view path) {
    return valueText(locate(level, Path(path)).value);
  }

 private slots:
  /// The sample is frozen: every later release must open it whole.
  void formatVersion1StillOpens() {
    const std::string text =
        editor::FileAssets().read(SANDTABLE_SOURCE_DIR "/tests/core/level/version_1.sandtable");
    const Level level = readNative(test::table(), text);
    QVERIFY(validate(level).empty());
    QCOMPARE(writeNative(level), text);
  }

  void theNextLevelIsStillFoundFromAnotherFolder() {
    const Level level = test::levelFrom(
        R"("rules": {"on": {"do": [{"kind": "load_level", "file": "two.sandtable"}, {"kind": "load_level", "file": "siege"}]}})");
    const Level moved(rebased(level.root(), "/game/one.sandtable", "/game/old/one.sandtable"));
    QCOMPARE(at(moved, "rules.on.do.0.file"), "../two.sandtable");
    QCOMPARE(at(moved, "rules.on.do.1.file"), "siege");
  }

  void valuesAreInherited() {
    QCOMPARE(at(family_, "types.heavy.speed"), "10 * pace");
    QCOMPARE(at(family_, "types.heavy.label"), "");
    QCOMPARE(at(family_, "things.one.overrides.health"), "80");
    QCOMPARE(at(family_, "things.one.overrides.armour"), "3");
    QVERIFY(locate(family_, Path("types.heavy.health")).overrides());
    QVERIFY(!locate(family_, Path("types.heavy.speed")).overrides());
  }

  void anInheritedValueIsLeftUnsetAndADefaultCanOverride() {
    QVERIFY(!with(family_, {"types.heavy.health=50"}).types().find("heavy").has(kType.health));
    QCOMPARE(at(with(family_, {"types.heavy.speed=0"}), "types.heavy.speed"), "0");
    const Level plain = with(family_, {"things.one.overrides.armour=0"});
    QVERIFY(!plain.things().find("one").has(kUnit.overrides));
  }

  void editingAnInheritedListLeavesTheParentAlone() {
    const Level edited = with(family_, {"types.heavy.modes.hunt.label=Chase"});
    QCOMPARE(at(edited, "types.heavy.modes.hunt.label"), "Chase");
    QVERIFY(edited.types().find("tank").sameAs(family_.types().find("tank")));
  }

  void anEditThatChangesNothingKeepsTheRevision() {
    QVERIFY(with(family_, {"types.tank.health=50", "vars.pace=2"}).sameAs(family_));
  }

  void renamingRewritesWholeNamesOnly() {
    const Level level = withRenamed(family_, Path("vars.pace"), "tempo");
    QCOMPARE(at(level, "vars.pace_2.start"), "tempo * 2");
    QCOMPARE(at(level, "weapons.gun.damage"), "tempo..pace_2");
    QCOMPARE(at(level, "hud.0.text"), "pace {tempo:1} {{pace} {types.tank.live} }");
    QCOMPARE(level.list(kLevel.vars).keys(), (Keys{"tempo", "pace_2"}));
    QCOMPARE(errorFrom([&] { withRenamed(family_, Path("vars.pace"), "time"); }),
             "\"time\" is already taken");
  }

  void modesAreLocalToTheirType() {
    const Level parent = withRenamed(family_, Path("types.tank.modes.hunt"), "chase");
    QCOMPARE(at(parent, "types.heavy.modes.idle.transitions.0.to"), "chase");
    QCOMPARE(at(parent, "types.scout.modes.idle.transitions.0.to"), "hunt");
    const Level heir = withRenamed(family_, Path("types.heavy.modes.hunt"), "chase");
    QCOMPARE(at(heir, "types.heavy.modes.idle.transitions.0.to"), "chase");
    QCOMPARE(at(heir, "types.tank.modes.idle.transitions.0.to"), "hunt");
    const Level unit = withRenamed(family_, Path("things.one.overrides.modes.hunt"), "chase");
    QCOMPARE(at(unit, "things.one.overrides.modes.idle.transitions.0.to"), "chase");
    QCOMPARE(at(unit, "types.heavy.modes.idle.transitions.0.to"), "hunt");
  }

  void usesAreFound() {
    QCOMPARE(usesOf(family_, Path("types.tank")),
             (std::vector{Path("types.heavy.extends"), Path("hud.0.text")}));
    QVERIFY(usesOf(family_, Path("types.scout")).empty());
  }

  void badSettingsAreExplained_data() {
    QTest::addColumn<QString>("message");
    const auto row = [](const char* setting, const char* message) {
      QTest::newRow(setting) << message;
    };
    row("types.tnak.speed=1", R"(types.tnak.speed: unknown type "tnak"; did you mean "tank"?)");
    row("types.tank.sped=1", R"(types.tank.sped: unknown field "sped"; did you mean "speed"?)");
    row("types.tank=1", R"(types.tank: "types" holds several values)");
    row("hud.1.text=a", R"(hud.1.text: "hud" has no item "1"; it has 1)");
    row("hud.5e-1.text=a", R"(hud.5e-1.text: "hud" has no item "5e-1")");
    row("types.tank.speed=", R"(types.tank.speed: expected a number, not "")");
    row("things.one.x=+-5", R"(things.one.x: expected a number, not "+-5")");
    row("types.tank.speed=-1", "types.tank.speed: -1 is out of range; it must be from 0 to");
    row("types.tank.speed=0,5", "types.tank.speed: ");
    row("types.tank.speed=5..1", "types.tank.speed: a range goes from low to high");
    row("types.tank.speed=pase", R"(types.tank.speed: unknown name "pase"; did you mean "pace"?)");
    row("types.tank.armour=1..2", "types.tank.armour: this field takes a number or a formula");
    row("types.tank.priority=0.5", "types.tank.priority: 0.5 must be a whole number");
    row("types.tank.role=shoot",
        R"(types.tank.role: unknown choice "shoot"; did you mean "shot"?)");
    row("types.tank.weapons=gnu",
        R"(types.tank.weapons: unknown weapon "gnu"; did you mean "gun"?)");
    row("types.tank.extends=heavy",
        "types.tank.extends: inheritance goes in a circle: tank, heavy");
    row("weapons.gun.shot=tank", R"(weapons.gun.shot: "tank" does not fit here)");
    row("vars.pace=pace_2", R"(vars.pace.start: it reads "pace_2", but only the variables above)");
    row("things.one.type=", "things.one.type: nothing is chosen");
    row("world.background=red", R"(world.background: "red" is not a colour)");
  }
  void badSettingsAreExplained() {
    QFETCH(QString, message);
    const std::string error =
        errorFrom([&] { requireValid(with(family_, {QTest::currentDataTag()})); });
    QCOMPARE(QString::fromStdString(error).left(message.size()), message);
  }

  void badFilesAreExplained_data() {
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("message");
    const auto row = [](const QString& text, const char* message) {
      QTest::newRow(message) << (text.startsWith('"') ? "{\"sandtable\": 1, " + text + "}" : text)
                             << message;
    };
    row("", "line 1, column 1: not valid JSON");
    row(R"("label": "\ud800")", "line 1, column 28: not valid JSON");
    row(R"("world": {"width": 1e999})", "line 1, column 37: not valid JSON");
    row(QString("{}") + QChar() + "{}", "line 1, column 3: not valid JSON: there is a zero byte");
    row(R"("things": {"a": {"kind": "unit"}, "a": {"kind": "path"}})",
        R"(things: "a" is given twice)");
    row(R"({"things": {"a": {"kind": "new"}}, "sandtable": 2})", "saved in format version 2");
    row("[]", "not a Sandtable level");
    row(R"({"sandtable": 99})", "saved in format version 99 by a newer Sandtable");
    row("{\n\n<<<<<<< HEAD\n", "line 3, column 1: a merge conflict has not been resolved");
    row(QString(100, '['), "nested more than 64 deep");
    row(R"("wrold": {})", R"(unknown field "wrold"; did you mean "world"?)");
    row(R"("world": {"width": 1, "width": 2})", "world.width: given twice");
    row(R"("world": {"width": true})", "world.width: expected a number");
    row(R"("types": {"a": {}, "a": {}})", R"(types: "a" is given twice)");
    row(R"("types": {"Tank": {}})", "types.Tank: a key has only a to z");
    row(R"("things": {"a": {}})", R"(things.a: "kind" is missing)");
    row(R"("things": {"a": {"kind": "unti"}})", R"(things.a: unknown kind "unti"; did you mean)");
    row(R"("things": {"a": {"kind": "unit", "kind": "path"}})",
        R"(things.a: "kind" is given twice)");
    row(R"("map": {"layers": {"a": {"kind": "tiles", "tiles": ["1 2", "1"]}}})",
        "map.layers.a.tiles.1: this row has 1 tiles, but the first has 2");
    row(R"("map": {"layers": {"a": {"kind": "tiles", "tiles": ["1x"]}}})",
        R"(map.layers.a.tiles.0: "1x" is not a tile)");
  }
  void badFilesAreExplained() {
    QFETCH(QString, text);
    QFETCH(QString, message);
    const std::string error = errorFrom([&] { readNative(test::table(), text.toStdString()); });
    QCOMPARE(QString::fromStdString(error).left(message.size()), message);
  }

  void filesAsPeopleSaveThemReadTheSame() {
    const Level level = with(family_, {"label=Größe 塔"});
    const QByteArray text = QByteArray::fromStdString(writeNative(level));
    for (const QByteArray& variant : {"\xEF\xBB\xBF" + text, QByteArray(text).replace("\n", "\r\n"),
                                      QByteArray(text).replace("  ", "\t")}) {
      QVERIFY(readNative(test::table(), variant.toStdString()) == level);
    }
  }

  void aLongListAnswersAlikeOnceItIsIndexed() {
    std::vector<Record> types;
    while (types.size() < 300) types.emplace_back(kType, "t" + std::to_string(types.size() % 290));
    const List list(types);
    for (std::size_t i = 0; i < 290; ++i) {
      QCOMPARE(list.indexOf("t" + std::to_string(i)), i);
      QVERIFY(!list.indexOf("t"));
    }
  }

  void limitsAreNamedJustPastThem() {
    const auto refusal = [](const Level& level) { return errorFrom([&] { requireValid(level); }); };
    const auto chain = [](int length) {
      std::vector<Record> types{Record(kType, "t0")};
      while (std::ssize(types) < length)
        types.push_back(Record(kType, "t" + std::to_string(types.size()))
                            .with(kType.extends, types.back().key()));
      return withValue(Level(), Path(kLevel.types), List(types));
    };
    QCOMPARE(refusal(chain(32)), "");
    QCOMPARE(refusal(chain(33)), "types.t32: inheritance goes through more than 32 types");
    QCOMPARE(refusal(chain(2001)), "types: there are 2001; the limit is 2000");
    QCOMPARE(refusal(with(Level(), {"map.tile_width=32", "map.columns=4096"})), "");
    QCOMPARE(refusal(with(Level(), {"map.tile_width=32", "map.columns=4097"})),
             "map: it is 131104 x 0 px; the limit is 131072 on a side");
    const auto row = [](int tiles) {
      return errorFrom([&] {
        test::levelFrom(R"("map": {"layers": {"a": {"kind": "tiles", "tiles": [")" +
                        QByteArray("1 ").repeated(tiles).toStdString() + R"("]}}})");
      });
    };
    QCOMPARE(row(8192), "");
    QCOMPARE(row(8193), "map.layers.a.tiles.0: a map may be at most 8192 tiles on a side");
  }

  void onlyUtf8IsWrittenOrRead() {
    const Level level = withValue(Level(), Path("label"), "\a\"é\xE9!\xF0\x9F");
    const std::string text = writeNative(level);
    QCOMPARE(readNative(test::table(), text).root().text(kLevel.label), "\a\"é\uFFFD!\uFFFD\uFFFD");
    const std::string latin = QByteArray::fromStdString(text).replace("é", "\xE9").toStdString();
    QVERIFY(errorFrom([&] { readNative(test::table(), latin); }).find("not UTF-8") !=
            std::string::npos);
  }

  void aNumberThatCouldNotBeReadBackIsNotWritten() {
    const Level level = withValue(family_, Path("things.one.x"), double{NAN});
    QCOMPARE(errorFrom([&] { writeNative(level); }), "things.one.x: not a finite number");
  }
};

}  // namespace sandtable

QTEST_GUILESS_MAIN(sandtable::LevelTest)
#include "level_test.moc"
