#pragma once

#include <QTimer>
#include <future>

#include "core/replay/progress.h"

namespace sandtable::editor {

/// Runs one piece of work at a time off the interface thread.
class BackgroundTask {
 public:
  /// Called on the interface thread with the work's results.
  using Finish = std::function<void()>;
  /// Uses only what it holds by value.
  using Work = std::function<Finish(replay::Progress&)>;

  BackgroundTask();
  BackgroundTask(const BackgroundTask&) = delete;
  BackgroundTask& operator=(const BackgroundTask&) = delete;
  ~BackgroundTask() { cancel(); }

  /// Cancels, and waits for, the work before it.
  void start(Work work);
  void cancel();
  [[nodiscard]] bool isRunning() const { return result_.valid(); }
  [[nodiscard]] double fraction() const { return progress_ ? progress_->fraction() : 0; }

  /// Of `isRunning` or `fraction`.
  std::function<void()> changed;
  /// The work or its Finish threw. Not called after a cancel.
  std::function<void(const QString& cause)> failed;

 private:
  void poll();

  std::shared_ptr<replay::Progress> progress_;
  std::future<Finish> result_;  ///< Waits for the work when it is destroyed.
  QTimer poller_;
};

}  // namespace sandtable::editor
