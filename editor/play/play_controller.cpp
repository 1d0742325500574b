#include "editor/play/play_controller.h"

#include <QSettings>
#include <QThread>
#include <algorithm>

#include "editor/document/convert.h"
#include "editor/play/play_thread.h"

namespace sandtable::editor {

std::size_t keyframeBudget() {
  const qulonglong bytes = QSettings().value(kKeyframeBudgetSetting).toULongLong();
  return bytes > 0 ? bytes : replay::kDefaultKeyframeBudget;
}

PlayController::PlayController(Document& document, QObject* parent)
    : QObject(parent), document_(document) {
  connect(&document, &Document::levelChanged, this, [this] {
    // An edit is a wish to see it played, which watching would not do.
    if (resume_ == replay::Resume::Watch) setResume(replay::Resume::Rerun);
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
  lastPlayed_ = thread_->finish();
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

void PlayController::watch(replay::Replay recording) {
  seed_ = recording.options.seed;
  autopilot_ = recording.options.autopilot;
  resume_ = replay::Resume::Watch;
  launch(std::move(recording));
  setState(PlayState::Playing);
  emit settingsChanged();
}

void PlayController::launch() {
  if (resume_ == replay::Resume::Watch) setResume(replay::Resume::Rerun);
  launch({.level = document_.level(), .options = {.seed = seed_, .autopilot = autopilot_}});
}

void PlayController::launch(replay::Replay start) {
  if (isStopped()) levelAtStart_ = document_.level();
  overview_ = {};
  lastPlayed_.reset();
  thread_.reset();
  frame_.reset();
  forgetLiveSelection();
  setProblem({});
  achievedSpeed_ = speed_;
  // One core is left to the interface.
  start.options.threads = std::max(1, QThread::idealThreadCount() - 1);
  thread_ = std::make_unique<PlayThread>(
      std::move(start), document_.level(), keyframeBudget(),
      [this] { QMetaObject::invokeMethod(this, &PlayController::collect, Qt::QueuedConnection); });
  sendRequest();
  sendSettings();
  if (heat_ != replay::HeatKind::None) setHeat(heat_);
  emit launched();
}

void PlayController::seek(sim::Tick tick) {
  if (!thread_) return;
  pause();
  thread_->seek(tick);
}

void PlayController::stepBack() {
  if (!thread_) return;
  pause();
  thread_->perform([](replay::Session& session) { session.seek(session.destination() - 1); });
}

void PlayController::sendSettings() {
  if (!thread_) return;
  thread_->perform([resume = resume_, points = breakpoints_](replay::Session& session) {
    session.setResume(resume);
    session.setBreakpoints(points);
  });
}

void PlayController::setResume(replay::Resume resume) {
  resume_ = resume;
  sendSettings();
  emit settingsChanged();
}

void PlayController::setBreakpoints(std::vector<replay::Breakpoint> breakpoints) {
  breakpoints_ = std::move(breakpoints);
  sendSettings();
  emit settingsChanged();
}

void PlayController::setHeat(replay::HeatKind kind) {
  if (thread_) thread_->perform([kind](replay::Session& session) { session.setHeat(kind); });
  if (std::exchange(heat_, kind) != kind) emit settingsChanged();
}

void PlayController::forgetEarlierBranch() {
  if (thread_) thread_->perform(&replay::Session::forgetEarlierBranch);
}

void PlayController::fetchReplay(std::function<void(replay::Replay)> fetched) {
  const auto hand = [this, fetched = std::move(fetched)](replay::Replay played) {
    played.levelFile = document_.file();
    fetched(std::move(played));
  };
  if (lastPlayed_) hand(*lastPlayed_);
  if (!thread_) return;
  thread_->perform([this, hand](replay::Session& session) {
    QMetaObject::invokeMethod(
        this, [hand, played = session.history().replay()] { hand(played); }, Qt::QueuedConnection);
  });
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
  if (!update.overview.frame) return;
  overview_ = std::move(update.overview);
  frame_ = overview_.frame;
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
  if (update.halt) pause();
  emit frameChanged();
  if (update.halt && !update.halt->text.empty()) emit halted(*update.halt);
}

}  // namespace sandtable::editor
