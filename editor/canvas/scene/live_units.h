#pragma once

#include "core/sim/frame.h"
#include "editor/canvas/sprites/wardrobe.h"

namespace sandtable::editor {

/// The units and shots of a running game as the canvas sees them, between two ticks.
class LiveUnits {
 public:
  explicit LiveUnits(Wardrobe& wardrobe) : wardrobe_(wardrobe) {}

  /// `fraction` goes from 0, the tick before the frame, to 1. A null frame is no game.
  void show(std::shared_ptr<const sim::Frame> frame, double fraction);
  void select(std::vector<sim::UnitId> units);
  [[nodiscard]] const sim::Frame* frame() const { return frame_.get(); }
  /// Since the game began; it stands still after an ending.
  [[nodiscard]] double seconds() const;
  /// Ticks since play began, restarts and endings included.
  [[nodiscard]] double ticks() const;
  /// The level being played, with its variables as they stand.
  [[nodiscard]] const StartValues& values() const { return values_; }
  /// The largest reach of a costume seen so far.
  [[nodiscard]] double reach() const { return reach_; }

  void addSprites(DrawList& list, const QRectF& area, double zoom);
  void paintCollisionShapes(QPainter& painter, const QRectF& area);
  void paintModes(QPainter& painter, const QRectF& area);

  [[nodiscard]] Point placeOf(const sim::Sprite& sprite) const;
  /// Where the unit that is at `position` in the frame is drawn now.
  [[nodiscard]] Point placeOfUnitAt(Point position) const;
  [[nodiscard]] const Record& typeOf(const sim::Sprite& sprite) const {
    return (*frame_->breeds)[sprite.breed];
  }
  /// Units before resources before scenery, and of each the topmost first. Never shots.
  [[nodiscard]] std::vector<sim::Sprite> at(Point point, double zoom);
  /// Oldest first. Never shots.
  [[nodiscard]] std::vector<sim::Sprite> in(const QRectF& area) const;

 private:
  struct Recent {
    std::uint32_t variant = ~0U;
    const Costume* costume = nullptr;
  };

  void dress();
  const Costume& costumeOf(const sim::Sprite& sprite);
  const Costume& findCostume(const sim::Sprite& sprite, std::uint32_t variant);

  Wardrobe& wardrobe_;
  std::shared_ptr<const sim::Frame> frame_;
  double tickFraction_ = 1;
  float fraction_ = 1;                 ///< As above, but 1 in a world that an ending has frozen.
  std::vector<sim::UnitId> selected_;  ///< Sorted.

  std::shared_ptr<const std::vector<Record>> dressedBreeds_;
  std::optional<std::vector<double>> dressedVariables_;  ///< Only where a size is a formula.
  std::uint32_t edition_ = 0;
  StartValues values_{Level()};
  std::unordered_map<std::uint64_t, Costume> costumes_;
  std::vector<Recent> recent_;  ///< By breed. Sprites come in runs that look alike.
  double reach_ = 0;
};

}  // namespace sandtable::editor
