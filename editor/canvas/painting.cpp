#include "editor/canvas/painting.h"

#include <QGuiApplication>

#include "editor/document/convert.h"

namespace sandtable::editor {
namespace {

constexpr double kTagTextSize = 11;
constexpr double kWidestTag = 220;

}  // namespace

QRectF boxBetween(Point a, Point b) { return QRectF(qt(a), qt(b)).normalized(); }

QPainterPath pathThrough(const Points& points, bool closed) {
  QPolygonF corners;
  for (const Point point : points) corners << qt(point);
  QPainterPath path;
  path.addPolygon(corners);
  if (closed) path.closeSubpath();
  return path;
}

QColor withAlpha(QColor colour, int alpha) {
  colour.setAlpha(alpha);
  return colour;
}

QPen screenPen(const QPainter& painter, QColor colour, double width) {
  QPen pen(colour, width * painter.device()->devicePixelRatio(), Qt::SolidLine, Qt::RoundCap,
           Qt::RoundJoin);
  pen.setCosmetic(true);
  return pen;
}

QFont canvasFont(double pixels, QFont::Weight weight) {
  QFont font = QGuiApplication::font();
  font.setPixelSize(std::max(1, qRound(pixels)));
  font.setWeight(weight);
  return font;
}

QRectF tagBox(double rise, const QString& text) {
  const double width = QFontMetricsF(canvasFont(kTagTextSize)).horizontalAdvance(text);
  return centredBox({std::min(std::ceil(width), kWidestTag) + 14, 18}).translated(0, -rise);
}

void paintTag(QPainter& painter, QPointF at, double rise, const QString& text, QColor colour) {
  const InScreenSpace screen(painter);
  const QRectF box = tagBox(rise, text).translated(screen(at).toPoint());
  painter.setPen(Qt::NoPen);
  painter.setBrush(QColor(16, 20, 28, 215));
  painter.drawRoundedRect(box, 9, 9);
  painter.setPen(colour);
  painter.setFont(canvasFont(kTagTextSize));
  painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine,
                   QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, kWidestTag));
}

void paintBand(QPainter& painter, const QRectF& box, QColor colour) {
  painter.setPen(screenPen(painter, colour));
  painter.setBrush(withAlpha(colour, 36));
  painter.drawRect(box);
}

void paintRange(QPainter& painter, Point centre, double radius, QColor colour) {
  if (radius <= 0) return;
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(screenPen(painter, withAlpha(colour, 200)));
  painter.setBrush(withAlpha(colour, 22));
  painter.drawEllipse(qt(centre), radius, radius);
}

}  // namespace sandtable::editor
