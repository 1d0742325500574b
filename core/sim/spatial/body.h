#pragma once

#include <optional>
#include <vector>

#include "core/level/geometry.h"

namespace sandtable::sim {

/// A box with rounded corners, of which boxes and circles are both cases.
struct BodyPart {
  Point offset{};
  Point half{};
  double radius = 0;

  friend bool operator==(const BodyPart&, const BodyPart&) = default;
};

/// A collision shape.
struct Body {
  std::vector<BodyPart> parts;
  Point extent;         ///< No part is farther from the centre along each axis.
  double thinnest = 0;  ///< Half the narrowest part.

  void measure();
};

/// Whether `b`, at `apart` from `a`, overlaps it. Touching edges count.
bool overlap(const Body& a, const Body& b, Point apart);

/// The share of `step` after which `mover` first touches `still`, which starts at `apart` from it.
std::optional<double> firstContact(const Body& mover, Point step, const Body& still, Point apart);

}  // namespace sandtable::sim
