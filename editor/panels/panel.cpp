#include "editor/panels/panel.h"

#include "editor/panels/widgets.h"

namespace sandtable::editor {

Panel::Panel(OpenLevel& openLevel) : open_(openLevel) {
  due_.setSingleShot(true);
  connect(&due_, &QTimer::timeout, this, [this] {
    if (!isVisible()) return;
    refresh();
    settleLayouts(this);
  });
  connect(&open_.document, &Document::levelChanged, this, &Panel::refreshSoon);
  connect(&open_.document, &Document::selectionChanged, this, &Panel::refreshSoon);
  connect(&open_.problems, &Problems::changed, this, &Panel::refreshSoon);
  connect(&open_.play, &PlayController::stateChanged, this, &Panel::refreshSoon);
  connect(&open_.play, &PlayController::frameChanged, this, [this] {
    constexpr int kReadableMs = 100;
    if (isVisible() && !due_.isActive()) due_.start(kReadableMs);
  });
}

void Panel::refreshSoon() {
  if (isVisible()) due_.start(0);
}

void Panel::showEvent(QShowEvent* /*event*/) { refreshSoon(); }

}  // namespace sandtable::editor
