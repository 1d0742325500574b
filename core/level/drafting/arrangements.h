#pragma once

#include "core/level/record.h"

namespace sandtable {

/// Evenly, with one at each end.
Points pointsOnLine(Point from, Point to, int count);
/// Row by row, from the first.
Points pointsInGrid(Point first, Point pitch, int columns, int count);
/// Evenly and clockwise.
Points pointsOnRing(Point centre, Point first, int count);

enum class Arrangement : std::uint8_t {
  Left,
  Centre,
  Right,
  Top,
  Middle,
  Bottom,
  SpreadAcross,  ///< Equal steps between the outermost two.
  SpreadDown,
  Line,
  Grid,
  Ring
};

/// Where each point goes. A line, grid or ring keeps their middle and, as far as it can, their
/// extent and order, with at least `pitch` between neighbours.
Points arranged(const Points& points, Arrangement arrangement, double pitch);
/// The middle of the box round them.
Point middleOf(const Points& points);

}  // namespace sandtable
