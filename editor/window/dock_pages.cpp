#include "editor/window/dock_pages.h"

#include <QEvent>
#include <QScrollBar>
#include <QStackedWidget>

namespace sandtable::editor {

DockPages::DockPages(bool atSide) : stack_(new QStackedWidget), atSide_(atSide) {
  setFocusPolicy(Qt::NoFocus);
  setWidget(stack_);
}

void DockPages::present(QWidget* panel) {
  if (stack_->indexOf(panel) < 0) stack_->addWidget(panel);
  stack_->setCurrentWidget(panel);
}

QSize DockPages::minimumSizeHint() const {
  constexpr QSize kLeast(100, 48);
  const int whole = stack_->minimumSizeHint().width() + verticalScrollBar()->sizeHint().width();
  return kLeast.expandedTo({atSide_ ? whole : 0, 0});
}

QSize DockPages::sizeHint() const { return stack_->sizeHint(); }

bool DockPages::viewportEvent(QEvent* event) {
  // Not setWidgetResizable, which gives a panel with wrapping text its preferred height, not its
  // least.
  if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)
    stack_->resize(viewport()->size().expandedTo(stack_->minimumSizeHint()));
  if (event->type() == QEvent::LayoutRequest) updateGeometry();
  return QScrollArea::viewportEvent(event);
}

}  // namespace sandtable::editor
