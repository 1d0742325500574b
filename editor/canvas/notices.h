#pragma once

#include <QElapsedTimer>
#include <QRect>

class QPainter;

// What the canvas says over the picture. All of it is painted in screen pixels.

namespace sandtable::editor {

class PlayController;

enum class InputOwner : std::uint8_t { Game, Editor, Elsewhere };

/// Says who has the keys and the pointer, and how to change that.
void paintInputStrip(QPainter& painter, const QRect& strip, InputOwner owner);
/// Under the top of `area`: a problem, a game that cannot keep up, a pause.
void paintPlayNotices(QPainter& painter, const QRect& area, const PlayController& play);

class FrameMeter {
 public:
  void countFrame(double paintMilliseconds);
  /// In the middle of the bottom of `area`, which HUDs seldom use.
  void paint(QPainter& painter, const QRect& area, std::size_t sprites) const;

 private:
  QElapsedTimer window_;
  int frames_ = 0;
  double paintTotal_ = 0;
  double framesPerSecond_ = 0;
  double paintMean_ = 0;
};

}  // namespace sandtable::editor
