#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

#include "editor/document/document.h"

namespace sandtable::editor {

/// Notices when another program changes a document's file, and reloads it if that loses nothing.
class FileWatch : public QObject {
  Q_OBJECT

 public:
  explicit FileWatch(Document& document);

  /// Takes the file's level, as one step that can be undone.
  void reload();

 signals:
  void reloaded();
  /// The file has changed, and so has the document. Nothing has been done about it.
  void conflicted();
  /// The file is gone or cannot be read, and the document now counts as unsaved.
  void unreadable(const QString& cause);
  /// The Tiled or LDtk file that the map came from has changed.
  void sourceChanged();

 private:
  struct Seen {
    QString path;
    QDateTime modified;
    qint64 bytes = 0;

    friend bool operator==(const Seen&, const Seen&) = default;
  };

  [[nodiscard]] Seen look(const QString& path);
  void followFile();
  void followSource();
  [[nodiscard]] bool hasOwnChanges() const;
  void check();

  Document& document_;
  QFileSystemWatcher watcher_;
  QTimer settle_;
  Seen file_;
  Seen source_;
  /// A saved revision whose file became unreadable, and may yet be mended.
  std::optional<Level> stranded_;
};

}  // namespace sandtable::editor
