#include "editor/canvas/map/map_painter.h"

#include <QPainter>
#include <QSignalSpy>
#include <QTest>

#include "core/level/edits.h"
#include "tests/support/levels.h"
#include "tests/support/scratch.h"

namespace sandtable::editor {

class MapPainterTest : public QObject {
  Q_OBJECT

  test::Scratch scratch_;
  Pictures pictures_;

  static Level filled(int side, const Record& tileset, Tile tile) {
    const std::vector<Tile> cells(static_cast<std::size_t>(side) * side, tile);
    const Record layer =
        Record(kTileLayer, "ground").with(kTileLayer.tiles, Tiles(side, side, cells));
    const Record map(kMap, "",
                     {{kMap.columns, 1.0 * side},
                      {kMap.rows, 1.0 * side},
                      {kMap.tilesets, List({tileset}, Keying::Key)},
                      {kMap.layers, List({layer}, Keying::Key)}});
    return Level(Record(kLevel).with(kLevel.map, map));
  }
  static Record sheet(const std::string& picture, double columns) {
    return {kTileset,
            "sheet",
            {{kTileset.picture, picture}, {kTileset.count, columns}, {kTileset.columns, columns}}};
  }
  static QImage shot(MapPainter& map, double zoom = 1, QPointF corner = {},
                     const std::optional<PlayView>& play = {}) {
    QImage image(300, 300, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.scale(zoom, zoom);
    painter.translate(-corner);
    map.paint(painter, QRectF(corner, QSizeF(image.size()) / zoom), play);
    return image;
  }
  /// Two tiles: a green one, and a red one whose left half is blue.
  std::string vectorSheet() {
    return scratch_.write(
        "sheet.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='64' height='32'>"
        "<rect width='32' height='32' fill='lime'/><rect x='32' width='32' height='32' fill='red'/>"
        "<rect x='32' width='15.5' height='32' fill='blue'/></svg>");
  }

 private slots:
  void tilesMeetWithoutSeamsOrBleeding_data() {
    QTest::addColumn<double>("zoom");
    for (const double zoom : {0.013, 0.11, 0.37, 1.0, 1.31, 7.7, 40.0})
      QTest::addRow("%g", zoom) << zoom;
  }
  void tilesMeetWithoutSeamsOrBleeding() {
    QFETCH(double, zoom);
    MapPainter map(pictures_);
    map.setLevel(filled(1024, sheet(vectorSheet(), 2), {1}), "");
    const QImage image = shot(map, zoom, {93.3, 91.7});
    QImage green = image.copy();
    green.fill(Qt::green);
    QCOMPARE(image, green);
  }

  void vectorTilesStaySharp() {
    MapPainter map(pictures_);
    map.setLevel(filled(1, sheet(vectorSheet(), 2), {2}), "");
    const QImage image = shot(map, 8);
    QCOMPARE(image.pixelColor(123, 10), QColor(Qt::blue));
    QCOMPARE(image.pixelColor(124, 10), QColor(Qt::red));
  }

  void theDiagonalFlipComesFirst() {
    const std::string picture = scratch_.picture("flips.png", 32, 32);
    const QImage source(picture.c_str());
    const auto at = [&](std::uint32_t flips) {
      return renderMap(filled(1, sheet(picture, 1), {1 | flips}), "", pictures_).pixel(3, 5);
    };
    QCOMPARE(at(Tile::kFlipX), source.pixel(28, 5));
    QCOMPARE(at(Tile::kFlipDiagonal), source.pixel(5, 3));
    QCOMPARE(at(Tile::kFlipDiagonal | Tile::kFlipX), source.pixel(5, 28));
    QCOMPARE(at(Tile::kFlipDiagonal | Tile::kFlipY), source.pixel(26, 3));
  }

  void anEditRedrawsOnlyThePagesItTouches() {
    MapPainter map(pictures_);
    Level level = filled(256, sheet(vectorSheet(), 2), {1});
    map.setLevel(level, "");
    shot(map, 0.125);
    const std::size_t first = map.pagesDrawn();
    QCOMPARE(first, 4U);
    QVERIFY(!map.setLevel(test::with(level, {"label=Other"}), ""));
    const Tiles tiles = level.map().get(kMap.layers)[0].get(kTileLayer.tiles);
    level = withValue(level, Path("map.layers.ground.tiles"),
                      tiles.with(std::array{TileChange{0, 0, {}}}));
    QVERIFY(map.setLevel(test::with(level, {"map.layers.ground.opacity=0.5"}), ""));
    const QImage image = shot(map, 0.125);
    QCOMPARE(map.pagesDrawn(), first + 1);
    QCOMPARE(qAlpha(image.pixel(1, 1)), 0);
    QVERIFY(std::abs(qAlpha(image.pixel(9, 9)) - 128) <= 1);
  }

  void tilesAnimateDuringPlay() {
    const List frames({Record(kTileFrame).with(kTileFrame.duration, 1.0),
                       Record(kTileFrame).with(kTileFrame.index, 1.0)});
    const Record detail = Record(kTileDetail).with(kTileDetail.frames, frames);
    MapPainter map(pictures_);
    map.setLevel(filled(1, sheet(vectorSheet(), 2).with(kTileset.details, List({detail})), {1}),
                 "");
    const auto at = [&](double seconds) {
      return shot(map, 1, {}, PlayView{seconds, {0, 0, 300, 300}}).pixelColor(30, 3);
    };
    QCOMPARE(at(0.5), QColor(Qt::green));
    QCOMPARE(at(1.05), QColor(Qt::red));
    QCOMPARE(at(1.15), QColor(Qt::green));
    QCOMPARE(at(1.05), QColor(Qt::red));
  }

  void picturesRepeatScrollAndLag() {
    const std::string picture = scratch_.picture("sky.png", 50, 40);
    const QImage source(picture.c_str());
    const Record sky(kImageLayer, "sky",
                     {{kImageLayer.picture, picture},
                      {kImageLayer.repeatX, true},
                      {kImageLayer.scrollX, 10.0},
                      {kLayer.parallaxY, 0.25}});
    MapPainter map(pictures_);
    map.setLevel(withInserted(Level(), Path("map.layers"), sky), "");
    QCOMPARE(shot(map).pixel(270, 7), source.pixel(20, 7));
    QCOMPARE(qAlpha(shot(map).pixel(270, 47)), 0);
    const QPointF corner(0, 40);
    QCOMPARE(shot(map, 1, corner, PlayView{1001, {corner, QSizeF(300, 300)}}).pixel(270, 7),
             source.pixel(10, 17));
  }

  void aMissingPictureShowsAPlaceholderUntilItAppears() {
    const Level level = filled(1, sheet(scratch_.path("late.png"), 1), {1});
    QCOMPARE(renderMap(level, "", pictures_).pixel(1, 1), placeholderImage({32, 32}).pixel(1, 1));
    for (const int alpha : {255, 0}) {
      QSignalSpy changed(&pictures_, &Pictures::changed);
      scratch_.picture("late.png", 32, 32, alpha);
      QVERIFY(changed.wait());
      QTRY_COMPARE(renderMap(level, "", pictures_).pixel(1, 1), alpha == 0 ? 0 : qRgb(7, 11, 2));
    }
  }

  void refusesAPictureTooLargeToHold() {
    const Level level = test::with(Level(), {"map.columns=4000", "map.rows=4000"});
    QVERIFY(test::errorFrom([&] {
              renderMap(level, "", pictures_);
            }).starts_with("the map is 128000 x 128000 px"));
  }
};

}  // namespace sandtable::editor

QTEST_MAIN(sandtable::editor::MapPainterTest)
#include "map_painter_test.moc"
