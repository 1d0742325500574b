#include "core/level/formula.h"

#include <QTest>
#include <cmath>
#include <numbers>

#include "core/level/geometry.h"
#include "core/level/text_template.h"
#include "tests/support/levels.h"

namespace sandtable {

class FormulaTest : public QObject {
  Q_OBJECT

 private slots:
  void evaluates_data() {
    QTest::addColumn<double>("expected");
    QTest::newRow("1 + floor(15 * min(5 / 30, 1))") << 3.0;
    QTest::newRow("-2^2") << -4.0;
    QTest::newRow("2^3^2") << 512.0;
    QTest::newRow("2*-3") << -6.0;
    QTest::newRow("10 - 2 - 3") << 5.0;
    QTest::newRow("-1 % 3") << 2.0;
    QTest::newRow("1 < 2 && !(3 <= 2) || 0") << 1.0;
    QTest::newRow("1 != 1 ? 5 : .5e1 + 1") << 6.0;
    QTest::newRow("sin(30) + cos(180) + atan2(1, -1)") << 134.5;
    QTest::newRow("clamp(round(2.5), 0, max(1, 2, 7))") << 3.0;
  }
  void evaluates() {
    QFETCH(double, expected);
    QCOMPARE(Formula(QTest::currentDataTag()).evaluate(), expected);
  }

  void refuses_data() {
    QTest::addColumn<QString>("cause");
    QTest::newRow("0,5") << "write decimals with a point";
    QTest::newRow("a = 1") << "write == to compare";
    QTest::newRow("flor(2)") << "did you mean \"floor\"";
    QTest::newRow("1 +") << "Unexpected end";
    QTest::newRow(" ") << "empty";
  }
  void refuses() {
    QFETCH(QString, cause);
    const std::string error =
        test::errorFrom([] { std::ignore = Formula(QTest::currentDataTag()); });
    QVERIFY2(QString::fromStdString(error).contains(cause), error.c_str());
  }

  void readsNames() {
    Formula formula("types.a.live * level + level");
    QCOMPARE(formula.names(), (Keys{"types.a.live", "level"}));
    formula.set(0, 3);
    formula.set(1, 5);
    QCOMPARE(formula.evaluate(), 20.0);
  }

  void ownMathsAgreesWithTheLibrary() {
    for (int step = -1000; step <= 1000; ++step) {
      const double degrees = step * 0.73;
      const Point unit = direction(degrees);
      QVERIFY(std::abs(unit.x - std::cos(degrees * std::numbers::pi / 180)) < 1e-10);
      QVERIFY(std::abs(unit.y - std::sin(degrees * std::numbers::pi / 180)) < 1e-10);
      QVERIFY(std::abs(std::remainder(headingOf(unit * 7) - degrees, 360)) < 1e-8);
      const double base = std::abs(degrees) + 0.01;
      QVERIFY(std::abs(power(base, 1.37) / std::pow(base, 1.37) - 1) < 1e-12);
    }
  }

  void templatesTellFormatsFromConditionals() {
    const auto pieces = parseTemplate("{{a} {x ? 1 : 2} {x ? 1 : 2:1} {time:time} {");
    QCOMPARE(pieces.size(), 8U);
    QCOMPARE(pieces[0].text + pieces[1].text, "{a} ");
    QCOMPARE(pieces[2].text, "x ? 1 : 2");
    QCOMPARE(pieces[4].format(2.26), "2.3");
    QCOMPARE(pieces[6].format(125.9), "02:05");
  }
};

}  // namespace sandtable

QTEST_APPLESS_MAIN(sandtable::FormulaTest)
#include "formula_test.moc"
