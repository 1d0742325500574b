#include "editor/panels/rewind/time_track.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include "editor/document/convert.h"
#include "editor/panels/charts/plot.h"
#include "editor/theme/theme.h"

namespace sandtable::editor {
namespace {

using replay::MarkKind;

constexpr double kTrackInset = 8;
constexpr double kMarkRow = 10;  ///< The marks' height, above the groove.

QColor markColour(MarkKind kind) {
  switch (kind) {
    case MarkKind::Edit: return themeColours().text;
    case MarkKind::Wave: return seriesColour(0);
    case MarkKind::Overflow: return themeColours().warning;
    case MarkKind::Won: return themeColours().good;
    case MarkKind::Lost: break;
  }
  return themeColours().error;
}

QString markText(const replay::Mark& mark, const Level& level) {
  const Record& pool = level.list(kLevel.pools).find(mark.key);
  switch (mark.kind) {
    case MarkKind::Edit: return QObject::tr("Edit");
    case MarkKind::Wave: return QObject::tr("Wave");
    case MarkKind::Overflow:
      return QObject::tr("Pool %1 overflows").arg(qt(pool ? pool.name() : mark.key));
    case MarkKind::Won: return QObject::tr("Won");
    case MarkKind::Lost: break;
  }
  return QObject::tr("Lost");
}

/// Each kind has its own shape, so that colour is not all that tells them apart.
void paintMark(QPainter& painter, MarkKind kind, double x) {
  painter.setBrush(markColour(kind));
  if (kind == MarkKind::Edit) {
    painter.drawPolygon(QPolygonF({{x, 1}, {x + 4, 5}, {x, 9}, {x - 4, 5}}));
  } else if (kind == MarkKind::Wave) {
    painter.drawPolygon(QPolygonF({{x - 4, 2}, {x + 4, 2}, {x, 9}}));
  } else if (kind == MarkKind::Overflow) {
    painter.drawRect(QRectF(x - 1, 5, 2, 4));
  } else {
    painter.drawEllipse(QPointF(x, 5), 4, 4);
  }
}

}  // namespace

TimeTrack::TimeTrack(PlayController& play) : play_(play) {
  setObjectName("time_track");
  setAccessibleName(tr("Timeline"));
  setFocusPolicy(Qt::TabFocus);
  setCursor(Qt::PointingHandCursor);
  setMinimumWidth(80);
  setFixedHeight(34);
}

sim::Tick TimeTrack::length() const {
  const replay::Overview& view = play_.overview();
  return std::max({view.end, view.earlierEnd, sim::Tick{10} * kTicksPerSecond});
}

double TimeTrack::placeOf(sim::Tick tick) const {
  return kTrackInset +
         (width() - 2 * kTrackInset) * replay::secondsOf(tick) / replay::secondsOf(length());
}

sim::Tick TimeTrack::tickAt(double x) const {
  const double share = (x - kTrackInset) / (width() - 2 * kTrackInset);
  return std::clamp<sim::Tick>(replay::ticksOf(share * replay::secondsOf(length())), 0,
                               play_.overview().end);
}

const replay::Mark* TimeTrack::markAt(QPointF position) const {
  const auto& chronicle = play_.overview().chronicle;
  if (!chronicle || chronicle->marks().empty() || position.y() > kMarkRow) return nullptr;
  const auto distance = [&](const replay::Mark& mark) {
    return std::abs(placeOf(mark.tick) - position.x());
  };
  const replay::Mark& nearest = *std::ranges::min_element(chronicle->marks(), {}, distance);
  return distance(nearest) <= 5 ? &nearest : nullptr;
}

bool TimeTrack::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip && play_.frame()) {
    const auto* help = static_cast<QHelpEvent*>(event);
    const replay::Mark* mark = markAt(help->pos());
    const QString time =
        clockText(replay::secondsOf(mark != nullptr ? mark->tick : tickAt(help->x())), 1);
    const QString what =
        mark != nullptr ? markText(*mark, play_.frame()->level) : tr("Drag to rewind.");
    QToolTip::showText(help->globalPos(), plainTip(what, time), this);
    return true;
  }
  if (event->type() == QEvent::ShortcutOverride) {
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Left || key == Qt::Key_Right) event->accept();
  }
  return QWidget::event(event);
}

void TimeTrack::paintEvent(QPaintEvent* /*event*/) {
  const replay::Overview& view = play_.overview();
  const ThemeColours& colours = themeColours();
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(QFont(font().family(), std::max(6, font().pointSize() - 2)));
  painter.setPen(colours.faint);
  for (const double seconds : axisTicks({0, replay::secondsOf(length())}, width() / 60.0, true)) {
    const double x = placeOf(replay::ticksOf(seconds));
    if (seconds > 0 && x < width() - 16)
      painter.drawText(QRectF(x - 30, kMarkRow + 10, 60, 13), Qt::AlignCenter, clockText(seconds));
  }
  const auto groove = [&](sim::Tick from, sim::Tick to, QColor colour) {
    painter.setBrush(colour);
    painter.drawRoundedRect(QRectF(placeOf(from), kMarkRow + 1, placeOf(to) - placeOf(from), 4), 2,
                            2);
  };
  painter.setPen(Qt::NoPen);
  groove(0, length(), colours.card);
  if (!view.frame) return;
  const sim::Tick now = dragged_.value_or(view.frame->tick);
  groove(0, view.end, colours.disabled);
  groove(0, view.frame->tick, colours.accent);
  for (const bool overflows : {true, false}) {
    for (const replay::Mark& mark : view.chronicle->marks()) {
      if ((mark.kind == MarkKind::Overflow) == overflows)
        paintMark(painter, mark.kind, placeOf(mark.tick));
    }
  }
  if (view.earlier) {
    painter.setPen(QPen(colours.faint, 1, Qt::DashLine));
    painter.drawLine(
        QLineF(placeOf(view.branchTick), kMarkRow + 7.5, placeOf(view.earlierEnd), kMarkRow + 7.5));
  }
  painter.setPen(QPen(hasFocus() ? colours.text : colours.frame, 1.5));
  painter.setBrush(colours.accent);
  painter.drawEllipse(QPointF(placeOf(now), kMarkRow + 3), 6, 6);
}

void TimeTrack::dragTo(sim::Tick tick) {
  dragged_ = tick;
  play_.seek(tick);
  update();
}

void TimeTrack::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  const replay::Mark* mark = markAt(event->position());
  dragTo(mark != nullptr ? mark->tick : tickAt(event->position().x()));
}

void TimeTrack::mouseMoveEvent(QMouseEvent* event) {
  if (dragged_) dragTo(tickAt(event->position().x()));
}

void TimeTrack::mouseReleaseEvent(QMouseEvent* /*event*/) {
  dragged_.reset();
  update();
}

void TimeTrack::keyPressEvent(QKeyEvent* event) {
  const sim::Tick now = play_.overview().now.tick;
  switch (event->key()) {
    case Qt::Key_Left: return play_.seek(now - kTicksPerSecond);
    case Qt::Key_Right: return play_.seek(now + kTicksPerSecond);
    case Qt::Key_Home: return play_.seek(0);
    case Qt::Key_End: return play_.seek(play_.overview().end);
    default: QWidget::keyPressEvent(event);
  }
}

}  // namespace sandtable::editor
