#pragma once

#include <QPointer>
#include <QWidget>

#include "editor/play/play_controller.h"

class QComboBox;
class QSpinBox;
class QToolBar;

namespace sandtable::editor {

class LineLabel;

/// The commands and controls for play, which act on the tab in front.
class PlayBar : public QObject {
 public:
  /// Adds its controls to the end of the bar.
  explicit PlayBar(QToolBar& bar);

  /// Null for no level.
  void follow(PlayController* play);
  [[nodiscard]] const QList<QAction*>& actions() const { return actions_; }

 private:
  void addControls(QToolBar& bar);
  void showState();
  void showClock();

  QPointer<PlayController> play_;
  QList<QAction*> actions_;
  QAction* start_;
  QAction* pause_;
  QAction* stop_;
  QAction* restart_;
  QAction* autopilot_;
  QComboBox* speed_ = nullptr;
  QSpinBox* seed_ = nullptr;
  LineLabel* clock_ = nullptr;
};

}  // namespace sandtable::editor
