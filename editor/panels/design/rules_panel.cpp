#include "editor/panels/design/rules_panel.h"

#include <QBoxLayout>
#include <QTabWidget>

#include "editor/document/convert.h"
#include "editor/panels/form/list_form.h"

namespace sandtable::editor {
namespace {

/// Each column starts at one of these fields and runs to the next.
std::vector<FieldFilter> columnsFrom(const std::vector<int>& starts) {
  std::vector<FieldFilter> columns;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const int end = i + 1 < starts.size() ? starts[i + 1] : std::numeric_limits<int>::max();
    columns.emplace_back([first = starts[i], end](const Field& field) {
      return field.index >= first && field.index < end;
    });
  }
  return columns;
}

std::vector<FieldFilter> columnsFor(const Field& list) {
  if (&list == &kLevel.rules) return columnsFrom({0, kRule.condition.index, kRule.actions.index});
  if (&list == &kLevel.effects)
    return columnsFrom({0, kEffect.picture.index, kEffect.particles.index});
  const int count = static_cast<int>(list.schema->fields().size());
  if (count <= 4) return columnsFrom({0, 1});
  return columnsFrom({0, count / 3, 2 * count / 3});
}

}  // namespace

RulesPanel::RulesPanel(OpenLevel& openLevel)
    : Panel(openLevel), subject_(openLevel), tabs_(new QTabWidget) {
  tightColumn(this)->addWidget(tabs_);
  for (const Field* list : {&kLevel.rules, &kLevel.vars, &kLevel.teams, &kLevel.controls,
                            &kLevel.hud, &kLevel.offers, &kLevel.effects}) {
    auto* column = new ScrollColumn;
    column->add(pages_.emplace_back(list, new ListForm(subject_, *list, columnsFor(*list))).second);
    tabs_->setTabToolTip(tabs_->addTab(column, qt(list->label)), plainTip(qt(list->help)));
  }
  connect(tabs_, &QTabWidget::currentChanged, this, &RulesPanel::refreshSoon);
}

void RulesPanel::refresh() {
  const auto& [list, form] = pages_.at(tabs_->currentIndex());
  form->present(subject_.view({}).state(*list));
}

}  // namespace sandtable::editor
