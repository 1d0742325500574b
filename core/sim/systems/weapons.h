#pragma once

#include "core/sim/systems/batch.h"

namespace sandtable::sim {

enum class Aim : std::uint8_t { AtTarget, Ahead };

struct Firing {
  Aim aim = Aim::AtTarget;
  bool needsRange = true;  ///< Each weapon engages only with the aim in its range.
  const Batch::Lanes<bool>* trigger = nullptr;  ///< Null is always pulled.
  WeaponId only = WeaponId::None;
};

/// Runs the timers of every weapon, and fires those that are engaged and ready.
void discharge(Batch& batch, const Firing& firing);
/// Runs the timers of the weapons that always reload.
void reloadOnly(Batch& batch);

/// The fields that ways to fire share.
struct TriggerFields : Schema {
  using Schema::Schema;
  ReferenceField weapon{this,
                        "weapon",
                        "Only",
                        "Fires just this one of its weapons.",
                        {.blank = "all its weapons", .refersTo = Collection::Weapons}};
  ReferenceField control{this,
                         "control",
                         "Control",
                         "It fires only when the player says.",
                         {.blank = "automatic", .refersTo = Collection::Controls}};
  FlagField perPress{this, "per_press", "Once per press",
                     "Holding the control does not fire again."};
  NumberField chance{this, "chance", "Chance", "That a ready weapon fires in any one tick.",
                     fraction(1)};
};

/// A way to fire that is worked by TriggerFields.
class TriggeredFire : public FireWay {
 public:
  TriggeredFire(const Record& record, const TriggerFields& fields, Compiler& compiler,
                Firing firing);
  void fire(Batch& batch) const override;
  [[nodiscard]] bool needsRange() const override { return firing_.needsRange; }

 private:
  Firing firing_;
  ControlId control_;
  NumberId chance_;
  bool perPress_;
};

}  // namespace sandtable::sim
