#pragma once

#include <cmath>

namespace sandtable {

/// World pixels: x grows rightwards, y downwards.
struct Point {
  double x = 0;
  double y = 0;

  friend bool operator==(const Point&, const Point&) = default;
  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
};

// libm differs between machines; these use only + - * / sqrt and floor, so they never do.

/// The unit vector of a heading in degrees, clockwise from east.
Point direction(double degrees);
/// The heading of a vector, in (-180, 180].
double headingOf(Point vector);
inline double lengthOf(Point vector) {
  return std::sqrt(vector.x * vector.x + vector.y * vector.y);
}
/// Turns `vector` by the heading of the unit vector `turn`.
inline Point rotated(Point vector, Point turn) {
  return {vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x};
}
double power(double base, double exponent);
double logarithm(double value);

}  // namespace sandtable
