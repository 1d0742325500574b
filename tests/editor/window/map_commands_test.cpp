#include <QAbstractItemView>
#include <QApplication>
#include <QDialog>
#include <QDropEvent>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QTest>
#include <QWindow>

#include "core/formats/native.h"
#include "editor/document/convert.h"
#include "editor/document/recovery.h"
#include "editor/window/safeguards.h"
#include "tests/driver/driver.h"
#include "tests/support/levels.h"
#include "tests/support/scratch.h"

namespace sandtable::editor {

class MapCommandsTest : public QObject {
  Q_OBJECT

  test::Scratch scratch_;

  QString writeMap(int orcX, const char* more = "") {
    scratch_.picture("sheet.png", 64, 32);
    const QString text(
        "<map orientation='orthogonal' width='3' height='2' tilewidth='32' tileheight='32'>"
        "<tileset firstgid='1' name='sheet' tilewidth='32' tileheight='32'><image "
        "source='sheet.png'/></tileset>%2"
        "<layer id='1' width='3' height='2'><data encoding='csv'>1,2,1,2,1,2</data></layer>"
        "<objectgroup id='2'><object id='1' type='orc' x='%1' y='20'/></objectgroup></map>");
    return qt(scratch_.write("cave.tmx", text.arg(orcX).arg(more).toStdString()));
  }

  static void drop(test::Driver& driver, QWidget& target, const QString& file) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(file)});
    const QPoint at = target.mapTo(&driver.window(), target.rect().center());
    QDragEnterEvent enter(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDragMoveEvent move(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    for (QEvent* event : std::initializer_list<QEvent*>{&enter, &move, &release})
      QApplication::sendEvent(driver.window().windowHandle(), event);
  }

 private slots:
  void aMapDroppedOnTheCanvasOpensWithItsNotes() {
    test::Driver driver("invaders");
    drop(driver, driver.open().view,
         writeMap(10, "<imagelayer name='Sky'><image source='gone.png'/></imagelayer>"));
    auto* notes = driver.find<QDialog>("notes");
    QVERIFY(notes->findChild<QPlainTextEdit*>()->toPlainText().contains("gone.png"));
    driver.picture("import-notes", notes);
    notes->accept();
    QCOMPARE(driver.window().workspace().current()->title(), "cave");
    QTRY_COMPARE(driver.open().problems.all().size(), 1U);
  }

  void importingAgainIsOneStepThatKeepsEdits() {
    test::Driver driver("invaders");
    driver.chooseFromMenu({"File", "Import Map into Level"});
    driver.giveFile(writeMap(10));
    QTRY_COMPARE(driver.level().map().get(kMap.columns), 3);
    driver.document().edit("Tune", test::with(driver.level(), {"types.orc.worth=5"}));
    writeMap(70);
    driver.chooseFromMenu({"File", "Import Again"});
    QCOMPARE(driver.value("things.tiled_000001.x"), "70");
    QCOMPARE(driver.value("types.orc.worth"), "5");
    QVERIFY(driver.level().types().find("attacker"));
    driver.document().undoStack().undo();
    QCOMPARE(driver.value("things.tiled_000001.x"), "10");
  }

  void asksWhichLdtkLevel() {
    const std::string project = scratch_.write(
        "world.ldtk",
        R"({"jsonVersion": "1.5.3", "defs": {}, "levels": [{"identifier": "Hall"}, {"identifier": "Roof"}]})");
    test::Driver driver("invaders");
    driver.chooseFromMenu({"File", "Open"});
    driver.giveFile(qt(project));
    QTRY_VERIFY(QApplication::activeModalWidget() &&
                QApplication::activeModalWidget()->inherits("QInputDialog"));
    QWidget* dialog = QApplication::activeModalWidget();
    QVERIFY(QTest::qWaitForWindowExposed(dialog));
    test::Driver::clickRow(dialog->findChild<QAbstractItemView*>({}, Qt::FindDirectChildrenOnly),
                           "Roof");
    driver.picture("ldtk-level", dialog);
    QTest::keyClick(dialog, Qt::Key_Return);
    QTRY_COMPARE(driver.level().root().name(), "Roof");
  }

  void exportsFromTheFileMenu() {
    test::Driver driver(writeMap(10));
    const auto check = [&](const QString& command, const QString& typed, const QString& made) {
      driver.chooseFromMenu({"File", command});
      driver.giveFile(driver.scratch(typed));
      QTRY_VERIFY2(QFileInfo(driver.scratch(made)).size() > 0, qPrintable(made));
    };
    check("Export as TMX", "out", "out.tmx");
    check("Export as Tiled JSON", "out", "out.tmj");
    check("Export Map as PNG", "out", "out.png");
    check("Export for a Play-Tester", "beta", "beta/assets/sheet.png");
    QCOMPARE(QImage(driver.scratch("out.png")).size(), QSize(96, 64));
  }

  void offersAbandonedWorkBack() {
    const std::string file = scratch_.write("saved.sandtable", writeNative(Level()));
    test::Driver driver("invaders");
    RecoveryFile(recoveryFolder()).write(test::with(Level(), {"label=Lost"}), file);
    offerRecovery(driver.window().workspace());
    QVERIFY(test::Driver::answer("Ask Later").contains("saved.sandtable"));
    test::Driver::settle();
    offerRecovery(driver.window().workspace());
    test::Driver::answer("Recover");
    QCOMPARE(driver.value("label"), "Lost");
    QVERIFY(driver.document().isModified());
    QCOMPARE(QDir(recoveryFolder()).entryList({"*.json"}).size(), 1);
    driver.document().undoStack().undo();
    QVERIFY(driver.level() == Level() && !driver.document().isModified());
  }

  void asksBeforeAReloadWouldHideChanges() {
    test::Driver driver(qt(scratch_.write("shared.sandtable", writeNative(Level()))));
    driver.document().edit("Name", test::with(driver.level(), {"label=Mine"}));
    scratch_.write("shared.sandtable", writeNative(test::with(Level(), {"label=Theirs"})));
    QVERIFY(test::Driver::answer("Reload").contains("changed by another program"));
    QCOMPARE(driver.value("label"), "Theirs");
  }
};

}  // namespace sandtable::editor

QTEST_MAIN(sandtable::editor::MapCommandsTest)
#include "map_commands_test.moc"
