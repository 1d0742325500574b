#pragma once

#include <deque>

#include "core/sim/events.h"
#include "editor/canvas/sprites/wardrobe.h"

namespace sandtable::editor {

/// The animations and particles now showing. They run on game time, so they pause with the game.
class Effects {
 public:
  /// Starts those of the events that are effects near the area.
  void start(const std::vector<sim::Event>& events, const Level& level, const QRectF& area);
  void clear() { bursts_.clear(); }
  /// Drops those that are over at this time, in ticks, or are yet to come.
  void advanceTo(double ticks);
  [[nodiscard]] std::size_t count() const { return bursts_.size(); }

  void addAnimations(DrawList& list, Wardrobe& wardrobe) const;
  void paintParticles(QPainter& painter, double zoom) const;

 private:
  struct Burst {
    Record effect;
    sim::Event event;
    double progress = 0;  ///< From 0 to 1.
  };

  std::deque<Burst> bursts_;
};

}  // namespace sandtable::editor
