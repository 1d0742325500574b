#include "editor/panels/form/record_form.h"

#include <QBoxLayout>

#include "editor/document/convert.h"
#include "editor/panels/form/heading.h"
#include "editor/panels/form/list_form.h"

namespace sandtable::editor {
namespace {

/// A record of a fixed schema inside another, such as a type's look.
class NestedRecord final : public FieldPart {
 public:
  NestedRecord(Subject& subject, const Field& field)
      : FieldPart(subject, field),
        heading_(new Heading(field.group.empty() ? Heading::Style::Group : Heading::Style::Fold,
                             qt(field.label))),
        form_(new RecordForm(subject)) {
    heading_->setToolTip(helpTip());
    heading_->setChecked(&field != &kLevel.map);
    tightColumn(this)->addWidget(heading_);
    layout()->addWidget(form_);
    connect(heading_, &Heading::toggled, this, [this] { unfold(); });
  }

 private:
  void display(const FieldState& state) override {
    if (subject_.wanted.startsWith(state.path) || field_.group == field_.label)
      heading_->setChecked(true);
    // Its group's heading says the same, but has no Revert.
    setShown(heading_, field_.group != field_.label || state.overridden);
    heading_->setWords(qt(field_.label), state.overridden ? tr("overridden") : QString());
    markOverride(heading_->buttons(), state);
    showProblem();
    unfold();
  }

  void unfold() {
    setShown(form_, heading_->isChecked());
    if (heading_->isChecked()) form_->present(path());
  }

  Heading* heading_;
  RecordForm* form_;
};

FieldPart* makeFieldPart(Subject& subject, const Field& field) {
  if (field.kind == FieldKind::List) return new ListForm(subject, field);
  if (field.kind == FieldKind::Record && field.schema != nullptr)
    return new NestedRecord(subject, field);
  return new FieldRow(subject, field);
}

}  // namespace

RecordForm::RecordForm(Subject& subject, FieldFilter filter)
    : subject_(subject), filter_(std::move(filter)) {
  tightColumn(this);
}

void RecordForm::present(const Path& record) {
  path_ = record;
  const Viewed viewed = subject_.view(record);
  const Schema* schema = viewed.schema();
  if (schema != nullptr && !pages_.contains(schema)) pages_.emplace(schema, makePage(*schema));
  for (auto& [kind, page] : pages_) {
    if (kind == schema) {
      for (Group& group : page.groups) presentGroup(group, viewed);
    }
    setShown(page.widget, kind == schema);
  }
}

RecordForm::Page RecordForm::makePage(const Schema& schema) {
  Page page{new QWidget, {}};
  QBoxLayout* column = tightColumn(page.widget);
  std::string_view name;
  for (const Field* field : schema.fields()) {
    if (filter_ && !filter_(*field)) continue;
    if (page.groups.empty() || field->group != name) {
      name = field->group;
      Heading* heading = name.empty() ? nullptr : new Heading(Heading::Style::Group, qt(name));
      if (heading != nullptr) {
        column->addWidget(heading);
        connect(heading, &Heading::clicked, this, [this] { present(Path(path_)); });
      }
      page.groups.push_back({heading, tightColumn(), {}});
      column->addLayout(page.groups.back().column);
    }
    page.groups.back().fields.push_back({field});
  }
  layout()->addWidget(page.widget);
  return page;
}

void RecordForm::presentGroup(Group& group, const Viewed& viewed) {
  if (group.heading != nullptr && !subject_.wanted.steps().empty()) {
    for (const Slot& slot : group.fields) {
      if (subject_.wanted.startsWith(path_ / *slot.field)) group.heading->setChecked(true);
    }
  }
  const bool unfolded = group.heading == nullptr || group.heading->isChecked();
  bool any = false;
  int place = 0;
  for (Slot& slot : group.fields) {
    const bool relevant =
        viewed.shows(*slot.field) || subject_.open().problems.under(path_ / *slot.field) != nullptr;
    any = any || relevant;
    if (relevant && unfolded) {
      if (slot.part == nullptr) {
        slot.part = makeFieldPart(subject_, *slot.field);
        group.column->insertWidget(place, slot.part);
      }
      slot.part->present(viewed.state(*slot.field));
    }
    setShown(slot.part, relevant && unfolded);
    if (slot.part != nullptr) ++place;
  }
  setShown(group.heading, any);
}

}  // namespace sandtable::editor
