#include "editor/play/play_controller.h"

#include <QThread>
#include <algorithm>

#include "editor/document/convert.h"
#include "editor/play/play_thread.h"

namespace sandtable::editor {

PlayController::PlayController(Document& document, QObject* parent)
    : QObject(parent), document_(document) {
  connect(&document, &Document::levelChanged, this, [this] {
    send(sim::SetLevel{document_.level()});
    if (isStopped()) setProblem({});
  });
  connect(&document, &Document::selectionChanged, this, &PlayController::sendRequest);
}

PlayController::~PlayController() = default;

void PlayController::play() {
  if (isStopped()) launch();
  setState(PlayState::Playing);
}

void PlayController::pause() {
  if (!isStopped()) setState(PlayState::Paused);
}

void PlayController::step() {
  if (isStopped()) launch();
  setState(PlayState::Paused);
  thread_->step();
}

void PlayController::stop() {
  if (isStopped()) return;
  thread_.reset();
  frame_.reset();
  setProblem({});
  forgetLiveSelection();
  setState(PlayState::Stopped);
  emit frameChanged();
}

void PlayController::restart() {
  launch();
  setState(PlayState::Playing);
}

void PlayController::launch() {
  thread_.reset();
  forgetLiveSelection();
  setProblem({});
  achievedSpeed_ = speed_;
  // One core is left to the interface.
  const sim::Options options{.seed = seed_,
                             .threads = std::max(1, QThread::idealThreadCount() - 1),
                             .autopilot = autopilot_};
  thread_ = std::make_unique<PlayThread>(document_.level(), options, [this] {
    QMetaObject::invokeMethod(this, &PlayController::collect, Qt::QueuedConnection);
  });
  sendRequest();
  emit launched();
}

void PlayController::forgetLiveSelection() {
  if (document_.selection().live.empty()) return;
  Selection selection = document_.selection();
  selection.live.clear();
  document_.select(std::move(selection));
}

void PlayController::send(sim::Command command) {
  if (thread_) thread_->send(std::move(command));
}

void PlayController::setState(PlayState state) {
  if (thread_) thread_->setSpeed(state == PlayState::Playing ? speed_ : 0);
  if (std::exchange(state_, state) != state) emit stateChanged();
}

void PlayController::setSpeed(double speed) {
  if (speed == speed_ || !(speed > 0)) return;
  speed_ = achievedSpeed_ = speed;
  setState(state_);
  emit settingsChanged();
}

void PlayController::setSeed(std::uint64_t seed) {
  if (std::exchange(seed_, seed) != seed) emit settingsChanged();
}

void PlayController::setAutopilot(bool on) {
  if (std::exchange(autopilot_, on) != on) emit settingsChanged();
}

void PlayController::setProblem(const QString& problem) {
  if (std::exchange(problem_, problem) != problem) emit problemChanged();
}

void PlayController::setFrameRequest(sim::FrameRequest request) {
  request_ = std::move(request);
  sendRequest();
}

void PlayController::sendRequest() {
  if (!thread_) return;
  request_.selected = document_.selection().live;
  thread_->setRequest(request_);
}

double PlayController::tickFraction() const {
  if (state_ != PlayState::Playing || speed_ == kFullSpeed) return 1;
  const std::chrono::duration<double> since = PlayClock::now() - tickTime_;
  return std::clamp(since.count() * speed_ * kTicksPerSecond, 0.0, 1.0);
}

bool PlayController::keepsUp() const {
  // Half a second at a quarter speed is under eight ticks, so allow for the one that is cut off.
  constexpr double kOneTick = 2.0 / kTicksPerSecond;
  return state_ != PlayState::Playing || speed_ == kFullSpeed ||
         achievedSpeed_ + kOneTick >= 0.92 * speed_;
}

void PlayController::collect() {
  if (!thread_) return;
  PlayUpdate update = thread_->take();
  if (!update.failure.empty()) {
    stop();
    setProblem(tr("The level cannot be played. %1").arg(qt(update.failure)));
    return;
  }
  if (!update.frame) return;
  frame_ = std::move(update.frame);
  tickTime_ = update.tickTime;
  if (!update.refusedEdit.empty()) {
    setProblem(tr("The last valid level is still running. %1").arg(qt(update.refusedEdit)));
  } else if (!frame_->fault.empty()) {
    setProblem(tr("The game cannot go on. %1").arg(qt(frame_->fault)));
  } else {
    setProblem({});
  }
  if (update.achievedSpeed) {
    achievedSpeed_ = *update.achievedSpeed;
    emit paceMeasured();
  }
  if (!update.events.empty()) emit happened(update.events);
  emit frameChanged();
}

}  // namespace sandtable::editor
