#pragma once

#include "core/level/field_table.h"
#include "core/sim/commands.h"
#include "core/sim/events.h"
#include "core/sim/frame.h"

namespace sandtable::sim {

/// The whole field table: the level's own fields and those of every behaviour, test and action.
FieldTable makeFieldTable();

struct Options {
  std::uint64_t seed = 1;
  int threads = 1;  ///< At most; small worlds use one. It never changes the result.
  bool autopilot = false;
};

struct Metric {
  std::string name;  ///< Such as "types.attacker.killed".
  double value = 0;
};

struct Game;
struct Tables;
struct World;

/// A moment of a game, to come back to. Copies are cheap.
struct Snapshot {
  Tick tick = 0;
  std::size_t commands = 0;  ///< The length of the log then.
  std::size_t bytes = 0;     ///< About how much memory it holds.
  std::shared_ptr<const Tables> tables;
  std::shared_ptr<const World> world;
};

/// One running game. The same level, options and log give the same bits everywhere. Use it from one
/// thread at a time.
class Simulation {
 public:
  /// Throws Error if the level is not valid.
  explicit Simulation(const Level& level, const Options& options = {});
  /// Goes on from a snapshot, with an empty log.
  explicit Simulation(const Snapshot& snapshot, int threads = 1);
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// Logs the command and applies it, to act from the next tick. An invalid level throws Error and
  /// changes nothing.
  void apply(const Command& command);
  /// Runs one tick. Does nothing while there is a fault.
  void step();

  [[nodiscard]] const Level& level() const;
  [[nodiscard]] const std::vector<StampedCommand>& log() const { return log_; }
  [[nodiscard]] Tick tick() const;
  [[nodiscard]] Outcome outcome() const;
  /// Why the game cannot go on, naming the field or rule; empty when it can. An edit clears it.
  [[nodiscard]] const std::string& fault() const;
  /// Of all that play depends on. Keys, labels, looks and row order do not count.
  [[nodiscard]] std::uint64_t hash() const;

  /// A formula's value now. Throws Error if it cannot be read.
  [[nodiscard]] double evaluate(const std::string& formula) const;
  /// Totals and means since the start or `resetMetrics`, in a fixed order for a given level.
  [[nodiscard]] std::vector<Metric> metrics() const;
  /// The same without their names, which is far quicker.
  [[nodiscard]] std::vector<double> metricValues() const;
  void resetMetrics();
  [[nodiscard]] Frame frame(const FrameRequest& request = {}) const;

  /// Events of these kinds are kept until they are taken.
  void listen(EventKinds kinds);
  [[nodiscard]] std::vector<Event> takeEvents();

  [[nodiscard]] Snapshot snapshot() const;
  /// Also cuts the log back to the snapshot's length.
  void restore(const Snapshot& snapshot);

 private:
  std::unique_ptr<Game> game_;
  std::vector<StampedCommand> log_;
};

}  // namespace sandtable::sim
