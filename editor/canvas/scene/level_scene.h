#pragma once

#include <QGraphicsScene>

#include "editor/canvas/map/map_item.h"
#include "editor/canvas/scene/effects.h"
#include "editor/canvas/scene/live_units.h"
#include "editor/canvas/scene/placed_things.h"

namespace sandtable::editor {

class SpriteBatch;

/// What is drawn besides the game itself.
struct SceneAids {
  bool editing = true;  ///< Spawners, paths, regions and the world's edge.
  bool grid = false;
  bool shapes = false;
  bool targets = false;
  bool modes = false;
};

/// Where the scene's items stand in the stack. Others may add items of their own.
enum class Depth : std::uint8_t { Map, Grid, Ranges, Sprites, Particles, Zones, Overlays };

/// Everything on the canvas that lies in the world: placed, or in play.
class LevelScene : public QGraphicsScene {
  Q_OBJECT

 public:
  explicit LevelScene(Document& document, QObject* parent = nullptr);
  ~LevelScene() override;

  /// What the next paint covers, and screen pixels to a world pixel.
  void setView(const QRectF& area, double zoom);
  void setAids(const SceneAids& aids) { aids_ = aids; }
  /// See LiveUnits::show.
  void showPlay(std::shared_ptr<const sim::Frame> frame, double fraction);
  /// What parallax goes by during play.
  void setPlayerView(const QRectF& view);
  void startEffects(const std::vector<sim::Event>& events, const Level& level);

  /// The revision being played, or else the document's.
  [[nodiscard]] const Level& shownLevel() const;
  [[nodiscard]] QRectF worldRect() const;
  [[nodiscard]] Pictures& pictures() { return pictures_; }
  [[nodiscard]] Wardrobe& wardrobe() { return wardrobe_; }
  [[nodiscard]] PlacedThings& placed() { return placed_; }
  [[nodiscard]] LiveUnits& live() { return live_; }
  [[nodiscard]] Effects& effects() { return effects_; }
  /// How many sprites the last paint drew.
  [[nodiscard]] std::size_t spritesDrawn() const;

 protected:
  void drawBackground(QPainter* painter, const QRectF& exposed) override;

 private:
  void followLevel();
  void followSelection();
  void paintGrid(QPainter& painter) const;
  void paintRanges(QPainter& painter) const;
  void paintSprites(QPainter& painter);
  void paintOverlays(QPainter& painter);

  Document& document_;
  Pictures pictures_;
  Wardrobe wardrobe_{pictures_};
  PlacedThings placed_;
  LiveUnits live_{wardrobe_};
  Effects effects_;
  DrawList sprites_;
  std::unique_ptr<SpriteBatch> batch_;
  std::unique_ptr<MapItem> map_;
  SceneAids aids_;
  QRectF area_;
  double zoom_ = 1;
};

/// The part of the world that the player sees first.
QRectF startingView(const Record& world, QSizeF worldSize);

}  // namespace sandtable::editor
