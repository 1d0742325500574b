#include "editor/window/status_line.h"

#include <QBoxLayout>
#include <cmath>

#include "editor/panels/widgets.h"

namespace sandtable::editor {

StatusLine::StatusLine()
    : words_(new LineLabel({}, &ThemeColours::faint)),
      place_(new LineLabel({}, &ThemeColours::faint)),
      zoom_(new LineLabel({}, &ThemeColours::faint)) {
  constexpr int kPassingMs = 6000;
  words_->setObjectName("status");
  place_->setFixedWidth(fontMetrics().horizontalAdvance("-00000, 00000"));
  zoom_->setFixedWidth(fontMetrics().horizontalAdvance("00000%"));
  for (LineLabel* label : {place_, zoom_})
    label->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
  QBoxLayout* row = tightRow(this, 8);
  row->setContentsMargins(6, 0, 0, 0);
  row->addWidget(words_, 1);
  row->addWidget(place_);
  row->addWidget(zoom_);
  passing_.setSingleShot(true);
  passing_.setInterval(kPassingMs);
  connect(&passing_, &QTimer::timeout, this, &StatusLine::showHint);
}

void StatusLine::follow(OpenLevel* open) {
  open_ = open;
  listener_ = std::make_unique<QObject>();
  place_->setText({});
  showHint();
  showZoom();
  if (open == nullptr) return;
  connect(&open->tools, &ToolBox::toolChanged, listener_.get(), [this] { showHint(); });
  connect(&open->view, &CanvasView::viewChanged, listener_.get(), [this] { showZoom(); });
  connect(&open->view, &CanvasView::pointerMoved, listener_.get(), [this](Point at) {
    place_->setText(QString("%1, %2").arg(std::lround(at.x)).arg(std::lround(at.y)));
  });
  connect(open, &OpenLevel::said, listener_.get(), [this](const QString& message) {
    words_->setText(message);
    words_->setColour(&ThemeColours::text);
    passing_.start();
  });
}

void StatusLine::showHint() {
  words_->setText(open_ != nullptr ? open_->tools.current().info().hint : QString());
  words_->setToolTip(plainTip(words_->text()));
  words_->setColour(&ThemeColours::faint);
}

void StatusLine::showZoom() {
  zoom_->setText(open_ != nullptr ? QString("%1%").arg(std::lround(open_->view.zoom() * 100)) : "");
}

}  // namespace sandtable::editor
