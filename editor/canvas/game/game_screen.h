#pragma once

#include <map>

#include "editor/canvas/canvas_input.h"
#include "editor/canvas/game/game_camera.h"
#include "editor/canvas/game/hud.h"
#include "editor/play/key_map.h"

namespace sandtable::editor {

class CanvasView;

/// Whether a player has anything to do in the level.
bool takesInput(const Level& level);

/// A canvas as the player has it: turns keys and the pointer into commands for the game, and paints
/// the HUD and the build bar.
class GameScreen final : public CanvasInput {
 public:
  explicit GameScreen(CanvasView& canvas);

  void setRebindings(Rebindings rebindings) { rebindings_ = std::move(rebindings); }
  /// For a new game.
  void reset();
  /// Call once for each picture.
  void advance();

  [[nodiscard]] QRectF view() const { return camera_.view(); }
  [[nodiscard]] bool scrolls() const { return camera_.scrolls(); }
  void scroll(Point by) { camera_.scroll(by); }

  // These are in the viewport.
  /// The room for the view.
  [[nodiscard]] QRectF screenArea() const;
  [[nodiscard]] std::vector<HudBox> hud() const;
  [[nodiscard]] std::vector<QRectF> cards() const;

  /// The offer being placed; empty for none.
  [[nodiscard]] const std::string& placing() const { return placing_; }
  [[nodiscard]] Point pointer() const;

  void press(const PointerEvent& event) override;
  void move(const PointerEvent& event) override;
  void release(const PointerEvent& event) override;
  void leave() override { hovering_ = false; }
  bool key(const QKeyEvent& event) override;
  [[nodiscard]] bool claims(const QKeyEvent& event) const override;
  bool abort() override;
  void paint(QPainter& painter) override;

 private:
  [[nodiscard]] const Level& level() const;
  [[nodiscard]] const sim::Frame* frame() const;
  [[nodiscard]] QRectF viewOnScreen() const;
  [[nodiscard]] QRectF buildBar() const;
  [[nodiscard]] Point scrollWay();
  [[nodiscard]] bool isPlayers(const sim::Sprite& sprite) const;

  void hold(const QString& key, Keys controls);
  void letGo(const QString& key);
  [[nodiscard]] bool isHeld(const std::string& control) const;
  void sendPointer();
  bool pressButton();
  void pickOffer(const Record& offer);
  void select(const PointerEvent& event);
  void order(Point to);
  void paintPlacement(QPainter& painter) const;
  void paintBorders(QPainter& painter) const;

  CanvasView& canvas_;
  GameCamera camera_;
  Rebindings rebindings_;
  std::map<QString, Keys> held_;  ///< By key: the controls that it pressed.
  std::string placing_;

  QPointF position_;  ///< Of the pointer, in the viewport.
  bool hovering_ = false;
  std::optional<Point> sentPointer_;
  std::optional<Point> bandStart_;
  std::optional<QPointF> rightPress_;
  bool dragsView_ = false;
  QElapsedTimer atEdge_;
  Point ordered_;
  QElapsedTimer sinceOrder_;
};

}  // namespace sandtable::editor
