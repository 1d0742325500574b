#pragma once

#include <QWidget>

#include "editor/panels/form/subject.h"

class QBoxLayout;

namespace sandtable::editor {

class FieldPart;
class Heading;

using FieldFilter = std::function<bool(const Field&)>;

/// The fields of a record under their group headings, made from the field table. A field's widgets
/// are made when it first shows, and kept for the next record of the same kind.
class RecordForm : public QWidget {
 public:
  /// Without a filter it has every field.
  explicit RecordForm(Subject& subject, FieldFilter filter = {});

  void present(const Path& record);

 private:
  struct Slot {
    const Field* field;
    FieldPart* part = nullptr;
  };
  struct Group {
    Heading* heading;  ///< Null for fields before the first group.
    QBoxLayout* column;
    std::vector<Slot> fields;
  };

  struct Page {
    QWidget* widget = nullptr;
    std::vector<Group> groups;
  };

  [[nodiscard]] Page makePage(const Schema& schema);
  void presentGroup(Group& group, const Viewed& viewed);

  Subject& subject_;
  FieldFilter filter_;
  Path path_;
  std::map<const Schema*, Page> pages_;
};

}  // namespace sandtable::editor
