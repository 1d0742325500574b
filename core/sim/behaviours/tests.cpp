#include "core/sim/behaviours/plug_in.h"

namespace sandtable::sim {

/// A test written for one unit. The loop round it is compiled for each test, with no call per unit.
template <class Derived>
class PerUnitTest : public Test {
  friend Derived;
  PerUnitTest() = default;

 public:
  void check(const Batch& batch, std::span<bool> results) const final {
    for (int k = 0; k < batch.count; ++k)
      results[k] = static_cast<const Derived*>(this)->holds(batch, k);
  }
};

constexpr TestFields kHasTargetTest{"has_target", "Has a target",
                                    "Its mode found a unit or a place to go for."};

class HasTargetTest final : public PerUnitTest<HasTargetTest> {
 public:
  static constexpr const Schema* kFields = &kHasTargetTest;
  HasTargetTest(const Record& /*record*/, Compiler& /*compiler*/) {}
  static bool holds(const Batch& batch, int k) { return batch.aims(k); }
};

constexpr TestFields kArrivedTest{
    "arrived", "Has arrived",
    "It is within its stand-off of its target, or as near as it can get."};

class ArrivedTest final : public PerUnitTest<ArrivedTest> {
 public:
  static constexpr const Schema* kFields = &kArrivedTest;
  ArrivedTest(const Record& /*record*/, Compiler& /*compiler*/) {}
  static bool holds(const Batch& batch, int k) { return batch.arrived[k] != 0; }
};

constexpr TestFields kOrderedTest{"ordered", "Has an order", "The player has sent it somewhere."};

class OrderedTest final : public PerUnitTest<OrderedTest> {
 public:
  static constexpr const Schema* kFields = &kOrderedTest;
  OrderedTest(const Record& /*record*/, Compiler& /*compiler*/) {}
  static bool holds(const Batch& batch, int k) { return batch.details(k).ordered; }
};

constexpr TestFields kNoRouteTest{"no_route", "Has no route",
                                  "It is approaching something that it cannot reach."};

class NoRouteTest final : public PerUnitTest<NoRouteTest> {
 public:
  static constexpr const Schema* kFields = &kNoRouteTest;
  NoRouteTest(const Record& /*record*/, Compiler& /*compiler*/) {}
  static bool holds(const Batch& batch, int k) { return batch.details(k).noRoute; }
};

struct DistanceTestFields : TestFields {
  using TestFields::TestFields;
  NumberField value{this,
                    "within",
                    "Distance",
                    "At most this far.",
                    {.unit = "px", .initial = 100, .max = 4 * kCoordinateLimit, .ranged = true}};
};
constexpr DistanceTestFields kDistanceTest{"distance", "Target is within",
                                           "Centre to centre. False with no target."};

class DistanceTest final : public PerUnitTest<DistanceTest> {
 public:
  static constexpr const Schema* kFields = &kDistanceTest;
  DistanceTest(const Record& record, Compiler& compiler)
      : value_(compiler.number(record, kDistanceTest.value)) {}
  [[nodiscard]] bool holds(const Batch& batch, int k) const {
    return batch.distance[k] <= batch.stat(value_, k);
  }

 private:
  NumberId value_;
};

struct HealthTestFields : TestFields {
  using TestFields::TestFields;
  NumberField value{
      this, "at_most", "Share", "1 is full health.", {.initial = 0.5, .max = 1, .ranged = true}};
};
constexpr HealthTestFields kHealthTest{"health", "Health is at most", "As a share of full health."};

class HealthTest final : public PerUnitTest<HealthTest> {
 public:
  static constexpr const Schema* kFields = &kHealthTest;
  HealthTest(const Record& record, Compiler& compiler)
      : value_(compiler.number(record, kHealthTest.value)) {}
  [[nodiscard]] bool holds(const Batch& batch, int k) const {
    const Row row = batch.rows[k];
    return batch.band.health[row] <= batch.stat(value_, k) * batch.band.maxHealth[row];
  }

 private:
  NumberId value_;
};

struct CargoTestFields : TestFields {
  using TestFields::TestFields;
  NumberField value{this, "at_least", "Share", "1 is full, and 0 is any cargo at all.",
                    fraction(1)};
};
constexpr CargoTestFields kCargoTest{"cargo", "Cargo is at least",
                                     "As a share of its capacity. Never true of an empty hold."};

class CargoTest final : public PerUnitTest<CargoTest> {
 public:
  static constexpr const Schema* kFields = &kCargoTest;
  CargoTest(const Record& record, Compiler& compiler)
      : value_(compiler.number(record, kCargoTest.value)) {}
  [[nodiscard]] bool holds(const Batch& batch, int k) const {
    const double cargo = batch.details(k).cargo;
    return cargo > 0 &&
           cargo >= grainsBelow(batch.stat(value_, k) * batch.game.numbers[batch.breed->capacity]);
  }

 private:
  NumberId value_;
};

struct TimeTestFields : TestFields {
  using TestFields::TestFields;
  NumberField value{this,
                    "at_least",
                    "Time",
                    "Since it entered the mode.",
                    {.unit = "s", .initial = 1, .max = kLongestSeconds, .ranged = true}};
};
constexpr TimeTestFields kTimeTest{"time", "Time in mode is at least",
                                   "A range is drawn each time the unit enters the mode."};

class TimeTest final : public PerUnitTest<TimeTest> {
 public:
  static constexpr const Schema* kFields = &kTimeTest;
  TimeTest(const Record& record, Compiler& compiler)
      : value_(compiler.number(record, kTimeTest.value)) {}
  [[nodiscard]] bool holds(const Batch& batch, int k) const {
    const World& world = batch.game.world;
    const Moment since = batch.details(k).modeSince;
    return world.now - since >=
           ticksIn(batch.game.numbers.of(value_, world.seed, batch.id(k), since));
  }

 private:
  NumberId value_;
};

struct ChanceTestFields : TestFields {
  using TestFields::TestFields;
  NumberField chance{this, "chance", "Chance", "In any one tick; there are 60 a second.",
                     fraction(0.01)};
};
constexpr ChanceTestFields kChanceTest{"chance", "By chance", "Drawn every tick."};

class ChanceTest final : public PerUnitTest<ChanceTest> {
 public:
  static constexpr const Schema* kFields = &kChanceTest;
  ChanceTest(const Record& record, Compiler& compiler)
      : chance_(compiler.number(record, kChanceTest.chance)), purpose_(compiler.ownPurpose()) {}
  [[nodiscard]] bool holds(const Batch& batch, int k) const {
    return batch.roll(k, purpose_) < batch.game.numbers[chance_];
  }

 private:
  NumberId chance_;
  Purpose purpose_;
};

struct ConditionTestFields : TestFields {
  using TestFields::TestFields;
  ConditionField condition{
      this, "if", "Formula", "Such as types.tower.live >= 6, or autopilot.", {.blank = "always"}};
};
constexpr ConditionTestFields kConditionTest{
    "formula", "A formula holds",
    "For counts, variables and controls. It is the same for every unit."};

class ConditionTest final : public PerUnitTest<ConditionTest> {
 public:
  static constexpr const Schema* kFields = &kConditionTest;
  ConditionTest(const Record& record, Compiler& compiler)
      : condition_(compiler.condition(record, kConditionTest.condition)) {}
  [[nodiscard]] bool holds(const Batch& batch, int /*k*/) const {
    return batch.game.numbers.holds(condition_);
  }

 private:
  NumberId condition_;
};

template Kind kindOf<HasTargetTest>();
template Kind kindOf<ArrivedTest>();
template Kind kindOf<OrderedTest>();
template Kind kindOf<NoRouteTest>();
template Kind kindOf<DistanceTest>();
template Kind kindOf<HealthTest>();
template Kind kindOf<CargoTest>();
template Kind kindOf<TimeTest>();
template Kind kindOf<ChanceTest>();
template Kind kindOf<ConditionTest>();

}  // namespace sandtable::sim
