#pragma once

#include <QTimer>
#include <optional>
#include <set>

#include "core/level/validate.h"
#include "editor/document/document.h"

namespace sandtable::editor {

/// What is wrong with a document. It is worked out once edits pause, so a drag never waits for it.
class Problems : public QObject {
  Q_OBJECT

 public:
  explicit Problems(Document& document);

  /// Sorted by path.
  [[nodiscard]] const std::vector<Problem>& all() const { return problems_; }
  /// The first problem at or under the path; null for none.
  [[nodiscard]] const Problem* under(const Path& path) const;
  [[nodiscard]] const Problem* at(const Path& path) const;

 signals:
  void changed();

 private:
  void check();

  Document& document_;
  std::vector<Problem> problems_;
  std::optional<Level> lastValid_;
  std::set<std::string> readableAssets_;
  QTimer pause_;
};

}  // namespace sandtable::editor
