#include "core/sim/spatial/body.h"

#include <algorithm>
#include <cmath>

namespace sandtable::sim {
namespace {

constexpr double kNoContact = 2;

/// What `a`'s centre must enter for the two to overlap.
BodyPart sumOf(const BodyPart& a, const BodyPart& b, Point apart) {
  return {apart + b.offset - a.offset, a.half + b.half, a.radius + b.radius};
}

double entryIntoBox(Point step, Point centre, Point half) {
  double enter = 0;
  double leave = 1;
  const auto clip = [&](double move, double middle, double reach) {
    if (move == 0) {
      if (std::abs(middle) > reach) leave = -1;
      return;
    }
    const double near = (middle - reach) / move;
    const double far = (middle + reach) / move;
    enter = std::max(enter, std::min(near, far));
    leave = std::min(leave, std::max(near, far));
  };
  clip(step.x, centre.x, half.x);
  clip(step.y, centre.y, half.y);
  return enter <= leave ? enter : kNoContact;
}

double entryIntoCircle(Point step, Point centre, double radius) {
  const double outside = centre.x * centre.x + centre.y * centre.y - radius * radius;
  if (outside <= 0) return 0;
  const double towards = step.x * centre.x + step.y * centre.y;
  const double squared = step.x * step.x + step.y * step.y;
  const double discriminant = towards * towards - squared * outside;
  return towards > 0 && discriminant >= 0 ? (towards - std::sqrt(discriminant)) / squared
                                          : kNoContact;
}

}  // namespace

void Body::measure() {
  extent = {};
  thinnest = parts.empty() ? 0 : HUGE_VAL;
  for (const BodyPart& part : parts) {
    extent.x = std::max(extent.x, std::abs(part.offset.x) + part.half.x + part.radius);
    extent.y = std::max(extent.y, std::abs(part.offset.y) + part.half.y + part.radius);
    thinnest = std::min(thinnest, std::min(part.half.x, part.half.y) + part.radius);
  }
}

bool overlap(const Body& a, const Body& b, Point apart) {
  for (const BodyPart& own : a.parts) {
    for (const BodyPart& other : b.parts) {
      const BodyPart sum = sumOf(own, other, apart);
      const double x = std::max(std::abs(sum.offset.x) - sum.half.x, 0.0);
      const double y = std::max(std::abs(sum.offset.y) - sum.half.y, 0.0);
      if (x * x + y * y <= sum.radius * sum.radius) return true;
    }
  }
  return false;
}

std::optional<double> firstContact(const Body& mover, Point step, const Body& still, Point apart) {
  double first = kNoContact;
  for (const BodyPart& own : mover.parts) {
    for (const BodyPart& other : still.parts) {
      const auto [centre, half, radius] = sumOf(own, other, apart);
      first = std::min(first, entryIntoBox(step, centre, half + Point{radius, 0}));
      if (radius == 0) continue;
      first = std::min(first, entryIntoBox(step, centre, half + Point{0, radius}));
      for (const Point corner : {half, Point{-half.x, half.y}, Point{half.x, -half.y}, half * -1}) {
        first = std::min(first, entryIntoCircle(step, centre + corner, radius));
      }
    }
  }
  return first <= 1 ? std::optional(first) : std::nullopt;
}

}  // namespace sandtable::sim
