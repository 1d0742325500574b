#include "editor/canvas/notices.h"

#include <QLocale>
#include <algorithm>

#include "editor/canvas/painting.h"
#include "editor/document/convert.h"
#include "editor/play/play_controller.h"
#include "editor/theme/theme.h"

namespace sandtable::editor {
namespace {

/// Returns the top of the next one.
int paintNotice(QPainter& painter, const QRect& area, int top, const QString& text, QColor colour) {
  constexpr int kFlags = Qt::AlignHCenter | Qt::TextWordWrap;
  constexpr int kTallest = 120;
  painter.setFont(canvasFont(13));
  const QRect room = QRect(area.left(), top + 6, area.width(), kTallest).adjusted(40, 0, -40, 0);
  const QRect words = painter.fontMetrics().boundingRect(room, kFlags, text) & room;
  const QRect box = words.adjusted(-12, -6, 12, 6);
  painter.setPen(QPen(colour, 1));
  painter.setBrush(QColor(16, 20, 28, 235));
  painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
  painter.setPen(colour);
  painter.drawText(room, kFlags, text);
  return box.bottom() + 8;
}

/// The game is over, and no HUD text that is showing asks whether it was won or lost.
bool endedSilently(const sim::Frame& frame) {
  return frame.outcome != sim::Outcome::None &&
         std::ranges::none_of(frame.hud, [&](const sim::HudLine& line) {
           const QString shownIf = qt(frame.level.list(kLevel.hud)[line.item].text(kHud.shown));
           return !line.text.empty() && (shownIf.contains("won") || shownIf.contains("lost"));
         });
}

}  // namespace

void paintInputStrip(QPainter& painter, const QRect& strip, InputOwner owner) {
  const ThemeColours& theme = themeColours();
  const bool game = owner == InputOwner::Game;
  painter.fillRect(strip, game ? QColor(0x1f, 0x7a, 0x4d) : theme.card);
  painter.setPen(game ? Qt::white : theme.text);
  painter.setFont(canvasFont(12));
  const QString text =
      game ? QObject::tr("Keys and mouse go to the game  ·  Esc to edit")
      : owner == InputOwner::Editor
          ? QObject::tr("Keys and mouse go to the editor  ·  F6 or click here to play")
          : QObject::tr("Keys go to the editor  ·  Click the game to play");
  painter.drawText(strip, Qt::AlignCenter, text);
}

void paintPlayNotices(QPainter& painter, const QRect& area, const PlayController& play) {
  int top = area.top() + 10;
  if (!play.problem().isEmpty())
    top = paintNotice(painter, area, top, play.problem(), QColor(255, 138, 128));
  if (!play.keepsUp()) {
    top = paintNotice(painter, area, top,
                      QObject::tr("Cannot keep up: running at %1× instead of %2×")
                          .arg(play.achievedSpeed(), 0, 'f', play.achievedSpeed() < 10 ? 2 : 0)
                          .arg(play.speed()),
                      QColor(255, 205, 112));
  }
  if (play.frame() && !play.frame()->nextLevel.empty()) {
    top = paintNotice(painter, area, top,
                      QObject::tr("Next level: %1").arg(qt(play.frame()->nextLevel)),
                      QColor(140, 230, 170));
  }
  if (play.frame() && endedSilently(*play.frame())) {
    const bool won = play.frame()->outcome == sim::Outcome::Won;
    top = paintNotice(painter, area, top, won ? QObject::tr("You won") : QObject::tr("You lost"),
                      won ? QColor(140, 230, 170) : QColor(255, 138, 128));
  }
  if (play.state() == PlayState::Paused)
    paintNotice(painter, area, top, QObject::tr("Paused"), QColor(216, 222, 233));
}

void FrameMeter::countFrame(double paintMilliseconds) {
  if (!window_.isValid()) window_.start();
  ++frames_;
  paintTotal_ += paintMilliseconds;
  if (window_.elapsed() < 500) return;
  framesPerSecond_ = 1000.0 * frames_ / static_cast<double>(window_.restart());
  paintMean_ = std::exchange(paintTotal_, 0) / std::exchange(frames_, 0);
}

void FrameMeter::paint(QPainter& painter, const QRect& area, std::size_t sprites) const {
  const QString text = QObject::tr("%1 fps · %2 ms · %3 sprites")
                           .arg(qRound(framesPerSecond_))
                           .arg(paintMean_, 0, 'f', 1)
                           .arg(QLocale().toString(static_cast<qulonglong>(sprites)));
  paintTag(painter, QPointF(area.center().x(), area.bottom()), 15, text, QColor(216, 222, 233));
}

}  // namespace sandtable::editor
