#include "editor/panels/lab/pickers.h"

#include <QBoxLayout>
#include <QMenu>
#include <QSpinBox>
#include <cmath>

#include "core/level/edits.h"
#include "core/level/error.h"
#include "editor/document/convert.h"
#include "editor/panels/charts/figures.h"
#include "editor/panels/form/items.h"
#include "editor/panels/form/number_text.h"

namespace sandtable::editor {

NumberBox::NumberBox(const QString& name, const QString& title) {
  setObjectName(name);
  setAccessibleName(title);
  setToolTip(title);
  setFixedWidth(fontMetrics().horizontalAdvance("000000") + 8);
}

void NumberBox::setNumber(double value) {
  setText(qt(realText(value)));
  setCursorPosition(0);
}

double NumberBox::number() const {
  try {
    const Value value = typedNumber(kVariable.start, text().toStdString());
    if (const double* constant = std::get_if<double>(&value)) return *constant;
    throw Error("expected a number, not \"" + text().toStdString() + "\"");
  } catch (const Error& error) {
    throw Error(accessibleName().toStdString(), error.what());
  }
}

QSpinBox* countBox(const QString& name, int min, int max, int value, const QString& suffix) {
  auto* box = new QSpinBox;
  box->setObjectName(name);
  box->setAccessibleName(QString(name).replace('_', ' '));
  box->setRange(min, max);
  box->setValue(value);
  box->setSuffix(suffix);
  box->setButtonSymbols(QAbstractSpinBox::NoButtons);
  return box;
}

AxisPicker::AxisPicker(Document& document, const QString& name, Use use)
    : document_(document),
      use_(use),
      from_(new NumberBox("from", tr("The first value"))),
      to_(new NumberBox("to", tr("The last value"))),
      steps_(countBox("steps", 2, 99, 7, tr(" steps"))) {
  setObjectName(name);
  field_->setObjectName("field");
  field_->setAccessibleName(tr("Field to vary"));
  field_->fill = [this](QMenu& menu) { fillMenu(menu); };
  QBoxLayout* range = tightRow(range_, 4);
  for (QWidget* part : std::initializer_list<QWidget*>{from_, new QLabel(tr("to")), to_, steps_})
    range->addWidget(part);
  steps_->setVisible(use != Use::Search);
  QBoxLayout* row = tightRow(this, 4);
  row->addWidget(field_, 1);
  row->addWidget(range_);
  const List& weapons = document.level().list(kLevel.weapons);
  const bool suggest = use != Use::OptionalSteps && !weapons.empty();
  choose(suggest ? Path(kLevel.weapons) / weapons[0].key() / kWeapon.damage : Path());
}

void AxisPicker::choose(const Path& path) {
  path_ = path;
  const bool any = !path.steps().empty();
  range_->setVisible(any);
  field_->present(any ? describePath(document_.level(), path) : QString(),
                  use_ == Use::OptionalSteps ? tr("No second field") : tr("Choose a field"));
  if (!any) return;
  const Located found = locate(document_.level(), path);
  const double* constant = std::get_if<double>(&found.value);
  const double value = constant != nullptr ? *constant
                                           : document_.startValues().mean(
                                                 recordAt(document_.level(), path.parent()),
                                                 static_cast<const NumberField&>(*found.field));
  const Span range = limited(value != 0 ? Span{value / 2, value * 2} : Span{0, 10}, *found.field);
  from_->setNumber(range.low);
  to_->setNumber(range.high);
}

std::optional<analysis::Axis> AxisPicker::axis() const {
  if (path_.steps().empty()) return std::nullopt;
  return analysis::Axis{path_.text(), from_->number(), to_->number(),
                        static_cast<std::size_t>(steps_->value())};
}

void AxisPicker::addFields(QMenu& menu, const Path& owner) {
  const Record record = recordAt(document_.level(), owner);
  if (!record) return;
  for (const Field* field : record.schema().fields()) {
    const bool number = field->kind == FieldKind::Number || field->kind == FieldKind::Real;
    if (!number || !isRelevant(record, *field)) continue;
    const Path path = owner / *field;
    addOption(menu, qt(field->label), path == path_, [this, path] {
      choose(path);
    })->setObjectName(qt(path.text()));
  }
}

void AxisPicker::fillMenu(QMenu& menu) {
  constexpr std::size_t kMostListed = 60;
  const Level& level = document_.level();
  if (use_ == Use::OptionalSteps)
    addOption(menu, tr("None"), path_.steps().empty(), [this] { choose({}); });
  for (const ListField* list : {&kLevel.types, &kLevel.weapons, &kLevel.pools, &kLevel.vars,
                                &kLevel.offers, &kLevel.rules, &kLevel.things}) {
    QMenu* group = nullptr;
    std::size_t listed = 0;
    for (const Record& item : level.list(*list)) {
      const bool thing = list == &kLevel.things;
      if (thing && (!item.is(kSpawner) || ++listed > kMostListed)) continue;
      if (group == nullptr) group = menu.addMenu(thing ? tr("Spawners") : qt(list->label));
      addFields(*group->addMenu(plainCaption(titleOf(level, item))), Path(*list) / item.key());
    }
  }
}

FigurePicker::FigurePicker(Document& document) : document_(document) {
  setObjectName("figure");
  setAccessibleName(tr("Metric"));
  fill = [this](QMenu& menu) { fillMenu(menu); };
  naming_.changed = [] {};
  naming_.failed = [this](const QString&) {
    answer([](QMenu& menu) {
      menu.addAction(tr("Mend the level's errors first"))->setEnabled(false);
    });
  };
  choose({});
}

void FigurePicker::fillMenu(QMenu& menu) {
  waiting_ = &menu;
  menu.addAction(tr("Reading the level…"))->setEnabled(false);
  const auto pick = [this](const std::string& name) {
    choose(name);
    if (changed) changed();
  };
  naming_.start([this, pick, level = document_.level()](replay::Progress&) {
    return [this, pick, level, names = analysis::figureNames(level)] {
      answer([&](QMenu& shown) { addFigureOptions(shown, level, names, {figure_}, pick); });
    };
  });
}

void FigurePicker::answer(const std::function<void(QMenu&)>& fillIn) {
  if (!waiting_ || !waiting_->isVisible()) return;
  waiting_->close();
  popUpMenu(this, [&](QMenu& menu) {
    menu.setMinimumWidth(width());
    fillIn(menu);
  });
}

void FigurePicker::choose(const std::string& figure) {
  figure_ = figure;
  present(figureTitle(document_.level(), figure), tr("Choose a metric"));
}

}  // namespace sandtable::editor
