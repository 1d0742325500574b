#include "core/sim/spatial/places.h"

#include <algorithm>
#include <cmath>

namespace sandtable::sim {

Outline::Outline(const Record& thing)
    : centre_(positionOf(thing)), facing_(direction(thing.get(kThing.heading))) {
  if (thing.is(kPath)) {
    nodes_ = thing.get(kPath.points);
    isPath_ = true;
    closed_ = thing.get(kPath.closed);
  } else if (thing.is(kRegion)) {
    shape_ = thing.get(kRegion.shape);
    if (shape_ == RegionShape::Polygon) {
      nodes_ = thing.get(kRegion.points);
    } else {
      halfSize_ = Point{thing.get(kRegion.width), thing.get(kRegion.height)} * 0.5;
    }
  }
  for (Point& node : nodes_) {
    halfSize_ = {std::max(halfSize_.x, std::abs(node.x)), std::max(halfSize_.y, std::abs(node.y))};
    node = toWorld(node);
  }
  for (std::size_t end = 1; end < nodes_.size() + (closed_ ? 1 : 0); ++end) {
    lengths_.push_back((end == 1 ? 0 : lengths_.back()) +
                       lengthOf(nodes_[end % nodes_.size()] - nodes_[end - 1]));
  }
}

bool Outline::contains(Point point) const {
  const Point local = rotated(point - centre_, {facing_.x, -facing_.y});
  if (shape_ == RegionShape::Rectangle)
    return std::abs(local.x) <= halfSize_.x && std::abs(local.y) <= halfSize_.y;
  if (shape_ == RegionShape::Ellipse)
    return lengthOf({local.x / halfSize_.x, local.y / halfSize_.y}) <= 1;
  bool inside = false;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const Point a = nodes_[i];
    const Point b = nodes_[(i + 1) % nodes_.size()];
    if ((a.y > point.y) != (b.y > point.y) &&
        point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
      inside = !inside;
  }
  return inside;
}

Point Outline::along(double share) const {
  if (lengths_.empty() || lengths_.back() == 0) return nodes_.empty() ? centre_ : nodes_.front();
  const double distance = share * lengths_.back();
  const std::size_t segment =
      std::upper_bound(lengths_.begin(), lengths_.end() - 1, distance) - lengths_.begin();
  const double before = segment == 0 ? 0 : lengths_[segment - 1];
  const double length = lengths_[segment] - before;
  const Point from = nodes_[segment];
  return length > 0 ? from + (nodes_[(segment + 1) % nodes_.size()] - from) *
                                 ((distance - before) / length)
                    : from;
}

}  // namespace sandtable::sim
