#pragma once

#include "editor/canvas/map/tile_art.h"
#include "editor/tools/easel.h"
#include "editor/tools/tool.h"

namespace sandtable::editor {

class ToolBox;

/// Paints the easel's ink on its layer. With any of them, the right button picks tiles up.
class TileTool : public Tool {
 public:
  enum class Kind : std::uint8_t { Brush, Eraser, Line, Rectangle, Fill, Picker };

  TileTool(CanvasView& view, ToolBox& box, Kind kind);

  /// Whether it puts the ink down.
  [[nodiscard]] bool inks() const { return kind_ != Kind::Eraser && kind_ != Kind::Picker; }

  [[nodiscard]] QWidget* makeOptions(QWidget* parent) override;
  void press(const PointerEvent& event) override;
  void move(const PointerEvent& event) override;
  void release(const PointerEvent& event) override;
  void leave() override { pointer_.reset(); }
  bool key(const QKeyEvent& event) override;
  [[nodiscard]] bool claims(const QKeyEvent& event) const override;
  bool abort() override;
  void paint(QPainter& painter) override;

 private:
  struct Stroke {
    Qt::MouseButton button;
    Cell from;
    Cell to;
    bool picks;
    std::string layer;
    Tiles before;
    Gesture gesture;
  };

  [[nodiscard]] Ink ink() const;
  [[nodiscard]] CellBox footprint(Cell cell) const;
  [[nodiscard]] Point layerOffset() const;
  [[nodiscard]] Cell cellAt(Point point) const;
  [[nodiscard]] QString refusal() const;
  [[nodiscard]] Cells cellsAlong(Cell from, Cell to) const;
  [[nodiscard]] Cells cellsToFill(bool exactly) const;
  void extendTo(Cell cell, Qt::KeyboardModifiers modifiers);
  void apply(const Tiles& tiles, const Cells& cells);
  void pickUp(const CellBox& box);
  void turnInk(bool mirrors, int degrees);
  void shuffleInk(bool shuffled);
  void paintInk(QPainter& painter, const CellBox& box);

  ToolBox& box_;
  Easel& easel_;
  Kind kind_;
  std::optional<Point> pointer_;
  std::optional<Stroke> stroke_;
  std::optional<Cell> lastEnd_;
  std::optional<TileArt> art_;
};

}  // namespace sandtable::editor
