#pragma once

#include <QObject>
#include <chrono>
#include <limits>
#include <memory>

#include "core/sim/commands.h"
#include "core/sim/events.h"
#include "core/sim/frame.h"
#include "editor/document/document.h"

namespace sandtable::editor {

class PlayThread;

enum class PlayState : std::uint8_t { Stopped, Playing, Paused };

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

 signals:
  void stateChanged();
  /// A new game has begun, from Stopped or by `restart`.
  void launched();
  /// Of the speed, the seed or the autopilot.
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
  void forgetLiveSelection();
  void setState(PlayState state);
  void setProblem(const QString& problem);
  void sendRequest();
  void collect();

  Document& document_;
  std::unique_ptr<PlayThread> thread_;
  std::shared_ptr<const sim::Frame> frame_;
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
