#include "core/sim/behaviours/plug_in.h"

namespace sandtable::sim {

struct ForwardFields : Schema {
  using Schema::Schema;
  NumberField turn{this,
                   "turn",
                   "Curve",
                   "A steady turn, clockwise.",
                   {.unit = "°/s", .min = -10800, .max = 10800, .ranged = true}};
  NumberField leash{this,
                    "leash",
                    "Stops beyond",
                    "It waits once it is this far from the centre of the world.",
                    {.unit = "px", .max = 2 * kCoordinateLimit, .blank = "never"}};
};
constexpr ForwardFields kForward{
    "forward", "Fly forward", "Goes the way it faces, and turns towards its target if it has one."};

class Forward final : public MoveWay {
 public:
  static constexpr const Schema* kFields = &kForward;
  Forward(const Record& record, Compiler& compiler)
      : turn_(compiler.number(record, kForward.turn)),
        leash_(compiler.number(record, kForward.leash)) {}

  void move(Batch& batch) const override {
    const Point centre = batch.game.worldSize() * 0.5;
    const double leash = batch.game.numbers[leash_];
    const bool curves = batch.game.numbers.span(turn_) != Span{};
    batch.faceAims();
    for (int k = 0; k < batch.count; ++k) {
      if (leash > 0 && lengthOf(batch.start(k) - centre) >= leash) continue;
      if (curves)
        batch.face(k, normalised(rotated(batch.facing(k),
                                         direction(batch.stat(turn_, k) * kSecondsPerTick))));
      batch.moveTo(k, batch.start(k) + batch.facing(k) * batch.step[k]);
    }
  }

 private:
  NumberId turn_;
  NumberId leash_;
};

template Kind kindOf<Forward>();

}  // namespace sandtable::sim
