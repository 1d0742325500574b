#pragma once

#include "editor/tools/tool.h"

namespace sandtable::editor {

class ToolBox;

/// Draws a path or a region: node by node, or a rectangle or ellipse with one drag.
class OutlineTool : public Tool {
 public:
  enum class Kind : std::uint8_t { Path, Region };

  OutlineTool(CanvasView& view, ToolBox& box, Kind kind);

  [[nodiscard]] QWidget* makeOptions(QWidget* parent) override;
  void press(const PointerEvent& event) override;
  void move(const PointerEvent& event) override;
  void release(const PointerEvent& event) override;
  void doubleClick(const PointerEvent& event) override;
  void leave() override { pointer_.reset(); }
  bool key(const QKeyEvent& event) override;
  [[nodiscard]] bool claims(const QKeyEvent& event) const override;
  bool abort() override { return !std::exchange(nodes_, {}).empty(); }
  void paint(QPainter& painter) override;

 private:
  [[nodiscard]] bool hasNodes() const {
    return kind_ == Kind::Path || shape_ == RegionShape::Polygon;
  }
  [[nodiscard]] bool closesAt(Point point) const;
  [[nodiscard]] Record thingThrough(const Points& nodes, bool closed) const;
  void finish(bool closed);

  ToolBox& box_;
  Kind kind_;
  RegionShape shape_ = RegionShape::Rectangle;
  Points nodes_;
  std::optional<Point> pointer_;
};

}  // namespace sandtable::editor
