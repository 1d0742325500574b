#include "core/sim/behaviours/plug_in.h"

namespace sandtable::sim {

constexpr Schema kOrderTarget{"order", "The player's order",
                              "Where the player sent it, if its team takes orders. The order ends "
                              "on arrival, or when there is no route."};

class OrderTarget final : public TargetWay {
 public:
  static constexpr const Schema* kFields = &kOrderTarget;
  OrderTarget(const Record& /*record*/, Compiler& compiler) { compiler.noteOrders(); }

  void choose(Batch& batch) const override {
    batch.aimAtNothing();
    for (int k = 0; k < batch.count; ++k) {
      Details& details = batch.details(k);
      if (!details.ordered) continue;
      if (isRallying(details) && !sharesRoute(batch, k)) leaveGroup(details);
      batch.aimAt(k, {details.rallyX, details.rallyY}, 0);
    }
  }

  void review(Batch& batch) const override {
    for (int k = 0; k < batch.count; ++k) {
      Details& details = batch.details(k);
      if (batch.arrived[k] == 0 && !details.noRoute) continue;
      if (isRallying(details)) {
        leaveGroup(details);
        batch.arrived[k] = 0;
      } else {
        details.ordered = false;
      }
    }
  }

 private:
  static bool isRallying(const Details& details) {
    return details.rallyX != details.goalX || details.rallyY != details.goalY;
  }
  static void leaveGroup(Details& details) {
    details.rallyX = details.goalX;
    details.rallyY = details.goalY;
  }

  /// Far from the goal, a whole group follows one flow field.
  static bool sharesRoute(const Batch& batch, int k) {
    const Details& details = batch.details(k);
    const Point goal{details.goalX, details.goalY};
    const Point rally{details.rallyX, details.rallyY};
    return batch.onGround && lengthOf(rally - batch.start(k)) > 1.5 * lengthOf(rally - goal) &&
           !batch.router().isDirect(batch.start(k), goal);
  }
};

template Kind kindOf<OrderTarget>();

}  // namespace sandtable::sim
