#include "core/level/drafting/arrangements.h"

#include <algorithm>
#include <numeric>

namespace sandtable {
namespace {

using PointOrder = std::vector<std::size_t>;

std::pair<Point, Point> cornersOf(const Points& points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  return {{left.x, top.y}, {right.x, bottom.y}};
}

PointOrder orderedBy(const Points& points, const std::function<double(Point)>& key) {
  PointOrder order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return key(points[index]); });
  return order;
}

Points handedOut(const Points& places, const PointOrder& order) {
  Points points(places.size());
  for (std::size_t i = 0; i < order.size(); ++i) points[order[i]] = places[i];
  return points;
}

Points inLine(const Points& points, double pitch) {
  const auto [low, high] = cornersOf(points);
  const PointOrder order =
      orderedBy(points, high.x - low.x >= high.y - low.y ? &Point::x : &Point::y);
  const Point from = points[order.front()];
  const Point span = points[order.back()] - from;
  const double length = std::max(lengthOf(span), pitch * static_cast<double>(points.size() - 1));
  const Point half = (span == Point{} ? Point{1, 0} : span * (1 / lengthOf(span))) * (length / 2);
  const Point middle = from + span * 0.5;
  return handedOut(pointsOnLine(middle - half, middle + half, static_cast<int>(points.size())),
                   order);
}

Points inGrid(const Points& points, double pitch) {
  const auto [low, high] = cornersOf(points);
  const int count = static_cast<int>(points.size());
  const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
  const int rows = (count + columns - 1) / columns;
  const double step = std::max(pitch, std::round((high.x - low.x) / (columns - 1)));
  PointOrder order = orderedBy(points, &Point::y);
  for (int start = 0; start < count; start += columns) {
    std::ranges::stable_sort(std::span(order).subspan(start, std::min(columns, count - start)), {},
                             [&](std::size_t index) { return points[index].x; });
  }
  const Point first = middleOf(points) - Point{columns - 1.0, rows - 1.0} * (step / 2);
  return handedOut(pointsInGrid(first, {step, step}, columns, count), order);
}

Points inRing(const Points& points, double pitch) {
  const auto count = static_cast<double>(points.size());
  const Point centre = std::accumulate(points.begin(), points.end(), Point{}) * (1 / count);
  double radius = 0;
  for (const Point point : points) radius += lengthOf(point - centre) / count;
  radius = std::max(radius, pitch / 2 / direction(180 / count).y);
  const PointOrder order = orderedBy(points, [&](Point it) { return headingOf(it - centre); });
  const Point first = centre + direction(headingOf(points[order[0]] - centre)) * radius;
  return handedOut(pointsOnRing(centre, first, static_cast<int>(points.size())), order);
}

}  // namespace

Points pointsOnLine(Point from, Point to, int count) {
  Points points;
  for (int i = 0; i < count; ++i)
    points.push_back(from + (to - from) * (static_cast<double>(i) / std::max(count - 1, 1)));
  return points;
}

Points pointsInGrid(Point first, Point pitch, int columns, int count) {
  Points points;
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    points.push_back(first + Point{i % columns * pitch.x, row * pitch.y});
  }
  return points;
}

Points pointsOnRing(Point centre, Point first, int count) {
  Points points;
  for (int i = 0; i < count; ++i)
    points.push_back(centre + rotated(first - centre, direction(360.0 * i / count)));
  return points;
}

Point middleOf(const Points& points) {
  const auto [low, high] = cornersOf(points);
  return (low + high) * 0.5;
}

Points arranged(const Points& points, Arrangement arrangement, double pitch) {
  if (points.size() < 2) return points;
  const auto [low, high] = cornersOf(points);
  const auto between = [&](double Point::* axis, Point from, Point to) {
    const Points places =
        handedOut(pointsOnLine(from, to, static_cast<int>(points.size())), orderedBy(points, axis));
    Points moved = points;
    for (std::size_t i = 0; i < moved.size(); ++i) moved[i].*axis = places[i].*axis;
    return moved;
  };
  const Point middle = middleOf(points);
  switch (arrangement) {
    case Arrangement::Left: return between(&Point::x, low, low);
    case Arrangement::Centre: return between(&Point::x, middle, middle);
    case Arrangement::Right: return between(&Point::x, high, high);
    case Arrangement::Top: return between(&Point::y, low, low);
    case Arrangement::Middle: return between(&Point::y, middle, middle);
    case Arrangement::Bottom: return between(&Point::y, high, high);
    case Arrangement::SpreadAcross: return between(&Point::x, low, high);
    case Arrangement::SpreadDown: return between(&Point::y, low, high);
    case Arrangement::Line: return inLine(points, pitch);
    case Arrangement::Grid: return inGrid(points, pitch);
    case Arrangement::Ring: return inRing(points, pitch);
  }
  return points;
}

}  // namespace sandtable
