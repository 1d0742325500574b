#include "core/sim/behaviours/plug_in.h"

namespace sandtable::sim {

struct UnloadFields : Schema {
  using Schema::Schema;
  ReferenceField variable{this, "variable", "Into", "Gains what the cargo is worth.",
                          oneOf(Collection::Variables)};
  NumberField rate{this, "rate", "Rate", "Cargo unloaded.", {.unit = "/s", .initial = 50}};
};
constexpr UnloadFields kUnload{"unload", "Unload",
                               "Once it has arrived at its target, sells its cargo."};

class Unload final : public FireWay {
 public:
  static constexpr const Schema* kFields = &kUnload;
  Unload(const Record& record, Compiler& compiler)
      : variable_(compiler.id<VariableId>(record, kUnload.variable)),
        rate_(compiler.number(record, kUnload.rate)) {}

  void fire(Batch& batch) const override {
    const double amount = grainsAbove(batch.game.numbers[rate_] * kSecondsPerTick);
    for (int k = 0; k < batch.count; ++k) {
      if (batch.arrived[k] != 0)
        batch.out.deeds.push_back({.kind = Deed::Kind::Unload,
                                   .self = batch.ref(k),
                                   .variable = variable_,
                                   .amount = amount});
    }
  }
  [[nodiscard]] bool usesWeapons() const override { return false; }

 private:
  VariableId variable_;
  NumberId rate_;
};

template Kind kindOf<Unload>();

}  // namespace sandtable::sim
