#pragma once

#include <QWidget>

#include "editor/panels/form/subject.h"

class QLabel;

namespace sandtable::editor {

class ValueEdit;

/// The key of a list's item. Changing it rewrites the references and formulas that name the item.
class KeyRow : public QWidget {
 public:
  explicit KeyRow(Subject& subject);

  void present(const Path& item);

 private:
  bool rename(const std::string& key);
  void complain(const QString& cause);

  Subject& subject_;
  Path item_;
  ValueEdit* edit_;
  QLabel* problem_;
};

}  // namespace sandtable::editor
