#include "editor/panels/form/menu_field.h"

#include <QMenu>
#include <QPainter>

namespace sandtable::editor {

MenuField::MenuField() {
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  setAttribute(Qt::WA_Hover);
  connect(this, &QAbstractButton::clicked, this, [this] {
    popUpMenu(this, [this](QMenu& menu) {
      menu.setMinimumWidth(width());
      fill(menu);
    });
  });
}

void MenuField::present(const QString& text, const QString& placeholder) {
  const QString& shown = text.isEmpty() ? placeholder : text;
  if (shown == shown_ && faint_ == text.isEmpty()) return;
  shown_ = shown;
  faint_ = text.isEmpty();
  setAccessibleDescription(shown);
  setToolTip(faint_ ? QString() : plainTip(shown));
  update();
}

QSize MenuField::sizeHint() const { return {80, fontMetrics().height() + 8}; }

void MenuField::paintEvent(QPaintEvent* /*event*/) {
  const ThemeColours& colours = themeColours();
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const QColor rest = underMouse() ? colours.disabled : colours.line;
  painter.setPen(hasFocus() ? colours.accent : rest);
  painter.setBrush(colours.field);
  painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
  QRect room = rect().adjusted(7, 0, -18, 0);
  if (!icon().isNull()) {
    icon().paint(&painter, QRect(4, 2, height() - 4, height() - 4));
    room.setLeft(height() + 4);
  }
  painter.setPen(faint_ ? colours.faint : colours.text);
  painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                   fontMetrics().elidedText(shown_, Qt::ElideRight, room.width()));
  themedIcon("chevron-down", &ThemeColours::faint).paint(&painter, {width() - 17, 0, 12, height()});
}

QAction* addOption(QMenu& menu, const QString& text, bool chosen, std::function<void()> choose) {
  QAction* action = menu.addAction(plainCaption(text), &menu, std::move(choose));
  action->setCheckable(true);
  action->setChecked(chosen);
  return action;
}

}  // namespace sandtable::editor
