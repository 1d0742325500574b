#pragma once

#include "editor/tools/tool.h"

namespace sandtable::editor {

class ToolBox;

inline constexpr double kNodeReachPixels = 8;
void paintNodes(QPainter& painter, const Points& nodes, std::optional<std::size_t> chosen);

/// Moves, adds and removes the nodes of the selected path or polygon region.
class NodeTool : public Tool {
 public:
  NodeTool(CanvasView& view, ToolBox& box);

  [[nodiscard]] QWidget* makeOptions(QWidget* parent) override;
  void press(const PointerEvent& event) override;
  void move(const PointerEvent& event) override;
  void release(const PointerEvent& /*event*/) override { drag_.reset(); }
  bool key(const QKeyEvent& event) override;
  [[nodiscard]] bool claims(const QKeyEvent& event) const override;
  bool abort() override;
  void paint(QPainter& painter) override;

 private:
  struct Drag {
    Gesture gesture;
    Point grip;  ///< From the pointer to the node.
  };

  /// Null unless exactly one thing is selected, and it has nodes.
  [[nodiscard]] Record subject() const;
  /// In the world.
  [[nodiscard]] Points nodes() const;
  /// Halfway along each side.
  [[nodiscard]] Points gaps() const;
  [[nodiscard]] bool hasChosen() const { return chosen_ && *chosen_ < nodes().size(); }
  [[nodiscard]] std::optional<std::size_t> nearest(const Points& points, Point pointer) const;
  [[nodiscard]] Point local(Point world) const;
  void change(const QString& what, const std::function<void(Points&)>& edit);
  void removeChosen();
  void selectAt(Point point);

  ToolBox& box_;
  std::optional<std::size_t> chosen_;
  std::optional<Drag> drag_;
};

}  // namespace sandtable::editor
