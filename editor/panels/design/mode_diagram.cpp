#include "editor/panels/design/mode_diagram.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <cmath>
#include <numbers>

#include "editor/theme/theme.h"

namespace sandtable::editor {
namespace {

constexpr QSizeF kModeBox(132, 42);

void paintArrowHead(QPainter& painter, QPointF from, QPointF tip) {
  QLineF barb(tip, from);
  barb.setLength(9);
  const double angle = barb.angle();
  QPolygonF head{tip};
  for (const double spread : {-24.0, 24.0}) {
    barb.setAngle(angle + spread);
    head << barb.p2();
  }
  painter.setBrush(painter.pen().color());
  painter.drawPolygon(head);
  painter.setBrush(Qt::NoBrush);
}

void writeFitted(QPainter& painter, const QRectF& room, const QString& words,
                 const QColor& colour) {
  painter.setPen(colour);
  painter.drawText(
      room, Qt::AlignCenter | Qt::TextSingleLine,
      painter.fontMetrics().elidedText(words, Qt::ElideRight, static_cast<int>(room.width())));
}

}  // namespace

void ModeDiagram::present(std::vector<Node> nodes, std::vector<Arrow> arrows,
                          const QString& whenEmpty) {
  if (nodes == nodes_ && arrows == arrows_ && whenEmpty == whenEmpty_) return;
  if (nodes.size() != nodes_.size()) dragFrom_.reset();
  nodes_ = std::move(nodes);
  arrows_ = std::move(arrows);
  whenEmpty_ = whenEmpty;
  update();
}

QRectF ModeDiagram::boxOf(std::size_t node) const {
  // Round an ellipse, clockwise from the left.
  const auto count = static_cast<double>(nodes_.size());
  const double angle = std::numbers::pi * (1 + 2 * static_cast<double>(node) / count);
  const double across =
      count > 1 ? std::clamp((width() - kModeBox.width()) / 2 - 26, 0.0, 260.0) : 0;
  const double down = std::clamp((height() - kModeBox.height()) / 2 - 12, 0.0, 180.0);
  QRectF box({}, kModeBox);
  box.moveCenter(QRectF(rect()).center() +
                 QPointF(across * std::cos(angle), down * std::sin(angle)));
  return box;
}

std::optional<std::size_t> ModeDiagram::nodeAt(QPointF position) const {
  for (std::size_t node = nodes_.size(); node-- > 0;) {
    if (boxOf(node).contains(position)) return node;
  }
  return std::nullopt;
}

QPointF ModeDiagram::paintArrow(QPainter& painter, const Arrow& arrow) const {
  const QRectF target = boxOf(arrow.to);
  const QLineF chord(boxOf(arrow.from).center(), target.center());
  QPainterPath curve(chord.p1());
  if (arrow.from == arrow.to) {
    curve.cubicTo(chord.p1() + QPointF(-60, -70), chord.p1() + QPointF(60, -70), chord.p1());
  } else {
    // Bowed to its left, so that the way back has room.
    QLineF bow = chord.normalVector();
    bow.setLength(36);
    curve.quadTo(chord.center() + bow.p2() - bow.p1(), chord.p2());
  }
  painter.setPen(
      QPen(nodes_[arrow.from].chosen ? themeColours().accent : themeColours().disabled, 1.5));
  painter.drawPath(curve);
  constexpr double kStride = 0.005;
  double along = 1;
  while (along > 0.5 && target.contains(curve.pointAtPercent(along))) along -= kStride;
  paintArrowHead(painter, curve.pointAtPercent(along - kStride), curve.pointAtPercent(along));
  return curve.pointAtPercent(0.5);
}

void ModeDiagram::paintNode(QPainter& painter, std::size_t index) const {
  const ThemeColours& colours = themeColours();
  const Node& node = nodes_[index];
  const QRectF box = boxOf(index);
  if (index == 0) {
    const QPointF entry(box.left(), box.center().y());
    painter.setPen(QPen(colours.faint, 1.5));
    painter.drawLine(entry - QPointF(18, 0), entry);
    paintArrowHead(painter, entry - QPointF(18, 0), entry);
  }
  painter.setPen(QPen(node.chosen ? colours.accent : colours.line, 1.5));
  painter.setBrush(colours.card);
  painter.drawRoundedRect(box, 7, 7);
  if (node.lit) {
    QColor glow = colours.good;
    glow.setAlpha(90);
    painter.setBrush(glow);
    painter.drawRoundedRect(box, 7, 7);
  }
  const QRectF upper = box.adjusted(6, 3, -6, -box.height() / 2);
  const QString units = node.units == 1 ? tr("1 unit") : tr("%L1 units").arg(node.units);
  writeFitted(painter, upper, node.title, colours.text);
  writeFitted(painter, upper.translated(0, upper.height()), node.units < 0 ? node.detail : units,
              node.lit ? colours.text : colours.faint);
  painter.setBrush(Qt::NoBrush);
}

void ModeDiagram::paintEvent(QPaintEvent* /*event*/) {
  const ThemeColours& colours = themeColours();
  QPainter painter(this);
  painter.fillRect(rect(), colours.field);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(colours.faint);
  if (nodes_.empty()) painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, whenEmpty_);
  std::vector<QPointF> middles;
  middles.reserve(arrows_.size());
  for (const Arrow& arrow : arrows_) middles.push_back(paintArrow(painter, arrow));
  for (std::size_t i = 0; i < arrows_.size(); ++i) {
    // Words on every arrow of a large machine would hide one another.
    if (arrows_.size() > 4 && !nodes_[arrows_[i].from].chosen) continue;
    QRectF label(0, 0, std::min(fontMetrics().horizontalAdvance(arrows_[i].words) + 6, 190),
                 fontMetrics().height());
    label.moveCenter(middles[i]);
    for (const std::size_t end : {arrows_[i].from, arrows_[i].to}) {
      const QRectF box = boxOf(end);
      if (!label.intersects(box)) continue;
      middles[i].x() < box.center().x() ? label.moveRight(box.left() - 2)
                                        : label.moveLeft(box.right() + 2);
    }
    label &= rect();
    painter.fillRect(label, colours.field);
    writeFitted(painter, label, arrows_[i].words, colours.faint);
  }
  if (dragFrom_ && nodeAt(dragTo_) != dragFrom_) {
    painter.setPen(QPen(colours.accent, 1.5, Qt::DashLine));
    painter.drawLine(boxOf(*dragFrom_).center(), dragTo_);
  }
  for (std::size_t i = 0; i < nodes_.size(); ++i) paintNode(painter, i);
}

void ModeDiagram::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  dragTo_ = event->position();
  dragFrom_ = nodeAt(dragTo_);
  if (dragFrom_) picked(*dragFrom_);
}

void ModeDiagram::mouseMoveEvent(QMouseEvent* event) {
  dragTo_ = event->position();
  update();
}

void ModeDiagram::mouseReleaseEvent(QMouseEvent* event) {
  const auto from = std::exchange(dragFrom_, std::nullopt);
  const auto to = nodeAt(event->position());
  if (from && to && to != from) joined(*from, *to);
  update();
}

void ModeDiagram::contextMenuEvent(QContextMenuEvent* event) {
  if (const auto node = nodeAt(event->pos())) menuWanted(*node, event->globalPos());
}

}  // namespace sandtable::editor
