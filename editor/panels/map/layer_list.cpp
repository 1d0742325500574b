#include "editor/panels/map/layer_list.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QMenu>
#include <QSlider>
#include <QTreeWidget>

#include "core/level/drafting/map_edits.h"
#include "core/level/edits.h"
#include "editor/document/convert.h"
#include "editor/panels/form/item_commands.h"
#include "editor/panels/map/map_dialogs.h"
#include "editor/panels/map/new_tiles.h"
#include "editor/panels/widgets.h"
#include "editor/tools/easel.h"

namespace sandtable::editor {
namespace {

constexpr int kEyeColumn = 1;
constexpr int kLockColumn = 2;

}  // namespace

LayerList::LayerList(Subject& subject)
    : subject_(subject),
      easel_(Easel::of(subject.open().view)),
      list_(new QTreeWidget),
      opacity_(new QSlider(Qt::Horizontal)) {
  list_->setObjectName("layers");
  list_->setColumnCount(3);
  list_->setHeaderHidden(true);
  list_->setRootIsDecorated(false);
  list_->setFocusPolicy(Qt::TabFocus);
  list_->header()->setStretchLastSection(false);
  list_->header()->setMinimumSectionSize(1);
  list_->header()->setDefaultSectionSize(26);
  list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  list_->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(list_, &QTreeWidget::clicked, this,
          [this](const QModelIndex& index) { click(index.row(), index.column()); });
  connect(list_, &QTreeWidget::activated, this, [this](const QModelIndex& index) {
    click(index.row(), index.column());
    if (index.column() == 0) subject_.open().reveal(chosenPath() / kLayer.label);
  });
  connect(list_, &QTreeWidget::customContextMenuRequested, this, [this](QPoint at) {
    if (!list_->indexAt(at).isValid()) return;
    click(list_->indexAt(at).row(), 0);
    const auto fill = [this](QMenu& menu) {
      menu.addAction(themedIcon("edit"), tr("Rename"), this,
                     [this] { subject_.open().reveal(chosenPath() / kLayer.label); });
      menu.addAction(themedIcon("duplicate"), tr("Duplicate"), this, [this] {
        easel_.set(&Easel::Settings::layer, duplicateItem(subject_, chosenPath()).steps().back());
      });
    };
    popUpMenu(this, fill, list_->viewport()->mapToGlobal(at));
  });

  opacity_->setObjectName("layer_opacity");
  opacity_->setAccessibleName(tr("Opacity"));
  opacity_->setRange(0, 100);
  connect(opacity_, &QSlider::sliderPressed, this,
          [this] { sliding_ = subject_.document().beginGesture(); });
  connect(opacity_, &QSlider::valueChanged, this, [this](int percent) {
    if (!easel_.layer()) return;
    subject_.set(chosenPath() / kLayer.opacity, percent / 100.0,
                 opacity_->isSliderDown() ? sliding_ : Gesture::None);
  });

  QBoxLayout* column = tightColumn(this);
  column->addWidget(makeHeader());
  column->addWidget(list_);
  QBoxLayout* row = tightRow(nullptr, 8);
  row->addWidget(plainLabel(tr("Opacity"), "faint"));
  row->addWidget(opacity_, 1);
  column->addLayout(row);
}

QWidget* LayerList::makeHeader() {
  OpenLevel& open = subject_.open();
  auto* header = new QWidget;
  QBoxLayout* row = tightRow(header, 0);
  row->addWidget(plainLabel(tr("Layers"), "heading"), 1);
  const auto add = [&](const char* name, const char* icon, const QString& tip,
                       std::function<void()> run) {
    QToolButton* button = iconButton(icon, tip, this, std::move(run));
    button->setObjectName(name);
    row->addWidget(button);
    return button;
  };
  add("add_tile_layer", "layer-tiles", tr("New tile layer"), [&open] { addTileLayer(open); });
  add("add_image_layer", "layer-image", tr("New image layer…"),
      [&open] { askForImageLayer(open); });
  raise_ = add("raise_layer", "up", tr("Raise the layer"), [this] { shift(1); });
  lower_ = add("lower_layer", "down", tr("Lower the layer"), [this] { shift(-1); });
  add("delete_layer", "delete", tr("Delete the layer"), [this] {
    if (easel_.layer()) deleteItem(subject_, chosenPath(), this);
  });
  row->addSpacing(8);
  add("resize", "zoom-fit", tr("Resize the map…"), [&open] { askForMapSize(open); });
  add("generate", "dice", tr("Generate terrain and resources…"), [&open] { askToGenerate(open); });
  return header;
}

Path LayerList::chosenPath() const { return layersPath() / easel_.layer().key(); }

void LayerList::click(int row, int column) {
  const List layers = layersOf(subject_.level());
  if (std::cmp_greater_equal(row, layers.size())) return;
  const Record& layer = layers[layers.size() - 1 - row];
  const Path path = layersPath() / layer.key();
  if (column == kEyeColumn) return subject_.set(path / kLayer.visible, !layer.get(kLayer.visible));
  if (column == kLockColumn) return subject_.set(path / kLayer.locked, !layer.get(kLayer.locked));
  easel_.set(&Easel::Settings::layer, layer.key());
  subject_.document().select({.record = path});
  if (!list_->hasFocus()) subject_.open().view.setFocus();
}

void LayerList::shift(int by) {
  if (!easel_.layer()) return;
  const std::string key = easel_.layer().key();
  easel_.set(&Easel::Settings::layer, key);
  const int to = static_cast<int>(*layersOf(subject_.level()).indexOf(key)) + by;
  subject_.document().edit(tr("Move Layer"),
                           withMoved(subject_.level(), chosenPath(), std::max(to, 0)));
}

void LayerList::present() {
  constexpr int kMostRowsShown = 6;
  const List& layers = layersOf(subject_.level());
  const int count = static_cast<int>(layers.size());
  const Record chosen = easel_.layer();
  while (list_->topLevelItemCount() > count) delete list_->takeTopLevelItem(0);
  while (list_->topLevelItemCount() < count) list_->addTopLevelItem(new QTreeWidgetItem);
  for (int row = 0; row < count; ++row) {
    const Record& layer = layers[count - 1 - row];
    QTreeWidgetItem* item = list_->topLevelItem(row);
    const auto show = [&](int column, const QString& icon, bool faint, const QString& tip) {
      if (item->data(column, Qt::UserRole) == icon) return;
      item->setData(column, Qt::UserRole, icon);
      item->setIcon(column,
                    themedIcon(icon, faint ? &ThemeColours::disabled : &ThemeColours::text));
      item->setToolTip(column, tip);
    };
    const bool visible = layer.get(kLayer.visible);
    const bool locked = layer.get(kLayer.locked);
    item->setText(0, qt(layer.name()));
    show(0, layer.is(kTileLayer) ? "layer-tiles" : "layer-image", false, {});
    show(kEyeColumn, visible ? "eye" : "eye-off", !visible, visible ? tr("Hide") : tr("Show"));
    show(kLockColumn, locked ? "lock" : "unlock", !locked, locked ? tr("Unlock") : tr("Lock"));
    if (layer.sameAs(chosen) && list_->currentItem() != item) list_->setCurrentItem(item);
  }
  list_->setFixedHeight(std::min(count, kMostRowsShown) * std::max(list_->sizeHintForRow(0), 0) +
                        2);
  raise_->setEnabled(chosen && !chosen.sameAs(layers[count - 1]));
  lower_->setEnabled(chosen && !chosen.sameAs(layers[0]));
  opacity_->setEnabled(static_cast<bool>(chosen));
  const QSignalBlocker quiet(opacity_);
  opacity_->setValue(qRound(limited(chosen, kLayer.opacity) * 100));
}

}  // namespace sandtable::editor
