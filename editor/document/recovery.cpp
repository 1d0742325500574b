#include "editor/document/recovery.h"

#include <QDir>
#include <QLockFile>
#include <QStandardPaths>
#include <QUuid>

#include "core/formats/json_tree.h"
#include "core/formats/native.h"
#include "core/level/error.h"
#include "editor/document/convert.h"
#include "editor/document/file_assets.h"

namespace sandtable::editor {
namespace {

/// With the time to write a large level, a copy is well under 2 seconds behind.
constexpr int kRecoveryDelayMs = 500;

/// Null if a running program holds it.
std::unique_ptr<QLockFile> lockFor(const QString& copy) {
  auto lock = std::make_unique<QLockFile>(copy + ".lock");
  lock->setStaleLockTime(0);  // Only the death of its owner frees it, not its age.
  return lock->tryLock(0) ? std::move(lock) : nullptr;
}

}  // namespace

QString recoveryFolder() {
  return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery";
}

RecoveryFile::RecoveryFile(const QString& folder)
    : path_(QDir(folder).filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")) {
  QDir().mkpath(folder);
  QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
  lock_ = lockFor(path_);
}

RecoveryFile::RecoveryFile(QString path, std::unique_ptr<QLockFile> lock)
    : path_(std::move(path)), lock_(std::move(lock)) {}

RecoveryFile::RecoveryFile(RecoveryFile&& other) noexcept = default;
RecoveryFile& RecoveryFile::operator=(RecoveryFile&& other) noexcept = default;
RecoveryFile::~RecoveryFile() = default;

std::vector<RecoveryFile> RecoveryFile::abandoned(const QString& folder) {
  const QDir place(folder);
  std::vector<RecoveryFile> found;
  for (const QString& name :
       place.entryList({"*.json"}, QDir::Files, QDir::Time | QDir::Reversed)) {
    if (auto lock = lockFor(place.filePath(name)))
      found.push_back({place.filePath(name), std::move(lock)});
  }
  // A crash also leaves the locks of levels that had no changes, and half-written copies.
  for (const QString& name : place.entryList({"*.json.lock"}, QDir::Files)) {
    const QString copy = name.chopped(QLatin1String(".lock").size());
    const auto claimed = [&](const RecoveryFile& file) {
      return file.path_ == place.filePath(copy);
    };
    if (!std::ranges::any_of(found, claimed) && !lockFor(place.filePath(copy))) continue;
    for (const QString& partial : place.entryList({copy + ".??????"}, QDir::Files))
      QFile::remove(place.filePath(partial));
  }
  return found;
}

QDateTime RecoveryFile::written() const { return QFileInfo(path_).lastModified(); }

LoadedLevel RecoveryFile::read(const FieldTable& table, const Assets& assets) const {
  const std::string bytes = assets.read(path_.toStdString());
  try {
    const JsonNode root = parseJson(bytes);
    const JsonNode* file = root.member("file");
    const JsonNode* level = root.member("level");
    if (file == nullptr || level == nullptr) throw Error("not a recovery copy");
    return {readNative(table, *level), file->text};
  } catch (const Error& error) {
    throw Error(path_.toStdString(), error.what());
  }
}

void RecoveryFile::write(const Level& level, const std::string& file) const {
  std::string text = "{\"file\": ";
  appendQuoted(text, file);
  writeAtomically(path_, text + ",\n\"level\": " + writeNative(level) + "}\n");
}

void RecoveryFile::remove() const { QFile::remove(path_); }

Recovery::Recovery(Document& document, RecoveryFile file)
    : QObject(&document), document_(document), file_(std::move(file)) {
  writer_.setMaxThreadCount(1);
  delay_.setSingleShot(true);
  delay_.setInterval(kRecoveryDelayMs);
  connect(&delay_, &QTimer::timeout, this, &Recovery::update);
  // Not restarted, or a long drag would put the copy off for ever.
  const auto soon = [this] {
    if (!delay_.isActive()) delay_.start();
  };
  connect(&document, &Document::levelChanged, this, soon);
  connect(&document.undoStack(), &QUndoStack::cleanChanged, this, soon);
  connect(&document, &Document::saved, this, &Recovery::update);
}

Recovery::~Recovery() {
  writer_.clear();
  writer_.waitForDone();
  file_.remove();
}

void Recovery::flush() {
  update();
  writer_.waitForDone();
}

void Recovery::update() {
  delay_.stop();
  writer_.clear();
  if (!document_.isModified()) return writer_.start([this] { file_.remove(); });
  writer_.start([this, level = document_.level(), file = document_.file()] {
    QString failure;
    try {
      file_.write(level, file);
    } catch (const std::exception& error) {
      failure = error.what();
    }
    QMetaObject::invokeMethod(this, [this, failure] { finished(failure); });
  });
}

void Recovery::finished(const QString& failure) {
  if (!std::exchange(failing_, !failure.isEmpty()) && failing_) emit failed(failure);
}

}  // namespace sandtable::editor
