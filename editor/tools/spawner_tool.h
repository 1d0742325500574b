#pragma once

#include "editor/tools/placing_tool.h"

namespace sandtable::editor {

/// Draws spawners of every shape.
class SpawnerTool final : public PlacingTool {
 public:
  SpawnerTool(CanvasView& view, ToolBox& box);

  [[nodiscard]] QWidget* makeOptions(QWidget* parent) override;
  void setShape(SpawnShape shape) { shape_ = shape; }

 private:
  [[nodiscard]] Record thingFor(const Stroke& stroke, const std::string& type) const override;
  [[nodiscard]] QString refusal() const override { return tr("Click a path"); }
  [[nodiscard]] Record onPath(const Record& spawner, Point at) const;

  SpawnShape shape_ = SpawnShape::Ring;
};

}  // namespace sandtable::editor
