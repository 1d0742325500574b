#pragma once

#include <QGraphicsView>
#include <memory>

#include "editor/canvas/canvas_input.h"
#include "editor/play/play_controller.h"

namespace sandtable::editor {

class LevelScene;

/// The canvas's commands and switches, for menus and tool bars. Each has its text, icon and
/// shortcut, and the switches are checkable.
struct CanvasActions {
  QAction* zoomIn = nullptr;
  QAction* zoomOut = nullptr;
  QAction* zoomReset = nullptr;
  QAction* fit = nullptr;
  QAction* grid = nullptr;
  QAction* snap = nullptr;
  QAction* shapes = nullptr;  ///< Overlay of collision shapes.
  QAction* targets = nullptr;
  QAction* modes = nullptr;
  QAction* frameRate = nullptr;
  QAction* mute = nullptr;
  /// Keys and pointer go to the game. Enabled while a level that takes input is played.
  QAction* gameInput = nullptr;
};

/// Shows a document, placed or in play. Scene coordinates are world pixels.
class CanvasView : public QGraphicsView {
  Q_OBJECT

 public:
  explicit CanvasView(PlayController& play, QWidget* parent = nullptr);
  ~CanvasView() override;

  [[nodiscard]] PlayController& play() const { return play_; }
  [[nodiscard]] Document& document() const { return play_.document(); }
  [[nodiscard]] const CanvasActions& commands() const { return actions_; }
  [[nodiscard]] LevelScene& levelScene() const;

  /// Where editing input goes; null for nowhere.
  void setInput(CanvasInput* input);
  void refresh();

  /// Screen pixels to a world pixel.
  [[nodiscard]] double zoom() const;
  void setZoom(double zoom);
  void fitWorld();
  void centreOn(Point point);
  /// Pans, and zooms out if need be, until these placed things are in view.
  void reveal(const Keys& things);
  [[nodiscard]] QRectF visibleWorld() const;
  [[nodiscard]] Point worldAt(QPointF viewportPosition) const;
  [[nodiscard]] QPointF viewportAt(Point world) const;

  /// To the nearest half tile when snapping is on, which Ctrl inverts; else to a whole pixel.
  [[nodiscard]] Point snapped(Point point, Qt::KeyboardModifiers modifiers) const;

 signals:
  /// After a pan, a zoom or a resize.
  void viewChanged();
  void pointerMoved(sandtable::Point world);
  /// A right click that neither the tool nor the game used.
  void menuRequested(QPoint globalPosition);

 private:
  PlayController& play_;
  CanvasActions actions_;
};

}  // namespace sandtable::editor
