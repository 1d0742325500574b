#include <QApplication>
#include <QProcess>
#include <QTest>
#include <chrono>
#include <iostream>
#include <random>

#include "core/formats/native.h"
#include "editor/document/convert.h"
#include "editor/document/recovery.h"
#include "tests/driver/driver.h"
#include "tests/support/levels.h"
#include "tests/support/scratch.h"

namespace sandtable::test {
namespace {

/// The same clock in every process.
qint64 nowMs() {
  using namespace std::chrono;
  return duration_cast<milliseconds>(steady_clock::now().time_since_epoch()).count();
}

/// The second program. It prints its recovery folder, then types ever higher versions and prints
/// the time of each.
[[noreturn]] void editUntilKilled(const QString& file, int editsPerSave) {
  const Driver driver(file);
  std::cout << editor::recoveryFolder().toStdString() << '\n' << std::flush;
  for (int version = 1;; ++version) {
    driver.enter("version", QString::number(version));
    std::cout << nowMs() << '\n' << std::flush;
    if (version % editsPerSave == 0) driver.press(Qt::CTRL | Qt::Key_S);
    QTest::qWait(editsPerSave == 1 ? 0 : 40);
  }
}

int versionOf(const Level& level) { return editor::qt(level.root().text(kLevel.version)).toInt(); }

}  // namespace

/// SANDTABLE_KILLS sets how many editors are killed.
class KillTest : public QObject {
  Q_OBJECT

 private slots:
  void nothingOlderThanTwoSecondsIsLost_data() {
    QTest::addColumn<int>("editsPerSave");
    QTest::addColumn<int>("lifeMs");
    std::mt19937 random(1);  // NOLINT(cert-msc51-cpp): the same moments in every run.
    const int kills = std::max(qEnvironmentVariableIntValue("SANDTABLE_KILLS"), 3);
    for (int kill = 0; kill < kills; ++kill) {
      // Never saving, saving all the time, and now and then.
      const std::array editsPerSave{1'000'000, 1, 2 + static_cast<int>(random() % 40)};
      const auto lifeMs = static_cast<int>(random() % 2000) + (kill % 3 == 1 ? 100 : 2100);
      QTest::addRow("kill %d", kill + 1) << editsPerSave.at(kill % 3) << lifeMs;
    }
  }

  void nothingOlderThanTwoSecondsIsLost() {
    QFETCH(const int, editsPerSave);
    QFETCH(const int, lifeMs);
    const Scratch scratch;
    const Level original = with(example("siege"), {"version=0"});
    const std::string file = scratch.write("level.sandtable", writeNative(original));
    QProcess child;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("TMPDIR", editor::qt(scratch.path(".")));
    child.setProcessEnvironment(environment);
    child.start(QCoreApplication::applicationFilePath(),
                {"--edit", editor::qt(file), QString::number(editsPerSave)});
    Driver::waitFor("the editor", [&] { return child.canReadLine(); });
    const QString copies = child.readLine().trimmed();
    Driver::waitFor("its first edit", [&] { return child.canReadLine(); });
    QTest::qWait(lifeMs);
    QCOMPARE(child.state(), QProcess::Running);
    const qint64 killedAt = nowMs();
    child.kill();
    QVERIFY(child.waitForFinished());

    const editor::FileAssets assets;
    Level newest = loadLevel(table(), assets, file).level;
    for (const editor::RecoveryFile& copy : editor::RecoveryFile::abandoned(copies)) {
      const Level recovered = copy.read(table(), assets).level;
      if (versionOf(recovered) > versionOf(newest)) newest = recovered;
    }
    QCOMPARE(writeNative(with(newest, {"version=0"})), writeNative(original));
    const QByteArrayList times = child.readAll().trimmed().split('\n');
    const qint64 lostMs =
        versionOf(newest) < times.size() ? killedAt - times[versionOf(newest)].toLongLong() : 0;
    qInfo() << "kept" << versionOf(newest) << "edits; the oldest one lost was" << lostMs
            << "ms old";
    QVERIFY(lostMs < 2000);
  }
};

}  // namespace sandtable::test

int main(int argc, char** argv) {
  const QApplication application(argc, argv);
  const QStringList arguments = QApplication::arguments();
  if (arguments.value(1) == "--edit")
    sandtable::test::editUntilKilled(arguments[2], arguments[3].toInt());
  sandtable::test::KillTest test;
  return QTest::qExec(&test, argc, argv);
}

#include "kill_test.moc"
