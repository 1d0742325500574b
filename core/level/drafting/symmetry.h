#pragma once

#include "core/level/level.h"

namespace sandtable {

enum class SymmetryKind : std::uint8_t {
  None,
  LeftRight,
  TopBottom,
  FourWay,
  Halves,
  Thirds,
  Quarters,
  Sixths
};
inline constexpr std::array<Choice, 8> kSymmetryKinds{{{"none", "No symmetry"},
                                                       {"left_right", "Mirror left and right"},
                                                       {"top_bottom", "Mirror top and bottom"},
                                                       {"four_way", "Mirror both ways"},
                                                       {"halves", "Turn in halves"},
                                                       {"thirds", "Turn in thirds"},
                                                       {"quarters", "Turn in quarters"},
                                                       {"sixths", "Turn in sixths"}}};

/// Swaps left and right if `mirrors`, then turns clockwise, about a centre.
class Isometry {
 public:
  Isometry(Point centre, bool mirrors, int degrees)
      : centre_(centre), turn_(direction(degrees)), degrees_(degrees), mirrors_(mirrors) {}

  [[nodiscard]] Point operator()(Point point) const;
  /// With its flips changed, by the nearest quarter turn.
  [[nodiscard]] Tile operator()(Tile tile) const;
  /// Its position, heading and nodes.
  [[nodiscard]] Record operator()(const Record& thing) const;
  /// A whole grid of tiles, by the nearest quarter turn.
  [[nodiscard]] Tiles operator()(const Tiles& tiles) const;

  [[nodiscard]] Isometry inverse() const {
    return {centre_, mirrors_, mirrors_ ? degrees_ : (360 - degrees_) % 360};
  }
  /// Whether rows stay rows.
  [[nodiscard]] bool keepsAxes() const { return degrees_ % 180 == 0; }

 private:
  [[nodiscard]] int quarters() const { return (degrees_ + 45) / 90 % 4; }

  Point centre_;
  Point turn_;
  int degrees_;  ///< From 0 to 359.
  bool mirrors_;
};

/// What makes the copies, without the original.
using Symmetry = std::vector<Isometry>;
Symmetry symmetryOf(SymmetryKind kind, Point centre);

/// Resources and scenery stay upright.
Record imageOf(const Level& level, const Record& thing, const Isometry& isometry);
/// The thing, then its copies, which have its key. A copy that would lie on another is left out.
std::vector<Record> withCopies(const Level& level, const Record& thing, const Symmetry& symmetry);

/// The nodes of a path or the corners of a polygon region; null for any other thing.
const PointsField* nodesField(const Record& thing);
/// Rounded to a millionth of a pixel, so that sums stay short in the file, and within the limits.
Point tidied(Point point);

}  // namespace sandtable
