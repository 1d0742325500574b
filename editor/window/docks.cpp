#include "editor/window/docks.h"

#include <QDockWidget>
#include <QGuiApplication>
#include <QMainWindow>
#include <QStackedWidget>
#include <QTabWidget>
#include <algorithm>

namespace sandtable::editor {
namespace {

constexpr int kLeftDockWidth = 176;
constexpr int kRightDockWidth = 312;

}  // namespace

Docks::Docks(QMainWindow& window) : QObject(&window), window_(window) {
  window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::AllowNestedDocks);
  window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
  window.setCorner(Qt::BottomLeftCorner, Qt::BottomDockWidgetArea);
  window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  for (PanelEntry& entry : panelEntries()) add(std::move(entry));
  resetLayout();
}

void Docks::add(PanelEntry entry) {
  auto* widget = new QDockWidget(entry.title, &window_);
  auto* stack = new QStackedWidget;
  widget->setObjectName("dock_" + entry.key);
  widget->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
  widget->setWidget(stack);
  const QString key = entry.key;
  QAction* toggle = makeAction(this, entry.title, entry.icon, {}, [this, key] {
    const Dock& dock = find(key);
    dock.toggle->isChecked() ? show(key) : hide(dock);
  });
  toggle->setObjectName("panel_" + key);
  toggle->setCheckable(true);
  connect(widget, &QDockWidget::visibilityChanged, this, [this, key](bool visible) {
    find(key).toggle->setChecked(visible);
    if (visible) fill(find(key));
  });
  docks_.push_back({std::move(entry), widget, stack, toggle});
}

const Docks::Dock& Docks::find(const QString& key) const {
  const auto found =
      std::ranges::find_if(docks_, [&](const Dock& dock) { return dock.entry.key == key; });
  if (found == docks_.end()) throw std::logic_error("no such dock");
  return *found;
}

void Docks::fill(const Dock& dock) {
  if (tab_ == nullptr) return;
  QWidget* panel = tab_->panel(dock.entry);
  if (dock.stack->indexOf(panel) < 0) dock.stack->addWidget(panel);
  dock.stack->setCurrentWidget(panel);
}

void Docks::follow(LevelTab* tab) {
  tab_ = tab;
  if (tab == nullptr && putAway_.isEmpty()) {
    putAway_ = window_.saveState();
    for (const Dock& dock : docks_) dock.widget->hide();
  } else if (tab != nullptr && !putAway_.isEmpty()) {
    window_.restoreState(std::exchange(putAway_, {}));
  }
  for (const Dock& dock : docks_) {
    dock.toggle->setEnabled(tab != nullptr);
    if (!dock.widget->isHidden()) fill(dock);
  }
}

void Docks::show(const QString& key) {
  const Dock& wanted = find(key);
  const auto isBelow = [this](QDockWidget* dock) {
    return window_.dockWidgetArea(dock) == Qt::BottomDockWidgetArea;
  };
  // The bottom holds one panel at a time, unless Shift asks for them side by side.
  const bool alone = wanted.widget->isHidden() && isBelow(wanted.widget) &&
                     !QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier);
  for (const Dock& other : docks_) {
    if (alone && isBelow(other.widget)) hide(other);
  }
  // These share a column with the palette, which would leave them only their least height.
  const bool stacked = wanted.widget->isHidden() && !isBelow(wanted.widget) &&
                       !wanted.entry.shownAtFirst && key != "map";
  wanted.widget->show();
  wanted.widget->raise();
  fill(wanted);
  if (alone || stacked)
    window_.resizeDocks({wanted.widget}, {heights_.value(key, wanted.entry.height)}, Qt::Vertical);
}

void Docks::hide(const Dock& dock) {
  if (dock.widget->isVisible()) heights_[dock.entry.key] = dock.widget->height();
  dock.widget->hide();
}

QList<QAction*> Docks::toggles(Qt::DockWidgetAreas areas) const {
  QList<QAction*> found;
  for (const Dock& dock : docks_) {
    if (areas.testFlag(dock.entry.area)) found.append(dock.toggle);
  }
  return found;
}

QAction* Docks::toggle(const QString& key) const { return find(key).toggle; }

void Docks::resetLayout() {
  heights_.clear();
  for (const Dock& dock : docks_) {
    window_.removeDockWidget(dock.widget);
    window_.addDockWidget(dock.entry.area, dock.widget);
  }
  window_.tabifyDockWidget(find("palette").widget, find("map").widget);
  for (const Dock& dock : docks_) {
    dock.widget->setVisible(dock.entry.shownAtFirst);
    if (!dock.entry.shownAtFirst) continue;
    const int width = dock.entry.area == Qt::LeftDockWidgetArea ? kLeftDockWidth : kRightDockWidth;
    window_.resizeDocks({dock.widget}, {width}, Qt::Horizontal);
  }
  putAway_.clear();
}

QByteArray Docks::layout() const { return putAway_.isEmpty() ? window_.saveState() : putAway_; }

void Docks::restoreLayout(const QByteArray& layout) { window_.restoreState(layout); }

}  // namespace sandtable::editor
