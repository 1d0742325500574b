#pragma once

#include "editor/canvas/map/map_painter.h"
#include "editor/canvas/world_watcher.h"
#include "editor/panels/panel.h"

namespace sandtable::editor {

/// The whole world, small, with the canvas's view as a frame that can be dragged.
class Minimap : public Panel {
 public:
  explicit Minimap(OpenLevel& openLevel);

  [[nodiscard]] QSize sizeHint() const override { return {176, 132}; }
  /// From the world to this widget.
  [[nodiscard]] QTransform fit() const;

 protected:
  void refresh() override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void hideEvent(QHideEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  [[nodiscard]] QImage blankPicture() const;
  void drawGround();
  void drawUnits();

  MapPainter map_;
  QRectF world_;
  QImage ground_;
  QImage units_;
  Level drawn_;
  bool drawnLive_ = false;
  QTimer redraw_;
  std::unique_ptr<WorldWatcher> watcher_;
};

}  // namespace sandtable::editor
