#include "core/level/transfer.h"

#include "core/level/edits.h"
#include "core/level/readings.h"

namespace sandtable {
namespace {

class NeedsCopier {
 public:
  NeedsCopier(const Level& from, Level& into) : from_(from), into_(into) {}

  void visit(const Record& record) {
    for (const auto& [field, value] : record.assignments()) {
      if (const auto* text = std::get_if<std::string>(&value)) {
        visitText(*field, *text);
      } else if (const Keys* keys = std::get_if<Keys>(&value)) {
        for (const std::string& key : *keys) visitText(*field, key);
      } else if (const Record* part = std::get_if<Record>(&value)) {
        visit(*part);
      } else if (const List* list = std::get_if<List>(&value)) {
        for (const Record& item : *list) visit(item);
      }
    }
  }

 private:
  void visitText(const Field& field, const std::string& text) {
    if (field.kind == FieldKind::Reference || field.kind == FieldKind::References) {
      if (field.refersTo != Collection::Things && field.refersTo != Collection::Modes)
        copy(fieldOf(field.refersTo), text);
    } else if (field.kind == FieldKind::Number || field.kind == FieldKind::Condition ||
               field.kind == FieldKind::Template) {
      for (const ListField* list :
           {&kLevel.vars, &kLevel.types, &kLevel.pools, &kLevel.teams, &kLevel.controls}) {
        for (const Record& item : from_.list(*list)) {
          if (withNameRenamed(text, *list, item.key(), "") != text) copy(*list, item.key());
        }
      }
    }
  }

  void copy(const ListField& list, const std::string& key) {
    const Record& item = from_.list(list).find(key);
    if (!item || into_.list(list).indexOf(key)) return;
    // Added before it is visited, since items may name one another.
    into_ = withInserted(into_, Path(list), item);
    visit(item);
    // A variable may read only those above it.
    if (&list == &kLevel.vars) into_ = withMoved(into_, Path(list) / key, into_.list(list).size());
  }

  const Level& from_;
  Level& into_;
};

}  // namespace

Level withNeedsOf(const Record& record, const Level& from, Level into) {
  NeedsCopier(from, into).visit(record);
  return into;
}

}  // namespace sandtable
