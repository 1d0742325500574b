#pragma once

#include <QGraphicsView>
#include <memory>
#include <optional>

#include "editor/canvas/canvas_actions.h"
#include "editor/canvas/canvas_input.h"
#include "editor/play/play_controller.h"

namespace sandtable::editor {

class CanvasEvents;
class FrameMeter;
class GameScreen;
class LevelScene;
class SoundPlayer;

/// Shows a document, placed or in play. Scene coordinates are world pixels.
class CanvasView : public QGraphicsView {
  Q_OBJECT

 public:
  explicit CanvasView(PlayController& play, QWidget* parent = nullptr);
  ~CanvasView() override;

  [[nodiscard]] PlayController& play() const { return play_; }
  [[nodiscard]] Document& document() const { return play_.document(); }
  [[nodiscard]] const CanvasActions& commands() const { return actions_; }
  [[nodiscard]] LevelScene& levelScene() const { return *scene_; }
  [[nodiscard]] GameScreen& gameScreen() const { return *game_; }
  [[nodiscard]] SoundPlayer& sound() const { return *sound_; }

  /// Whether it shows the player's view, and the game has the keys and the pointer.
  [[nodiscard]] bool showsGame() const { return actions_.gameInput->isChecked(); }
  /// For a window that is only the game: no editing, and no strip that offers it.
  void setGameOnly();
  [[nodiscard]] bool isGameOnly() const { return gameOnly_; }
  /// The strip along the top that says where input goes; empty when it is not shown.
  [[nodiscard]] QRect inputStrip() const;

  /// Where editing input goes; null for nowhere.
  void setInput(CanvasInput* input);
  /// The game, or else the editing input. Never null.
  [[nodiscard]] CanvasInput& input() const;
  /// Call before a command that would disturb a drag.
  void abortGesture();
  void refresh();

  /// Screen pixels to a world pixel.
  [[nodiscard]] double zoom() const;
  void setZoom(double zoom);
  /// Keeps the world under that place of the viewport where it is.
  void zoomAt(QPointF viewportPosition, double zoom);
  /// Moves the picture by screen pixels.
  void pan(QPointF shift);
  /// Shows the world and, while editing, what is placed round it, until the user pans or zooms.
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

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void drawForeground(QPainter* painter, const QRectF& exposed) override;

 private:
  struct Camera {
    Point centre;
    double zoom = 1;
    bool fitted = true;
  };

  void connectActions();
  void followPlayState();
  void advance();
  void moveCamera(const Camera& camera);
  [[nodiscard]] Camera cameraShowing(const QRectF& world, const QRectF& screen) const;
  void requestFrames();
  void paintHudOverWorld(QPainter& painter);

  PlayController& play_;
  CanvasActions actions_;
  std::unique_ptr<LevelScene> scene_;
  std::unique_ptr<GameScreen> game_;
  std::unique_ptr<FrameMeter> meter_;
  SoundPlayer* sound_;
  QTimer* clock_;
  CanvasEvents* events_ = nullptr;
  CanvasInput* input_ = nullptr;
  Camera camera_;
  std::optional<Camera> cameraBeforeGame_;
  sim::FrameRequest request_;
  bool gameOnly_ = false;
  bool inPlay_ = false;
};

}  // namespace sandtable::editor
