#include "editor/panels/form/shape_editor.h"

#include <QMouseEvent>
#include <cmath>

#include "editor/canvas/painting.h"
#include "editor/document/convert.h"
#include "editor/theme/theme.h"

namespace sandtable::editor {
namespace {

constexpr double kShapeHandleReach = 8;

}  // namespace

ShapeEditor::ShapeEditor(Subject& subject) : subject_(subject) {
  setObjectName("shape_editor");
  setFixedHeight(128);
  setFocusPolicy(Qt::ClickFocus);
  setToolTip(
      tr("What collides, over the picture. Drag a handle to size it, or a part to move it."));
}

void ShapeEditor::present(const Path& type) {
  Record now = recordAt(subject_.level(), type);
  if (!now || (type == path_ && now == type_)) return;
  path_ = type;
  type_ = std::move(now);
  const StartValues& values = subject_.document().startValues();
  wardrobe_.noteEdit(subject_.document().file());
  costume_ = wardrobe_.costume(type_, values);
  pieces_.clear();
  const auto add = [this](const Path& path, ShapeKind shape, QPointF centre, QSizeF size,
                          double radius) {
    const bool round = shape == ShapeKind::Circle;
    const QRectF box = centredBox(round ? QSizeF(2 * radius, 2 * radius) : size);
    pieces_.push_back({path, box.translated(centre), round});
  };
  if (type_.get(kType.shape) != ShapeKind::Compound) {
    add(path_, type_.get(kType.shape), {},
        {values.mean(type_, kType.width), values.mean(type_, kType.height)},
        values.mean(type_, kType.radius));
  } else {
    for (const Record& part : type_.get(kType.parts)) {
      add(path_ / kType.parts / pieces_.size(), part.get(kPart.shape),
          {part.get(kPart.x), part.get(kPart.y)}, {part.get(kPart.width), part.get(kPart.height)},
          part.get(kPart.radius));
    }
  }
  if (!drag_) fit();
  update();
}

void ShapeEditor::fit() {
  extent_ = costume_.size.expandedTo({8, 8});
  for (const Piece& piece : pieces_) {
    extent_ = extent_.expandedTo({2 * std::max(-piece.box.left(), piece.box.right()),
                                  2 * std::max(-piece.box.top(), piece.box.bottom())});
  }
}

QTransform ShapeEditor::toWidget() const {
  constexpr double kFill = 0.7;
  const double scale = kFill * std::min(width() / extent_.width(), height() / extent_.height());
  return QTransform::fromTranslate(width() / 2.0, height() / 2.0).scale(scale, scale);
}

QPointF ShapeEditor::sizeHandle(std::size_t part) const {
  const Piece& piece = pieces_.at(part);
  return toWidget().map(piece.round ? QPointF(piece.box.right(), piece.box.center().y())
                                    : piece.box.bottomRight());
}

void ShapeEditor::paintEvent(QPaintEvent* /*event*/) {
  const ThemeColours& colours = themeColours();
  QPainter painter(this);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colours.field);
  painter.drawRoundedRect(rect(), 4, 4);
  if (!type_) return;
  painter.save();
  painter.setTransform(toWidget(), true);
  wardrobe_.paint(painter, costume_, {});
  painter.restore();
  painter.setPen(QPen(colours.accent, 1.5));
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    const QRectF box = toWidget().mapRect(pieces_[i].box);
    painter.setBrush(withAlpha(colours.accent, 36));
    pieces_[i].round ? painter.drawEllipse(box) : painter.drawRect(box);
    painter.setBrush(colours.field);
    painter.drawEllipse(sizeHandle(i), 4, 4);
  }
}

void ShapeEditor::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  const QPointF at = toWidget().inverted().map(event->position());
  for (const bool sizing : {true, false}) {
    for (std::size_t i = pieces_.size(); i-- > 0;) {
      const bool hit = sizing
                           ? QLineF(sizeHandle(i), event->position()).length() <= kShapeHandleReach
                           : pieces_[i].path != path_ && pieces_[i].box.contains(at);
      if (!hit) continue;
      drag_ = Drag{pieces_[i], sizing, at, subject_.document().beginGesture()};
      return;
    }
  }
}

void ShapeEditor::mouseMoveEvent(QMouseEvent* event) {
  if (!drag_) return;
  const QPointF at = toWidget().inverted().map(event->position());
  const Piece& piece = drag_->piece;
  const QPointF out = at - piece.box.center();
  Level next = subject_.level();
  // A type and a part call these fields by the same keys.
  const auto set = [&](const Field& field, double value) {
    const double least = field.min < 0 ? field.min : 1;
    next = subject_.changed(next, piece.path / field, [&](const Value&) {
      return std::clamp(std::round(value), least, field.max);
    });
  };
  if (!drag_->sizing) {
    set(kPart.x, piece.box.center().x() + at.x() - drag_->from.x());
    set(kPart.y, piece.box.center().y() + at.y() - drag_->from.y());
  } else if (piece.round) {
    set(kPart.radius, lengthOf(pointOf(out)));
  } else {
    set(kPart.width, 2 * std::abs(out.x()));
    set(kPart.height, 2 * std::abs(out.y()));
  }
  subject_.document().edit(tr("Change Shape"), next, drag_->gesture);
}

void ShapeEditor::mouseReleaseEvent(QMouseEvent* /*event*/) {
  drag_.reset();
  fit();
  update();
}

void ShapeEditor::keyPressEvent(QKeyEvent* event) {
  if (drag_ && event->key() == Qt::Key_Escape) {
    subject_.document().cancelGesture(std::exchange(drag_, std::nullopt)->gesture);
  } else {
    QWidget::keyPressEvent(event);
  }
}

}  // namespace sandtable::editor
