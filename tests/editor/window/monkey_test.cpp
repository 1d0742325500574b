#include "tests/driver/monkey.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>

#include "core/formats/asset_paths.h"
#include "core/formats/native.h"
#include "core/level/edits.h"
#include "editor/document/convert.h"
#include "tests/support/levels.h"

namespace sandtable::test {

using editor::Document;
using editor::LevelTab;

/// SANDTABLE_MONKEY_ACTIONS and SANDTABLE_MONKEY_SEED choose another run. It is cut into rounds,
/// each with a fresh window and the next seed, so that one that fails can be run by itself.
class MonkeyTest : public QObject {
  Q_OBJECT

  static constexpr int kActionsInRound = 250;

  static int setting(const char* name, int usual) {
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : usual;
  }

  static void checkSelection(const Document& document) {
    for (const std::string& id : document.selection().things)
      QVERIFY2(document.level().things().find(id), id.c_str());
    QVERIFY(recordAt(document.level(), document.selection().record));
  }

  static void checkUndo(Document& document, const LoadedLevel& opened) {
    const std::string edited = writeNative(document.level());
    const int step = document.undoStack().index();
    document.undoStack().setIndex(0);
    Driver::settle();
    QCOMPARE(writeNative(document.level()),
             writeNative(rebased(opened.level, opened.file, document.file())));
    document.undoStack().setIndex(step);
    Driver::settle();
    QCOMPARE(writeNative(document.level()), edited);
  }

  static void checkSaving(Document& document, const QString& file) {
    QCOMPARE(writeNative(readNative(table(), writeNative(document.level()))),
             writeNative(document.level()));
    // A level with a library saves only its own part, and gets the library's latest on opening.
    if (document.level().root().has(kLevel.library)) return;
    document.saveAs(file.toStdString());
    QCOMPARE(writeNative(loadLevel(table(), document.assets(), document.file()).level),
             writeNative(document.level()));
  }

 private slots:
  void nothingBreaks_data() {
    QTest::addColumn<int>("seed");
    QTest::addColumn<int>("actions");
    int seed = setting("SANDTABLE_MONKEY_SEED", 1);
    for (int left = setting("SANDTABLE_MONKEY_ACTIONS", 1500); left > 0; left -= kActionsInRound) {
      QTest::addRow("seed %d", seed) << seed << std::min(left, kActionsInRound);
      ++seed;
    }
  }

  void nothingBreaks() {
    QFETCH(const int, seed);
    QFETCH(const int, actions);
    QTest::failOnWarning(QRegularExpression("^(QObject|QPainter|QLayout|QUndo|QString|QAction)"));
    QStringList levels = editor::exampleOrder(editor::FileAssets());
    levels << "builtin:starters/new.sandtable";
    std::map<const Document*, LoadedLevel> opened;
    const auto note = [&](LevelTab* tab) {
      opened[&tab->document()] = {tab->document().level(), tab->document().file()};
    };
    Driver driver(levels[seed % levels.size()]);
    // A typed file name starts from one of these.
    qputenv("HOME", driver.scratch({}).toUtf8());
    QDir::setCurrent(driver.scratch({}));
    editor::Workspace& workspace = driver.window().workspace();
    note(workspace.current());
    connect(&workspace, &editor::Workspace::levelAdded, this, note);

    Monkey monkey(driver, seed);
    for (int done = 0; done < actions && !QTest::currentTestFailed(); ++done) {
      monkey.act();
      if (workspace.current() != nullptr) checkSelection(driver.document());
    }
    monkey.backOut();
    QCOMPARE(driver.window().height(), 768);
    for (LevelTab* tab : workspace.levels()) {
      checkUndo(tab->document(), opened.at(&tab->document()));
      checkSaving(tab->document(), driver.scratch(QString::number(workspace.indexOf(tab)) +
                                                  editor::qt(kNativeExtension)));
    }
  }
};

}  // namespace sandtable::test

QTEST_MAIN(sandtable::test::MonkeyTest)
#include "monkey_test.moc"
