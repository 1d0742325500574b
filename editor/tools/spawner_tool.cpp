#include "editor/tools/spawner_tool.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <cmath>

#include "editor/canvas/scene/level_scene.h"
#include "editor/document/convert.h"
#include "editor/theme/theme.h"
#include "editor/tools/selected_things.h"
#include "editor/tools/tool_box.h"

namespace sandtable::editor {
namespace {

void listPlaceableTypes(QComboBox& list, const Level& level, const std::string& chosen) {
  list.clear();
  for (const Record& type : level.types()) {
    if (level.resolvedType(type.key()).get(kType.role) != Role::Shot)
      list.addItem(qt(type.name()), qt(type.key()));
  }
  list.setCurrentIndex(list.findData(qt(placeableType(level, chosen))));
}

}  // namespace

SpawnerTool::SpawnerTool(CanvasView& view, ToolBox& box)
    : PlacingTool(view, box,
                  {"spawner", tr("Spawner"), "spawner", Qt::Key_N,
                   tr("Drag to draw a spawner, or click for one of the usual size. Esc ends.")}) {}

QWidget* SpawnerTool::makeOptions(QWidget* parent) {
  auto* options = new QWidget(parent);
  auto* row = new QHBoxLayout(options);
  row->setContentsMargins({});
  row->setSpacing(2);
  row->addWidget(new QLabel(tr("Shape")));
  row->addSpacing(6);
  for (std::size_t i = 0; i < kSpawnShapes.size(); ++i) {
    const auto shape = static_cast<SpawnShape>(i);
    auto* button = new QToolButton;
    button->setObjectName("spawner-" + qt(kSpawnShapes.at(i).key));
    button->setIcon(themedIcon(button->objectName()));
    button->setToolTip(qt(kSpawnShapes.at(i).label));
    button->setAccessibleName(button->toolTip());
    button->setCheckable(true);
    button->setAutoExclusive(true);
    button->setChecked(shape == shape_);
    connect(button, &QToolButton::clicked, this, [this, shape] { setShape(shape); });
    row->addWidget(button);
  }
  row->addSpacing(14);
  row->addWidget(new QLabel(tr("Spawns")));
  row->addSpacing(6);
  auto* types = new QComboBox;
  types->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  types->setMaximumWidth(240);
  row->addWidget(types);
  row->addStretch();

  const auto fill = [this, types] {
    listPlaceableTypes(*types, document().level(), box().typeToPlace());
  };
  connect(&box(), &ToolBox::typeToPlaceChanged, types, fill);
  connect(&document(), &Document::levelChanged, types, [this, fill](const Level& before) {
    if (!before.types().sameAs(document().level().types())) fill();
  });
  connect(types, &QComboBox::activated, this,
          [this, types] { box().setTypeToPlace(types->currentData().toString().toStdString()); });
  fill();
  return options;
}

Record SpawnerTool::onPath(const Record& spawner, Point at) const {
  for (const std::string& id : view().levelScene().placed().zonesAt(at, view().zoom())) {
    if (document().level().things().find(id).is(kPath)) return spawner.with(kSpawner.path, id);
  }
  return {};
}

Record SpawnerTool::thingFor(const Stroke& stroke, const std::string& type) const {
  Record spawner =
      movedTo(Record(kSpawner), stroke.from)
          .with(kSpawner.type, type)
          .withLean(kSpawner.shape,
                    std::string(kSpawnShapes.at(static_cast<std::size_t>(shape_)).key));
  if (shape_ == SpawnShape::Path) return onPath(spawner, stroke.to);
  if (!stroke.dragged) return spawner;

  const Point span = view().snapped(stroke.to, stroke.modifiers) - stroke.from;
  const double heading = headingTowards({}, span, stroke.modifiers.testFlag(Qt::ShiftModifier));
  const double length = std::round(lengthOf(span));
  switch (shape_) {
    case SpawnShape::Line:
      // A line lies across its heading.
      return turnedTo(shifted(spawner, span * 0.5), heading + 90).withLean(kSpawner.length, length);
    case SpawnShape::Rectangle:
      return shifted(spawner, span * 0.5)
          .withLean(kSpawner.width, std::abs(span.x))
          .withLean(kSpawner.height, std::abs(span.y));
    case SpawnShape::Ring: return spawner.withLean(kSpawner.radius, length);
    case SpawnShape::Grid: {
      const double pitch = kSpawner.pitch.initial;
      const auto cells = [&](double side) {
        return std::clamp(std::round(std::abs(side) / pitch), 1.0, kSpawner.columns.max);
      };
      return shifted(spawner, Point{std::copysign(cells(span.x), span.x),
                                    std::copysign(cells(span.y), span.y)} *
                                  (pitch / 2))
          .withLean(kSpawner.columns, cells(span.x))
          .withLean(kSpawner.rows, cells(span.y));
    }
    default: return turnedTo(spawner, heading);
  }
}

}  // namespace sandtable::editor
