#include "core/sim/systems/batch.h"

namespace sandtable::sim {
namespace {

/// A point is reached within this, since a step seldom lands on it exactly.
constexpr double kArrivalSlack = 0.1;
constexpr float kUnlimitedSight = 1e6F;

}  // namespace

Point turned(Point facing, Point wanted, double degrees) {
  if (wanted == Point{}) return facing;
  if (degrees == 0) return wanted;
  const Point most = direction(degrees);
  const Point apart = rotated(wanted, {facing.x, -facing.y});
  if (apart.x >= most.x) return wanted;
  return normalised(rotated(facing, {most.x, apart.y < 0 ? -most.y : most.y}));
}

void Batch::aimAtNothing() {
  std::fill_n(target.begin(), count, Handle::None);
  std::fill_n(distance.begin(), count, kFar);
  std::fill_n(towardsX.begin(), count, 0.0F);
  std::fill_n(towardsY.begin(), count, 0.0F);
}

void Batch::aimAlong(int k, Point apart) {
  const Point unit = normalised(apart);
  distance[k] = static_cast<float>(lengthOf(apart));
  towardsX[k] = static_cast<float>(unit.x);
  towardsY[k] = static_cast<float>(unit.y);
}

void Batch::aimAt(int k, Point at, double within) {
  target[k] = Handle::None;
  pointX[k] = withinLimits(at.x);
  pointY[k] = withinLimits(at.y);
  stopAt[k] = static_cast<float>(std::max(within, kArrivalSlack));
  aimAlong(k, aimPoint(k) - start(k));
}

void Batch::aimAtNearest(PopulationId among) {
  const UnitIndex& index = game.crowds[among].index;
  if (index.empty()) {
    aimAtNothing();
    return;
  }
  const int units = count;
  const auto given = static_cast<float>(game.numbers[breed->sight]);
  const float sight = given > 0 ? given : kUnlimitedSight;
  const PointColumns seekers{std::span(startX).first(units), std::span(startY).first(units)};
  Lanes<std::int32_t> nearest;
  nearest[0] = kNoPoint;  // GCC cannot see that a batch is never empty.
  if (game.tables->populations[among].includes(breed->band, breed->type)) {
    for (int k = 0; k < units; ++k)
      nearest[k] = index.nearest(startX[k], startY[k], sight * sight, id(k));
  } else {
    index.nearest(seekers, sight, nearest.data(), distance.data());
  }
  measureTo(index.grid(), seekers, nearest.data(), towardsX.data(), towardsY.data(),
            distance.data());
  for (int k = 0; k < units; ++k) {
    // kNoPoint has every bit set, and so has Handle::None.
    const auto found = static_cast<std::uint32_t>(index.handle(std::max(nearest[k], 0)));
    target[k] = Handle{found | static_cast<std::uint32_t>(nearest[k] >> 31)};
  }
}

void Batch::turnTowards(int k, Point direction) {
  face(k, turned(facing(k), direction, game.numbers[breed->turnRate] * kSecondsPerTick));
}

void Batch::faceAims() {
  const int units = count;
  if (game.numbers[breed->turnRate] > 0) {
    for (int k = 0; k < units; ++k) turnTowards(k, towards(k));
    return;
  }
  for (int k = 0; k < units; ++k) {
    const float dx = towardsX[k];
    const float dy = towardsY[k];
    const float keeps = dx * dx + dy * dy > 0 ? 0 : 1;
    facingX[k] = dx + keeps * facingX[k];
    facingY[k] = dy + keeps * facingY[k];
  }
}

}  // namespace sandtable::sim
