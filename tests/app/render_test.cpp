#include <QImage>
#include <QTemporaryDir>
#include <QTest>

#include "tests/support/program.h"

namespace sandtable::test {

class RenderTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;

  [[nodiscard]] QImage rendered(const QString& words) const {
    const bool worked = sandtable("render " + words + " out.png", folder_.path()).exit == 0;
    return worked ? QImage(folder_.filePath("out.png")) : QImage();
  }

 private slots:
  void drawsTheWorldAsPlacedOrInPlay() {
    const QImage placed = rendered("invaders");
    QCOMPARE(placed.size(), QSize(640, 480));
    QCOMPARE(placed.pixelColor(3, 3), QColor(Qt::black));
    QCOMPARE(placed.pixelColor(636, 476), QColor(Qt::white));
    const QImage played = rendered("invaders --at 20");
    QCOMPARE(played.size(), placed.size());
    QVERIFY(played != placed);
    QVERIFY(played == rendered("invaders --at 20"));
    QVERIFY(played != rendered("invaders --at 20 --seed 2"));
  }

  void drawsTheMapAlone() {
    const QImage map = rendered("siege --map-only");
    QCOMPARE(map.size(), QSize(1280, 768));
    QVERIFY(map != rendered("siege"));
  }

  void refusesWhatItCannotDo() {
    QCOMPARE(sandtable("render invaders out.jpg", folder_.path()).exit, 2);
    QCOMPARE(sandtable("render invaders out.png --at 1 --map-only", folder_.path()).exit, 2);
    const Finished nowhere = sandtable("render invaders missing/out.png", folder_.path());
    QCOMPARE(nowhere.exit, 1);
    QVERIFY(nowhere.errors.contains("missing/out.png"));
  }
};

}  // namespace sandtable::test

QTEST_GUILESS_MAIN(sandtable::test::RenderTest)
#include "render_test.moc"
