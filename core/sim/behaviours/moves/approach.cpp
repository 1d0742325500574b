#include "core/sim/behaviours/plug_in.h"

namespace sandtable::sim {

enum class Axes : std::uint8_t { Both, Across, Down };
constexpr std::array<Choice, 3> kAxes{
    {{"both", "Any direction"}, {"x", "Left and right only"}, {"y", "Up and down only"}}};

struct ApproachFields : Schema {
  using Schema::Schema;
  ChoiceField<Axes> axes{this,
                         "axes",
                         "Moves",
                         "On one axis, it lines up with the target and does not turn.",
                         {.choices = kAxes}};
};
constexpr ApproachFields kApproach{
    "approach", "Approach",
    "Goes to its target, round whatever blocks the way, and stops at its stand-off."};

class Approach final : public MoveWay {
 public:
  static constexpr const Schema* kFields = &kApproach;
  Approach(const Record& record, Compiler& /*compiler*/) : axes_(record.get(kApproach.axes)) {}

  void move(Batch& batch) const override {
    if (axes_ != Axes::Both) {
      lineUp(batch);
    } else if (batch.onGround) {
      route(batch);
    } else {
      goStraight(batch);
    }
  }

 private:
  static void goStraight(Batch& batch) {
    batch.each([&batch](int k) {
      const float most = std::min(batch.step[k], batch.distance[k]);
      const float step = batch.arrived[k] != 0 ? 0 : most;
      batch.x[k] += batch.towardsX[k] * step;
      batch.y[k] += batch.towardsY[k] * step;
    });
    batch.faceAims();
  }

  static void route(Batch& batch) {
    batch.routed = true;
    for (int k = 0; k < batch.count; ++k) {
      Leg leg{batch.start(k)};
      if (batch.aims(k) && batch.arrived[k] == 0)
        leg = batch.router().advance(batch.start(k), batch.aimPoint(k), batch.step[k]);
      batch.details(k).noRoute = leg.progress == Progress::NoRoute;
      if (leg.progress == Progress::AsNearAsCanBe) batch.arrived[k] = 1;
      batch.moveTo(k, leg.to);
      if (leg.to != batch.start(k)) {
        batch.turnTowards(k, normalised(leg.to - batch.start(k)));
      } else if (batch.target[k] != Handle::None) {
        batch.turnTowards(k, batch.towards(k));
      }
    }
  }

  void lineUp(Batch& batch) const {
    auto& position = axes_ == Axes::Across ? batch.x : batch.y;
    const auto& towards = axes_ == Axes::Across ? batch.towardsX : batch.towardsY;
    for (int k = 0; k < batch.count; ++k)
      position[k] += std::clamp(towards[k] * batch.distance[k], -batch.step[k], batch.step[k]);
  }

  Axes axes_;
};

template Kind kindOf<Approach>();

}  // namespace sandtable::sim
