#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "core/replay/session.h"

namespace sandtable::editor {

using PlayClock = std::chrono::steady_clock;

/// What the thread has to tell since it was last asked.
struct PlayUpdate {
  replay::Overview overview;               ///< Its frame is null when there is no newer one.
  std::optional<replay::Breakpoint> halt;  ///< The thread has paused itself.
  PlayClock::time_point tickTime;          ///< When the frame's last tick was due.
  std::vector<sim::Event> events;
  std::optional<double> achievedSpeed;
  std::string refusedEdit;  ///< Why the newest level is not the one being played.
  std::string failure;      ///< Why the thread has ended.
};

/// Owns a Session and steps it against the clock. No call waits for a tick, except destruction.
class PlayThread {
 public:
  /// Starts paused. `notify` is called on the thread when `take` has news, and not again until
  /// then.
  PlayThread(replay::Replay start, Level present, std::size_t keyframeBytes,
             std::function<void()> notify);
  ~PlayThread();

  void send(sim::Command command);
  /// Zero pauses, and infinity runs as fast as it can.
  void setSpeed(double speed);
  void step();
  void setRequest(sim::FrameRequest request);
  void seek(sim::Tick tick);
  using Task = std::function<void(replay::Session&)>;
  /// Runs on the thread, before the next tick.
  void perform(Task task);
  [[nodiscard]] PlayUpdate take();
  /// Ends the thread. Gives what it played, unless it failed.
  std::optional<replay::Replay> finish();

 private:
  /// What the interface asks for, guarded by the mutex.
  struct Orders {
    std::vector<sim::Command> commands;
    std::optional<sim::FrameRequest> request;
    std::optional<double> speed;
    std::optional<sim::Tick> seek;
    std::vector<Task> tasks;
    int steps = 0;

    [[nodiscard]] bool any() const {
      return !commands.empty() || request || speed || seek || !tasks.empty() || steps > 0;
    }
  };
  class Loop;

  void run(Loop& loop);
  void order(const std::function<void(Orders&)>& change);

  std::function<void()> notify_;
  std::mutex mutex_;
  std::condition_variable wake_;
  Orders orders_;
  std::optional<PlayUpdate> update_;
  std::optional<replay::Replay> played_;
  bool quitting_ = false;
  std::thread thread_;
};

}  // namespace sandtable::editor
