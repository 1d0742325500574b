#pragma once

#include "core/level/level.h"

namespace sandtable::sim {

/// Where a spawner, path or region lies, in world pixels.
class Outline {
 public:
  explicit Outline(const Record& thing);

  [[nodiscard]] Point centre() const { return centre_; }
  /// The unit vector of its heading.
  [[nodiscard]] Point facing() const { return facing_; }
  /// A point given relative to it.
  [[nodiscard]] Point toWorld(Point local) const { return centre_ + rotated(local, facing_); }
  /// A path's nodes or a polygon's corners.
  [[nodiscard]] const Points& nodes() const { return nodes_; }
  [[nodiscard]] bool closed() const { return closed_; }
  [[nodiscard]] bool isPath() const { return isPath_; }
  /// Of a box round a region, before its heading turns it.
  [[nodiscard]] Point halfSize() const { return halfSize_; }

  [[nodiscard]] bool contains(Point point) const;
  /// The point at that share of a path's length.
  [[nodiscard]] Point along(double share) const;

 private:
  Point centre_;
  Point facing_;
  Point halfSize_;
  RegionShape shape_ = RegionShape::Rectangle;
  Points nodes_;
  std::vector<double> lengths_;  ///< To the end of each segment.
  bool isPath_ = false;
  bool closed_ = false;
};

}  // namespace sandtable::sim
