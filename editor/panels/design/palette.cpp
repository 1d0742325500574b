#include "editor/panels/design/palette.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>

#include "core/level/references.h"
#include "editor/canvas/type_picture.h"
#include "editor/document/convert.h"
#include "editor/panels/design/presets.h"
#include "editor/panels/form/item_commands.h"
#include "editor/panels/form/items.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {
namespace {

constexpr int kPalettePictureSide = 32;

std::string typeKeyOf(const QListWidgetItem* item) {
  return item->data(Qt::UserRole).toString().toStdString();
}

}  // namespace

Palette::Palette(OpenLevel& openLevel)
    : Panel(openLevel),
      subject_(openLevel),
      filter_(new QLineEdit),
      list_(new QListWidget),
      empty_(plainLabel(tr("There are no types yet. New Type offers turrets, attackers, ships and "
                           "more to start from."),
                        "faint")) {
  auto* add = new QPushButton(themedIcon("add"), tr("New Type"));
  add->setObjectName("new_type");
  add->setFocusPolicy(Qt::TabFocus);
  connect(add, &QPushButton::clicked, this,
          [this, add] { popUpMenu(add, [this](QMenu& menu) { fillNewMenu(menu); }); });
  filter_->setPlaceholderText(tr("Filter"));
  filter_->setClearButtonEnabled(true);
  connect(filter_, &QLineEdit::textChanged, this, &Palette::refreshSoon);
  list_->setObjectName("types");
  list_->setIconSize({kPalettePictureSide, kPalettePictureSide});
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setContextMenuPolicy(Qt::CustomContextMenu);
  list_->setMinimumWidth(100);
  // Letters are the tools' shortcuts, not a search.
  list_->setFocusPolicy(Qt::TabFocus);
  connect(list_, &QListWidget::itemClicked, this, &Palette::choose);
  connect(list_, &QListWidget::itemActivated, this, &Palette::choose);
  connect(list_, &QListWidget::customContextMenuRequested, this, [this](QPoint at) {
    const QListWidgetItem* item = list_->itemAt(at);
    popUpMenu(
        this,
        [&](QMenu& menu) {
          item != nullptr ? fillTypeMenu(menu, typeKeyOf(item)) : fillNewMenu(menu);
        },
        list_->viewport()->mapToGlobal(at));
  });
  connect(&openLevel.tools, &ToolBox::toolChanged, this, &Palette::refreshSoon);

  QBoxLayout* column = tightColumn(this, 6);
  column->setContentsMargins(6, 2, 6, 6);
  column->addWidget(add);
  column->addWidget(filter_);
  column->addWidget(empty_);
  column->addWidget(list_, 1);
}

void Palette::refresh() {
  constexpr std::size_t kFewTypes = 10;
  showTypes();
  setShown(empty_, level().types().empty());
  setShown(filter_, level().types().size() > kFewTypes || !filter_->text().isEmpty());
  const std::string current = open().tools.current().info().key == "place"
                                  ? open().tools.typeToPlace()
                                  : open().selectedType();
  const auto row = level().types().indexOf(current);
  if (!list_->hasFocus()) list_->setCurrentRow(row ? static_cast<int>(*row) : -1);
  for (int i = 0; i < list_->count(); ++i) {
    const bool hidden = !list_->item(i)->text().contains(filter_->text(), Qt::CaseInsensitive);
    if (list_->isRowHidden(i) != hidden) list_->setRowHidden(i, hidden);
  }
}

void Palette::showTypes() {
  const List& types = level().types();
  const bool sameTeams = shown_.list(kLevel.teams).sameAs(level().list(kLevel.teams));
  if (shown_.types().sameAs(types) && sameTeams) return;
  shown_ = level();
  drawn_.resize(types.size());
  while (std::cmp_greater(list_->count(), types.size())) delete list_->takeItem(list_->count() - 1);
  for (int row = 0; std::cmp_less(row, types.size()); ++row) {
    const Record type = level().resolvedType(types[row].key());
    if (std::exchange(drawn_[row], type) == type && sameTeams) continue;
    QListWidgetItem* item = row < list_->count() ? list_->item(row) : new QListWidgetItem(list_);
    const QPixmap picture =
        typePicture(document(), type.key(), kPalettePictureSide, devicePixelRatioF());
    QIcon icon(picture);
    icon.addPixmap(picture, QIcon::Selected);
    item->setIcon(icon);
    item->setText(qt(type.name()));
    item->setData(Qt::UserRole, qt(type.key()));
    item->setToolTip(plainTip(suits(level(), kUnit.type, type)
                                  ? tr("Click to tune it, then click the canvas to place it.")
                                  : tr("A shot: weapons fire it."),
                              qt(type.name())));
  }
}

void Palette::choose(const QListWidgetItem* item) {
  const std::string key = typeKeyOf(item);
  const Record type = level().types().find(key);
  if (!type) return;
  ToolBox& tools = open().tools;
  if (suits(level(), kUnit.type, type)) {
    tools.setTypeToPlace(key);
    // During play a type is mostly chosen to be tuned, and the next click is meant for a unit.
    if (!tools.current().takesType() && open().play.isStopped()) tools.choose("place");
  } else if (tools.current().info().key == "place") {
    tools.choose("select");
  }
  document().select({.record = Path(kLevel.types) / key});
  if (!list_->hasFocus()) open().view.setFocus();
}

void Palette::showNewType(const std::string& key) {
  showTypes();
  open().tools.choose("select");
  choose(list_->item(static_cast<int>(*level().types().indexOf(key))));
}

void Palette::fillNewMenu(QMenu& menu) {
  const auto presets = std::make_shared<Presets>(document().table(), document().assets());
  const Document drawn(document().table(), document().assets(), {presets->level(), {}});
  for (const Presets::Entry& preset : presets->entries()) {
    const QIcon picture = typePicture(drawn, preset.key, 16, devicePixelRatioF());
    menu.addAction(picture, plainCaption(qt(preset.label)), this,
                   [this, presets, key = preset.key] {
                     document().edit(tr("Add Type"), presets->addedTo(level(), key));
                     showNewType(level().types().keys().back());
                   })
        ->setToolTip(plainTip(qt(preset.description)));
  }
  menu.addSeparator();
  menu.addAction(themedIcon("unit"), tr("Blank Type"), this, [this] {
    const Path types(kLevel.types);
    showNewType(addItem(subject_, types, newRecord(level(), types, kType)).steps().back());
  });
}

void Palette::fillTypeMenu(QMenu& menu, const std::string& key) {
  const Path types(kLevel.types);
  menu.addAction(themedIcon("edit"), tr("Rename"), this,
                 [this, name = types / key / kType.label] { open().reveal(name); });
  menu.addAction(themedIcon("link"), tr("New Type Inheriting From This"), this, [this, types, key] {
    const Record child = freshlyNamed(level().types(), Record(kType).with(kType.extends, key),
                                      level().types().find(key).name());
    showNewType(addItem(subject_, types, child).steps().back());
  });
  addItemActions(menu, subject_, types / key, this);
}

}  // namespace sandtable::editor
