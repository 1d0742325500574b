#include "editor/tools/options_row.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSpinBox>
#include <QToolButton>

#include "editor/document/convert.h"
#include "editor/theme/theme.h"
#include "editor/tools/easel.h"
#include "editor/tools/placing_tool.h"
#include "editor/tools/tool_box.h"

namespace sandtable::editor {

OptionsRow::OptionsRow(QWidget* parent) : QWidget(parent), row_(new QHBoxLayout(this)) {
  row_->setContentsMargins({});
  row_->setSpacing(2);
  row_->addStretch();
}

void OptionsRow::add(const QString& label, QWidget* control) {
  const auto beforeStretch = [this] { return row_->count() - 1; };
  if (!label.isNull() && row_->count() > 1) row_->insertSpacing(beforeStretch(), 12);
  if (!label.isEmpty()) {
    row_->insertWidget(beforeStretch(), new QLabel(label));
    row_->insertSpacing(beforeStretch(), 4);
    control->setAccessibleName(label);
  }
  row_->insertWidget(beforeStretch(), control);
}

QSpinBox* OptionsRow::addNumber(const QString& name, const QString& label,
                                std::pair<int, int> limits, int value,
                                std::function<void(int)> changed, const QString& unit) {
  auto* number = new QSpinBox;
  number->setObjectName(name);
  number->setRange(limits.first, limits.second);
  number->setValue(value);
  if (!unit.isEmpty()) number->setSuffix(" " + unit);
  connect(number, &QSpinBox::valueChanged, this, std::move(changed));
  add(label, number);
  return number;
}

QToolButton* OptionsRow::addButton(const QString& name, const QString& label, const QString& icon,
                                   const QString& tip, std::function<void(bool)> clicked) {
  auto* button = new QToolButton;
  button->setObjectName(name);
  button->setText(label);
  if (!icon.isEmpty()) button->setIcon(themedIcon(icon));
  button->setToolTip(tip);
  button->setFocusPolicy(Qt::TabFocus);
  connect(button, &QToolButton::clicked, this, std::move(clicked));
  add({}, button);
  return button;
}

void OptionsRow::addChoices(std::span<const Choice> choices, std::size_t chosen,
                            const std::function<void(std::size_t)>& choose) {
  for (std::size_t i = 0; i < choices.size(); ++i) {
    QToolButton* button = addButton("option_" + qt(choices[i].key), qt(choices[i].label), {}, {},
                                    [choose, i](bool) { choose(i); });
    button->setCheckable(true);
    button->setAutoExclusive(true);
    button->setChecked(i == chosen);
  }
}

void OptionsRow::addTypes(const QString& label, Document& document, ToolBox& box) {
  auto* types = new QComboBox;
  types->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  types->setMaximumWidth(200);
  types->setFocusPolicy(Qt::TabFocus);
  const auto fill = [types, &document, &box] {
    const Level& level = document.level();
    types->clear();
    for (const Record& type : level.types()) {
      if (level.resolvedType(type.key()).get(kType.role) != Role::Shot)
        types->addItem(qt(type.name()), qt(type.key()));
    }
    types->setCurrentIndex(types->findData(qt(placeableType(level, box.typeToPlace()))));
  };
  connect(&box, &ToolBox::typeToPlaceChanged, types, fill);
  connect(&document, &Document::levelChanged, types, [&document, fill](const Level& before) {
    if (!before.types().sameAs(document.level().types())) fill();
  });
  connect(types, &QComboBox::activated, &box,
          [types, &box] { box.setTypeToPlace(types->currentData().toString().toStdString()); });
  fill();
  add(label, types);
}

void OptionsRow::addSymmetry(Easel& easel) {
  auto* kinds = new QComboBox;
  kinds->setObjectName("symmetry");
  kinds->setToolTip(tr("Copies what you place and paint, about the middle of the world"));
  kinds->setFocusPolicy(Qt::TabFocus);
  for (const Choice& kind : kSymmetryKinds) kinds->addItem(qt(kind.label));
  const auto follow = [kinds, &easel] {
    kinds->setCurrentIndex(static_cast<int>(easel.settings().symmetry));
  };
  connect(&easel, &Easel::changed, kinds, follow);
  connect(kinds, &QComboBox::activated, &easel, [&easel](int index) {
    easel.set(&Easel::Settings::symmetry, static_cast<SymmetryKind>(index));
  });
  follow();
  add("", kinds);
}

}  // namespace sandtable::editor
