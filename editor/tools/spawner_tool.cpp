#include "editor/tools/spawner_tool.h"

#include <QToolButton>
#include <cmath>

#include "editor/canvas/scene/level_scene.h"
#include "editor/document/convert.h"
#include "editor/tools/easel.h"
#include "editor/tools/options_row.h"
#include "editor/tools/selected_things.h"
#include "editor/tools/tool_box.h"

namespace sandtable::editor {

SpawnerTool::SpawnerTool(CanvasView& view, ToolBox& box)
    : PlacingTool(view, box,
                  {"spawner", tr("Spawner"), "spawner", Qt::Key_N,
                   tr("Drag to draw a spawner, or click for one of the usual size. Esc ends.")}) {}

QWidget* SpawnerTool::makeOptions(QWidget* parent) {
  auto* row = new OptionsRow(parent);
  for (std::size_t i = 0; i < kSpawnShapes.size(); ++i) {
    const auto shape = static_cast<SpawnShape>(i);
    const QString name = "spawner-" + qt(kSpawnShapes.at(i).key);
    const QString label = qt(kSpawnShapes.at(i).label);
    QToolButton* button =
        row->addButton(name, label, name, label, [this, shape](bool) { setShape(shape); });
    button->setCheckable(true);
    button->setAutoExclusive(true);
    button->setChecked(shape == shape_);
  }
  row->addTypes(tr("Spawns"), document(), box());
  row->addSymmetry(Easel::of(view()));
  return row;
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
    case SpawnShape::Ring:
      return spawner.withLean(kSpawner.radius, length)
          .withLean(kSpawner.innerRadius, std::round(0.8 * length));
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
