#include "editor/panels/form/heading.h"

#include <QBoxLayout>
#include <QPainter>

#include "editor/panels/widgets.h"

namespace sandtable::editor {

Heading::Heading(Style style, const QString& title) : style_(style), buttons_(tightRow(this, 0)) {
  setCheckable(style != Style::Link);
  setChecked(true);
  setFocusPolicy(Qt::TabFocus);
  setAttribute(Qt::WA_Hover);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  setFixedHeight(Heading::sizeHint().height());
  buttons_->setContentsMargins(0, style == Style::Group ? 5 : 0, 0, 0);
  buttons_->addStretch(1);
  setWords(title);
}

void Heading::setWords(const QString& title, const QString& summary) {
  if (title == title_ && summary == summary_) return;
  title_ = title;
  summary_ = summary;
  setAccessibleName(title);
  update();
}

void Heading::setTroubled(bool troubled) {
  if (std::exchange(troubled_, troubled) != troubled) update();
}

void Heading::setIconName(const QString& name) {
  if (std::exchange(icon_, name) != name) update();
}

QSize Heading::sizeHint() const {
  return {80, std::max(fontMetrics().height() + 8, 22) + (style_ == Style::Group ? 5 : 0)};
}

void Heading::paintEvent(QPaintEvent* /*event*/) {
  const ThemeColours& colours = themeColours();
  QPainter painter(this);
  QRect room = rect();
  if (style_ == Style::Group) {
    painter.fillRect(0, 3, width(), 1, colours.line);
    room.setTop(5);
  }
  if (underMouse() || hasFocus()) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours.hover);
    painter.drawRoundedRect(room, 4, 4);
  }
  const QString chevron = isChecked() ? "chevron-down" : "chevron-right";
  const int side = style_ == Style::Link ? 16 : 12;
  themedIcon(style_ == Style::Link ? icon_ : chevron, &ThemeColours::faint)
      .paint(&painter, {1, room.top(), side, room.height()});
  room.setLeft(side + 6);
  room.setRight(buttons_->itemAt(0)->geometry().right() - 2);

  const auto write = [&](const QString& words, const QColor& colour) {
    const QString fitted = painter.fontMetrics().elidedText(words, Qt::ElideRight, room.width());
    painter.setPen(colour);
    painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine, fitted);
    room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(fitted) + 8);
  };
  QFont strong = font();
  if (style_ == Style::Group) strong.setWeight(QFont::DemiBold);
  painter.setFont(strong);
  write(title_, troubled_ ? colours.error : colours.text);
  painter.setFont(font());
  write(summary_, colours.faint);
}

}  // namespace sandtable::editor
