#pragma once

#include "core/sim/systems/game.h"

namespace sandtable::sim {

/// What the edges of the world do to one breed.
class Border {
 public:
  Border(const Game& game, const Breed& breed)
      : edges_(breed.edges),
        size_(game.worldSize()),
        margin_(game.numbers[breed.edgeMargin]),
        reentry_(game.numbers[breed.reentry]) {}

  /// Wraps or stops a position. Returns whether it was past an edge and heading away.
  bool apply(float& x, float& y, Point step) const {
    const bool acrossX = applyAlong(x, size_.x, step.x);
    const bool acrossY = applyAlong(y, size_.y, step.y);
    return acrossX || acrossY;
  }

 private:
  bool applyAlong(float& at, double size, double step) const {
    const double low = std::min(-margin_, size / 2);
    const double high = size - low;
    if (at >= low && at <= high) return false;
    const bool leaving = at < low ? step < 0 : step > 0;
    if (edges_ == Edges::Wall) at = static_cast<float>(std::clamp<double>(at, low, high));
    if (edges_ == Edges::Wrap && leaving) {
      const double period = std::max(high + reentry_, 1.0);
      at = withinLimits(at > high ? at - period * std::ceil((at - high) / period)
                                  : at + period * std::ceil((low - at) / period));
    }
    return leaving;
  }

  Edges edges_;
  Point size_;
  double margin_;
  double reentry_;
};

}  // namespace sandtable::sim
