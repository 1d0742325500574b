#include "editor/panels/map/map_panel.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QPushButton>

#include "core/level/drafting/map_edits.h"
#include "core/level/edits.h"
#include "editor/canvas/scene/level_scene.h"
#include "editor/document/convert.h"
#include "editor/panels/form/items.h"
#include "editor/panels/form/menu_field.h"
#include "editor/panels/map/edit_dialog.h"
#include "editor/panels/map/layer_list.h"
#include "editor/panels/map/map_dialogs.h"
#include "editor/panels/map/new_tiles.h"
#include "editor/panels/map/tile_sheet.h"
#include "editor/tools/tile_tool.h"

namespace sandtable::editor {
namespace {

constexpr int kSwatchSide = 28;
constexpr QSize kSwatchCell(43, 54);
constexpr int kSwatchesAcross = 6;

QString terrainInWords(const Record& terrain) {
  if (!terrain) return {};
  QStringList words{terrain.get(kTerrain.blocksGround)
                        ? QObject::tr("Blocks ground units")
                        : QObject::tr("Speed × %1").arg(terrain.get(kTerrain.speed))};
  if (terrain.get(kTerrain.blocksShots)) words.append(QObject::tr("blocks shots"));
  return words.join(", ");
}

}  // namespace

MapPanel::MapPanel(OpenLevel& openLevel)
    : Panel(openLevel),
      subject_(openLevel),
      easel_(Easel::of(openLevel.view)),
      layers_(new LayerList(subject_)),
      brushes_(new QListWidget),
      tilesets_(new MenuField),
      sheet_(new TileSheet(openLevel)),
      terrain_(new MenuField),
      edgeSet_(new QCheckBox(tr("Edge set"))),
      invitation_(makeInvitation()),
      tiles_(makeTiles()) {
  setMinimumWidth(282);
  QBoxLayout* column = tightColumn(this, 10);
  column->setContentsMargins(6, 4, 6, 6);
  column->addWidget(layers_);
  column->addWidget(invitation_, 1);
  column->addWidget(tiles_, 1);
  acceptPictures(openLevel, *this);
  connect(&easel_, &Easel::changed, this, &MapPanel::refreshSoon);
  connect(&openLevel.view.levelScene().pictures(), &Pictures::changed, this,
          &MapPanel::showBrushes);
}

QWidget* MapPanel::makeInvitation() {
  auto* page = new QWidget;
  QBoxLayout* column = tightColumn(page, 8);
  column->addWidget(plainLabel(tr("Tiles"), "heading"));
  column->addWidget(plainLabel(tr("Start with the bundled grass, sand, road, water and cliffs, or "
                                  "with a picture of your own. You can also drop one here."),
                               "faint"));
  const auto add = [&](const char* name, const char* icon, const QString& text,
                       void (*run)(OpenLevel&)) {
    auto* button = new QPushButton(themedIcon(icon), text);
    button->setObjectName(name);
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QPushButton::clicked, this, [this, run] { run(open()); });
    column->addWidget(button);
  };
  add("use_meadow", "terrain", tr("Use the Meadow Tileset"), addMeadow);
  add("use_picture", "tileset", tr("Tileset from a Picture…"), askForTileset);
  column->addStretch();
  return page;
}

QWidget* MapPanel::makeTiles() {
  brushes_->setObjectName("brushes");
  brushes_->setViewMode(QListView::IconMode);
  brushes_->setMovement(QListView::Static);
  brushes_->setResizeMode(QListView::Adjust);
  brushes_->setIconSize({kSwatchSide, kSwatchSide});
  brushes_->setGridSize(kSwatchCell);
  brushes_->setFocusPolicy(Qt::TabFocus);
  brushes_->setStyleSheet("QListView { font-size: 8pt; } QListView::item { padding: 1px 0; }");
  const auto chooseBrush = [this](const QModelIndex& index) { paintWith(inks_.at(index.row())); };
  connect(brushes_, &QListWidget::clicked, this, chooseBrush);
  connect(brushes_, &QListWidget::activated, this, chooseBrush);
  sheet_->chosen = [this](const Ink& ink) { paintWith(ink); };
  tilesets_->setObjectName("tilesets");
  tilesets_->fill = [this](QMenu& menu) { fillTilesetMenu(menu); };
  terrain_->setObjectName("tile_terrain");
  terrain_->setToolTip(tr("What the chosen tiles mean for play"));
  terrain_->fill = [this](QMenu& menu) { fillTerrainMenu(menu); };
  edgeSet_->setObjectName("edge_set");
  edgeSet_->setToolTip(plainTip(tr("The 47 tiles from the chosen one on are the edges and corners "
                                   "of one terrain, laid out like the Meadow's water.")));
  connect(edgeSet_, &QCheckBox::clicked, this, &MapPanel::markEdgeSet);

  auto* page = new QWidget;
  QBoxLayout* column = tightColumn(page, 4);
  column->addWidget(plainLabel(tr("Paint with"), "heading"));
  column->addWidget(brushes_);
  column->addWidget(tilesets_);
  column->addWidget(sheet_, 1);
  QBoxLayout* row = tightRow(nullptr, 8);
  row->addWidget(plainLabel(tr("Terrain"), "faint"));
  row->addWidget(terrain_, 1);
  row->addWidget(edgeSet_);
  column->addLayout(row);
  return page;
}

const Record& MapPanel::tileset() const { return tilesetsOf(level()).find(tileset_); }

void MapPanel::refresh() {
  layers_->present();
  const bool any = !tilesetsOf(level()).empty();
  setShown(invitation_, !any);
  setShown(tiles_, any);
  followTilesets();
  if (!any) return;
  tilesets_->present(qt(tileset().name()), {});
  sheet_->present(tileset_);
  const auto brush = std::ranges::find(inks_, easel_.settings().ink);
  brushes_->setCurrentRow(brush == inks_.end() ? -1 : static_cast<int>(brush - inks_.begin()));
  showTerrain();
}

void MapPanel::followTilesets() {
  const Level before = std::exchange(shown_, level());
  const List& tilesets = tilesetsOf(level());
  if (!tilesets.sameAs(tilesetsOf(before)) ||
      !level().list(kLevel.terrains).sameAs(before.list(kLevel.terrains)))
    showBrushes();
  if (tilesets.empty()) return;
  if (!tileset() || tilesets.size() > tilesetsOf(before).size()) tileset_ = tilesets.keys().back();
  if (easel_.settings().ink) return;
  const Tile first{static_cast<std::uint32_t>(limited(tileset(), kTileset.first))};
  easel_.set(&Easel::Settings::ink,
             inks_.size() > 1 ? inks_.front() : Ink{Tiles(1, 1, std::array{first})});
}

void MapPanel::showBrushes() {
  brushes_->clear();
  inks_.clear();
  const auto add = [&](const Ink& ink, QIcon icon, const QString& name, const QString& tip) {
    icon.addPixmap(icon.pixmap({kSwatchSide, kSwatchSide}, devicePixelRatioF()), QIcon::Selected);
    auto* item = new QListWidgetItem(icon, name, brushes_);
    item->setToolTip(plainTip(tip, name));
    item->setSizeHint(kSwatchCell - QSize(1, 4));
    inks_.push_back(ink);
  };
  const TileArt art(open().view.levelScene().pictures(), level(), document().file());
  for (const TileRun& run : TileRuns(level()).brushes()) {
    const QImage picture = art.image({run.first}, QSize(2 * kSwatchSide, 2 * kSwatchSide));
    add(Ink::of(run), QPixmap::fromImage(picture), nameOfRun(level(), run),
        terrainInWords(level().list(kLevel.terrains).find(run.terrain)));
  }
  add({}, themedIcon("eraser"), tr("None"), tr("Lines, rectangles and fills then erase."));
  brushes_->setFixedHeight((brushes_->count() > kSwatchesAcross ? 2 : 1) * kSwatchCell.height() +
                           4);
}

void MapPanel::showTerrain() {
  const std::set<std::uint32_t> tiles = sheet_->chosenTiles();
  std::set<std::string_view> keys;
  for (const std::uint32_t tile : tiles) keys.insert(terrainOf({tileset(), {}, tile}));
  const Record terrain =
      keys.size() == 1 ? level().list(kLevel.terrains).find(*keys.begin()) : Record();
  terrain_->present(terrain ? qt(terrain.name()) : QString(),
                    keys.size() > 1 ? tr("several") : tr("none"));
  terrain_->setEnabled(!tiles.empty());
  edgeSet_->setEnabled(!tiles.empty());
  const auto first = static_cast<std::uint32_t>(limited(tileset(), kTileset.first));
  edgeSet_->setChecked(!tiles.empty() &&
                       TileRuns(level()).edgeSetOf({first + *tiles.begin()}) != nullptr);
}

void MapPanel::paintWith(const Ink& ink) {
  easel_.set(&Easel::Settings::ink, ink);
  const auto* tool = dynamic_cast<const TileTool*>(&open().tools.current());
  if (tool == nullptr || !tool->inks() || open().view.showsGame()) open().tools.choose("brush");
  open().view.setFocus();
}

void MapPanel::fillTilesetMenu(QMenu& menu) {
  for (const Record& listed : tilesetsOf(level())) {
    addOption(menu, qt(listed.name()), listed.key() == tileset_, [this, key = listed.key()] {
      tileset_ = key;
      refreshSoon();
    });
  }
  menu.addSeparator();
  menu.addAction(themedIcon("tileset"), tr("Tileset from a Picture…"), this,
                 [this] { askForTileset(open()); });
  menu.addAction(themedIcon("terrain"), tr("Add the Meadow Tileset"), this,
                 [this] { addMeadow(open()); });
  menu.addSeparator();
  menu.addAction(themedIcon("grid"), tr("Cut Tiles…"), this,
                 [this] { askHowToCut(open(), tileset()); })
      ->setEnabled(!tileset().text(kTileset.picture).empty());
  menu.addAction(themedIcon("settings"), tr("Tileset Settings"), this,
                 [this] { open().reveal(tilesetsPath() / tileset_); });
  menu.addAction(themedIcon("delete"), tr("Delete with Its Painted Tiles"), this, [this] {
    editOrExplain(open(), tr("Delete Tileset"),
                  [this] { return withoutTileset(level(), tileset_); });
  });
}

void MapPanel::fillTerrainMenu(QMenu& menu) {
  const Path terrains(kLevel.terrains);
  std::string current;
  addOption(menu, tr("none"), terrain_->shownText() == tr("none"),
            [this] { assignTerrain(level(), {}); });
  for (const Record& terrain : level().list(kLevel.terrains)) {
    const bool chosen = terrain_->shownText() == qt(terrain.name());
    if (chosen) current = terrain.key();
    addOption(menu, qt(terrain.name()), chosen, [this, key = terrain.key()] {
      assignTerrain(level(), key);
    })->setToolTip(plainTip(terrainInWords(terrain)));
  }
  menu.addSeparator();
  menu.addAction(themedIcon("add"), tr("New Terrain"), this, [this, terrains] {
    const Record terrain = newRecord(level(), terrains, kTerrain);
    assignTerrain(withInserted(level(), terrains, terrain), terrain.key());
    open().reveal(terrains / terrain.key() / kTerrain.label);
  });
  menu.addAction(themedIcon("settings"), tr("Terrain Settings"), this,
                 [this, path = terrains / current] { open().reveal(path); })
      ->setEnabled(!current.empty());
}

void MapPanel::assignTerrain(const Level& from, const std::string& terrain) {
  editOrExplain(open(), tr("Assign Terrain"), [&] {
    return withValue(from, tilesetsPath() / tileset_,
                     withTerrain(tileset(), sheet_->chosenTiles(), terrain));
  });
}

void MapPanel::markEdgeSet(bool marked) {
  const std::set<std::uint32_t> tiles = sheet_->chosenTiles();
  if (tiles.empty()) return;
  editOrExplain(open(), tr("Mark Edge Set"), [&] {
    return withValue(level(), tilesetsPath() / tileset_,
                     (marked ? withEdgeSet : withoutEdgeSet)(tileset(), *tiles.begin()));
  });
  refreshSoon();
}

}  // namespace sandtable::editor
