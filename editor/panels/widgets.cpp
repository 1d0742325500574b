#include "editor/panels/widgets.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QFileDialog>
#include <QMenu>
#include <QPainter>
#include <QRegularExpression>
#include <QTimer>

namespace sandtable::editor {
namespace {

void collectTabStops(QLayout* layout, QWidgetList& stops) {
  for (int i = 0; layout != nullptr && i < layout->count(); ++i) {
    QWidget* widget = layout->itemAt(i)->widget();
    if (widget == nullptr) {
      collectTabStops(layout->itemAt(i)->layout(), stops);
    } else if ((widget->focusPolicy() & Qt::TabFocus) != 0) {
      stops.append(widget);
    } else {
      collectTabStops(widget->layout(), stops);
    }
  }
}

QBoxLayout* tightened(QBoxLayout* layout, int spacing) {
  layout->setContentsMargins({});
  layout->setSpacing(spacing);
  return layout;
}

}  // namespace

LineLabel::LineLabel(const QString& text, QColor ThemeColours::* colour) : colour_(colour) {
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Minimum);
  setText(text);
}

void LineLabel::setText(const QString& text) {
  if (text_ == text) return;
  text_ = text;
  setAccessibleName(text);
  update();
}

void LineLabel::setColour(QColor ThemeColours::* colour) {
  if (std::exchange(colour_, colour) != colour) update();
}

QSize LineLabel::sizeHint() const {
  return {fontMetrics().horizontalAdvance(text_), fontMetrics().height()};
}

void LineLabel::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setPen(isEnabled() ? themeColours().*colour_ : themeColours().disabled);
  painter.drawText(rect(), Qt::AlignVCenter | Qt::TextSingleLine,
                   fontMetrics().elidedText(text_, Qt::ElideRight, width()));
}

Meter::Meter() {
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  setFixedHeight(fontMetrics().height() + 6);
}

void Meter::present(double share, const QString& words, QColor ThemeColours::* colour) {
  if (share == share_ && words == words_ && colour == colour_) return;
  share_ = share;
  words_ = words;
  colour_ = colour;
  setAccessibleName(words);
  update();
}

void Meter::paintEvent(QPaintEvent* /*event*/) {
  const ThemeColours& colours = themeColours();
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colours.field);
  painter.drawRoundedRect(rect(), 4, 4);
  QColor fill = colours.*colour_;
  fill.setAlpha(100);
  painter.setBrush(fill);
  painter.drawRoundedRect(QRectF(0, 0, width() * std::clamp(share_, 0.0, 1.0), height()), 4, 4);
  painter.setPen(colours.text);
  painter.drawText(rect().adjusted(7, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                   fontMetrics().elidedText(words_, Qt::ElideRight, width() - 12));
}

ScrollColumn::ScrollColumn() {
  setWidgetResizable(true);
  setFocusPolicy(Qt::ClickFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  auto* content = new QWidget;
  column_ = new QVBoxLayout(content);
  column_->setContentsMargins(8, 4, 8, 8);
  column_->setSpacing(3);
  column_->addStretch(1);
  setWidget(content);
}

void ScrollColumn::add(QWidget* part) { column_->insertWidget(column_->count() - 1, part); }

bool ScrollColumn::focusNextPrevChild(bool next) {
  QWidgetList stops;
  collectTabStops(column_, stops);
  for (qsizetype i = 1; i < stops.size(); ++i) setTabOrder(stops[i - 1], stops[i]);
  return QScrollArea::focusNextPrevChild(next);
}

QLabel* plainLabel(const QString& text, const char* role) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setWordWrap(true);
  label->setMinimumWidth(1);
  label->setProperty("role", role);
  return label;
}

QToolButton* iconButton(const QString& icon, const QString& tip, QObject* context,
                        std::function<void()> clicked) {
  auto* button = new QToolButton;
  button->setObjectName(icon);
  button->setIcon(themedIcon(icon, &ThemeColours::faint));
  button->setFixedSize(22, 22);
  button->setToolTip(tip);
  button->setAccessibleName(tip);
  button->setFocusPolicy(Qt::TabFocus);
  QObject::connect(button, &QToolButton::clicked, context, std::move(clicked));
  return button;
}

QBoxLayout* tightColumn(QWidget* parent, int spacing) {
  return tightened(new QVBoxLayout(parent), spacing);
}

QBoxLayout* tightRow(QWidget* parent, int spacing) {
  return tightened(new QHBoxLayout(parent), spacing);
}

QBoxLayout* labelledRow(QWidget* label, QWidget* control) {
  label->setMaximumWidth(130);
  QBoxLayout* row = tightRow(nullptr, 6);
  row->addWidget(label, 2);
  row->addWidget(control, 3);
  return row;
}

void discard(QWidget* widget) {
  if (widget == nullptr) return;
  widget->hide();
  widget->deleteLater();
}

void bringIntoView(QWidget* widget, QWidget* focus) {
  if (focus != nullptr) focus->setFocus(Qt::TabFocusReason);
  QTimer::singleShot(0, widget, [widget] {
    settleLayouts(widget);
    for (QWidget* outer = widget; outer != nullptr; outer = outer->parentWidget()) {
      if (auto* area = qobject_cast<QScrollArea*>(outer)) area->ensureWidgetVisible(widget, 0, 30);
    }
  });
}

void settleLayouts(const QWidget* widget) {
  // Each round of requests reaches one widget further out.
  constexpr int kDeepestForm = 24;
  for (int round = 0; round < kDeepestForm && widget->isVisible(); ++round)
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
}

void setShown(QWidget* widget, bool shown) {
  if (widget == nullptr) return;
  if (widget->isHidden() == shown || !widget->testAttribute(Qt::WA_WState_ExplicitShowHide))
    widget->setVisible(shown);
}

void embolden(QWidget* widget, double scale) {
  QFont font = widget->font();
  font.setWeight(QFont::DemiBold);
  font.setPointSizeF(font.pointSizeF() * scale);
  widget->setFont(font);
}

void popUpMenu(QWidget* anchor, const std::function<void(QMenu&)>& fill, QPoint position) {
  auto* menu = new QMenu(anchor);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->setToolTipsVisible(true);
  fill(*menu);
  menu->popup(position.isNull() ? anchor->mapToGlobal(anchor->rect().bottomLeft()) : position);
}

QMessageBox* messageBox(QWidget* parent, const QString& text, const QString& detail) {
  auto* box = new QMessageBox(parent->window());
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setWindowTitle("Sandtable");
  box->setIconPixmap(
      themedIcon("warning", &ThemeColours::warning).pixmap({36, 36}, parent->devicePixelRatioF()));
  box->setTextFormat(Qt::RichText);
  box->setText(plainTip(detail.isEmpty() ? detail : "\n" + detail, text));
  return box;
}

void showFailure(QWidget* parent, const QString& what, const QString& cause) {
  messageBox(parent, what, cause)->open();
}

void askForFile(QWidget* parent, FileUse use, const QString& title, const QString& start,
                const QString& filter, std::function<void(const QString&)> chosen) {
  auto* dialog = new QFileDialog(parent->window(), title, start, filter);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  if (use == FileUse::Save) {
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QRegularExpression(R"(\*\.(\w+))").match(filter).captured(1));
  } else {
    dialog->setFileMode(QFileDialog::ExistingFile);
  }
  QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(chosen));
  dialog->open();
}

}  // namespace sandtable::editor
