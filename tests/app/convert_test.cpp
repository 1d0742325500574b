#include "editor/document/convert.h"

#include <QDirIterator>
#include <QStandardPaths>
#include <QTest>

#include "core/formats/asset_paths.h"
#include "core/formats/import.h"
#include "core/formats/native.h"
#include "core/formats/reference.h"
#include "core/level/edits.h"
#include "editor/canvas/map/map_painter.h"
#include "editor/document/document.h"
#include "editor/document/export.h"
#include "tests/support/levels.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

namespace sandtable {

using editor::qt;

class ConvertTest : public QObject {
  Q_OBJECT

  std::optional<test::Scratch> scratch_;
  editor::FileAssets assets_;

  static constexpr auto kSharedMaps = SANDTABLE_SOURCE_DIR "/../shared/maps/";

  test::Finished run(const QString& line) { return test::sandtable(line, qt(scratch_->path("."))); }
  LoadedLevel load(const std::string& file) { return loadLevel(test::table(), assets_, file); }

  QStringList filesUnder(const QString& name) {
    const QDir folder(qt(scratch_->path(name)));
    QStringList files;
    for (QDirIterator next(folder.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         next.hasNext();)
      files << folder.relativeFilePath(next.next());
    files.sort();
    return files;
  }

  /// One of Tiled's programs, with settings of its own.
  test::Finished tiled(const QString& program, const QStringList& arguments) {
    const QString home = qt(scratch_->path("home"));
    return test::execute("env", QStringList{"QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME=" + home,
                                            "XDG_DATA_HOME=" + home, program} +
                                    arguments);
  }

  QImage ourPicture(const std::string& file) {
    editor::Pictures pictures;
    const LoadedLevel loaded = load(file);
    return editor::renderMap(loaded.level, loaded.file, pictures);
  }

  QImage tiledsPicture(const std::string& file) {
    QStringList arguments{qt(file), qt(scratch_->path("tiled.png"))};
    const Level level = load(file).level;
    for (const Record& layer : level.map().get(kMap.objectLayers))
      arguments << "--hide-layer" << qt(layer.name());
    return tiled("tmxrasterizer", arguments).exit == 0 ? QImage(arguments[1]) : QImage();
  }

  /// Empty if no channel differs by more than 2.
  static QString difference(QImage ours, QImage theirs) {
    if (ours.size() != theirs.size())
      return QDebug::toString(ours.size()) + " against " + QDebug::toString(theirs.size());
    ours.convertTo(QImage::Format_ARGB32);
    theirs.convertTo(QImage::Format_ARGB32);
    for (int y = 0; y < ours.height(); ++y) {
      const uchar* a = ours.constScanLine(y);
      const uchar* b = theirs.constScanLine(y);
      if (std::memcmp(a, b, ours.bytesPerLine()) == 0) continue;
      for (int byte = 0; byte < ours.bytesPerLine(); ++byte) {
        if (std::abs(a[byte] - b[byte]) > 2)
          return QString::asprintf("%08x against %08x at %d, %d", ours.pixel(byte / 4, y),
                                   theirs.pixel(byte / 4, y), byte / 4, y);
      }
    }
    return {};
  }

  /// The game and its layout, without the map and the traces of an import.
  static std::string gameText(const LoadedLevel& loaded) {
    const Level level = rebased(loaded.level, loaded.file, "");
    std::vector<Record> things;
    for (const Record& thing : level.things()) things.push_back(thing.with(kThing.imported, {}));
    return writeNative(Level(withThings(level, things).root().with(kLevel.map, {})));
  }

  void checkRoundTrip(const std::string& file, const QString& name) {
    const LoadedLevel original = load(file);
    const std::string target = scratch_->path(name);
    QCOMPARE(editor::exportTiled(original.level, original.file, target, assets_), Keys());
    const LoadedLevel back = load(target);
    QCOMPARE(qt(gameText(back)).split('\n'), qt(gameText(original)).split('\n'));
    const List& layers = original.level.map().get(kMap.layers);
    QCOMPARE(back.level.map().get(kMap.layers).keys(), layers.keys());
    for (const Record& layer : layers) {
      const Record twin = back.level.map().get(kMap.layers).find(layer.key());
      for (const Field* field : layer.schema().fields()) {
        if (field->internal || holdsPath(*field) || field->key == kLayer.properties.key) continue;
        QVERIFY2(twin.value(*field) == layer.value(*field), field->key.data());
      }
    }
    for (const Record& tileset : original.level.map().get(kMap.tilesets))
      QVERIFY(back.level.map().get(kMap.tilesets).find(tileset.key()).get(kTileset.runs) ==
              tileset.get(kTileset.runs));
  }

  /// Uses every feature that changes the picture.
  std::string writeShowcase(const char* order) {
    scratch_->picture("sheet.png", 70, 40);
    scratch_->picture("tall.png", 20, 34, 200);
    const QString text = QString(
        "<map orientation='orthogonal' renderorder='%1' width='3' height='2' tilewidth='16' "
        "tileheight='16'>"
        "<tileset firstgid='1' name='sheet' tilewidth='16' tileheight='16' margin='1' "
        "spacing='2'><image source='sheet.png' trans='0e1604'/>"
        "<tile id='1'><animation><frame tileid='4' duration='100'/><frame tileid='1' "
        "duration='100'/></animation></tile></tileset>"
        "<tileset firstgid='20' name='tall' tilewidth='20' tileheight='34'><tileoffset x='-3' "
        "y='5'/><tile id='7'><image source='tall.png'/></tile></tileset>"
        "<imagelayer name='sky' offsetx='-4.3' offsety='2.6' repeatx='1' opacity='0.7' "
        "tintcolor='#80c0ff'><image source='tall.png'/></imagelayer>"
        "<layer name='flips' width='3' height='2'><data "
        "encoding='csv'>1,2,536870915,2684354564,1610612741,3758096390</data></layer>"
        "<group name='G' opacity='0.8' offsetx='7' tintcolor='#c0ff8040'><layer name='tall' "
        "width='3' height='2' offsety='-9' opacity='0.9'>"
        "<data encoding='csv'>27,536870939,27,2147483675,27,2684354587</data></layer></group>"
        "<layer name='hidden' visible='0' offsety='11' width='3' height='2'><data "
        "encoding='csv'>1,1,1,1,1,1</data></layer>"
        "<objectgroup name='things' offsetx='20'><object id='1' gid='2147483675' x='3' y='9' "
        "rotation='33'/><object id='2' type='rock' x='1'>"
        "<polygon points='0,0 9,1 3,7'/></object><object id='3' width='9' "
        "height='9'><text>Hi</text></object></objectgroup></map>");
    return scratch_->write("showcase.tmx", text.arg(order).toStdString());
  }

 private slots:
  void init() { scratch_.emplace(); }

  void drawsWhatTiledDraws_data() {
    QTest::addColumn<bool>("unused");
    for (const char* order : {"right-down", "left-up"}) QTest::newRow(order) << true;
  }
  void drawsWhatTiledDraws() {
    const std::string file = writeShowcase(QTest::currentDataTag());
    QCOMPARE(difference(ourPicture(file), tiledsPicture(file)), "");
    checkRoundTrip(file, "out.tmx");
    QCOMPARE(difference(ourPicture(file), tiledsPicture(scratch_->path("out.tmx"))), "");

    // Tiled 1.8 does not read "repeatx" from JSON, not even from its own.
    const Level plain = test::with(load(file).level, {"map.layers.tiled_0.repeat_x=false"});
    const std::string native = scratch_->write("plain.sandtable", writeNative(plain));
    checkRoundTrip(native, "out.tmj");
    QCOMPARE(difference(ourPicture(native), tiledsPicture(scratch_->path("out.tmj"))), "");
  }

  void importsOtherPeoplesMaps_data() {
    QFile index(QString(kSharedMaps) + "index.tsv");
    if (!index.open(QIODevice::ReadOnly)) QSKIP("there is no ../shared/maps");
    QTest::addColumn<QVariantMap>("row");
    const QStringList names = QString(index.readLine()).trimmed().split('\t');
    while (!index.atEnd()) {
      const QStringList cells = QString(index.readLine()).trimmed().split('\t');
      QVariantMap row;
      for (qsizetype column = 0; column < cells.size(); ++column)
        row[names.at(column)] = cells[column];
      QTest::newRow(qPrintable(cells[0])) << row;
    }
  }
  void importsOtherPeoplesMaps() {
    QFETCH(QVariantMap, row);
    const std::string file = kSharedMaps + row["path"].toString().toStdString();
    if (row["orientation"] != "orthogonal") {
      QVERIFY(qt(test::errorFrom([&] {
                load(file);
              })).contains('"' + row["orientation"].toString() + '"'));
      return;
    }
    if (row["format"] == "ldtk") {
      std::size_t entities = 0;
      for (const std::string& part : partsOf(assets_, file)) {
        const Level level = importMap(test::table(), assets_, file, part).level;
        requireValid(level);
        entities += level.things().size();
      }
      QCOMPARE(entities, row["objects"].toULongLong());
    } else {
      requireValid(load(file).level);
      const QJsonObject info =
          test::execute(SANDTABLE_PROGRAM, {"info", qt(file), "--json"}).json();
      QCOMPARE(info["tile_layers"].toInt(), row["tile_layers"].toInt());
      QCOMPARE(info["tiles"].toInt(), row["non_empty_cells"].toInt());
      QCOMPARE(info["objects"].toInt(), row["objects"].toInt());
      QCOMPARE(difference(ourPicture(file), tiledsPicture(file)), "");
    }
    checkRoundTrip(file, "again.tmx");
  }

  void tiledReadsEveryExample_data() {
    QTest::addColumn<QString>("name");
    for (const std::string& name : assets_.exampleNames()) QTest::newRow(name.c_str()) << qt(name);
  }
  void tiledReadsEveryExample() {
    QFETCH(QString, name);
    const LoadedLevel example = load(name.toStdString());
    for (const char* exported : {"é.tmx", "é.json"}) {
      checkRoundTrip(example.file, exported);
      const test::Finished saved = tiled(
          "tiled",
          {"--export-map", "tmx", qt(scratch_->path(exported)), qt(scratch_->path("saved.tmx"))});
      QVERIFY2(saved.exit == 0, qPrintable(saved.errors));
      const LoadedLevel back = load(scratch_->path("saved.tmx"));
      QCOMPARE(back.notes, Keys());
      QCOMPARE(qt(gameText(back)).split('\n'), qt(gameText(example)).split('\n'));
    }
  }

  void changesMadeToAnExportComeBack() {
    QCOMPARE(run("convert invaders game.tmx").exit, 0);
    QString text = qt(assets_.read(scratch_->path("game.tmx")));
    text.replace(QRegularExpression("(name=.weapons.turret.damage. type=.float. value=.)[0-9.]+"),
                 "\\1123");
    text.replace(QRegularExpression("(name=.health. type=.float. value=.)[0-9.]+"), "\\1456");
    const Level level = load(scratch_->write("game.tmx", text.toStdString())).level;
    QCOMPARE(level.list(kLevel.weapons).find("turret").get(kWeapon.damage).constant, 123);
    for (const Record& thing : level.things()) {
      if (thing.is(kUnit)) QCOMPARE(level.resolvedUnit(thing).get(kType.health).constant, 456);
    }
  }

  void convertingAgainUpdatesTheLevel() {
    writeShowcase("right-down");
    scratch_->write("levels/.keep", "");
    QCOMPARE(run("convert showcase.tmx levels/one.sandtable").exit, 0);
    const Level first = load(scratch_->path("levels/one.sandtable")).level;
    QCOMPARE(first.map().get(kMap.tilesets)[0].text(kTileset.picture), "../sheet.png");
    scratch_->write("levels/one.sandtable", writeNative(test::with(first, {"types.rock.worth=9"})));
    writeShowcase("left-up");
    QCOMPARE(run("convert showcase.tmx levels/one.sandtable").exit, 0);
    const Level second = load(scratch_->path("levels/one.sandtable")).level;
    QCOMPARE(second.types().find("rock").get(kType.worth).constant, 9);
    QCOMPARE(second.map().get(kMap.order), TileOrder::LeftUp);
  }

  void aFolderHoldsOnlyPicturesAndSounds() {
    const Level level =
        test::with(load(writeShowcase("right-down")).level,
                   {"world.music=private/key.txt", "types.rock.look.picture=private/key.txt"});
    scratch_->write("private/key.txt", "secret");
    scratch_->write("game.sandtable", writeNative(level));
    const test::Finished packed = run("convert game.sandtable beta/");
    QCOMPARE(packed.exit, 0);
    QVERIFY(packed.errors.contains("key.txt\" was left out"));
    QCOMPARE(QDir(qt(scratch_->path("beta/assets"))).entryList(QDir::Files),
             (QStringList{"sheet.png", "tall.png"}));
    const QImage before = ourPicture(scratch_->path("game.sandtable"));
    QVERIFY(QFile::remove(qt(scratch_->path("sheet.png"))));
    QCOMPARE(ourPicture(scratch_->path("beta/beta.sandtable")), before);
  }

  void aFolderHoldsTheLevelsThatFollow() {
    const auto leadingTo = [](const QStringList& files, const QString& picture) {
      QStringList actions;
      for (const QString& file : files)
        actions << "{\"kind\": \"load_level\", \"file\": \"" + file + "\"}";
      const Level level = test::levelFrom(
          ("\"types\": {\"a\": {}}, \"rules\": {\"on\": {\"do\": [" + actions.join(", ") + "]}}")
              .toStdString());
      return writeNative(test::with(level, {"types.a.look.picture=" + picture.toStdString()}));
    };
    scratch_->picture("game/a.png", 4, 4);
    scratch_->picture("game/später/a.png", 8, 8);
    scratch_->write("key.txt", "secret");
    scratch_->write("game/one.sandtable", leadingTo({"später/beta.sandtable", "siege"}, "a.png"));
    scratch_->write("game/später/beta.sandtable",
                    leadingTo({"../one.sandtable", "../../key.txt"}, "a.png"));
    const test::Finished packed = run("convert game/one.sandtable beta/");
    QCOMPARE(packed.exit, 0);
    QVERIFY(packed.errors.contains("key.txt\" was left out"));
    QCOMPARE(filesUnder("beta"),
             (QStringList{"assets/a.png", "assets/a_2.png", "beta.sandtable", "beta_2.sandtable"}));
    const auto text = [&](const char* file, const char* path) {
      return valueText(locate(load(scratch_->path(file)).level, Path(path)).value);
    };
    QCOMPARE(text("beta/beta.sandtable", "rules.on.do.0.file"), "beta_2.sandtable");
    QCOMPARE(text("beta/beta.sandtable", "rules.on.do.1.file"), "siege");
    QCOMPARE(text("beta/beta_2.sandtable", "rules.on.do.0.file"), "beta.sandtable");
    QCOMPARE(text("beta/beta_2.sandtable", "types.a.look.picture"), "assets/a_2.png");
    QCOMPARE(QImage(qt(scratch_->path("beta/assets/a_2.png"))).width(), 8);
  }

  void anExportWritesOnlyInItsOwnPlace() {
    scratch_->picture("up.png", 4, 4);
    const Level level =
        test::levelFrom("\"label\": \"../../name\", \"types\": {\"a\": {\"look\": {\"figure\": "
                        "\"picture\", \"picture\": \"../up.png\", \"frames\": 2}}},"
                        "\"things\": {\"a\": {\"kind\": \"unit\", \"type\": \"a\"}},"
                        "\"map\": {\"tilesets\": {\"set\": {\"label\": \"../../../set\", "
                        "\"count\": 1, \"runs\": [{}]}}}");
    scratch_->write("in/game.sandtable", writeNative(level));
    QCOMPARE(run("convert in/game.sandtable in/beta/").exit, 0);
    QCOMPARE(run("convert in/game.sandtable in/map.tmx").exit, 0);
    QCOMPARE(filesUnder("."),
             (QStringList{"in/beta/assets/up.png", "in/beta/beta.sandtable", "in/game.sandtable",
                          "in/map-art/set.png", "in/map-art/up.png", "in/map.tmx", "up.png"}));
  }

  void aLooksBaseIsPaintedUnderItsPicture() {
    const QImage base(qt(scratch_->picture("base.png", 12, 10)));
    const QImage gun(qt(scratch_->picture("gun.png", 4, 6)));
    const std::string file = scratch_->write(
        "game.sandtable",
        writeNative(test::levelFrom("\"types\": {\"a\": {\"look\": {\"figure\": \"picture\", "
                                    "\"picture\": \"gun.png\", \"base\": \"base.png\"}}},"
                                    "\"things\": {\"a\": {\"kind\": \"unit\", \"type\": \"a\"}}")));
    checkRoundTrip(file, "out.tmx");
    const QImage both(qt(scratch_->path("out-art/gun.png")));
    QCOMPARE(both.size(), base.size());
    QCOMPARE(both.pixel(11, 9), base.pixel(11, 9));
    QCOMPARE(both.pixel(5, 4), gun.pixel(1, 2));
    QString text = qt(assets_.read(scratch_->path("out.tmx")));
    text.replace("y=\"5\" width=\"12\"", "y=\"5\" width=\"24\"");
    const Level wider = load(scratch_->write("out.tmx", text.toStdString())).level;
    QCOMPARE(wider.resolvedUnit(wider.things()[0]).get(kType.look).get(kLook.width), 8.0);
  }

  void anExportKeepsImportedIdsAndAwkwardNames() {
    const std::string source =
        scratch_->write("in.tmx", "<map orientation='orthogonal' width='1' height='1' "
                                  "tilewidth='8' tileheight='8'><objectgroup>"
                                  "<object id='70' type='orc'><properties><property name='foe' "
                                  "type='object' value='1234567'/></properties></object>"
                                  "<object id='1234567' type='orc'/></objectgroup></map>");
    const Record named = Record(kMarker, "named").with(kThing.label, "<b>'Größe' & \"塔\"\n\t🚀\\");
    const Level level = withThings(load(source).level, {named});
    const std::string file = scratch_->write("game.sandtable", writeNative(level));
    for (const char* name : {"out.tmx", "out.tmj"}) {
      checkRoundTrip(file, name);
      const QString text = qt(assets_.read(scratch_->path(name)));
      QVERIFY(text.contains(QRegularExpression("id.{2,3}70\\D")));
      QVERIFY(text.contains(QRegularExpression("value.{2,3}1234567\\D")));
    }
    // XML has no way to write a bell, and Tiled refuses a map that tries.
    editor::exportTiled(test::with(level, {"things.named.label=\a", "label=\a\xFF"}), file,
                        scratch_->path("out.tmx"), assets_);
    QCOMPARE(tiled("tiled", {"--export-map", "tmx", qt(scratch_->path("out.tmx")),
                             qt(scratch_->path("saved.tmx"))})
                 .exit,
             0);
  }

  void aLevelOpensWithoutItsLibraryAndLosesNothing() {
    const std::string text = writeNative(test::levelFrom(
        "\"library\": \"army.sandtable\", \"types\": {\"heavy\": {\"extends\": \"tank\"}},"
        "\"things\": {\"a\": {\"kind\": \"unit\", \"type\": \"tank\"}}"));
    const std::string file = scratch_->write("game.sandtable", text);
    editor::Document document(test::table(), assets_, load(file));
    document.saveAs(file);
    QCOMPARE(assets_.read(file), text);
    const test::Finished checked = run("check game.sandtable");
    QCOMPARE(checked.exit, 1);
    QVERIFY(checked.errors.contains("error: library: the library \"army.sandtable\" is missing"));
    QVERIFY(run("run game.sandtable").errors.contains("library: army.sandtable: No such file"));
    scratch_->write("army.sandtable", writeNative(test::levelFrom("\"types\": {\"tank\": {}}")));
    QCOMPARE(run("check game.sandtable").exit, 0);
  }

  void saysWhyItCannot() {
    QCOMPARE(run("convert invaders out.doc").exit, 2);
    QCOMPARE(run("convert invaders out.tmx --level One").exit, 2);
    for (const char* name : {"gone/out.tmx", "gone/out.png", "gone/out.sandtable", "gone/out/"}) {
      const test::Finished failed = run(QString("convert invaders ") + name);
      QCOMPARE(failed.exit, 1);
      QVERIFY2(failed.errors.contains("gone/"), qPrintable(failed.errors));
    }
  }

  void theGeneratedPagesAreCurrent() {
    QVERIFY2(assets_.read(SANDTABLE_SOURCE_DIR "/docs/fields.md") == fieldReference(test::table()),
             "regenerate it: sandtable reference fields > docs/fields.md");
    QVERIFY2(assets_.read(SANDTABLE_SOURCE_DIR "/docs/sandtable.schema.json") ==
                 jsonSchema(test::table()),
             "regenerate it: sandtable reference schema > docs/sandtable.schema.json");
  }

  void theSchemaTellsGoodLevelsFromBad() {
    const auto check = [&](const std::vector<std::string>& texts) {
      QStringList arguments{"-m", "jsonschema",
                            qt(scratch_->write("schema.json", jsonSchema(test::table())))};
      for (const std::string& text : texts)
        arguments << "-i" << qt(scratch_->write(QString::number(arguments.size()), text));
      return test::execute("/usr/bin/python3", arguments);
    };
    std::vector<std::string> good{writeNative(load(writeShowcase("left-up")).level)};
    for (const std::string& name : assets_.exampleNames())
      good.push_back(writeNative(test::example(name)));
    const test::Finished accepted = check(good);
    QVERIFY2(accepted.exit == 0, qPrintable(accepted.errors.left(2000)));
    QVERIFY(
        check({"{\"sandtable\": 1, \"types\": {\"a\": {\"sped\": 1}}}"}).errors.contains("sped"));
    QVERIFY(check({"{\"sandtable\": 1, \"types\": {\"a\": {\"speed\": -1}}}"})
                .errors.contains("minimum"));
  }
};

}  // namespace sandtable

QTEST_MAIN(sandtable::ConvertTest)
#include "convert_test.moc"
