#include "core/sim/behaviours/plug_in.h"

namespace sandtable::sim {

constexpr Schema kFlee{"flee", "Flee", "Goes straight away from its target."};

class Flee final : public MoveWay {
 public:
  static constexpr const Schema* kFields = &kFlee;
  Flee(const Record& /*record*/, Compiler& /*compiler*/) {}

  void move(Batch& batch) const override {
    for (int k = 0; k < batch.count; ++k) {
      const Point away = batch.towards(k) * -1;
      batch.moveTo(k, batch.start(k) + away * batch.step[k]);
      batch.turnTowards(k, away);
    }
  }
};

template Kind kindOf<Flee>();

}  // namespace sandtable::sim
