#include "core/sim/behaviours/plug_in.h"

namespace sandtable::sim {

struct ThrustFields : Schema {
  using Schema::Schema;
  ReferenceField left{this, "left", "Turn left", "Anticlockwise, at its turn rate.",
                      maybeOneOf(Collection::Controls)};
  ReferenceField right{this, "right", "Turn right", "Clockwise. It wins over left.",
                       maybeOneOf(Collection::Controls)};
  ReferenceField thrust{this, "thrust", "Thrust", "Speeds it up along its nose.",
                        maybeOneOf(Collection::Controls)};
  NumberField acceleration{this,
                           "acceleration",
                           "Acceleration",
                           "While thrusting.",
                           {.unit = "px/s²", .initial = 200, .max = kFastest}};
  NumberField friction{this,
                       "friction",
                       "Friction",
                       "Slows it along each axis separately.",
                       {.unit = "px/s²", .initial = 40, .max = kFastest}};
};
constexpr ThrustFields kThrust{"thrust", "Player: turn and thrust",
                               "Flies with inertia. Its speed is the top speed."};

class Thrust final : public MoveWay {
 public:
  static constexpr const Schema* kFields = &kThrust;
  Thrust(const Record& record, Compiler& compiler)
      : left_(compiler.id<ControlId>(record, kThrust.left)),
        right_(compiler.id<ControlId>(record, kThrust.right)),
        thrust_(compiler.id<ControlId>(record, kThrust.thrust)),
        acceleration_(compiler.number(record, kThrust.acceleration)),
        friction_(compiler.number(record, kThrust.friction)) {}

  void move(Batch& batch) const override {
    constexpr double kPerTickSquared = kSecondsPerTick * kSecondsPerTick;
    const Numbers& numbers = batch.game.numbers;
    const Input& input = batch.game.world.input;
    const double rate = numbers[batch.breed->turnRate];
    const double turn =
        -input.axis(right_, left_) * (rate > 0 ? rate : kUnsetTurnRate) * kSecondsPerTick;
    const double push = input.isHeld(thrust_) ? numbers[acceleration_] * kPerTickSquared : 0;
    const double friction = numbers[friction_] * kPerTickSquared;
    const auto slowed = [=](double speed) {
      return speed - std::clamp(speed, -friction, friction);
    };
    batch.faceAims();
    for (int k = 0; k < batch.count; ++k) {
      Details& details = batch.details(k);
      if (turn != 0) batch.face(k, normalised(rotated(batch.facing(k), direction(turn))));
      Point velocity =
          Point{slowed(details.velocityX), slowed(details.velocityY)} + batch.facing(k) * push;
      if (lengthOf(velocity) > batch.step[k]) velocity = normalised(velocity) * batch.step[k];
      details.velocityX = static_cast<float>(velocity.x);
      details.velocityY = static_cast<float>(velocity.y);
      batch.moveTo(k, batch.start(k) + velocity);
    }
  }

 private:
  /// An instant turn means nothing for keys that are held.
  static constexpr double kUnsetTurnRate = 180;

  ControlId left_, right_, thrust_;
  NumberId acceleration_, friction_;
};

template Kind kindOf<Thrust>();

}  // namespace sandtable::sim
