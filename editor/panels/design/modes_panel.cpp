#include "editor/panels/design/modes_panel.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>
#include <QSplitter>

#include "core/level/edits.h"
#include "core/level/references.h"
#include "editor/document/convert.h"
#include "editor/panels/design/mode_diagram.h"
#include "editor/panels/form/item_commands.h"
#include "editor/panels/form/items.h"
#include "editor/panels/form/menu_field.h"
#include "editor/panels/form/record_form.h"

namespace sandtable::editor {
namespace {

QString testsInWords(const Level& level, const Record& transition) {
  QStringList tests;
  for (const Record& test : transition.get(kTransition.when)) {
    QString words = titleOf(level, test);
    for (const Field* field : test.schema().fields()) {
      const Value value = test.value(*field);
      if (field->kind == FieldKind::Condition) {
        words.replace(titleOf(level, test), qt(valueText(value)));
      } else if (field->kind != FieldKind::Flag) {
        words += " " + (qt(valueText(value)) + " " + qt(field->unit)).trimmed();
      } else if (std::get<bool>(value)) {
        words.prepend(qt(field->label) + ": ");
      }
    }
    tests.append(words);
  }
  return tests.isEmpty() ? QObject::tr("at once") : tests.join(", ");
}

}  // namespace

ModesPanel::ModesPanel(OpenLevel& openLevel)
    : Panel(openLevel),
      subject_(openLevel),
      typeBox_(new MenuField),
      add_(new QPushButton(themedIcon("add"), tr("New Mode"))),
      diagram_(new ModeDiagram),
      form_(new RecordForm(subject_)) {
  typeBox_->fill = [this](QMenu& menu) { fillTypeMenu(menu); };
  add_->setObjectName("new_mode");
  connect(add_, &QPushButton::clicked, this, [this] {
    chosen_ = modes().size();
    addItem(subject_, modesPath(), newRecord(level(), modesPath(), kMode));
  });
  diagram_->setObjectName("mode_diagram");
  diagram_->picked = [this](std::size_t mode) {
    chosen_ = mode;
    refreshSoon();
  };
  diagram_->joined = [this](std::size_t from, std::size_t to) { join(from, to); };
  diagram_->menuWanted = [this](std::size_t mode, QPoint at) {
    const Path item = modesPath() / modes()[mode].key();
    popUpMenu(this, [&](QMenu& menu) { addItemActions(menu, subject_, item, this); }, at);
  };

  auto* left = new QWidget;
  QBoxLayout* bar = tightRow(nullptr, 8);
  bar->setContentsMargins(8, 0, 8, 0);
  bar->addWidget(typeBox_, 2);
  bar->addWidget(add_);
  bar->addWidget(new LineLabel(tr("Drag between modes to join them"), &ThemeColours::faint), 3);
  QBoxLayout* column = tightColumn(left, 4);
  column->addLayout(bar);
  column->addWidget(diagram_, 1);
  auto* fields = new ScrollColumn;
  fields->add(form_);
  fields->setMinimumWidth(280);
  auto* halves = new QSplitter;
  halves->addWidget(left);
  halves->addWidget(fields);
  halves->setChildrenCollapsible(false);
  halves->setSizes({1200, 800});
  tightColumn(this)->addWidget(halves);
}

void ModesPanel::refresh() {
  const std::string selected = open().selectedType();
  if (!selected.empty() && std::exchange(type_, selected) != selected) chosen_ = 0;
  const Record type = level().resolvedType(type_);
  typeBox_->present(qt(type.name()), tr("choose a type…"));
  add_->setEnabled(type && isRelevant(type, kType.modes));
  const List all = modes();
  if (chosen_ >= all.size()) chosen_ = 0;
  showDiagram(all);
  if (!all.empty()) form_->present(modesPath() / all[chosen_].key());
  setShown(form_, !all.empty());
  subject_.wanted = {};
}

void ModesPanel::showDiagram(const List& all) {
  const auto& frame = open().play.frame();
  const auto playedType = frame ? frame->level.types().indexOf(type_) : std::nullopt;
  std::vector<ModeDiagram::Node> nodes;
  std::vector<ModeDiagram::Arrow> arrows;
  for (const Record& mode : all) {
    ModeDiagram::Node node{qt(mode.name()), summaryOf(level(), mode)};
    node.chosen = nodes.size() == chosen_;
    if (playedType) {
      const auto played = frame->breeds->at(*playedType).get(kType.modes).indexOf(mode.key());
      if (played) node.units = frame->unitsInMode.at(*playedType).at(*played);
      node.lit = !frame->selected.empty() && frame->selected.front().mode == mode.key() &&
                 frame->breeds->at(frame->selected.front().breed).key() == type_;
    }
    for (const Record& transition : mode.get(kMode.transitions)) {
      const auto to = all.indexOf(transition.text(kTransition.to));
      if (!to) continue;
      const auto twin = std::ranges::find_if(
          arrows, [&](const auto& arrow) { return arrow.from == nodes.size() && arrow.to == *to; });
      if (twin != arrows.end()) {
        twin->words += tr(" or %1").arg(testsInWords(level(), transition));
      } else {
        arrows.push_back({nodes.size(), *to, testsInWords(level(), transition)});
      }
    }
    nodes.push_back(std::move(node));
  }
  diagram_->present(std::move(nodes), std::move(arrows),
                    add_->isEnabled() ? tr("It has no modes, so it stands still.")
                                      : tr("Select a unit or a type to see how it behaves."));
}

void ModesPanel::fillTypeMenu(QMenu& menu) {
  for (const Record& type : level().types()) {
    if (!suits(level(), kUnit.type, type)) continue;
    addOption(menu, qt(type.name()), type.key() == type_, [this, key = type.key()] {
      document().select({.record = Path(kLevel.types) / key});
    });
  }
}

void ModesPanel::join(std::size_t from, std::size_t to) {
  const List all = modes();
  const Path transitions = modesPath() / all[from].key() / kMode.transitions;
  const Record bare = Record(kTransition).with(kTransition.to, all[to].key());
  const auto fill = [&](QMenu& menu) {
    menu.addAction(tr("Go to “%1” when:").arg(plainCaption(qt(all[to].name()))))->setEnabled(false);
    addKindActions(
        menu, document().table(), Family::Test, [this, transitions, bare](const Schema& kind) {
          const List when({newRecord(level(), transitions, kind)});
          subject_.wanted = addItem(subject_, transitions, bare.with(kTransition.when, when));
        });
  };
  popUpMenu(this, fill, diagram_->mapToGlobal(diagram_->boxOf(to).center().toPoint()));
}

}  // namespace sandtable::editor
