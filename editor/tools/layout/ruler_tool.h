#pragma once

#include <QTimer>

#include "core/sim/survey.h"
#include "editor/tools/tool.h"

namespace sandtable::editor {

class ToolBox;

/// Measures a distance, and how long the chosen type takes to travel it.
class RulerTool : public Tool {
 public:
  RulerTool(CanvasView& view, ToolBox& box);

  /// What it shows: the distance, then the journey once that is known.
  [[nodiscard]] QStringList reading() const;

  [[nodiscard]] bool takesType() const override { return true; }
  [[nodiscard]] QWidget* makeOptions(QWidget* parent) override;
  void press(const PointerEvent& event) override;
  void move(const PointerEvent& event) override;
  void release(const PointerEvent& event) override;
  bool key(const QKeyEvent& event) override;
  bool abort() override { return std::exchange(dragging_, false); }
  void deactivate() override;
  void paint(QPainter& painter) override;

 private:
  void routeSoon();
  void findRoute();

  ToolBox& box_;
  std::optional<Point> from_;
  Point to_;
  bool dragging_ = false;
  std::optional<sim::Survey> survey_;
  Points route_;
  QString journey_;
  QTimer due_;
};

}  // namespace sandtable::editor
