#pragma once

#include "editor/tools/tool.h"

namespace sandtable::editor {

class ToolBox;

/// A tool that puts down one thing with each click or drag, and previews it under the pointer.
class PlacingTool : public Tool {
 public:
  PlacingTool(CanvasView& view, ToolBox& box, ToolInfo info)
      : Tool(view, std::move(info)), box_(box) {}

  [[nodiscard]] bool takesType() const override { return true; }
  void press(const PointerEvent& event) override;
  void move(const PointerEvent& event) override;
  void release(const PointerEvent& event) override;
  void leave() override;
  bool key(const QKeyEvent& event) override;
  bool abort() override { return std::exchange(start_, {}).has_value(); }
  void paint(QPainter& painter) override;

 protected:
  struct Stroke {
    Point from;  ///< Snapped.
    Point to;
    bool dragged = false;
    Qt::KeyboardModifiers modifiers;
  };

  /// The thing, without its id; null where there can be none, with `refusal` as the reason.
  [[nodiscard]] virtual Record thingFor(const Stroke& stroke, const std::string& type) const = 0;
  [[nodiscard]] virtual QString refusal() const { return {}; }
  [[nodiscard]] ToolBox& box() const { return box_; }

 private:
  [[nodiscard]] Record draft() const;

  ToolBox& box_;
  std::optional<Point> start_;
  std::optional<PointerEvent> pointer_;
};

/// The chosen type if it can be placed, else the level's first that can; empty when none can.
std::string placeableType(const Level& level, const std::string& chosen);

}  // namespace sandtable::editor
