#pragma once

#include "editor/panels/form/field_row.h"
#include "editor/panels/form/record_form.h"

namespace sandtable::editor {

class ItemCard;

/// A list field. Items with keys are links to their own pages; others are cards that unfold.
class ListForm final : public FieldPart {
 public:
  /// With `columns`, every item is a card, and its fields are dealt into those columns.
  ListForm(Subject& subject, const Field& field, std::vector<FieldFilter> columns = {});

 private:
  void display(const FieldState& state) override;
  void showItems();
  void add();
  void add(const Schema& kind);
  [[nodiscard]] bool hasLinks() const { return field_.keying == Keying::Key && columns_.empty(); }

  static constexpr std::size_t kItemsAtATime = 50;

  std::vector<FieldFilter> columns_;
  Heading* heading_;
  QToolButton* add_;
  QWidget* body_;
  QToolButton* more_;
  std::vector<ItemCard*> cards_;
  List list_;
  std::size_t mostShown_ = kItemsAtATime;
  std::optional<Path> added_;  ///< To be unfolded when it shows.
};

}  // namespace sandtable::editor
