#include "core/sim/behaviours/behaviour.h"
#include "core/sim/simulation.h"

namespace sandtable::sim {

template <class... Derived>
struct KindList {
  static std::array<Kind, sizeof...(Derived)> kinds() { return {kindOf<Derived>()...}; }
};

// clang-format off
using AllKinds = KindList<
    class NearestEnemy, class NearestOfType, class KeptTarget, class PlaceTarget, class PathTarget,
    class OrderTarget, class PointerTarget,

    class Approach, class FaceTarget, class Flee, class Forward, class Drift, class Slide, class Thrust,

    class FireAtTarget, class FireAhead, class Gather, class Unload,

    class HasTargetTest, class DistanceTest, class ArrivedTest, class HealthTest, class CargoTest,
    class TimeTest, class ChanceTest, class ConditionTest, class OrderedTest, class NoRouteTest,

    class SetAction, class AddAction, class SpawnAction, class BuildAction, class DamageAction,
    class HealAction, class DestroyAction, class RemoveAction, class ProtectAction, class SlowAction,
    class TurnAction, class MoveToAction, class EffectAction, class CallAction, class WinAction,
    class LoseAction, class ResumeAction, class RestartAction, class LoadLevelAction>;
// clang-format on

std::span<const Kind> allKinds() {
  static const auto kKinds = AllKinds::kinds();
  return kKinds;
}

FieldTable makeFieldTable() {
  FieldTable table;
  for (const Kind& kind : allKinds()) table.add(kind.family, *kind.fields);
  return table;
}

}  // namespace sandtable::sim
