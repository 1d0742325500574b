// Times recording and seeking in half an hour of each example that is named, in processor time.

#include <fmt/format.h>

#include <ctime>
#include <random>

#include "core/replay/session.h"
#include "tests/support/levels.h"

namespace sandtable {
namespace {

constexpr sim::Tick kHalfHour = sim::Tick{30} * 60 * kTicksPerSecond;

template <class Work>
double millisecondsFor(Work work) {
  const std::clock_t start = std::clock();
  work();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void measure(const std::string& name) {
  const Level level = test::example(name);
  const sim::Options options{.autopilot = true};
  sim::Simulation bare(level, options);
  bare.listen({sim::EventKind::Effect});
  replay::Session session({level, options}, level);
  // In turns, so that a busy machine slows both alike. An ending would freeze the world.
  constexpr int kTurn = 600;
  double plain = 0;
  double recorded = 0;
  while (bare.tick() < kHalfHour && bare.fault().empty()) {
    plain += millisecondsFor([&] {
      for (int tick = 0; tick < kTurn; ++tick) {
        bare.step();
        std::ignore = bare.takeEvents();
      }
    });
    recorded += millisecondsFor([&] {
      for (int tick = 0; tick < kTurn; ++tick) session.tick();
    });
    if (bare.outcome() == sim::Outcome::None) continue;
    bare.apply(sim::Restart{});
    session.apply(sim::Restart{});
  }

  std::mt19937 random(1);
  double slowest = 0;
  for (int seek = 0; seek < 200; ++seek) {
    slowest = std::max(slowest, millisecondsFor([&] {
                         session.seek(static_cast<sim::Tick>(random() % kHalfHour));
                         while (session.hasWork()) session.work(std::chrono::seconds(1));
                         std::ignore = session.overview({});
                       }));
  }
  fmt::print("{:14} {:8.2f} us a tick, recording {:+5.1f}%, slowest seek {:6.2f} ms\n", name,
             1000 * plain / kHalfHour, 100 * (recorded / plain - 1), slowest);
}

}  // namespace
}  // namespace sandtable

int main(int argc, char** argv) {
  for (const char* name : std::span(argv + 1, argc - 1)) sandtable::measure(name);
}
