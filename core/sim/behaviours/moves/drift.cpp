#include "core/sim/behaviours/plug_in.h"

namespace sandtable::sim {

struct DriftFields : Schema {
  using Schema::Schema;
  static constexpr FieldOptions kVelocity{
      .unit = "px/s", .min = -kFastest, .max = kFastest, .ranged = true};
  NumberField x{this, "x", "Rightwards", "Negative is leftwards.", kVelocity};
  NumberField y{this, "y", "Downwards", "Negative is upwards.", kVelocity};
};
constexpr DriftFields kDrift{"drift", "Drift",
                             "Keeps one velocity, whatever its speed and heading."};

class Drift final : public MoveWay {
 public:
  static constexpr const Schema* kFields = &kDrift;
  Drift(const Record& record, Compiler& compiler)
      : x_(compiler.number(record, kDrift.x)), y_(compiler.number(record, kDrift.y)) {}

  void move(Batch& batch) const override {
    for (int k = 0; k < batch.count; ++k)
      batch.moveTo(k,
                   batch.start(k) + Point{batch.stat(x_, k), batch.stat(y_, k)} * kSecondsPerTick);
  }

 private:
  NumberId x_;
  NumberId y_;
};

template Kind kindOf<Drift>();

}  // namespace sandtable::sim
