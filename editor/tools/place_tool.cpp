#include "editor/tools/place_tool.h"

#include "editor/tools/selected_things.h"

namespace sandtable::editor {

PlaceTool::PlaceTool(CanvasView& view, ToolBox& box)
    : PlacingTool(view, box,
                  {"place", tr("Place"), "place", Qt::Key_T,
                   tr("Click to place the type chosen in the palette, or drag to aim it. Ctrl "
                      "inverts snapping, Esc ends.")}) {}

Record PlaceTool::thingFor(const Stroke& stroke, const std::string& type) const {
  Record unit = movedTo(Record(kUnit).with(kUnit.type, type), stroke.from);
  if (!stroke.dragged) return unit;
  return turnedTo(
      unit, headingTowards(stroke.from, stroke.to, stroke.modifiers.testFlag(Qt::ShiftModifier)));
}

}  // namespace sandtable::editor
