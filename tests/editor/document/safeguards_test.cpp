#include <sys/resource.h>
#include <unistd.h>

#include <QProcess>
#include <QScopeGuard>
#include <QSignalSpy>
#include <QTest>
#include <csignal>

#include "core/formats/native.h"
#include "editor/document/convert.h"
#include "editor/document/export.h"
#include "editor/document/file_watch.h"
#include "editor/document/recovery.h"
#include "tests/support/levels.h"
#include "tests/support/scratch.h"

namespace sandtable::editor {

namespace {

/// What the test runs as a second program: it edits for ever, says so, and saves now and then.
int editUntilKilled(const QString& folder) {
  const FileAssets assets;
  const std::string file = (folder + "/level.sandtable").toStdString();
  Document document(test::table(), assets, loadLevel(test::table(), assets, file));
  new Recovery(document, RecoveryFile(folder + "/recovery"));
  QTimer timer;
  int edits = 0;
  QObject::connect(&timer, &QTimer::timeout, [&] {
    document.edit("Edit", test::with(document.level(), {"version=" + std::to_string(++edits)}));
    if (edits == 3) document.saveAs(file);
    std::puts("edited");
    std::fflush(stdout);
  });
  timer.start(10);
  return QCoreApplication::exec();
}

/// No file can grow past a few bytes.
void onAFullDisk(const std::function<void()>& write) {
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{16, usual.rlim_max};
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &usual); });
  write();
}

void withoutPermission(const QString& folder, const std::function<void()>& write) {
  constexpr uid_t kNobody = 65534;
  const QFile::Permissions usual = QFile::permissions(folder);
  QFile::setPermissions(folder, QFile::ReadOwner | QFile::ExeOwner);
  // Permissions do not hold for root.
  const uid_t user = geteuid();
  if (user == 0 && seteuid(kNobody) != 0) QFAIL("cannot give up being root");
  const auto restore =
      qScopeGuard([&] { QVERIFY(seteuid(user) == 0 && QFile::setPermissions(folder, usual)); });
  write();
}

}  // namespace

class SafeguardsTest : public QObject {
  Q_OBJECT

  FileAssets assets_;
  std::optional<test::Scratch> scratch_;
  std::unique_ptr<Document> document_;
  std::string file_;

  [[nodiscard]] QString folder() const { return qt(scratch_->path("recovery")); }
  [[nodiscard]] qsizetype copies() const { return QDir(folder()).entryList({"*.json"}).size(); }
  void set(std::string_view setting) {
    document_->edit("Set", test::with(document_->level(), {setting}));
  }
  void writeOutside(std::string_view setting) {
    scratch_->write("level.sandtable", writeNative(test::with(Level(), {setting})));
  }
  [[nodiscard]] std::string_view label() const {
    return document_->level().root().text(kLevel.label);
  }

 private slots:
  void init() {
    scratch_.emplace();
    file_ = scratch_->write("level.sandtable",
                            writeNative(test::with(Level(), {"world.music=sounds/a.wav"})));
    document_ = std::make_unique<Document>(test::table(), assets_,
                                           loadLevel(test::table(), assets_, file_));
  }
  void cleanup() { document_.reset(); }

  void aCopyExistsOnlyWhileThereAreChanges() {
    new Recovery(*document_, RecoveryFile(folder()));
    const std::string saved = assets_.read(file_);
    set("label=One");
    QTRY_COMPARE(copies(), 1);
    QCOMPARE(assets_.read(file_), saved);
    QVERIFY(RecoveryFile::abandoned(folder()).empty());
    document_->saveAs(file_);
    QTRY_COMPARE(copies(), 0);
    set("label=Two");
    QTRY_COMPARE(copies(), 1);
    document_.reset();
    QCOMPARE(QDir(folder()).entryList(QDir::Files), QStringList());
  }

  void aKilledEditorsWorkComesBack() {
    QProcess editor;
    editor.start(QCoreApplication::applicationFilePath(), {"--edit", qt(scratch_->path("."))});
    QTRY_VERIFY_WITH_TIMEOUT(copies() == 1 && editor.bytesAvailable() > 100, 60'000);
    QTRY_COMPARE(copies(), 1);
    QVERIFY(RecoveryFile::abandoned(folder()).empty());
    editor.kill();
    QVERIFY(editor.waitForFinished());
    const std::vector<RecoveryFile> found = RecoveryFile::abandoned(folder());
    QCOMPARE(found.size(), 1U);
    QVERIFY(RecoveryFile::abandoned(folder()).empty());
    const LoadedLevel copy = found[0].read(test::table(), assets_);
    QCOMPARE(QFileInfo(qt(copy.file)), QFileInfo(qt(file_)));
    QVERIFY(parseReal(copy.level.root().text(kLevel.version)) > 3);
    QCOMPARE(loadLevel(test::table(), assets_, file_).level.root().text(kLevel.version), "3");
  }

  void aCopyThatCannotBeWrittenIsReported() {
    const auto* recovery = new Recovery(*document_, RecoveryFile(qt(file_) + "/below-a-file"));
    QSignalSpy failed(recovery, &Recovery::failed);
    set("label=One");
    QVERIFY(failed.wait());
  }

  void aFailedSaveChangesNothing() {
    set("label=One");
    const Level before = document_->level();
    QVERIFY(test::errorFrom([&] {
              document_->saveAs(scratch_->path("gone/level.sandtable"));
            }).find("gone/") != std::string::npos);
    QVERIFY(document_->isModified() && document_->level().sameAs(before));
    QCOMPARE(document_->file(), file_);
  }

  void aFailedWriteLeavesTheOldFileWhole_data() {
    QTest::addColumn<bool>("full");
    QTest::addColumn<QString>("cause");
    QTest::newRow("full disk") << true << "too large";
    QTest::newRow("no permission") << false << "denied";
  }

  void aFailedWriteLeavesTheOldFileWhole() {
    QFETCH(const bool, full);
    QFETCH(const QString, cause);
    set("label=One");
    const Level& level = document_->level();
    const QImage picture(qt(scratch_->picture("picture.png", 16, 16)));
    using Write = std::function<void(const std::string&)>;
    const std::map<QString, Write> writes{
        {"save/level.sandtable", [&](const std::string& to) { document_->saveAs(to); }},
        {"tmx/map.tmx", [&](const std::string& to) { exportTiled(level, file_, to, assets_); }},
        {"json/map.tmj", [&](const std::string& to) { exportTiled(level, file_, to, assets_); }},
        {"png/map.png", [&](const std::string& to) { exportPicture(picture, to); }},
        {"pack/pack.sandtable",
         [&](const std::string&) { exportFolder(level, file_, scratch_->path("pack"), assets_); }},
        {"long/stats.csv",
         [&](const std::string& to) { writeAtomically(qt(to), std::string(100'000, ',')); }}};
    for (const auto& write : writes) {
      const std::string target = scratch_->write(write.first, "old");
      const QString place = QFileInfo(qt(target)).path();
      const QString said = qt(test::errorFrom([&] {
        const auto attempt = [&] { write.second(target); };
        full ? onAFullDisk(attempt) : withoutPermission(place, attempt);
      }));
      QVERIFY2(said.contains(cause) && said.contains(place), qPrintable(write.first + ": " + said));
      QCOMPARE(assets_.read(target), "old");
      QCOMPARE(QDir(place).entryList(QDir::Files | QDir::Hidden).size(), 1);
    }
    QVERIFY(document_->isModified());
    QCOMPARE(document_->file(), file_);
  }

  void pathsSurviveSaveAsAndUndo() {
    set("world.music=sounds/b.wav");
    const std::string moved = scratch_->write("deep/er/level.sandtable", "");
    document_->saveAs(moved);
    QCOMPARE(loadLevel(test::table(), assets_, moved).level.world().text(kWorld.music),
             "../../sounds/b.wav");
    QVERIFY(!document_->isModified());
    document_->undoStack().undo();
    QCOMPARE(document_->level().world().text(kWorld.music), "../../sounds/a.wav");
    document_->undoStack().redo();
    QCOMPARE(document_->level().world().text(kWorld.music), "../../sounds/b.wav");
  }

  void anOutsideChangeReloadsOrAsks() {
    auto* watch = new FileWatch(*document_);
    QSignalSpy conflicted(watch, &FileWatch::conflicted);
    writeOutside("label=Pulled");
    QTRY_COMPARE(label(), "Pulled");
    QVERIFY(!document_->isModified());
    set("label=Saved");
    document_->saveAs(file_);
    set("label=Mine");
    writeOutside("label=Pulled again");
    QVERIFY(conflicted.wait());
    QCOMPARE(conflicted.size(), 1);
    QCOMPARE(label(), "Mine");
    watch->reload();
    QCOMPARE(label(), "Pulled again");
    document_->undoStack().undo();
    QCOMPARE(label(), "Mine");
  }

  void aBrokenFileIsNamedAndReloadsOnceMended() {
    QSignalSpy unreadable(new FileWatch(*document_), &FileWatch::unreadable);
    scratch_->write("level.sandtable", "{\n<<<<<<< HEAD\n");
    QVERIFY(unreadable.wait());
    QVERIFY(unreadable[0][0].toString().contains("line 2"));
    QVERIFY(document_->isModified());
    writeOutside("label=Merged");
    QTRY_COMPARE(label(), "Merged");
    QVERIFY(!document_->isModified());
  }
};

}  // namespace sandtable::editor

int main(int argc, char** argv) {
  const QCoreApplication application(argc, argv);
  if (argc == 3 && std::string_view(argv[1]) == "--edit")
    return sandtable::editor::editUntilKilled(argv[2]);
  sandtable::editor::SafeguardsTest test;
  return QTest::qExec(&test, argc, argv);
}

#include "safeguards_test.moc"
