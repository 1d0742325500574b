#pragma once

#include "core/level/drafting/map_edits.h"
#include "editor/tools/tool.h"

// Tools that place many units of the chosen type at once.

namespace sandtable::editor {

class OptionsRow;
class ToolBox;

class CrowdTool : public Tool {
 public:
  CrowdTool(CanvasView& view, ToolBox& box, ToolInfo info)
      : Tool(view, std::move(info)), box_(box) {}

  [[nodiscard]] bool takesType() const override { return true; }
  [[nodiscard]] QWidget* makeOptions(QWidget* parent) override;
  void leave() override { pointer_.reset(); }
  bool key(const QKeyEvent& event) override;
  void paint(QPainter& painter) override;

 protected:
  virtual void addOptions(OptionsRow& row) = 0;
  virtual void paintAt(QPainter& painter, Point pointer) = 0;
  void pointAt(Point point) { pointer_ = point; }
  /// Empty when the level has none that can be placed.
  [[nodiscard]] std::string type() const;
  /// With its copies under the symmetry.
  [[nodiscard]] std::vector<Record> unitsAt(const Points& points) const;
  [[nodiscard]] double spacing() const { return spacing_; }

 private:
  ToolBox& box_;
  std::optional<Point> pointer_;
  int spacing_ = 32;
};

/// Strews units at random, apart from one another and off blocking terrain.
class ScatterTool final : public CrowdTool {
 public:
  ScatterTool(CanvasView& view, ToolBox& box);

  void press(const PointerEvent& event) override;
  void move(const PointerEvent& event) override;
  void release(const PointerEvent& /*event*/) override { gesture_.reset(); }
  bool abort() override;

 private:
  void addOptions(OptionsRow& row) override;
  void paintAt(QPainter& painter, Point pointer) override;
  [[nodiscard]] std::vector<Record> unitsNear(Point point, double radius) const;
  void strew(Point centre);
  void thin(Point centre);

  int radius_ = 64;
  std::optional<Gesture> gesture_;
  Point lastDab_;
  std::mt19937_64 random_{std::random_device()()};
};

/// Places a line, a grid or a ring with one drag.
class FormationTool final : public CrowdTool {
 public:
  FormationTool(CanvasView& view, ToolBox& box);

  void press(const PointerEvent& event) override;
  void move(const PointerEvent& event) override;
  void release(const PointerEvent& event) override;
  bool abort() override { return std::exchange(from_, {}).has_value(); }

 private:
  enum class Shape : std::uint8_t { Line, Grid, Ring };

  void addOptions(OptionsRow& row) override;
  void paintAt(QPainter& painter, Point pointer) override;
  /// None if there would be too many.
  [[nodiscard]] Points places() const;

  Shape shape_ = Shape::Line;
  std::optional<Point> from_;
  Point to_;
};

}  // namespace sandtable::editor
