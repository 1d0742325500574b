#pragma once

#include <map>

#include "editor/panels/panel.h"

class QLabel;
class QPushButton;
class QScrollArea;
class QToolButton;

namespace sandtable::editor {

class WaveTracks;

/// The waves of all spawners along one clock.
class WaveTimeline : public Panel {
 public:
  explicit WaveTimeline(OpenLevel& openLevel);

 protected:
  void refresh() override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void followLevel();
  /// Nothing while no game is under way.
  [[nodiscard]] std::optional<double> waveClock() const;
  /// The one that is selected or whose wave is, or else the first; null when there is none.
  [[nodiscard]] Record chosenSpawner() const;
  void playFromWave();
  void zoomBy(double factor);

  WaveTracks* tracks_;
  QScrollArea* area_;
  QLabel* none_;
  QPushButton* play_;
  QPushButton* add_;
  QToolButton* remove_;
  Level shown_;
  std::map<std::string, Record> spawners_;
  double zoom_ = 1;
  double skipped_ = 0;  ///< How far the waves' clock is ahead of the game's.
  std::optional<double> skipWanted_;
};

}  // namespace sandtable::editor
