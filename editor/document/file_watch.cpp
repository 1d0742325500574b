#include "editor/document/file_watch.h"

#include <QFileInfo>

#include "core/formats/import.h"
#include "core/level/error.h"
#include "editor/document/convert.h"

namespace sandtable::editor {

FileWatch::FileWatch(Document& document) : QObject(&document), document_(document) {
  // git and text editors replace a file in several steps.
  constexpr int kSettleMs = 150;
  settle_.setSingleShot(true);
  settle_.setInterval(kSettleMs);
  const auto soon = [this] {
    if (!settle_.isActive()) settle_.start();
  };
  connect(&settle_, &QTimer::timeout, this, &FileWatch::check);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, &settle_, qOverload<>(&QTimer::start));
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, soon);
  connect(&document, &Document::saved, this, &FileWatch::followFile);
  connect(&document, &Document::levelChanged, this, &FileWatch::followSource);
  followFile();
  followSource();
}

FileWatch::Seen FileWatch::look(const QString& path) {
  if (path.isEmpty()) return {};
  const QFileInfo info(path);
  // The folder too, since a file that is replaced or deleted drops out of the watch.
  for (const QString& watched : {path, info.absolutePath()}) {
    if (QFileInfo::exists(watched)) watcher_.addPath(watched);
  }
  return {path, info.lastModified(), info.size()};
}

void FileWatch::followFile() {
  const bool own = !document_.folder().isEmpty() && !isForeignMap(document_.file());
  file_ = look(own ? qt(document_.file()) : QString());
}

void FileWatch::followSource() {
  const QString path = qt(assetPath(document_.file(), document_.level().map().text(kMap.source)));
  if (path != source_.path) source_ = look(path);
}

bool FileWatch::hasOwnChanges() const {
  return document_.isModified() && !(stranded_ && stranded_->sameAs(document_.level()));
}

void FileWatch::check() {
  if (const Seen now = look(source_.path); std::exchange(source_, now) != now) emit sourceChanged();
  if (const Seen now = look(file_.path); std::exchange(file_, now) == now) return;
  if (hasOwnChanges() && QFileInfo::exists(file_.path)) {
    // Undoing the changes no longer leads back to what the file holds.
    document_.undoStack().resetClean();
    emit conflicted();
  } else {
    reload();
  }
}

void FileWatch::reload() {
  followFile();
  try {
    const LoadedLevel loaded = loadLevel(document_.table(), document_.assets(), document_.file());
    const Level& level = loaded.level;
    document_.setLibrary(loaded.library);
    const bool differs = level != document_.level();
    if (differs) document_.edit(tr("Reload"), level);
    document_.undoStack().setClean();
    if (differs) emit reloaded();
    stranded_.reset();
  } catch (const Error& error) {
    if (!document_.isModified()) stranded_ = document_.level();
    document_.undoStack().resetClean();
    emit unreadable(error.what());
  }
}

}  // namespace sandtable::editor
