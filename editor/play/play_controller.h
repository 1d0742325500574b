#pragma once

#include <QObject>
#include <chrono>
#include <limits>
#include <memory>

#include "core/replay/session.h"
#include "editor/document/document.h"

namespace sandtable::editor {

class PlayThread;

enum class PlayState : std::uint8_t { Stopped, Playing, Paused };

/// The user's setting for the memory that rewinding may use, in bytes.
inline constexpr auto kKeyframeBudgetSetting = "play/rewind_bytes";
std::size_t keyframeBudget();

/// Plays a document on a thread of its own, and passes each of its edits on to the running game.
class PlayController : public QObject {
  Q_OBJECT

 public:
  static constexpr double kFullSpeed = std::numeric_limits<double>::infinity();

  explicit PlayController(Document& document, QObject* parent = nullptr);
  ~PlayController() override;

  [[nodiscard]] Document& document() const { return document_; }
  [[nodiscard]] PlayState state() const { return state_; }
  [[nodiscard]] bool isStopped() const { return state_ == PlayState::Stopped; }

  /// Starts or resumes. An invalid level stops again at once, with a `problem`.
  void play();
  void pause();
  /// Runs one tick and pauses, starting first if need be.
  void step();
  void stop();
  /// A new game from tick zero with the present seed and autopilot.
  void restart();
  /// Acts from the next tick. Ignored while stopped.
  void send(sim::Command command);

  /// Game seconds to a real second.
  [[nodiscard]] double speed() const { return speed_; }
  void setSpeed(double speed);
  /// The seed and the autopilot act from the next start.
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  void setSeed(std::uint64_t seed);
  [[nodiscard]] bool autopilot() const { return autopilot_; }
  void setAutopilot(bool on);

  /// The latest moment; null while stopped and until the first one arrives. It reports on the
  /// document's selected live units.
  [[nodiscard]] const std::shared_ptr<const sim::Frame>& frame() const { return frame_; }
  /// How far the clock has gone from the frame's last tick towards its next, from 0 to 1.
  [[nodiscard]] double tickFraction() const;
  /// What the canvas wants in the frames. Its `selected` is replaced by the document's.
  void setFrameRequest(sim::FrameRequest request);

  /// Why the level does not start, why the last edit is not in play, or why the game cannot go on.
  /// A whole sentence for the user; empty when all is well.
  [[nodiscard]] const QString& problem() const { return problem_; }
  /// The speed reached over the last half second.
  [[nodiscard]] double achievedSpeed() const { return achievedSpeed_; }
  /// False while game time runs slower than `speed` asks. Always true at full speed.
  [[nodiscard]] bool keepsUp() const;

  /// Plays a recorded game in place of the document's, with its whole timeline at hand. The
  /// document's level comes in on playing past its end, or on resuming in another way.
  void watch(replay::Replay recording);
  /// Pauses, and goes to the nearest tick that has been played.
  void seek(sim::Tick tick);
  void stepBack();
  [[nodiscard]] replay::Resume resume() const { return resume_; }
  void setResume(replay::Resume resume);
  [[nodiscard]] const std::vector<replay::Breakpoint>& breakpoints() const { return breakpoints_; }
  void setBreakpoints(std::vector<replay::Breakpoint> breakpoints);
  [[nodiscard]] replay::HeatKind heat() const { return heat_; }
  void setHeat(replay::HeatKind kind);
  void forgetEarlierBranch();

  /// Changes with `frame`, but outlasts Stop. Its frame is null until a game has been played.
  [[nodiscard]] const replay::Overview& overview() const { return overview_; }
  /// The document's level when play last began from Stopped.
  [[nodiscard]] const Level& levelAtStart() const { return levelAtStart_; }
  /// Hands over the game being played, or else the last one, without its checks.
  void fetchReplay(std::function<void(replay::Replay)> fetched);

 signals:
  /// Play has paused at a breakpoint.
  void halted(const sandtable::replay::Breakpoint& breakpoint);
  void stateChanged();
  /// A new game has begun, from Stopped or by `restart`.
  void launched();
  /// Of the speed, the seed, the autopilot, the way to resume, the breakpoints or the heat map.
  void settingsChanged();
  /// Up to once a display frame: keep what listens to it cheap.
  void frameChanged();
  /// Effects since the last frame.
  void happened(const std::vector<sandtable::sim::Event>& events);
  void problemChanged();
  /// Of `achievedSpeed` and `keepsUp`; twice a second during play.
  void paceMeasured();

 private:
  void launch();
  void launch(replay::Replay start);
  void sendSettings();
  void forgetLiveSelection();
  void setState(PlayState state);
  void setProblem(const QString& problem);
  void sendRequest();
  void collect();

  Document& document_;
  std::unique_ptr<PlayThread> thread_;
  std::shared_ptr<const sim::Frame> frame_;
  replay::Overview overview_;
  std::optional<replay::Replay> lastPlayed_;
  Level levelAtStart_;
  std::vector<replay::Breakpoint> breakpoints_;
  replay::Resume resume_ = replay::Resume::Rerun;
  replay::HeatKind heat_ = replay::HeatKind::None;
  sim::FrameRequest request_;
  QString problem_;
  PlayState state_ = PlayState::Stopped;
  double speed_ = 1;
  double achievedSpeed_ = 1;
  std::uint64_t seed_ = 1;
  bool autopilot_ = false;
  std::chrono::steady_clock::time_point tickTime_;
};

}  // namespace sandtable::editor
