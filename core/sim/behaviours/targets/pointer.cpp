#include "core/sim/behaviours/plug_in.h"

namespace sandtable::sim {

struct PointerTargetFields : Schema {
  using Schema::Schema;
  FlagField fromCentre{
      this, "from_centre", "From the world's centre",
      "Takes the direction from the centre of the world, like a joystick, and not from the unit."};
};
constexpr PointerTargetFields kPointerTarget{"pointer", "The pointer",
                                             "Where the mouse or a finger last was."};

class PointerTarget final : public TargetWay {
 public:
  static constexpr const Schema* kFields = &kPointerTarget;
  PointerTarget(const Record& record, Compiler& /*compiler*/)
      : fromCentre_(record.get(kPointerTarget.fromCentre)) {}

  void choose(Batch& batch) const override {
    const Input& input = batch.game.world.input;
    batch.aimAtNothing();
    for (int k = 0; k < batch.count && input.hasPointer; ++k) {
      batch.aimAt(k,
                  fromCentre_ ? batch.start(k) + input.pointer - batch.game.worldSize() * 0.5
                              : input.pointer,
                  0);
    }
  }

 private:
  bool fromCentre_;
};

template Kind kindOf<PointerTarget>();

}  // namespace sandtable::sim
