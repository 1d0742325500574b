#include "core/sim/behaviours/plug_in.h"

namespace sandtable::sim {

struct GatherFields : Schema {
  using Schema::Schema;
  NumberField rate{
      this, "rate", "Rate", "Cargo taken from the target.", {.unit = "/s", .initial = 20}};
};
constexpr GatherFields kGather{
    "gather", "Gather",
    "Once it has arrived at its target, takes the target's cargo until it is full."};

class Gather final : public FireWay {
 public:
  static constexpr const Schema* kFields = &kGather;
  Gather(const Record& record, Compiler& compiler) : rate_(compiler.number(record, kGather.rate)) {}

  void fire(Batch& batch) const override {
    const double amount = grainsAbove(batch.game.numbers[rate_] * kSecondsPerTick);
    for (int k = 0; k < batch.count; ++k) {
      if (batch.arrived[k] != 0)
        batch.out.deeds.push_back({.kind = Deed::Kind::Gather,
                                   .self = batch.ref(k),
                                   .other = batch.target[k],
                                   .amount = amount});
    }
  }
  [[nodiscard]] bool usesWeapons() const override { return false; }

 private:
  NumberId rate_;
};

template Kind kindOf<Gather>();

}  // namespace sandtable::sim
