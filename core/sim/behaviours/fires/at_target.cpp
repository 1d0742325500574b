#include "core/sim/behaviours/plug_in.h"
#include "core/sim/systems/weapons.h"

namespace sandtable::sim {

constexpr TriggerFields kFireAtTarget{
    "at_target", "Fire at the target",
    "Each weapon fires at where the target is now, when that is in its range."};

class FireAtTarget final : public TriggeredFire {
 public:
  static constexpr const Schema* kFields = &kFireAtTarget;
  FireAtTarget(const Record& record, Compiler& compiler)
      : TriggeredFire(record, kFireAtTarget, compiler, {Aim::AtTarget, true}) {}
};

template Kind kindOf<FireAtTarget>();

}  // namespace sandtable::sim
