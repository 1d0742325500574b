#pragma once

#include "editor/tools/placing_tool.h"

namespace sandtable::editor {

/// Places units, resource nodes and scenery.
class PlaceTool final : public PlacingTool {
 public:
  PlaceTool(CanvasView& view, ToolBox& box);

 private:
  [[nodiscard]] Record thingFor(const Stroke& stroke, const std::string& type) const override;
};

}  // namespace sandtable::editor
