#pragma once

#include <QDateTime>
#include <QThreadPool>
#include <QTimer>
#include <memory>

#include "editor/document/document.h"

class QLockFile;

namespace sandtable::editor {

/// Where the editor keeps recovery copies.
QString recoveryFolder();

/// One recovery copy. While this exists, no other editor touches the copy.
class RecoveryFile {
 public:
  /// Claims a name that nothing has used.
  explicit RecoveryFile(const QString& folder);
  RecoveryFile(RecoveryFile&& other) noexcept;
  RecoveryFile& operator=(RecoveryFile&& other) noexcept;
  ~RecoveryFile();

  /// Claims the copies whose editors are no longer running, oldest first.
  static std::vector<RecoveryFile> abandoned(const QString& folder);

  [[nodiscard]] const QString& path() const { return path_; }
  [[nodiscard]] QDateTime written() const;
  /// The level, with the file that it was opened from. Throws Error.
  [[nodiscard]] LoadedLevel read(const FieldTable& table, const Assets& assets) const;
  /// Throws Error.
  void write(const Level& level, const std::string& file) const;
  void remove() const;

 private:
  RecoveryFile(QString path, std::unique_ptr<QLockFile> lock);

  QString path_;
  std::unique_ptr<QLockFile> lock_;
};

/// Keeps a copy of a document for as long as it has unsaved changes. A thread of its own writes
/// the copy soon after each edit, and closing the document removes it.
class Recovery : public QObject {
  Q_OBJECT

 public:
  Recovery(Document& document, RecoveryFile file);
  ~Recovery() override;

  /// Returns once the copy is up to date.
  void flush();
  [[nodiscard]] bool hasCopy() const { return file_.written().isValid(); }

 signals:
  /// Once, until a copy has been written again.
  void failed(const QString& cause);

 private:
  void update();
  void finished(const QString& failure);

  Document& document_;
  RecoveryFile file_;
  QTimer delay_;
  QThreadPool writer_;
  bool failing_ = false;
};

}  // namespace sandtable::editor
