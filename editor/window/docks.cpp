#include "editor/window/docks.h"

#include <QApplication>
#include <QDockWidget>
#include <QMainWindow>
#include <QTabWidget>
#include <algorithm>

#include "editor/window/dock_pages.h"

namespace sandtable::editor {
namespace {

constexpr int kLeftDockWidth = 176;
constexpr int kRightDockWidth = 312;

/// The uppermost; null if there is none.
QWidget* firstTabStop(const QWidget& part) {
  QWidgetList stops = part.findChildren<QWidget*>();
  stops.removeIf([](const QWidget* widget) {
    return !widget->isVisible() || !widget->isEnabled() ||
           (widget->focusPolicy() & Qt::TabFocus) == 0;
  });
  const auto first = std::ranges::min_element(stops, {}, [&](const QWidget* widget) {
    const QPoint at = widget->mapTo(&part, QPoint());
    return std::pair(at.y(), at.x());
  });
  return first != stops.end() ? *first : nullptr;
}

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
  auto* pages = new DockPages(entry.area != Qt::BottomDockWidgetArea);
  widget->setObjectName("dock_" + entry.key);
  widget->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
  widget->setWidget(pages);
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
  docks_.push_back({std::move(entry), widget, pages, toggle});
}

const Docks::Dock& Docks::find(const QString& key) const {
  const auto found =
      std::ranges::find_if(docks_, [&](const Dock& dock) { return dock.entry.key == key; });
  if (found == docks_.end()) throw std::logic_error("no such dock");
  return *found;
}

void Docks::fill(const Dock& dock) {
  if (tab_ != nullptr) dock.pages->present(tab_->panel(dock.entry));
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
  const bool below = window_.dockWidgetArea(wanted.widget) == Qt::BottomDockWidgetArea;
  // Shift adds a panel and leaves the others as they are.
  const bool arranges = wanted.widget->isHidden() &&
                        !QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier);
  if (arranges && below) {
    for (const Dock* other : shownIn(Qt::BottomDockWidgetArea)) hide(*other);
  }
  opened_.removeAll(key);
  opened_.append(key);
  wanted.widget->show();
  wanted.widget->raise();
  fill(wanted);
  if (arranges && below)
    window_.resizeDocks({wanted.widget}, {heights_.value(key, wanted.entry.height)}, Qt::Vertical);
  if (arranges && !below) makeRoomBeside(wanted);
}

std::vector<const Docks::Dock*> Docks::shownIn(Qt::DockWidgetArea area) const {
  std::vector<const Dock*> shown;
  for (const Dock& dock : docks_) {
    if (!dock.widget->isHidden() && window_.dockWidgetArea(dock.widget) == area)
      shown.push_back(&dock);
  }
  return shown;
}

void Docks::makeRoomBeside(const Dock& newest) {
  std::vector<const Dock*> column = shownIn(window_.dockWidgetArea(newest.widget));
  // The newest stays, then those that are there from the start, then the latest of the others.
  std::ranges::sort(column, std::greater(), [&](const Dock* dock) {
    return std::tuple(dock == &newest, dock->entry.shownAtFirst, opened_.indexOf(dock->entry.key));
  });
  int room = window_.centralWidget()->height();
  QList<QDockWidget*> kept;
  QList<int> heights;
  qsizetype roomiest = 0;
  for (const Dock* dock : column) {
    const QList<QDockWidget*> tabs = window_.tabifiedDockWidgets(dock->widget);
    if (std::ranges::any_of(kept, [&](QDockWidget* other) { return tabs.contains(other); }))
      continue;
    if (dock != &newest && dock->entry.height > room) {
      hide(*dock);
      continue;
    }
    if (dock->entry.shownAtFirst) roomiest = kept.size();
    kept << dock->widget;
    heights << dock->entry.height;
    room -= dock->entry.height;
  }
  heights[roomiest] += std::max(room, 0);
  if (kept.size() > 1) window_.resizeDocks(kept, heights, Qt::Vertical);
}

void Docks::focusNext() {
  if (tab_ == nullptr) return;
  QWidgetList parts;
  for (const Dock& dock : docks_) {
    if (!dock.widget->isHidden() && dock.toggle->isChecked()) parts << dock.pages;
  }
  const auto present = std::ranges::find_if(
      parts, [](const QWidget* part) { return part->isAncestorOf(QApplication::focusWidget()); });
  for (auto next = present == parts.end() ? parts.begin() : present + 1; next != parts.end();
       ++next) {
    if (QWidget* stop = firstTabStop(**next)) return stop->setFocus(Qt::TabFocusReason);
  }
  tab_->setFocus();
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
