#pragma once

#include <QElapsedTimer>
#include <map>

#include "editor/play/play_controller.h"

class QSoundEffect;

namespace sandtable::editor {

/// Sounds a game's effects and loops its music. Without an audio device it does nothing.
class SoundPlayer : public QObject {
  Q_OBJECT

 public:
  explicit SoundPlayer(PlayController& play, QObject* parent = nullptr);

  void setMuted(bool muted);

 signals:
  /// A sound is due, whether or not there is a device to play it on.
  void sounded(const std::string& path);
  /// Empty when the music stops.
  void musicChanged(const std::string& path);

 private:
  /// Copies of one sound, so that it can overlap itself.
  struct Voices {
    std::vector<QSoundEffect*> copies;
    std::size_t next = 0;
    QElapsedTimer sinceLast;
  };

  void hear(const std::vector<sim::Event>& events);
  void followMusic();
  /// Null without a device.
  QSoundEffect* load(const std::string& path);

  PlayController& play_;
  std::map<std::string, Voices> voices_;
  QSoundEffect* music_ = nullptr;
  std::string musicPath_;
  std::optional<bool> hasDevice_;
  bool muted_ = false;
};

}  // namespace sandtable::editor
