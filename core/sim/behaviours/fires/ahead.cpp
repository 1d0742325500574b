#include "core/sim/behaviours/plug_in.h"
#include "core/sim/systems/weapons.h"

namespace sandtable::sim {

struct FireAheadFields : TriggerFields {
  using TriggerFields::TriggerFields;
  FlagField inRange{this, "in_range", "Only with a target in range",
                    "Otherwise it fires whether or not anything is there."};
};
constexpr FireAheadFields kFireAhead{"ahead", "Fire ahead", "Fires the way it faces."};

class FireAhead final : public TriggeredFire {
 public:
  static constexpr const Schema* kFields = &kFireAhead;
  FireAhead(const Record& record, Compiler& compiler)
      : TriggeredFire(record, kFireAhead, compiler, {Aim::Ahead, record.get(kFireAhead.inRange)}) {}
};

template Kind kindOf<FireAhead>();

}  // namespace sandtable::sim
