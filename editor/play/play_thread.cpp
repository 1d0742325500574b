#include "editor/play/play_thread.h"

#include <cmath>
#include <utility>

#include "core/level/error.h"

namespace sandtable::editor {
namespace {

using namespace std::chrono_literals;

/// A little under a tick, so that each tick has its frame at normal speed.
constexpr auto kShortestFrameGap = 12ms;
/// Lost time beyond this is not made up for: the game slows down instead of leaping.
constexpr auto kLongestLag = 100ms;
constexpr auto kPaceWindow = 500ms;
/// Orders are heard at least this often during a long seek.
constexpr auto kWorkSlice = 8ms;

}  // namespace

/// The state that only the thread touches.
class PlayThread::Loop {
 public:
  Loop(replay::Replay start, Level present, std::size_t keyframeBytes)
      : session_(std::move(start), std::move(present), keyframeBytes) {}

  [[nodiscard]] const replay::History& history() const { return session_.history(); }

  void obey(Orders orders) {
    if (!orders.any()) return;
    if (orders.seek) session_.seek(*orders.seek);
    for (const Task& task : orders.tasks) task(session_);
    applyAll(orders.commands);
    if (orders.request) request_ = std::move(*orders.request);
    if (orders.speed) {
      speed_ = *orders.speed;
      halt_.reset();
      tickTime_ = paceStart_ = PlayClock::now();
      paceTicks_ = 0;
    }
    for (int i = 0; i < orders.steps; ++i) session_.step();
    // A step pauses anyway.
    if (orders.steps > 0) std::ignore = session_.takeHalt();
    // During play the next tick shows the change, unless it is far off.
    if (!running() || speed_ < 1) stale_ = true;
  }

  void tickIfDue() {
    const auto now = PlayClock::now();
    if (!running() || now < nextTick()) return;
    tickTime_ = std::max(nextTick(), now - kLongestLag);
    session_.tick();
    stale_ = true;
    ++paceTicks_;
    halt_ = session_.takeHalt();
    if (halt_) speed_ = 0;
  }

  void work() {
    if (!session_.hasWork()) return;
    const bool waited = !running();
    session_.work(kWorkSlice);
    if (!waited) return;
    stale_ = true;
    tickTime_ = paceStart_ = PlayClock::now();
  }

  [[nodiscard]] PlayClock::time_point wakeTime(bool mayPublish) const {
    if (session_.hasWork()) return {};
    const auto tickDue = running() ? nextTick() : PlayClock::now() + 1h;
    return mayPublish && stale_ ? std::min(tickDue, frameTime_ + kShortestFrameGap) : tickDue;
  }

  [[nodiscard]] bool frameIsDue() const {
    return stale_ && PlayClock::now() >= frameTime_ + kShortestFrameGap;
  }

  PlayUpdate publish() {
    stale_ = false;
    frameTime_ = PlayClock::now();
    PlayUpdate update;
    update.overview = session_.overview(request_);
    update.halt = std::exchange(halt_, std::nullopt);
    update.tickTime = tickTime_;
    update.events = session_.takeEffects();
    update.refusedEdit = refusedEdit_;
    if (running() && frameTime_ - paceStart_ >= kPaceWindow) {
      const std::chrono::duration<double> span = frameTime_ - std::exchange(paceStart_, frameTime_);
      update.achievedSpeed = std::exchange(paceTicks_, 0) / (span.count() * kTicksPerSecond);
    }
    return update;
  }

 private:
  [[nodiscard]] bool running() const { return speed_ > 0 && session_.canTick(); }

  [[nodiscard]] PlayClock::time_point nextTick() const {
    const std::chrono::duration<double> gap(1 / (speed_ * kTicksPerSecond));
    return tickTime_ + std::chrono::duration_cast<PlayClock::duration>(gap);
  }

  void applyAll(std::span<const sim::Command> commands) {
    const auto isEdit = [](const sim::Command& command) {
      return std::holds_alternative<sim::SetLevel>(command);
    };
    while (!commands.empty()) {
      const auto edits = std::ranges::find_if_not(commands, isEdit) - commands.begin();
      if (edits == 0) session_.apply(commands.front());
      if (edits > 0) applyNewestValid(commands.first(edits));
      commands = commands.subspan(std::max<std::ptrdiff_t>(edits, 1));
    }
  }

  /// A drag can send edits faster than they are compiled, and only the last one matters.
  void applyNewestValid(std::span<const sim::Command> edits) {
    refusedEdit_.clear();
    for (std::size_t i = edits.size(); i-- > 0;) {
      try {
        session_.apply(edits[i]);
        return;
      } catch (const Error& error) {
        if (refusedEdit_.empty()) refusedEdit_ = error.what();
      }
    }
  }

  replay::Session session_;
  sim::FrameRequest request_;
  std::optional<replay::Breakpoint> halt_;
  std::string refusedEdit_;
  double speed_ = 0;
  bool stale_ = true;  ///< The last frame does not show the present.
  PlayClock::time_point tickTime_;
  PlayClock::time_point frameTime_;
  PlayClock::time_point paceStart_;
  int paceTicks_ = 0;
};

PlayThread::PlayThread(replay::Replay start, Level present, std::size_t keyframeBytes,
                       std::function<void()> notify)
    : notify_(std::move(notify)),
      thread_(
          [this, start = std::move(start), present = std::move(present), keyframeBytes]() mutable {
            try {
              Loop loop(std::move(start), std::move(present), keyframeBytes);
              run(loop);
              played_ = loop.history().replay();
            } catch (const std::exception& error) {
              const bool outOfMemory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
              const std::scoped_lock lock(mutex_);
              update_.emplace().failure = outOfMemory ? "out of memory" : error.what();
              notify_();
            }
          }) {}

PlayThread::~PlayThread() { finish(); }

std::optional<replay::Replay> PlayThread::finish() {
  order([this](Orders&) { quitting_ = true; });
  if (thread_.joinable()) thread_.join();
  return std::exchange(played_, std::nullopt);
}

void PlayThread::run(Loop& loop) {
  std::unique_lock lock(mutex_);
  while (!quitting_) {
    Orders orders = std::exchange(orders_, {});
    // No frame is made while the last one waits, so a slow canvas costs the game nothing.
    const bool mayPublish = !update_;
    lock.unlock();
    loop.obey(std::move(orders));
    loop.tickIfDue();
    loop.work();
    std::optional<PlayUpdate> update;
    if (mayPublish && loop.frameIsDue()) update = loop.publish();
    lock.lock();
    if (update) {
      update_ = std::move(update);
      notify_();
    }
    const auto wakeTime = loop.wakeTime(!update_);
    if (!quitting_ && !orders_.any() && wakeTime > PlayClock::now())
      wake_.wait_until(lock, wakeTime);
  }
}

void PlayThread::order(const std::function<void(Orders&)>& change) {
  const std::scoped_lock lock(mutex_);
  change(orders_);
  wake_.notify_one();
}

void PlayThread::send(sim::Command command) {
  order([&](Orders& orders) { orders.commands.push_back(std::move(command)); });
}

void PlayThread::setSpeed(double speed) {
  order([&](Orders& orders) { orders.speed = speed; });
}

void PlayThread::step() {
  order([](Orders& orders) { ++orders.steps; });
}

void PlayThread::setRequest(sim::FrameRequest request) {
  order([&](Orders& orders) { orders.request = std::move(request); });
}

void PlayThread::seek(sim::Tick tick) {
  order([&](Orders& orders) { orders.seek = tick; });
}

void PlayThread::perform(Task task) {
  order([&](Orders& orders) { orders.tasks.push_back(std::move(task)); });
}

PlayUpdate PlayThread::take() {
  PlayUpdate update;
  order([&](Orders&) {
    if (update_) update = std::move(*update_);
    update_.reset();
  });
  return update;
}

}  // namespace sandtable::editor
