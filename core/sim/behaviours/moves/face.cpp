#include "core/sim/behaviours/plug_in.h"

namespace sandtable::sim {

constexpr Schema kFaceTarget{"face", "Turn to the target", "Stays where it is, as a turret does."};

class FaceTarget final : public MoveWay {
 public:
  static constexpr const Schema* kFields = &kFaceTarget;
  FaceTarget(const Record& /*record*/, Compiler& /*compiler*/) {}

  void move(Batch& batch) const override { batch.faceAims(); }
  [[nodiscard]] bool travels() const override { return false; }
};

template Kind kindOf<FaceTarget>();

}  // namespace sandtable::sim
