#pragma once

#include <QWidget>

#include "editor/play/play_controller.h"

namespace sandtable::editor {

/// The game's history as a bar to drag along, with marks for edits, waves, overflows and endings.
class TimeTrack : public QWidget {
 public:
  explicit TimeTrack(PlayController& play);

  [[nodiscard]] double placeOf(sim::Tick tick) const;

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  [[nodiscard]] sim::Tick length() const;
  [[nodiscard]] sim::Tick tickAt(double x) const;
  [[nodiscard]] const replay::Mark* markAt(QPointF position) const;
  void dragTo(sim::Tick tick);

  PlayController& play_;
  std::optional<sim::Tick> dragged_;
};

}  // namespace sandtable::editor
