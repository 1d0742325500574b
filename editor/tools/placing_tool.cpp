#include "editor/tools/placing_tool.h"

#include <QKeyEvent>

#include "editor/canvas/painting.h"
#include "editor/canvas/scene/level_scene.h"
#include "editor/document/convert.h"
#include "editor/theme/theme.h"
#include "editor/tools/easel.h"
#include "editor/tools/tool_box.h"

namespace sandtable::editor {

std::string placeableType(const Level& level, const std::string& chosen) {
  const auto canBePlaced = [&](const std::string& key) {
    const Record type = level.resolvedType(key);
    return type && type.get(kType.role) != Role::Shot;
  };
  if (canBePlaced(chosen)) return chosen;
  for (const Record& type : level.types()) {
    if (canBePlaced(type.key())) return type.key();
  }
  return {};
}

Record PlacingTool::draft() const {
  constexpr double kShortestDragPixels = 10;
  const std::string type = placeableType(document().level(), box_.typeToPlace());
  if (type.empty()) return {};
  const Point start = start_.value_or(pointer_->at);
  return thingFor(
      {view().snapped(start, pointer_->modifiers), pointer_->at,
       lengthOf(pointer_->at - start) * view().zoom() >= kShortestDragPixels, pointer_->modifiers},
      type);
}

void PlacingTool::press(const PointerEvent& event) {
  pointer_ = event;
  if (event.button == Qt::LeftButton) {
    start_ = event.at;
  } else if (!abort()) {
    box_.choose("select");
  }
}

void PlacingTool::move(const PointerEvent& event) { pointer_ = event; }

void PlacingTool::leave() {
  if (!start_) pointer_.reset();
}

void PlacingTool::release(const PointerEvent& event) {
  if (event.button != Qt::LeftButton || !start_) return;
  pointer_ = event;
  const Record thing = draft();
  start_.reset();
  pointer_.reset();
  if (!thing) return;
  Easel& easel = Easel::of(view());
  document().select({.things = easel.place(tr("Place %1").arg(qt(thing.schema().kindLabel)),
                                           easel.withCopies({&thing, 1}))});
}

bool PlacingTool::key(const QKeyEvent& event) {
  if (event.type() != QEvent::KeyPress || event.key() != Qt::Key_Escape) return false;
  box_.choose("select");
  return true;
}

void PlacingTool::paint(QPainter& painter) {
  const Easel& easel = Easel::of(view());
  easel.paintGuides(painter);
  if (!pointer_) return;
  const Record thing = draft();
  const StartValues& values = document().startValues();
  if (!thing) {
    const bool hasType = !placeableType(document().level(), {}).empty();
    return paintTag(painter, qt(pointer_->at), 20, hasType ? refusal() : tr("Add a type first"),
                    Qt::white);
  }
  easel.paintDrafts(painter, easel.withCopies({&thing, 1}));
  if (!thing.is(kUnit)) return;
  const Record type = document().level().resolvedUnit(thing);
  paintRange(painter, positionOf(thing), weaponRange(type, values), themeColours().accent);
  const Point facing = direction(thing.get(kThing.heading));
  painter.setPen(screenPen(painter, themeColours().accent));
  if (thing.has(kThing.heading))
    painter.drawLine(qt(positionOf(thing)),
                     qt(positionOf(thing) + facing * lengthOf(pointer_->at - positionOf(thing))));
}

}  // namespace sandtable::editor
