#include "core/sim/behaviours/plug_in.h"

namespace sandtable::sim {

constexpr Schema kNearestEnemy{
    "nearest_enemy", "Nearest enemy",
    "The nearest in sight that its weapons can hit, chosen afresh every tick."};

class NearestEnemy final : public TargetWay {
 public:
  static constexpr const Schema* kFields = &kNearestEnemy;
  NearestEnemy(const Record& /*record*/, Compiler& compiler) : enemies_(compiler.enemies()) {}

  void choose(Batch& batch) const override { batch.aimAtNearest(enemies_); }

  [[nodiscard]] Points goals(const Game& game, Point from, PlaceId /*path*/) const override {
    return game.crowds[enemies_].nearestSpot(from);
  }

 private:
  PopulationId enemies_;
};

template Kind kindOf<NearestEnemy>();

}  // namespace sandtable::sim
