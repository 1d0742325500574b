#pragma once

#include "core/sim/simulation.h"
#include "tests/support/levels.h"

namespace sandtable::test {

/// A simulation with short ways to drive it and look at it.
class Trial : public sim::Simulation {
 public:
  using Simulation::Simulation;

  Trial& run(int ticks);
  /// Runs until the formula holds and returns the ticks taken, or -1 after `most`.
  int until(const std::string& formula, int most = 36000);
  /// A live edit of each "PATH=VALUE".
  Trial& set(std::initializer_list<std::string_view> settings);
  Trial& hold(const std::string& control, bool down = true);
  Trial& tap(const std::string& control) { return hold(control).hold(control, false); }

  /// Throws if there is no such metric.
  [[nodiscard]] double metric(std::string_view name) const;
  /// Units oldest first.
  [[nodiscard]] std::vector<sim::Sprite> all(std::string_view type) const;
  [[nodiscard]] sim::Sprite first(std::string_view type) const { return all(type).at(0); }
  [[nodiscard]] sim::UnitReport report(std::string_view type) const;
};

inline Point at(const sim::Sprite& sprite) { return {sprite.x, sprite.y}; }
inline double paceOf(const sim::Sprite& sprite) {
  return lengthOf(at(sprite) - Point{sprite.lastX, sprite.lastY}) * kTicksPerSecond;
}

}  // namespace sandtable::test

#define COMPARE_NEAR(actual, expected, tolerance)                                           \
  do {                                                                                      \
    const double measured = (actual);                                                       \
    QVERIFY2(std::abs(measured - (expected)) <= (tolerance), QByteArray::number(measured)); \
  } while (false)
