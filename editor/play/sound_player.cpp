#include "editor/play/sound_player.h"

#include <QAudioDevice>
#include <QFileInfo>
#include <QMediaDevices>
#include <QSoundEffect>

#include "editor/document/file_assets.h"

namespace sandtable::editor {
namespace {

constexpr std::size_t kMostCopies = 3;
/// Closer repeats of a sound only add up to noise.
constexpr qint64 kShortestRepeatMs = 50;
constexpr float kMusicVolume = 0.35F;

}  // namespace

SoundPlayer::SoundPlayer(PlayController& play, QObject* parent) : QObject(parent), play_(play) {
  connect(&play, &PlayController::happened, this, &SoundPlayer::hear);
  connect(&play, &PlayController::frameChanged, this, &SoundPlayer::followMusic);
  connect(&play, &PlayController::stateChanged, this, &SoundPlayer::followMusic);
  // A device may have been plugged in, or a sound file replaced, since the last game.
  connect(&play, &PlayController::launched, this, [this] {
    hasDevice_.reset();
    for (const auto& [path, voices] : voices_) qDeleteAll(voices.copies);
    voices_.clear();
  });
}

void SoundPlayer::setMuted(bool muted) {
  muted_ = muted;
  followMusic();
}

QSoundEffect* SoundPlayer::load(const std::string& path) {
  if (!hasDevice_) hasDevice_ = !QMediaDevices::audioOutputs().isEmpty();
  const QString file = qtPath(path);
  if (!*hasDevice_ || !QFileInfo(file).isFile()) return nullptr;
  auto* sound = new QSoundEffect(this);
  sound->setSource(file.startsWith(':') ? QUrl("qrc" + file)
                                        : QUrl::fromLocalFile(QFileInfo(file).absoluteFilePath()));
  return sound;
}

void SoundPlayer::hear(const std::vector<sim::Event>& events) {
  if (muted_) return;
  const List& effects = play_.frame()->level.list(kLevel.effects);
  for (const sim::Event& event : events) {
    if (event.kind != sim::EventKind::Effect || event.index >= effects.size()) continue;
    const Record& effect = effects[event.index];
    if (effect.text(kEffect.sound).empty()) continue;
    const std::string path = assetPath(play_.document().file(), effect.text(kEffect.sound));
    Voices& voices = voices_[path];
    if (voices.sinceLast.isValid() && !voices.sinceLast.hasExpired(kShortestRepeatMs)) continue;
    voices.sinceLast.start();
    emit sounded(path);
    if (voices.next == voices.copies.size()) {
      QSoundEffect* copy = load(path);
      if (copy == nullptr) continue;
      voices.copies.push_back(copy);
    }
    QSoundEffect* sound = voices.copies[voices.next];
    voices.next = (voices.next + 1) % kMostCopies;
    sound->setVolume(static_cast<float>(effect.get(kEffect.volume)));
    sound->play();
  }
}

void SoundPlayer::followMusic() {
  std::string path;
  if (!muted_ && play_.state() == PlayState::Playing && play_.frame())
    path = assetPath(play_.document().file(), play_.frame()->level.world().text(kWorld.music));
  if (path == musicPath_) return;
  musicPath_ = path;
  emit musicChanged(path);
  delete music_;
  music_ = path.empty() ? nullptr : load(path);
  if (music_ == nullptr) return;
  music_->setLoopCount(QSoundEffect::Infinite);
  music_->setVolume(kMusicVolume);
  music_->play();
}

}  // namespace sandtable::editor
