#include "core/sim/behaviours/plug_in.h"

namespace sandtable::sim {

constexpr Schema kKeptTarget{"keep", "Keep the target",
                             "The unit that the mode before chose, for as long as it lives."};

class KeptTarget final : public TargetWay {
 public:
  static constexpr const Schema* kFields = &kKeptTarget;
  KeptTarget(const Record& /*record*/, Compiler& /*compiler*/) {}

  void choose(Batch& batch) const override {
    batch.aimAtNothing();
    for (int k = 0; k < batch.count; ++k)
      batch.game.world.units.prefetchSlot(batch.band.target[batch.rows[k]]);
    for (int k = 0; k < batch.count; ++k) {
      const ConstUnit target = batch.game.world.units.find(batch.band.target[batch.rows[k]]);
      if (target) batch.aimAt(k, target);
    }
  }
};

template Kind kindOf<KeptTarget>();

}  // namespace sandtable::sim
