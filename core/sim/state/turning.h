#pragma once

#include "core/level/geometry.h"

namespace sandtable::sim {

/// Zero for the zero vector.
inline Point normalised(Point vector) {
  const double length = lengthOf(vector);
  const Point scaled = vector * (1 / length);
  return {length > 0 ? scaled.x : 0, length > 0 ? scaled.y : 0};
}

/// Turns one unit vector towards another, by at most some degrees; 0 is no limit.
class Turn {
 public:
  Turn() = default;
  explicit Turn(double degrees)
      : limited_(degrees != 0), most_(limited_ ? direction(degrees) : Point{}) {}

  [[nodiscard]] bool isLimited() const { return limited_; }

  Point operator()(Point facing, Point wanted) const {
    if (limited_) return step(facing, wanted);
    return wanted == Point{} ? facing : wanted;
  }
  /// For a limited turn. It has no branch, so that a loop of them becomes vector code.
  [[nodiscard]] Point step(Point facing, Point wanted) const {
    const Point apart = rotated(wanted, {facing.x, -facing.y});
    const Point partWay = normalised(rotated(facing, {most_.x, apart.y < 0 ? -most_.y : most_.y}));
    const Point turned = choice(apart.x >= most_.x, wanted, partWay);
    return choice(std::abs(wanted.x) + std::abs(wanted.y) == 0, facing, turned);
  }

 private:
  static Point choice(bool first, Point a, Point b) {
    return {first ? a.x : b.x, first ? a.y : b.y};
  }

  bool limited_ = false;
  Point most_;
};

}  // namespace sandtable::sim
