#include "core/sim/systems/batch.h"

namespace sandtable::sim {
namespace {

/// A point is reached within this, since a step seldom lands on it exactly.
constexpr double kArrivalSlack = 0.1;
constexpr float kUnlimitedSight = 1e6F;

}  // namespace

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

void Batch::findNearest(PopulationId among, float limit, Sightings found) const {
  const bool amongThem = game.tables->populations[among].includes(breed->band, breed->type);
  game.crowds[among].index.sight(starts(), limit, found,
                                 amongThem ? Selves{band.handle.data(), rows} : Selves());
}

void Batch::aimAtNearest(PopulationId among) {
  if (game.crowds[among].index.empty()) {
    aimAtNothing();
    return;
  }
  const auto sight = static_cast<float>(game.numbers[breed->sight]);
  findNearest(among, sight > 0 ? sight : kUnlimitedSight, {pointX, pointY, target});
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

void Batch::faceAims() {
  if (turn.isLimited()) {
    each([this, limited = turn](int k) { face(k, limited.step(facing(k), towards(k))); });
    return;
  }
  each([this](int k) {
    const float keeps = squaredLength(towardsX[k], towardsY[k]) > 0 ? 0 : 1;
    facingX[k] = towardsX[k] + keeps * facingX[k];
    facingY[k] = towardsY[k] + keeps * facingY[k];
  });
}

}  // namespace sandtable::sim
