#include <QTest>

#include "core/formats/load.h"
#include "core/level/drafting/arrangements.h"
#include "core/level/drafting/generate.h"
#include "core/level/drafting/map_edits.h"
#include "core/level/edits.h"
#include "core/level/validate.h"
#include "editor/document/file_assets.h"
#include "tests/support/levels.h"
#include "tests/support/properties.h"

namespace sandtable {

class DraftingTest : public QObject {
  Q_OBJECT

  static constexpr std::uint32_t kWater = 17;  ///< The meadow's first tile of water.

  static Level meadow(std::string_view members = R"("types": {"ore": {"role": "resource"}})") {
    return withTileKit(
        test::levelFrom(members),
        loadLevel(test::table(), editor::FileAssets(), "builtin:starters/meadow.sandtable").level);
  }
  static Ink brush(const Level& level, std::string_view terrain) {
    const std::vector<TileRun> runs = TileRuns(level).brushes();
    return Ink::of(*std::ranges::find(runs, terrain, &TileRun::terrain));
  }
  static Tiles tilesOn(const Level& level, std::string_view layer) {
    return MapGrid(level).tilesOf(layersOf(level).find(layer));
  }
  static Tiles painted(const Level& level, const Tiles& tiles, const Ink& ink, const Cells& cells) {
    const std::vector<TileChange> changes = ink.on(cells, {});
    return TileRuns(level).fitted(tiles.with(changes), changes);
  }
  static Tiles row(std::vector<Tile> tiles) { return {static_cast<int>(tiles.size()), 1, tiles}; }
  static bool near(Point a, Point b) { return lengthOf(a - b) < 1e-5; }

 private slots:
  void theMeadowCoversTheWorldAndIsValid() {
    const Level level = meadow();
    QCOMPARE(test::errorFrom([&] { requireValid(level); }), "");
    QCOMPARE(tilesOn(level, "ground").filledCount(), 30U * 20U);
    QCOMPARE(tilesOn(level, "terrain").filledCount(), 0U);
    QCOMPARE(TileRuns(level).brushes().size(), 5U);
    const Level twice = withTileKit(level, level);
    QCOMPARE(tilesetsOf(twice)[1].getInt(kTileset.first), 209);
    QVERIFY(layersOf(twice) == layersOf(level));
  }

  void edgesFitTheirNeighbours() {
    const Level level = meadow();
    const Ink water = brush(level, "water");
    Tiles tiles = painted(level, tilesOn(level, "terrain"), water, {{5, 5}});
    QCOMPARE(tiles.at(5, 5).bits, kWater);
    // The masks begin 0, 1 (north), 4 (east), 5, 7, 16 (south).
    tiles = painted(level, tiles, water, {{5, 4}});
    QCOMPARE(tiles.at(5, 5).bits, kWater + 1);
    QCOMPARE(tiles.at(5, 4).bits, kWater + 5);
    tiles = painted(level, tiles, water, {{6, 5}});
    QCOMPARE(tiles.at(5, 5).bits, kWater + 3);
    tiles = painted(level, tiles, water, {{6, 4}});
    QCOMPARE(tiles.at(5, 5).bits, kWater + 4);
    tiles = painted(level, tiles, brush(level, "road"), {{5, 4}});
    QCOMPARE(tiles.at(5, 5).bits, kWater + 2);
  }

  void edgesDoNotDependOnTheOrderOfStrokes() {
    const Level level = meadow(R"("world": {"width": 160, "height": 160})");
    const std::array inks{brush(level, "water"), brush(level, "cliff"), Ink()};
    const MapGrid grid(level);
    QVERIFY(test::holds([&] {
      Tiles tiles = tilesOn(level, "terrain");
      for (int stroke = 0; stroke < 12; ++stroke) {
        const auto any = [] { return Cell{test::pick(7) - 1, test::pick(7) - 1}; };
        tiles = painted(level, tiles, test::pickFrom(inks), cellsOnLine(any(), any()));
      }
      const auto all = Ink().on(grid.box().cellsWithin(grid.box()), {});
      test::require(TileRuns(level).fitted(tiles, all) == tiles,
                    "fitting all again changed a tile");
    }));
  }

  void fillsStopAtALine() {
    const Tiles walled = Tiles(9, 9).with(Ink{row({{1}})}.on(cellsOnLine({0, 8}, {8, 0}), {}));
    QCOMPARE(walled.filledCount(), 17U);
    const auto fill = [&](Cell from) { return floodedCells(walled, from, &Tile::empty).size(); };
    QCOMPARE(fill({0, 0}) + fill({8, 8}), 81U - 17U);
    QCOMPARE(fill({-1, 0}), 0U);
  }

  void stampsRepeatFlipAndTurn() {
    const Ink stamp{row({{1}, {}, {3}})};
    QVERIFY(Tiles(5, 1).with(stamp.on(cellsOnLine({0, 0}, {4, 0}), {1, 0})) ==
            row({{3}, {1}, {}, {3}, {1}}));
    const Isometry across({}, true, 0);
    const Isometry down({}, true, 180);
    const Isometry turn({}, false, 90);
    QVERIFY(across(stamp.stamp) == row({{3 | Tile::kFlipX}, {}, {1 | Tile::kFlipX}}));
    QVERIFY(down(stamp.stamp) == row({{1 | Tile::kFlipY}, {}, {3 | Tile::kFlipY}}));
    QCOMPARE(turn(stamp.stamp).at(0, 2).bits, 3 | Tile::kFlipX | Tile::kFlipDiagonal);
    QVERIFY(turn(turn(stamp.stamp)) == across(down(stamp.stamp)));
  }

  void turnedCopiesOfAnAreaHaveNoHoles() {
    const MapGrid grid(meadow());
    const auto changes = Ink{row({{1}})}.on(CellBox{{18, 6}, {22, 12}}.cellsWithin(grid.box()), {});
    const Tiles tiles = Tiles(30, 20).with(
        withCopies(grid, changes, symmetryOf(SymmetryKind::Thirds, {480, 320}), false));
    QVERIFY(tiles.filledCount() >= 100);
    for (const Cell cell : grid.box().cellsWithin(grid.box())) {
      if (tiles.at(cell.column, cell.row).empty())
        QVERIFY(floodedCells(tiles, cell, &Tile::empty).size() > 4);
    }
  }

  void thingsAreMirroredWithTheirNodes() {
    const Level level = meadow();
    const Record path = movedTo(Record(kPath), {100, 50})
                            .with(kThing.heading, 30.0)
                            .with(kPath.points, Points{{0, 0}, {40, 10}});
    const auto end = [](const Record& it) {
      return positionOf(it) + rotated(it.get(kPath.points)[1], direction(it.get(kThing.heading)));
    };
    for (std::size_t kind = 0; kind < kSymmetryKinds.size(); ++kind) {
      for (const Isometry& isometry : symmetryOf(static_cast<SymmetryKind>(kind), {480, 320})) {
        QVERIFY(near(end(isometry(path)), isometry(end(path))));
        QVERIFY(near(isometry.inverse()(isometry(end(path))), end(path)));
      }
    }
    const Record ore = movedTo(Record(kUnit).with(kUnit.type, std::string("ore")), {480, 20});
    const auto copies = withCopies(level, ore, symmetryOf(SymmetryKind::FourWay, {480, 320}));
    QCOMPARE(copies.size(), 2U);
    QVERIFY(copies[1] == movedTo(ore, {480, 620}));
  }

  void terrainIsAssignedToJustThoseTiles() {
    const Record start = tilesetsOf(meadow())[0];
    QVERIFY(test::holds([&] {
      Record tileset = start;
      std::vector<std::string> expected(16);
      for (std::uint32_t i = 0; i < 16; ++i) expected[i] = terrainOf({start, {}, i});
      for (int step = 0; step < 6; ++step) {
        const std::string terrain = test::pickFrom(std::array{"", "grass", "road"});
        std::set<std::uint32_t> tiles;
        for (int i = 0; i < 4; ++i) tiles.insert(test::pick(16));
        tileset = withTerrain(tileset, tiles, terrain);
        for (const std::uint32_t tile : tiles) expected[tile] = terrain;
      }
      for (std::uint32_t i = 0; i < 16; ++i)
        test::require(terrainOf({tileset, {}, i}) == expected[i], "tile " + std::to_string(i));
    }));
    QCOMPARE(terrainOf({withTerrain(start, {20}, "road"), {}, 63}), "road");
    QCOMPARE(test::errorFrom([&] { withEdgeSet(start, 200); }),
             "Meadow: an edge set takes 47 tiles, and only 8 follow here");
  }

  void resizingMovesThingsWithTheTiles() {
    Level level = meadow(R"("things": {"a": {"kind": "region", "x": 40, "y": 40}})");
    const Tile under = tilesOn(level, "ground").at(1, 1);
    level = withMapSize(level, 40, 10, {5, -1}, true);
    QCOMPARE(test::errorFrom([&] { requireValid(level); }), "");
    QVERIFY(positionOf(level.things()[0]) == (Point{200, 8}));
    QVERIFY(tilesOn(level, "ground").at(6, 0) == under);
    QCOMPARE(level.world().get(kWorld.width).constant, 1280);
    QCOMPARE(test::errorFrom([&] { withMapSize(level, 8000, 1, {}, true); }),
             "a world can be at most 131072 px across");
  }

  void aWiderPictureKeepsWhatWasPainted() {
    const Record sheet = Record(kTileset)
                             .with(kTileset.label, std::string("Sheet"))
                             .with(kTileset.tileWidth, 16.0)
                             .with(kTileset.tileHeight, 16.0)
                             .with(kTileset.margin, 1.0)
                             .with(kTileset.spacing, 2.0);
    const Record small = withTerrain(cutFrom(sheet, {36, 36}), {1, 2}, "wall");
    QCOMPARE(small.getInt(kTileset.count), 4);
    Level level = withNewTileset(withNewTileset(Level(), small), small);
    QCOMPARE(MapGrid(level).columns, 60);
    level = withTiles(level, "tiles", row({{3 | Tile::kFlipX}, {5}}));
    const auto entry = [&](int column) {
      return TileIndex(tilesetsOf(level)).find(tilesOn(level, "tiles").at(column, 0));
    };
    const TilePicture before = pictureOf(entry(0));
    level = withTilesetRecut(level, cutFrom(tilesetsOf(level)[0], {54, 36}));
    QVERIFY(pictureOf(entry(0)) == before);
    QCOMPARE(terrainOf(entry(0)), "wall");
    QCOMPARE(terrainOf({entry(0).tileset, {}, 2}), "");
    QVERIFY(tilesOn(level, "tiles").at(0, 0).has(Tile::kFlipX));
    QCOMPARE(entry(1).tileset.key(), tilesetsOf(level)[1].key());
    QVERIFY(tilesOn(withoutTileset(level, "sheet"), "tiles").resized(2, 1) == row({{}, {5}}));
  }

  void generatedMapsAreRepeatableAndFair() {
    Level level = meadow();
    const Symmetry halves = symmetryOf(SymmetryKind::Halves, {480, 320});
    TerrainRecipe recipe{7, 6, {{brush(level, "water"), 0.2}, {brush(level, "cliff"), 0.1}}};
    const Tiles tiles = generatedTerrain(level, recipe, halves);
    QCOMPARE(tiles.filledCount(), 180U);
    QVERIFY(tiles == generatedTerrain(level, recipe, halves));
    ++recipe.seed;
    QVERIFY(tiles != generatedTerrain(level, recipe, halves));

    level = withTiles(level, "terrain", tiles);
    const MapGrid grid(level);
    const OpenGround isOpen(level);
    for (const Cell cell : grid.box().cellsWithin(grid.box())) {
      QCOMPARE(isOpen(grid.centreOf(cell)), tiles.at(cell.column, cell.row).empty());
      QCOMPARE(isOpen(grid.centreOf(cell)), isOpen(halves[0](grid.centreOf(cell))));
    }
    const std::vector<Record> ore = generatedFields(level, {7, "ore", 3, 5, 24}, halves);
    QCOMPARE(ore.size(), 30U);
    for (const Record& node : ore) {
      QVERIFY(isOpen(positionOf(node)));
      QCOMPARE(std::ranges::count(ore, halves[0](positionOf(node)), positionOf), 1);
    }
  }

  void pointsAreArranged() {
    const Points points{{100, 0}, {0, 10}, {10, 90}, {90, 100}};
    const auto by = [&](Arrangement arrangement) { return arranged(points, arrangement, 32); };
    QVERIFY(by(Arrangement::Right) == (Points{{100, 0}, {100, 10}, {100, 90}, {100, 100}}));
    QVERIFY(near(by(Arrangement::SpreadAcross)[2], {100.0 / 3, 90}));
    QVERIFY(by(Arrangement::Grid) == (Points{{100, 0}, {0, 0}, {0, 100}, {100, 100}}));
    const Points ring = by(Arrangement::Ring);
    QVERIFY(near(ring[0] + ring[2], {100, 100}) && near(ring[1] + ring[3], {100, 100}));
    QVERIFY(arranged(Points(3), Arrangement::Line, 32) == (Points{{-32, 0}, {0, 0}, {32, 0}}));
  }
};

}  // namespace sandtable

QTEST_GUILESS_MAIN(sandtable::DraftingTest)
#include "drafting_test.moc"
