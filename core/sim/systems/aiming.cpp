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

void Batch::measureAim(int k) {
  const Point apart = aimPoint(k) - start(k);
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
  measureAim(k);
}

void Batch::aimAt(int k, ConstUnit unit) {
  target[k] = unit.handle();
  pointX[k] = unit.band->lastX[unit.row];
  pointY[k] = unit.band->lastY[unit.row];
  measureAim(k);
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
  const Sightings found{pointX, pointY, target};
  if (game.tables->populations[among].includes(breed->band, breed->type)) {
    for (int k = 0; k < units; ++k) index.sight(seekers, k, sight * sight, id(k), found);
  } else {
    index.sight(seekers, sight, found);
  }
  each([this](int k) {
    const bool seen = target[k] != Handle::None;
    const float dx = pointX[k] - startX[k];
    const float dy = pointY[k] - startY[k];
    const float length = std::sqrt(squaredLength(dx, dy));
    const float scale = length > 0 ? 1 / length : 0;
    towardsX[k] = seen ? dx * scale : 0;
    towardsY[k] = seen ? dy * scale : 0;
    distance[k] = seen ? length : kFar;
  });
}

void Batch::turnTowards(int k, Point direction) {
  face(k, turned(facing(k), direction, game.numbers[breed->turnRate] * kSecondsPerTick));
}

void Batch::faceAims() {
  if (game.numbers[breed->turnRate] > 0) {
    for (int k = 0; k < count; ++k) turnTowards(k, towards(k));
    return;
  }
  each([this](int k) {
    const float keeps = squaredLength(towardsX[k], towardsY[k]) > 0 ? 0 : 1;
    facingX[k] = towardsX[k] + keeps * facingX[k];
    facingY[k] = towardsY[k] + keeps * facingY[k];
  });
}

}  // namespace sandtable::sim
