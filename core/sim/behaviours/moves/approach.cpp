#include "core/sim/behaviours/plug_in.h"
#include "core/sim/simd/prefetch.h"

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
    Batch::Lanes<std::int32_t> stays;
    batch.each([&](int k) { stays[k] = batch.arrived[k] | static_cast<int>(!batch.aims(k)); });
    Batch::Lanes<Row> listed;
    const std::span movers = rowsAtMost(std::span(stays).first(batch.count), 0, 0, listed.data());
    Batch::Lanes<bool> noRoute;
    std::fill_n(noRoute.begin(), batch.count, false);
    eachAhead<8>(
        movers, [&](int k) { batch.router().prefetchAt(batch.start(k)); },
        [&](int k) {
          const Leg leg = batch.router().advance(batch.start(k), batch.aimPoint(k), batch.step[k]);
          noRoute[k] = leg.progress == Progress::NoRoute;
          if (leg.progress == Progress::AsNearAsCanBe) batch.arrived[k] = 1;
          batch.moveTo(k, leg.to);
          stays[k] = static_cast<int>(leg.to == batch.start(k));
          if (stays[k] == 0) batch.turnTowards(k, normalised(leg.to - batch.start(k)));
        });
    for (int k = 0; k < batch.count; ++k) {
      if (stays[k] != 0 && batch.target[k] != Handle::None) batch.turnTowards(k, batch.towards(k));
    }
    for (int k = 0; k < batch.count; ++k) batch.details(k).noRoute = noRoute[k];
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
