#include <QCheckBox>
#include <QMenu>
#include <algorithm>

#include "core/level/edits.h"
#include "core/level/references.h"
#include "editor/document/convert.h"
#include "editor/panels/form/field_editor.h"
#include "editor/panels/form/items.h"
#include "editor/panels/form/menu_field.h"

namespace sandtable::editor {
namespace {

class FlagEditor final : public FieldEditor {
 public:
  FlagEditor(Subject& subject, const Field& field) : FieldEditor(subject, field) {
    addControl(box_);
    box_->setMinimumHeight(22);
    connect(box_, &QCheckBox::clicked, this,
            [this] { set(state().mixed || !std::get<bool>(state().value)); });
  }

 private:
  void display(bool /*changed*/) override {
    const Qt::CheckState own = std::get<bool>(state().value) ? Qt::Checked : Qt::Unchecked;
    const Qt::CheckState shown = state().mixed ? Qt::PartiallyChecked : own;
    if (box_->checkState() != shown) box_->setCheckState(shown);
    box_->setTristate(state().mixed);
  }

  QCheckBox* box_ = new QCheckBox;
};

/// A Choice, or the kind of a record that belongs to a Family.
class ChoiceEditor final : public FieldEditor {
 public:
  ChoiceEditor(Subject& subject, const Field& field) : FieldEditor(subject, field) {
    addControl(box_);
    box_->fill = [this](QMenu& menu) { fill(menu); };
  }

 private:
  void fill(QMenu& menu) {
    const std::string current = valueText(state().value);
    for (const Choice& choice : field_.choices) {
      addOption(menu, qt(choice.label), choice.key == current,
                [this, choice] { set(std::string(choice.key)); });
    }
    if (field_.kind != FieldKind::Record) return;
    addOption(menu, qt(field_.blank), current.empty(), [this] { set(Record()); });
    for (const Schema* kind : subject_.document().table().kinds(field_.family)) {
      const bool chosen = kind->kindKey == current && !state().mixed;
      addOption(menu, qt(kind->kindLabel), chosen, [this, kind, chosen] {
        if (!chosen) set(newRecord(subject_.level(), state().path, *kind));
      })->setToolTip(plainTip(qt(kind->kindHelp)));
    }
  }

  void display(bool /*changed*/) override {
    const std::string key = valueText(state().value);
    const auto choice = std::ranges::find(field_.choices, key, &Choice::key);
    const Record* record = std::get_if<Record>(&state().value);
    QString text = choice != field_.choices.end() ? qt(choice->label) : qt(key);
    if (record != nullptr && *record) text = qt(record->schema().kindLabel);
    box_->present(state().mixed ? QString() : text, placeholder());
  }

  MenuField* box_ = new MenuField;
};

/// One reference, or several.
class ReferenceEditor final : public FieldEditor {
 public:
  ReferenceEditor(Subject& subject, const Field& field) : FieldEditor(subject, field) {
    addControl(box_);
    box_->fill = [this](QMenu& menu) { fill(menu); };
    if (field.kind == FieldKind::References || field.refersTo == Collection::Modes) return;
    open_ = iconButton("chevron-right", tr("Go to it"), this, [this] {
      subject_.open().reveal(Path(fieldOf(field_.refersTo)) / keys().front());
    });
    addControl(open_);
  }

 private:
  [[nodiscard]] Keys keys() const {
    if (state().mixed) return {};
    if (const Keys* several = std::get_if<Keys>(&state().value)) return *several;
    const std::string key = valueText(state().value);
    return key.empty() ? Keys() : Keys{key};
  }

  [[nodiscard]] Value toggled(const std::string& key) const {
    if (field_.kind == FieldKind::Reference) return key;
    Keys next = keys();
    if (std::erase(next, key) == 0) next.push_back(key);
    return next;
  }

  void fill(QMenu& menu) {
    constexpr std::size_t kMostOffered = 500;
    const Keys current = keys();
    if (!field_.required) {
      addOption(menu, field_.blank.empty() ? tr("none") : qt(field_.blank), current.empty(),
                [this] {
                  set(field_.kind == FieldKind::Reference ? Value(std::string()) : Value(Keys()));
                });
    }
    std::vector<Record> candidates = candidatesFor(subject_.level(), state().path);
    candidates.resize(std::min(candidates.size(), kMostOffered));
    for (const Record& target : candidates) {
      const QString place =
          field_.refersTo == Collection::Things && !target.has(kThing.label)
              ? tr(" at %1, %2").arg(positionOf(target).x).arg(positionOf(target).y)
              : QString();
      addOption(menu, titleOf(subject_.level(), target) + place,
                std::ranges::count(current, target.key()) > 0,
                [this, key = target.key()] { set(toggled(key)); });
    }
    if (field_.refersTo == Collection::Things || field_.refersTo == Collection::Modes ||
        field_.refersTo == Collection::Types) {
      if (menu.isEmpty()) menu.addAction(tr("The level has none yet"))->setEnabled(false);
      return;
    }
    menu.addSeparator();
    const Schema& kind = *fieldOf(field_.refersTo).schema;
    menu.addAction(themedIcon("add"), tr("New %1").arg(qt(kind.kindLabel)), this,
                   [this, &kind] { addNew(kind); });
  }

  void addNew(const Schema& kind) {
    const Path list(fieldOf(field_.refersTo));
    const Record item = newRecord(subject_.level(), list, kind);
    subject_.document().edit(
        tr("Add %1").arg(qt(kind.kindLabel)),
        subject_.changed(withInserted(subject_.level(), list, item), state().path,
                         [&](const Value&) { return toggled(item.key()); }));
    subject_.open().reveal(list / item.key() / kType.label);
  }

  void display(bool /*changed*/) override {
    const Level& level = subject_.level();
    const List targets = field_.refersTo == Collection::Modes ? modesAround(level, state().path)
                                                              : level.list(field_.refersTo);
    QStringList names;
    bool found = false;
    for (const std::string& key : keys()) {
      const Record& target = targets.find(key);
      found = static_cast<bool>(target);
      names.append(found ? titleOf(level, target) : qt(key));
    }
    box_->present(names.join(", "), placeholder().isEmpty() ? tr("choose…") : placeholder());
    setShown(open_, found);
  }

  MenuField* box_ = new MenuField;
  QToolButton* open_ = nullptr;
};

}  // namespace

FieldEditor* makeFlagEditor(Subject& subject, const Field& field) {
  return new FlagEditor(subject, field);
}

FieldEditor* makeChoiceEditor(Subject& subject, const Field& field) {
  return new ChoiceEditor(subject, field);
}

FieldEditor* makeReferenceEditor(Subject& subject, const Field& field) {
  return new ReferenceEditor(subject, field);
}

}  // namespace sandtable::editor
