#include "core/formats/import.h"

#include <fmt/format.h>

#include <QTest>
#include <clocale>

#include "core/formats/asset_paths.h"
#include "core/formats/native.h"
#include "core/level/edits.h"
#include "core/level/tilesets.h"
#include "tests/support/levels.h"
#include "tests/support/scratch.h"

// moc takes a # after an odd number of quotes in a raw string for a directive, hence \u0023.

namespace sandtable {

class ImportTest : public QObject {
  Q_OBJECT

  std::optional<test::Scratch> scratch_;
  editor::FileAssets assets_;
  Keys notes_;

  static constexpr const char* kSheet =
      R"(<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>)";

  static std::string tmx(std::string_view body, std::string_view size = R"(width="2" height="2")") {
    return fmt::format(
        R"(<map orientation="orthogonal" {} tilewidth="16" tileheight="16">{}</map>)", size, body);
  }
  static std::string csvLayer(int id, std::string_view cells) {
    return fmt::format(
        R"(<layer id="{}" name="L{}" width="2" height="2"><data encoding="csv">{}</data></layer>)",
        id, id, cells);
  }
  static std::string objects(std::string_view body) {
    return fmt::format(R"(<objectgroup id="9" name="Things">{}</objectgroup>)", body);
  }

  Level kept(const LoadedLevel& loaded) {
    notes_ = loaded.notes;
    requireValid(loaded.level);
    if (readNative(test::table(), writeNative(loaded.level)) != loaded.level)
      qFatal("the level does not survive saving");
    return loaded.level;
  }
  Level read(std::string_view text, const QString& name = "map.tmx", const std::string& part = {}) {
    return kept(importMap(test::table(), assets_, scratch_->write(name, text), part));
  }
  Level readInto(const Level& level, std::string_view text) {
    return kept(importMapInto(test::table(), assets_, level, scratch_->path("level.sandtable"),
                              scratch_->write("map.tmx", text)));
  }
  QString refusal(std::string_view text, const QString& name = "map.tmx") {
    return QString::fromStdString(test::errorFrom([&] { read(text, name); }));
  }
  [[nodiscard]] bool noted(std::string_view words) const {
    return std::ranges::any_of(
        notes_, [&](const std::string& note) { return note.find(words) != std::string::npos; });
  }
  static Record layer(const Level& level, std::size_t index) {
    return level.map().get(kMap.layers)[index];
  }
  static std::uint32_t cell(const Level& level, std::size_t index, int column, int row) {
    return layer(level, index).get(kTileLayer.tiles).at(column, row).bits;
  }
  static Record thing(const Level& level, int id) {
    return level.things().find(fmt::format("tiled_{:06}", id));
  }
  static Record lookOf(const Level& level, int id) {
    return level.resolvedUnit(thing(level, id)).get(kType.look);
  }
  static std::string property(const Record& owner, std::string_view name) {
    for (const Record& entry : owner.get(kThing.properties)) {
      if (entry.text(kProperty.name) == name) return std::string(entry.text(kProperty.value));
    }
    return "(none)";
  }

  static std::string ldtk(std::string_view layers, std::string_view moreLevels = "") {
    return fmt::format(R"({{"jsonVersion": "1.5.3", "defs": {{
      "tilesets": [{{"uid": 1, "identifier": "Art", "relPath": "sheet.png", "tileGridSize": 16, "__cWid": 4, "__cHei": 2}}],
      "layers": [{{"uid": 2, "intGridValues": [{{"value": 1, "identifier": "walls", "color": "\u0023102030"}}, {{"value": 3, "identifier": "mud"}}]}}],
      "entities": [{{"uid": 5, "color": "\u0023FF0000", "renderMode": "Ellipse"}}]}},
      "levels": [{{"identifier": "First", "pxWid": 32, "pxHei": 32, "layerInstances": [{}]}}{}]}})",
                       layers, moreLevels);
  }

 private slots:
  void init() {
    scratch_.emplace();
    scratch_->picture("sheet.png", 64, 32);
  }

  void readsEveryEncoding_data() {
    QTest::addColumn<QString>("data");
    QTest::newRow("xml")
        << R"(<data><tile gid="1"/><tile/><tile gid="2147483650"/><tile gid="3"/></data>)";
    QTest::newRow("csv") << "<data encoding=\"csv\">\r\n1,0,\r\n2147483650,3\r\n</data>";
    QTest::newRow("base64") << R"(<data encoding="base64"> AQAAAAAAAAACAACAAwAAAA== </data>)";
    QTest::newRow("zlib")
        << R"(<data encoding="base64" compression="zlib">eJxjZIAAJgaGBmYgDQACvACH</data>)";
    QTest::newRow("gzip")
        << R"(<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NkgAAmBoYGZiANAMXCpaMQAAAA</data>)";
    QTest::newRow("zstd")
        << R"(<data encoding="base64" compression="zstd">KLUv/QRYgQAAAQAAAAAAAAACAACAAwAAAAMHgHw=</data>)";
  }
  void readsEveryEncoding() {
    QFETCH(QString, data);
    const Level level =
        read("\xEF\xBB\xBF" +
             tmx(kSheet + (R"(<layer width="2" height="2">)" + data.toStdString() + "</layer>")));
    QCOMPARE(cell(level, 0, 0, 0), 1U);
    QCOMPARE(cell(level, 0, 1, 0), 0U);
    QCOMPARE(cell(level, 0, 0, 1), 2 | Tile::kFlipX);
    QCOMPARE(cell(level, 0, 1, 1), 3U);
  }

  void jsonGivesTheSameLevelAsTmx() {
    const Level xml = read(tmx(
        kSheet + csvLayer(1, "1,0,2,3") +
        objects(
            R"(<object id="1" type="crate" x="1.5" y="2" width="4" height="6"><properties><property name="open" type="bool" value="true"/></properties></object>
           <object id="2" x="3" y="4"><polyline points="0,0 5,-6"/></object>
           <object id="3" x="0" y="5" width="20" height="10"><text color='#ff0000'>Hé &lt;b&gt;</text></object>)")));
    const Level json = read(
        R"({"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
      "tilesets": [{"firstgid": 1, "name": "sheet", "tilewidth": 16, "tileheight": 16, "image": "sheet.png"}],
      "layers": [{"type": "tilelayer", "id": 1, "name": "L1", "width": 2, "height": 2, "data": [1, 0, 2, 3]},
        {"type": "objectgroup", "id": 9, "name": "Things", "objects": [
          {"id": 1, "class": "crate", "x": 1.5, "y": 2, "width": 4, "height": 6, "properties": [{"name": "open", "type": "bool", "value": true}]},
          {"id": 2, "x": 3, "y": 4, "polyline": [{"x": 0, "y": 0}, {"x": 5, "y": -6}]},
          {"id": 3, "x": 0, "y": 5, "width": 20, "height": 10, "text": {"text": "Hé <b>", "color": "\u0023ff0000"}}]}]})",
        "map.tmj");
    QCOMPARE(writeNative(test::with(json, {"map.source=map.tmx"})), writeNative(xml));
    QCOMPARE(thing(xml, 3).text(kMarker.text), "Hé <b>");
  }

  void theTopFourBitsOfAGidAreFlags() {
    const Level level = read(tmx(kSheet + csvLayer(1, "4026531841,268435458,268435456,0") +
                                 objects(R"(<object id="1" gid="3489660930" x="0" y="16"/>)")));
    QCOMPARE(cell(level, 0, 0, 0), 1 | Tile::kFlipX | Tile::kFlipY | Tile::kFlipDiagonal);
    QCOMPARE(cell(level, 0, 1, 0), 2U);
    QCOMPARE(cell(level, 0, 0, 1), 0U);
    QVERIFY(lookOf(level, 1).get(kLook.flipX) && lookOf(level, 1).get(kLook.flipY));
    QCOMPARE(lookOf(level, 1).get(kLook.crop.x), 16);
  }

  void objectsTurnAboutTheirOrigin() {
    const Level level = read(tmx(
        kSheet +
        std::string(
            R"(<tileset firstgid="20" tilewidth="16" tileheight="16" objectalignment="top"><image source="sheet.png"/></tileset>)") +
        objects(
            R"(<object id="1" gid="1" x="100" y="100" width="20" height="10"/>
           <object id="2" gid="1" x="100" y="100" width="20" height="10" rotation="90"/>
           <object id="3" gid="20" x="100" y="100" width="20" height="10"/>
           <object id="4" x="100" y="100" width="20" height="10" rotation="90"/>)")));
    QCOMPARE(positionOf(thing(level, 1)), (Point{110, 95}));
    QCOMPARE(positionOf(thing(level, 2)), (Point{105, 110}));
    QCOMPARE(positionOf(thing(level, 3)), (Point{100, 105}));
    QCOMPARE(positionOf(thing(level, 4)), (Point{95, 110}));
    QCOMPARE(thing(level, 2).get(kThing.heading), 90);
  }

  void eachShapeBecomesOneThing() {
    const Level level = read(tmx(objects(
        R"(<object id="1" width="4" height="6"/><object id="2" width="4" height="6"><ellipse/></object>
           <object id="3"><polygon points="0,0 8,0 0,8"/></object><object id="4" type="patrol"><polyline points="0,0 8,0"/></object>
           <object id="5"><point/></object><object id="6" type="rock"><polygon points="0,0 8,0 0,4"/></object>
           <object id="7" type="Spawner" width="8" height="8"><properties><property name="type" value="bat"/>
             <property name="interval" type="float" value="2.5"/><property name="path" type="object" value="4"/></properties></object>)")));
    QCOMPARE(level.things().size(), 7U);
    QCOMPARE(thing(level, 1).get(kRegion.height), 6);
    QCOMPARE(thing(level, 2).get(kRegion.shape), RegionShape::Ellipse);
    QCOMPARE(thing(level, 3).get(kRegion.points).size(), 3U);
    QVERIFY(thing(level, 4).is(kPath));
    QCOMPARE(property(thing(level, 4), "class"), "patrol");
    QVERIFY(thing(level, 5).is(kMarker));
    QCOMPARE(positionOf(thing(level, 6)), (Point{4, 2}));
    QCOMPARE(thing(level, 7).text(kSpawner.type), "bat");
    QCOMPARE(thing(level, 7).get(kSpawner.interval).constant, 2.5);
    QCOMPARE(thing(level, 7).text(kSpawner.path), "tiled_000004");
  }

  void classesPickTypesAndPropertiesSetFields() {
    const Level level = read(tmx(objects(
        R"(<object id="1" class="Big Orc" width="8" height="8"><properties><property name="Health" type="int" value="40"/>
             <property name="turnRate" value="10..20" /><property name="team" value="Reds"/><property name="loot" value="gold"/>
             <property name="speed" value="fast"/></properties></object>
           <object id="2" type="Big Orc" width="8" height="30"/><object id="3" type="tree"/>)")));
    QCOMPARE(level.types().keys(), (Keys{"big_orc", "tree"}));
    const Record orc = level.resolvedUnit(thing(level, 1));
    QCOMPARE(orc.get(kType.role), Role::Unit);
    QCOMPARE(orc.get(kType.health).constant, 40);
    QCOMPARE(orc.text(kType.team), "reds");
    QCOMPARE(property(thing(level, 1), "loot"), "gold");
    QCOMPARE(property(thing(level, 1), "speed"), "fast");
    QVERIFY(noted("\"speed\" is kept as a custom property"));
    QVERIFY(noted("\"turnRate\" is kept as a custom property"));
    QCOMPARE(level.resolvedUnit(thing(level, 2)).get(kType.height).constant, 30);
    QCOMPARE(level.resolvedType("tree").get(kType.role), Role::Scenery);
  }

  void marginAndSpacingCountInTheColumns() {
    scratch_->picture("spaced.png", 3 + 3 * 16 + 2 * 9, 3 + 2 * 16 + 9);
    const Level level = read(tmx(
        R"(<tileset firstgid="1" tilewidth="16" tileheight="16" margin="3" spacing="9"><image source="spaced.png"/></tileset>)"));
    const List& tilesets = level.map().get(kMap.tilesets);
    QCOMPARE(tilesets[0].get(kTileset.count), 6);
    QCOMPARE(pictureOf(TileIndex(tilesets).find({5})), (TilePicture{"spaced.png", 28, 28, 16, 16}));
  }

  void chunksMayLieAtNegativeCoordinates() {
    const Level level = read(tmx(
        kSheet +
            std::string(
                R"(<layer><data encoding="csv"><chunk x="-17" y="-1" width="2" height="1">1,2</chunk></data></layer>)") +
            objects(R"(<object id="1" x="-272" y="-16"/>)"),
        R"(infinite="1")"));
    QCOMPARE(level.map().get(kMap.columns), 32);
    QCOMPARE(cell(level, 0, 15, 15), 1U);
    QCOMPARE(cell(level, 0, 16, 15), 2U);
    QCOMPARE(positionOf(thing(level, 1)), (Point{240, 240}));
  }

  void pathsAndGidsBelongToTheFileThatHoldsThem() {
    scratch_->picture("sets/art/tree é.png", 10, 30);
    scratch_->write(
        "sets/trees.tsx",
        R"(<tileset firstgid="500" name="trees" tilewidth="10" tileheight="30" tilecount="1">
      <tile id="70" type="tree"><properties><property name="a" value="tile"/><property name="b" value="tile"/><property name="c" value="tile"/></properties>
      <image source="art/tree é.png"/></tile></tileset>)");
    scratch_->write(
        "templates/deep/tree.tx",
        R"(<template><tileset firstgid="1" source="../../sets/trees.tsx"/><object gid="71">
      <properties><property name="b" value="template"/><property name="c" value="template"/><property name="notes" type="file" value="n.txt"/></properties></object></template>)");
    const Level level = read(
        tmx(R"(<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="../sheet.png"/></tileset><tileset firstgid="100" source="..\sets\trees.tsx"/>)" +
            objects(
                R"(<object id="1" template="../templates/deep/tree.tx" x="0" y="30"><properties><property name="c" value="object"/></properties></object>)")),
        "maps/map.tmx");
    QCOMPARE(notes_, Keys());
    const TileIndex index(level.map().get(kMap.tilesets));
    QCOMPARE(pictureOf(index.find({170})).path, "../sets/art/tree é.png");
    QCOMPARE(lookOf(level, 1).text(kLook.picture), "../sets/art/tree é.png");
    QCOMPARE(thing(level, 1).text(kUnit.type), "tree");
    QCOMPARE(positionOf(thing(level, 1)), (Point{5, 15}));
    QCOMPARE(property(thing(level, 1), "a"), "tile");
    QCOMPARE(property(thing(level, 1), "b"), "template");
    QCOMPARE(property(thing(level, 1), "c"), "object");
    QCOMPARE(property(thing(level, 1), "notes"), "../templates/deep/n.txt");
  }

  void numbersIgnoreTheLocale() {
    for (const char* name : {"de_DE.UTF-8", "fr_FR.UTF-8"}) {
      if (std::setlocale(LC_NUMERIC, name) != nullptr) break;
    }
    const auto restore = qScopeGuard([] { std::setlocale(LC_NUMERIC, "C"); });
    QCOMPARE(positionOf(thing(read(tmx(objects(R"(<object id="1" x="1.5" y="2.5e1"/>)"))), 1)),
             (Point{1.5, 25}));
    QVERIFY(refusal(tmx(objects(R"(<object id="1" x="1,5"/>)")))
                .contains("layer \"Things\": object 1: \"x\" must be a number"));
  }

  void groupsCombine() {
    const Level level = read(tmx(
        kSheet +
        (R"(<group name="A" offsetx="10" opacity="0.5" parallaxx="0.5" tintcolor='#ff8000' visible="0">
      <group name="B" offsetx="1" offsety="2" opacity="0.5" parallaxx="0.5" tintcolor='#8080ff'>)" +
         csvLayer(1, "1,1,1,1") + objects(R"(<object id="1" x="100" y="100"/>)") +
         "</group></group>")));
    const Record inner = layer(level, 0);
    QCOMPARE(inner.get(kLayer.x), 11);
    QCOMPARE(inner.get(kLayer.opacity), 0.25);
    QCOMPARE(inner.get(kLayer.parallaxX), 0.25);
    QCOMPARE(inner.text(kLayer.tint), "#804000");
    QCOMPARE(inner.text(kLayer.group), "A/B");
    QVERIFY(!inner.get(kLayer.visible));
    QCOMPARE(positionOf(thing(level, 1)), (Point{111, 102}));
  }

  void propertiesMarkTerrain() {
    const Level level =
        read(tmx(R"(<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="sheet.png"/>
      <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
      <tile id="2"><properties><property name="terrain" value="Mud"/><property name="speed" type="float" value="0.5"/></properties></tile>
      <tile id="3"><properties><property name="collides" type="bool" value="false"/></properties></tile></tileset>
      <layer width="2" height="2"><properties><property name="blocking" type="bool" value="true"/><property name="blocks_shots" type="bool" value="true"/></properties></layer>)"));
    const TileIndex index(level.map().get(kMap.tilesets));
    const List& terrains = level.list(kLevel.terrains);
    QVERIFY(terrains.find(terrainOf(index.find({2}))).get(kTerrain.blocksGround));
    QCOMPARE(terrains.find(terrainOf(index.find({3}))).get(kTerrain.speed), 0.5);
    QCOMPARE(terrainOf(index.find({4})), "");
    const Record walls = terrains.find(layer(level, 0).text(kTileLayer.terrain));
    QVERIFY(walls.get(kTerrain.blocksGround) && walls.get(kTerrain.blocksShots));
  }

  void missingFilesAreNotedAndNotFatal() {
    const Level level = read(tmx(
        R"(<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="gone.png" width="32" height="32"/></tileset>
      <tileset firstgid="9" source="gone.tsx"/>)" +
        csvLayer(1, "1,9,0,0") + objects(R"(<object id="1" template="gone.tx"/>)")));
    QVERIFY(noted("gone.png") && noted("gone.tsx") && noted("gone.tx"));
    QCOMPARE(cell(level, 0, 1, 0), 9U);
    const std::vector<Problem> problems = assetProblems(level, scratch_->path("map.tmx"), assets_);
    QCOMPARE(problems.size(), 1U);
    QCOMPARE(problems[0].path.text(), "map.tilesets.tiled.picture");
  }

  void refuses_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<QByteArray>("text");
    const auto row = [](const char* message, const std::string& text,
                        const char* name = "map.tmx") {
      QTest::newRow(message) << name << QByteArray::fromStdString(text);
    };
    row("orientation is \"hexagonal\"", R"(<map orientation="hexagonal"/>)");
    row("line 2, column 10: not valid XML", "<map>\n<layer></map>");
    row("line 2, column 2: a merge conflict", "<map>\n<<<<<<< HEAD\n</map>");
    row("not a Tiled map", R"({"type": "tileset"})", "map.json");
    row("not an LDtk project", "[]", "map.ldtk");
    row("the limit is 8192 on a side", tmx("", R"(width="9000" height="1")"));
    row("million cells", tmx("<layer/><layer/><layer/>", R"(width="8192" height="8192")"));
    row("the map is 100016 x 16 tiles",
        tmx(R"(<layer><data encoding="csv"><chunk width="1" height="1">1</chunk><chunk x="100000" width="1" height="1">1</chunk></data></layer>)",
            R"(infinite="1")"));
    row("there are 3 tiles where there should be 4", tmx(csvLayer(1, "1,2,3")));
    row("\"-1\" is not a tile number", tmx(csvLayer(1, "1,2,3,-1")));
    row("does not unpack to 4 tiles",
        tmx(R"(<layer width="2" height="2"><data encoding="base64" compression="zlib">)" +
            qCompress(QByteArray(1 << 22, 0)).mid(4).toBase64().toStdString() + "</data></layer>"));
    row("not valid base64",
        tmx(R"(<layer width="2" height="2"><data encoding="base64">a*b=</data></layer>)"));
    row("nested more than 64 deep",
        tmx((QString("<group>").repeated(99) + QString("</group>").repeated(99)).toStdString()));
    row("did you mean \"tilelayer\"", R"({"tilewidth": 1, "layers": [{"type": "TileLayer"}]})",
        "map.json");
    row("did you mean \"Entities\"", ldtk(R"({"__type": "entities", "__gridSize": 16})"),
        "map.ldtk");
    row("only whole numbers",
        R"({"tilewidth": 1, "layers": [{"type": "tilelayer", "data": [1, -2]}]})", "map.json");
  }
  void refuses() {
    QFETCH(QString, name);
    QFETCH(QByteArray, text);
    const QString message = refusal(text.toStdString(), name);
    QVERIFY2(message.contains(QTest::currentDataTag()) && message.contains(name),
             qPrintable(message));
  }

  void unknownElementsMayNestToAnyDepth() {
    constexpr int kDepth = 500'000;
    const QByteArray nest =
        QByteArray("<a>").repeated(kDepth) + QByteArray("</a>").repeated(kDepth);
    QCOMPARE(read(tmx(objects("<object>" + nest.toStdString() + "</object>"))).things().size(), 1);
  }

  void importingAgainKeepsTheDesignersWork() {
    const auto orc = [](int id, int x, std::string_view more = "") {
      return fmt::format(
          R"(<object id="{}" type="orc" x="{}"><properties>{}</properties></object>)", id, x, more);
    };
    const std::string armoured = R"(<property name="armour" value="2"/>)";
    Level level = read(tmx(kSheet + csvLayer(1, "1,1,1,1") + csvLayer(2, "2,0,0,0") +
                           objects(orc(1, 10) + orc(2, 20, armoured) + orc(3, 30))));
    level = test::with(level, {"types.orc.health=77", "things.tiled_000001.y=5",
                               "things.tiled_000002.overrides.speed=9"});
    level = withInserted(level, Path(kLevel.rules), Record(kRule, "win"));
    level = withThings(level, {thing(level, 3).withKey("copy")});
    const auto painted = [](const Tiles& tiles, std::uint32_t number) {
      return tiles.with(std::array{TileChange{1, 1, {number}}});
    };
    level = withValue(level, Path("map.layers.tiled_2.tiles"),
                      painted(layer(level, 1).get(kTileLayer.tiles), 4));
    level =
        withInserted(level, Path("map.layers"),
                     Record(kTileLayer, "mine").with(kTileLayer.tiles, painted(Tiles(2, 2), 3)), 1);

    // The artist puts a tileset first, repaints one layer, and moves, deletes and adds an orc.
    const std::string tilesets =
        R"(<tileset firstgid="1" name="new" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>
      <tileset firstgid="9" name="sheet" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>)";
    const std::string changed = tmx(tilesets + csvLayer(1, "1,9,9,9") + csvLayer(2, "10,0,0,0") +
                                    objects(orc(1, 10) + orc(2, 25) + orc(4, 40)));
    level = readInto(level, changed);
    QCOMPARE(notes_, Keys());
    QCOMPARE(level.things().keys(), (Keys{"copy", "tiled_000001", "tiled_000002", "tiled_000004"}));
    QCOMPARE(positionOf(thing(level, 1)), (Point{10, 5}));
    QCOMPARE(positionOf(thing(level, 2)), (Point{25, 0}));
    const Record moved = level.resolvedUnit(thing(level, 2));
    QCOMPARE(moved.get(kType.speed).constant, 9);
    QCOMPARE(moved.get(kType.armour).constant, 0);
    QCOMPARE(moved.get(kType.health).constant, 77);
    QCOMPARE(level.list(kLevel.rules).size(), 1U);
    QCOMPARE(level.map().get(kMap.layers).keys(), (Keys{"tiled_1", "mine", "tiled_2"}));
    QCOMPARE(cell(level, 0, 0, 0), 1U);
    QCOMPARE(cell(level, 1, 1, 1), 11U);
    QCOMPARE(cell(level, 2, 1, 1), 12U);
    QCOMPARE(writeNative(readInto(level, changed)), writeNative(level));

    readInto(level, tmx(tilesets + csvLayer(2, "1,1,1,1")));
    QVERIFY(noted("\"L2\": changed both in the level and in the map"));
  }

  void whatTheDesignerAddedFollowsAGrowingInfiniteMap() {
    const auto map = [](std::string_view more) {
      return tmx(
          kSheet +
              fmt::format(
                  R"(<layer id="1"><data encoding="csv"><chunk width="1" height="1">1</chunk>{}</data></layer>)",
                  more) +
              objects(R"(<object id="1" x="8" y="8"/>)"),
          R"(infinite="1")");
    };
    Level level = withThings(read(map("")), {movedTo(Record(kMarker, "mine"), {8, 8})});
    level = readInto(level, map(R"(<chunk x="-16" width="1" height="1">2</chunk>)"));
    QCOMPARE(cell(level, 0, 16, 0), 1U);
    QCOMPARE(positionOf(level.things().find("mine")), (Point{264, 8}));
    QCOMPARE(positionOf(thing(level, 1)), (Point{264, 8}));
    QCOMPARE(level.world().get(kWorld.width).constant, 512);
  }

  void readsLdtkLayersAndEntities() {
    const Level level = read(ldtk(R"(
      {"__identifier": "Actors", "__type": "Entities", "layerDefUid": 4, "__pxTotalOffsetX": 2, "entityInstances": [
        {"__identifier": "Orc", "iid": "a", "defUid": 5, "px": [16, 32], "__pivot": [0.5, 1], "width": 8, "height": 8, "fieldInstances": [
          {"__identifier": "health", "__type": "Int", "__value": 7}, {"__identifier": "loot", "__type": "Array<String>", "__value": ["axe"]},
          {"__identifier": "friend", "__type": "EntityRef", "__value": {"entityIid": "a"}}]}]},
      {"__identifier": "Fine", "__type": "Tiles", "layerDefUid": 3, "__gridSize": 8},
      {"__identifier": "Ground", "__type": "IntGrid", "layerDefUid": 2, "__gridSize": 16, "__cWid": 2, "__tilesetDefUid": 1,
       "intGridCsv": [1, 0, 0, 3], "autoLayerTiles": [{"px": [0, 0], "t": 0}, {"px": [0, 0], "t": 5, "f": 2}, {"px": [16, 16], "t": 1}]})"),
                             "world.ldtk");
    QCOMPARE(level.map().get(kMap.tileWidth), 8);
    QCOMPARE(level.map().get(kMap.layers).keys(), (Keys{"ldtk_2_values", "ldtk_2", "ldtk_2_2"}));
    const TileIndex index(level.map().get(kMap.tilesets));
    QCOMPARE(terrainOf(index.find({cell(level, 0, 1, 1)})), "walls");
    QCOMPARE(terrainOf(index.find({cell(level, 0, 2, 3)})), "mud");
    QVERIFY(level.list(kLevel.terrains).find("walls").get(kTerrain.blocksGround));
    QVERIFY(!level.list(kLevel.terrains).find("mud").get(kTerrain.blocksGround));
    QCOMPARE(index.find({cell(level, 1, 2, 3)}).index, 1U);
    QCOMPARE(index.find({cell(level, 2, 0, 1)}).index, 5U);
    QVERIFY(Tile{cell(level, 2, 0, 1)}.has(Tile::kFlipY));
    const Record orc = level.things()[0];
    QCOMPARE(positionOf(orc), (Point{18, 28}));
    QCOMPARE(level.resolvedUnit(orc).get(kType.health).constant, 7);
    QCOMPARE(property(orc, "loot.0"), "axe");
    QCOMPARE(property(orc, "friend"), orc.key());
  }

  void choosesAnLdtkLevelInItsOwnFile() {
    scratch_->write("world/Second.ldtkl",
                    R"({"identifier": "Second", "pxWid": 64, "pxHei": 16, "layerInstances": []})");
    const std::string project =
        ldtk("", R"(, {"identifier": "Second", "externalRelPath": "world/Second.ldtkl"})");
    QCOMPARE(read(project, "world.ldtk").root().name(), "First");
    QVERIFY(noted("First, Second"));
    QCOMPARE(read(project, "world.ldtk", "Second").map().get(kMap.columns), 4);
    QCOMPARE(partsOf(assets_, scratch_->path("world.ldtk")), (Keys{"First", "Second"}));
    QVERIFY(test::errorFrom([&] {
              read(project, "world.ldtk", "Secnod");
            }).ends_with("did you mean \"Second\"?"));
  }
};

}  // namespace sandtable

QTEST_GUILESS_MAIN(sandtable::ImportTest)
#include "import_test.moc"
