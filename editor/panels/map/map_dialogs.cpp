#include "editor/panels/map/map_dialogs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>
#include <QRandomGenerator>
#include <QSpinBox>

#include "core/level/drafting/generate.h"
#include "core/level/drafting/map_edits.h"
#include "core/level/edits.h"
#include "editor/document/convert.h"
#include "editor/panels/map/edit_dialog.h"
#include "editor/panels/widgets.h"
#include "editor/tools/easel.h"

namespace sandtable::editor {
namespace {

QCheckBox* addSwitch(EditDialog& dialog, const char* name, const QString& text, bool on) {
  auto* box = new QCheckBox(plainCaption(text));
  box->setObjectName(name);
  box->setChecked(on);
  dialog.addWide(box);
  return box;
}

QComboBox* addList(EditDialog& dialog, const char* name, const QString& label,
                   const QStringList& items) {
  auto* box = new QComboBox;
  box->setObjectName(name);
  box->addItems(items);
  dialog.addRow(label, box);
  return box;
}

void enableWith(QCheckBox* master, QWidget* control) {
  control->setEnabled(master->isChecked());
  QObject::connect(master, &QCheckBox::toggled, control, &QWidget::setEnabled);
}

std::size_t tileCount(const Level& level) {
  std::size_t count = 0;
  for (const Record& layer : layersOf(level)) {
    if (layer.is(kTileLayer)) count += layer.get(kTileLayer.tiles).filledCount();
  }
  return count;
}

using Generator = std::function<Level(const Level&, std::uint64_t seed, const Symmetry&)>;

Generator addTerrainRows(EditDialog& dialog, const Level& level, const Easel& easel) {
  constexpr std::size_t kMostKinds = 8;
  constexpr int kUsualShare = 12;
  const QString refusal = easel.layerRefusal();
  const Record layer = easel.layer();
  QCheckBox* wanted = addSwitch(
      dialog, "terrain",
      refusal.isEmpty() ? QObject::tr("Terrain, in place of layer %1").arg(qt(layer.name()))
                        : QObject::tr("Terrain (%1)").arg(refusal),
      refusal.isEmpty());
  wanted->setEnabled(refusal.isEmpty());
  embolden(wanted);

  std::vector<std::pair<Ink, QSpinBox*>> shares;
  const auto addShare = [&](const Ink& ink, const QString& name, int percent) {
    shares.emplace_back(ink,
                        dialog.addNumber("share_" + name.toLower(), name, {0, 100}, percent, "%"));
    enableWith(wanted, shares.back().second);
  };
  std::vector<TileRun> runs = TileRuns(level).brushes();
  runs.resize(std::min(runs.size(), kMostKinds));
  for (const TileRun& run : runs) {
    const bool blocks = level.list(kLevel.terrains).find(run.terrain).get(kTerrain.blocksGround);
    addShare(Ink::of(run), nameOfRun(level, run), blocks ? kUsualShare : 0);
  }
  const Ink ink = easel.settings().ink.value_or(Ink());
  if (!ink.erases() && std::ranges::count(shares, ink, &std::pair<Ink, QSpinBox*>::first) == 0)
    addShare(ink, QObject::tr("Chosen tiles"), runs.empty() ? kUsualShare : 0);
  QSpinBox* size =
      dialog.addNumber("patch_size", QObject::tr("Patch size"), {2, 256}, 7, QObject::tr("tiles"));
  enableWith(wanted, size);

  return [=](const Level& from, std::uint64_t seed, const Symmetry& symmetry) {
    if (!wanted->isChecked()) return from;
    TerrainRecipe recipe{seed, static_cast<double>(size->value()), {}};
    for (const auto& [patch, share] : shares)
      recipe.patches.push_back({patch, share->value() / 100.0});
    return withTiles(from, layer.key(), generatedTerrain(from, recipe, symmetry));
  };
}

Generator addResourceRows(EditDialog& dialog, Document& document) {
  const Level& level = document.level();
  Keys keys;
  QStringList names;
  bool hasResource = false;
  for (const Role role : {Role::Resource, Role::Scenery}) {
    for (const Record& type : level.types()) {
      if (level.resolvedType(type.key()).get(kType.role) != role) continue;
      hasResource = hasResource || role == Role::Resource;
      keys.push_back(type.key());
      names.append(qt(type.name()));
    }
  }
  QCheckBox* wanted =
      addSwitch(dialog, "resources",
                keys.empty() ? QObject::tr("Resource fields (add a resource type first)")
                             : QObject::tr("Resource fields"),
                hasResource);
  wanted->setEnabled(!keys.empty());
  embolden(wanted);
  QComboBox* type = addList(dialog, "resource_type", QObject::tr("Type"), names);
  QSpinBox* fields = dialog.addNumber("fields", QObject::tr("Fields"), {1, 200}, 4);
  QSpinBox* each = dialog.addNumber("per_field", QObject::tr("In each"), {1, 200}, 7);
  QSpinBox* spacing = dialog.addNumber("spacing", QObject::tr("Spacing"), {4, 1024}, 28, "px");
  for (QWidget* control : std::initializer_list<QWidget*>{type, fields, each, spacing})
    enableWith(wanted, control);

  return [=, &document](const Level& from, std::uint64_t seed, const Symmetry& symmetry) {
    if (!wanted->isChecked()) return from;
    std::vector<Record> units =
        generatedFields(from,
                        {seed, keys.at(type->currentIndex()), fields->value(), each->value(),
                         1.0 * spacing->value()},
                        symmetry);
    for (Record& unit : units) unit = unit.withKey(document.newThingId());
    return withThings(from, std::move(units));
  };
}

}  // namespace

QString nameOfRun(const Level& level, const TileRun& run) {
  const Record& terrain = level.list(kLevel.terrains).find(run.terrain);
  return terrain ? qt(terrain.name()) : QObject::tr("Edges");
}

void askForMapSize(OpenLevel& open) {
  const MapGrid grid(open.document.level());
  const Point world = open.document.startValues().worldSize();
  auto* dialog = new EditDialog(open, QObject::tr("Resize Map"), QObject::tr("Resize Map"));
  const auto addSide = [&](const RealField& field, int cells, double covering) {
    QSpinBox* box = dialog->addNumber(field, cells > 0 ? cells : std::ceil(covering));
    box->setMinimum(1);
    return box;
  };
  QSpinBox* columns = addSide(kMap.columns, grid.columns, world.x / grid.tile.x);
  QSpinBox* rows = addSide(kMap.rows, grid.rows, world.y / grid.tile.y);
  QComboBox* across = addList(*dialog, "anchor_x", QObject::tr("Keep across"),
                              {QObject::tr("Left"), QObject::tr("Centre"), QObject::tr("Right")});
  QComboBox* down = addList(*dialog, "anchor_y", QObject::tr("Keep down"),
                            {QObject::tr("Top"), QObject::tr("Middle"), QObject::tr("Bottom")});
  const Record& arena = open.document.level().world();
  // A size that is a formula is not replaced unasked.
  QCheckBox* worldToo =
      addSwitch(*dialog, "world_too", QObject::tr("Give the world the same size"),
                arena.get(kWorld.width).isConstant() && arena.get(kWorld.height).isConstant());
  dialog->run(EditDialog::Timing::OnAccept, [=](const Level& level) {
    const Cell size{columns->value(), rows->value()};
    const Cell shift{(size.column - grid.columns) * across->currentIndex() / 2,
                     (size.row - grid.rows) * down->currentIndex() / 2};
    Level resized = withMapSize(level, size.column, size.row, grid.columns > 0 ? shift : Cell{},
                                worldToo->isChecked());
    const std::size_t lost = tileCount(level) - tileCount(resized);
    dialog->say(QObject::tr("%1 × %2 px. ").arg(grid.cornerOf(size).x).arg(grid.cornerOf(size).y) +
                (lost > 0 ? QObject::tr("Tiles cut off: %L1.").arg(lost) : QString()));
    return resized;
  });
}

void askToGenerate(OpenLevel& open) {
  constexpr int kLargestSeed = 999'999;
  const Easel& easel = Easel::of(open.view);
  auto* dialog = new EditDialog(open, QObject::tr("Generate"), QObject::tr("Generate"));
  QSpinBox* seed = dialog->addNumber("seed", QObject::tr("Seed"), {0, kLargestSeed}, 1);
  QObject::connect(dialog->addButton(QObject::tr("Another Seed")), &QPushButton::clicked, seed,
                   [seed] { seed->setValue(QRandomGenerator::global()->bounded(kLargestSeed)); });
  QStringList kinds;
  for (const Choice& kind : kSymmetryKinds) kinds.append(qt(kind.label));
  QComboBox* kind = addList(*dialog, "symmetry", QObject::tr("Symmetry"), kinds);
  kind->setCurrentIndex(static_cast<int>(easel.settings().symmetry));
  const Generator terrain = addTerrainRows(*dialog, open.document.level(), easel);
  const Generator resources = addResourceRows(*dialog, open.document);
  const Point centre = open.document.startValues().worldSize() * 0.5;
  dialog->run(EditDialog::Timing::Live, [=](const Level& level) {
    const Symmetry symmetry = symmetryOf(static_cast<SymmetryKind>(kind->currentIndex()), centre);
    Level made = resources(terrain(level, seed->value(), symmetry), seed->value(), symmetry);
    const std::size_t added = made.things().size() - level.things().size();
    dialog->say(added > 0 ? QObject::tr("Placed things added: %L1.").arg(added) : QString());
    return made;
  });
  // Beside the canvas, which shows the result.
  const QRect window = open.view.window()->geometry();
  dialog->move(window.right() - dialog->width() - 8, window.top() + 60);
}

}  // namespace sandtable::editor
