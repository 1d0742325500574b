#include "tests/driver/monkey.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialogButtonBox>
#include <QDirIterator>
#include <QDockWidget>
#include <QFileDialog>
#include <QLineEdit>
#include <QLoggingCategory>
#include <QMenu>
#include <QMenuBar>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QStatusBar>
#include <QTest>
#include <QThread>
#include <QToolBar>
#include <array>

#include "editor/canvas/scene/level_scene.h"
#include "editor/document/convert.h"

namespace sandtable::test {
namespace {

Q_LOGGING_CATEGORY(monkeyLog, "monkey", QtWarningMsg)

/// None leads out of a folder when it is taken for a path.
const QStringList& monkeyWords() {
  static const QStringList kWords =
      QString(
          "|0|0|1|1|2|3|5|8|16|40|90|250|-1|-30|0.5|0,25|1e-9|1e30|nan|2..5|5..2|1/0|0/0|time|"
          "2 * time + 1|wave|sqrt(-1)|(|a|b|player|enemy|new name|<b>x</b> & y|%1 %2|Žluť 敵|\"\\|"
          "#80ff00|Space, A")
          .split('|');
  return kWords;
}

constexpr std::array kPlainKeys{
    Qt::Key_Escape, Qt::Key_Return, Qt::Key_Tab,  Qt::Key_Delete, Qt::Key_Backspace, Qt::Key_Left,
    Qt::Key_Right,  Qt::Key_Up,     Qt::Key_Down, Qt::Key_Space,  Qt::Key_Home,      Qt::Key_End,
    Qt::Key_F2,     Qt::Key_1,      Qt::Key_2,    Qt::Key_A,      Qt::Key_W,         Qt::Key_X};

void collectControls(QWidget* widget, QWidgetList& controls) {
  const qsizetype before = controls.size();
  for (QObject* child : widget->children()) {
    auto* part = qobject_cast<QWidget*>(child);
    if (part != nullptr && !part->isWindow() && part->isVisible() && part->isEnabled() &&
        !part->size().isEmpty())
      collectControls(part, controls);
  }
  if (controls.size() == before || qobject_cast<QTabBar*>(widget) != nullptr) controls << widget;
}

QList<QAction*> usableActions(const QWidget& menu) {
  QList<QAction*> actions = menu.actions();
  actions.removeIf([](const QAction* action) {
    return action->isSeparator() || !action->isEnabled() || !action->isVisible();
  });
  return actions;
}

QPoint keptInside(const QWindow& window, QPoint at) {
  return {std::clamp(at.x(), 1, std::max(window.width() - 1, 1)),
          std::clamp(at.y(), 1, std::max(window.height() - 1, 1))};
}

/// A window that has gone cannot hear of it, but the button must still come up.
void releaseButton(QWindow* window, QWindow* other, Qt::MouseButton button,
                   Qt::KeyboardModifiers held, QPoint at) {
  QTest::mouseRelease(window != nullptr ? window : other, button, held,
                      window != nullptr ? keptInside(*window, at) : QPoint(-1, -1));
}

QPoint inWindow(QWidget* widget, QPoint at) {
  for (QWidget* outer = widget; !outer->isWindow(); outer = outer->parentWidget()) {
    auto* area = qobject_cast<QScrollArea*>(outer);
    if (area == nullptr || area->widget() == nullptr || !area->widget()->isAncestorOf(widget))
      continue;
    const QPoint inside = widget->mapTo(area->widget(), at);
    area->ensureVisible(inside.x(), inside.y(), 0, 20);
  }
  return keptInside(*widget->window()->windowHandle(), widget->mapTo(widget->window(), at));
}

void keepSilent(const editor::LevelTab* tab) {
  auto* mute = tab->findChild<QAction*>("mute");
  mute->setChecked(true);
  mute->setEnabled(false);
}

}  // namespace

Monkey::Monkey(Driver& driver, std::uint64_t seed) : driver_(driver), random_(seed) {
  editor::Workspace& workspace = driver.window().workspace();
  for (const editor::LevelTab* tab : workspace.levels()) keepSilent(tab);
  connect(&workspace, &editor::Workspace::levelAdded, this, keepSilent);
  QDir().mkpath(driver.scratch("files/below"));
  QImage picture(96, 32, QImage::Format_ARGB32);
  picture.fill(Qt::darkCyan);
  picture.save(driver.scratch("files/strip.png"));

  connect(&nestedLoop_, &QTimer::timeout, this, [this] {
    if (QThread::currentThread()->loopLevel() == 0) return;
    if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) return useMenu(*menu);
    press(Qt::Key_Escape);
  });
  nestedLoop_.start(10);
  driver.window().installEventFilter(this);
}

bool Monkey::eventFilter(QObject* /*watched*/, QEvent* event) {
  return event->type() == QEvent::UpdateRequest && !painting_;
}

void Monkey::paint() {
  const QScopedValueRollback allowed(painting_, true);
  QEvent request(QEvent::UpdateRequest);
  QCoreApplication::sendEvent(&driver_.window(), &request);
}

int Monkey::below(qsizetype limit) { return static_cast<int>(random_() % limit); }

QPoint Monkey::pointIn(const QRect& area) {
  return area.topLeft() +
         QPoint{below(std::max(area.width(), 1)), below(std::max(area.height(), 1))};
}

Qt::KeyboardModifiers Monkey::modifiers() {
  if (!oneIn(5)) return {};
  return anyOf(std::array{Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier});
}

QWidget* Monkey::controlIn(QWidget* root) {
  QWidgetList controls;
  if (root->isVisible()) collectControls(root, controls);
  // Labels and gaps outnumber what takes a value, which is where the edits come from.
  QWidgetList inputs = controls;
  inputs.removeIf(
      [](const QWidget* control) { return (control->focusPolicy() & Qt::ClickFocus) == 0; });
  if (!inputs.isEmpty() && oneIn(2)) return anyOf(inputs);
  return controls.isEmpty() ? nullptr : anyOf(controls);
}

void Monkey::act() {
  // It may have chosen Quit.
  if (!driver_.window().isVisible()) driver_.window().show();
  QWidget* popup = QApplication::activePopupWidget();
  QWidget* modal = QApplication::activeModalWidget();
  if (auto* menu = qobject_cast<QMenu*>(popup)) {
    useMenu(*menu);
  } else if (auto* files = qobject_cast<QFileDialog*>(modal)) {
    useFileDialog(*files);
  } else if (popup != nullptr || modal != nullptr) {
    useDialog(popup != nullptr ? *popup : *modal);
  } else {
    useWindow();
  }
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  QCoreApplication::processEvents();
  paint();
}

void Monkey::backOut() {
  painting_ = true;
  Driver::waitFor("menus and dialogs to close", [] {
    QWidget* front = QApplication::activePopupWidget();
    if (front == nullptr) front = QApplication::activeModalWidget();
    if (front != nullptr) front->close();
    return front == nullptr;
  });
  Driver::settle();
}

void Monkey::useWindow() {
  editor::MainWindow& window = driver_.window();
  editor::LevelTab* tab = window.workspace().current();
  const int roll = below(100);
  if (roll < 6) {
    QMenuBar* bar = window.menuBar();
    return click(bar, bar->actionGeometry(anyOf(usableActions(*bar))).center());
  }
  if (tab == nullptr || roll < 8) return use(controlIn(&window));
  if (roll < 28) return useCanvas(tab->open());
  if (roll < 36) return use(controlIn(tab));
  if (roll < 39) return use(controlIn(window.statusBar()));
  if (roll < 42) return use(controlIn(window.findChild<QToolBar*>("main_bar")));
  if (roll < 50) return pressShortcut();
  if (roll < 54) return press(modifiers() | anyOf(kPlainKeys));
  if (roll < 57) return showAnyRecord(tab->open());
  usePanel();
}

void Monkey::useCanvas(editor::OpenLevel& open) {
  QWidget* canvas = open.view.viewport();
  QPoint at = pointIn(canvas->rect());
  const List& things = open.document.level().things();
  if (!things.empty() && oneIn(2)) {
    const QRectF bounds =
        open.view.levelScene().placed().boundsOf({things[below(std::ssize(things))].key()});
    const QPointF place =
        open.view.viewportAt(editor::pointOf(oneIn(4) ? bounds.bottomRight() : bounds.center()));
    if (QRectF(canvas->rect()).contains(place)) at = place.toPoint();
  }
  point(canvas, at);
}

void Monkey::showAnyRecord(editor::OpenLevel& open) {
  const ListField& list =
      *anyOf(std::array{&kLevel.types, &kLevel.types, &kLevel.weapons, &kLevel.things});
  const List& items = open.document.level().list(list);
  if (items.empty()) return;
  const Path item = Path(list) / items[below(std::ssize(items))].key();
  qCDebug(monkeyLog) << "show" << item.text().c_str();
  open.reveal(item);
}

void Monkey::usePanel() {
  QList<QDockWidget*> docks =
      driver_.window().findChildren<QDockWidget*>(Qt::FindDirectChildrenOnly);
  docks.removeIf([](const QDockWidget* dock) { return dock->visibleRegion().isEmpty(); });
  use(controlIn(docks.isEmpty() ? driver_.window().statusBar() : anyOf(docks)->widget()));
}

void Monkey::useMenu(QMenu& menu) {
  const QList<QAction*> actions = usableActions(menu);
  if (actions.isEmpty() || oneIn(12)) return press(Qt::Key_Escape);
  QAction* action = anyOf(actions);
  qCDebug(monkeyLog) << "pick" << action->text();
  click(&menu, pointIn(menu.actionGeometry(action)));
}

void Monkey::useDialog(QWidget& dialog) {
  if (oneIn(10)) return press(Qt::Key_Escape);
  auto* buttons = dialog.findChild<QDialogButtonBox*>();
  use(controlIn(buttons != nullptr && oneIn(3) ? buttons : &dialog));
}

void Monkey::useFileDialog(QFileDialog& dialog) {
  // Stray clicks here would browse, rename and delete the machine's files.
  QStringList files;
  if (dialog.acceptMode() == QFileDialog::AcceptSave) {
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    const QString suffix = dialog.defaultSuffix();
    const QString name = suffix.isEmpty() ? "folder" + QString::number(random_()) : "a." + suffix;
    files = {driver_.scratch("files/" + name), driver_.scratch("files/below/" + name)};
  } else {
    const QString filter = dialog.nameFilters().value(0).section('(', -1).remove(')');
    QDirIterator found(driver_.scratch("files"), oneIn(6) ? QStringList() : filter.split(' '),
                       QDir::Files, QDirIterator::Subdirectories);
    while (found.hasNext()) files << found.next();
    files.sort();
  }
  if (files.isEmpty() || oneIn(8)) return dialog.reject();
  const QString file = anyOf(files);
  qCDebug(monkeyLog) << dialog.windowTitle() << file;
  dialog.findChild<QLineEdit*>("fileNameEdit")->setText(file);
  static_cast<QDialog&>(dialog).accept();
}

void Monkey::use(QWidget* control) {
  if (control == nullptr) return press(Qt::Key_Escape);
  const QPoint at = pointIn(control->rect());
  if (qobject_cast<QAbstractButton*>(control) != nullptr)
    return click(control, control->rect().center(), Qt::LeftButton, modifiers());
  if (const auto* line = qobject_cast<QLineEdit*>(control); line != nullptr && !oneIn(6)) {
    click(control, at);
    if (qobject_cast<QFileDialog*>(QApplication::activeModalWidget()) != nullptr) return;
    press(Qt::CTRL | Qt::Key_A);
    return type(anyOf(monkeyWords()));
  }
  point(control, at);
}

void Monkey::pressShortcut() {
  if (oneIn(2)) {
    return press(anyOf(std::array<QKeyCombination, 8>{Qt::CTRL | Qt::Key_Z, Qt::CTRL | Qt::Key_Z,
                                                      Qt::CTRL | Qt::Key_Y, Qt::Key_F5, Qt::Key_F6,
                                                      Qt::Key_F7, Qt::Key_F8, Qt::Key_F10}));
  }
  QList<QAction*> actions;
  for (const QAction* title : driver_.window().menuBar()->actions())
    actions << usableActions(*title->menu());
  actions.removeIf([](const QAction* action) { return action->shortcut().isEmpty(); });
  press(anyOf(actions)->shortcut()[0]);
}

void Monkey::point(QWidget* widget, QPoint at) {
  const int roll = below(20);
  if (roll < 10) return click(widget, at, Qt::LeftButton, modifiers());
  if (roll < 12) return click(widget, at, Qt::RightButton);
  if (roll < 17) return drag(widget, at, at + pointIn({-120, -120, 240, 240}));
  QWindow* native = widget->window()->windowHandle();
  const QPoint place = inWindow(widget, at);
  qCDebug(monkeyLog) << (roll < 19 ? "double-click" : "wheel") << widget << at;
  if (roll < 19) {
    // The first click may open a dialog or close this one.
    const QPointer<QWindow> alive = native;
    QTest::mouseClick(native, Qt::LeftButton, {}, place, 1);
    if (alive && QApplication::activeModalWidget() == nullptr &&
        QApplication::activePopupWidget() == nullptr)
      QTest::mouseDClick(native, Qt::LeftButton, {}, place);
    return;
  }
  QWheelEvent wheel(place, native->mapToGlobal(place), {}, {0, oneIn(2) ? 240 : -240}, {},
                    modifiers(), Qt::NoScrollPhase, false);
  QCoreApplication::sendEvent(native, &wheel);
}

void Monkey::click(QWidget* widget, QPoint at, Qt::MouseButton button, Qt::KeyboardModifiers held) {
  qCDebug(monkeyLog) << "click" << widget << widget->accessibleName() << at << button << held;
  const QPointer<QWindow> native = widget->window()->windowHandle();
  const bool inMenu = qobject_cast<QMenu*>(widget) != nullptr;
  const QPoint place = inWindow(widget, at);
  if (inMenu) QTest::mouseMove(native, place);
  if (native) QTest::mousePress(native, button, held, place);
  releaseButton(native, driver_.window().windowHandle(), button, held, place);
}

void Monkey::drag(QWidget* widget, QPoint from, QPoint to) {
  qCDebug(monkeyLog) << "drag" << widget << from << to;
  const QPointer<QWindow> native = widget->window()->windowHandle();
  const QPoint start = inWindow(widget, from);
  const QPoint end = start + to - from;
  const Qt::KeyboardModifiers held = modifiers();
  QTest::mousePress(native, Qt::LeftButton, held, start);
  if (native) QTest::mouseMove(native, keptInside(*native, (start + end) / 2));
  paint();
  // A key in the middle of a drag finds the gestures that outlive what they hold.
  if (oneIn(6)) oneIn(2) ? pressShortcut() : press(anyOf(kPlainKeys));
  if (native) QTest::mouseMove(native, keptInside(*native, end));
  releaseButton(native, driver_.window().windowHandle(), Qt::LeftButton, held, end);
}

QWindow* Monkey::keyWindow() const {
  if (const QWidget* popup = QApplication::activePopupWidget()) return popup->windowHandle();
  QWidget* modal = QApplication::activeModalWidget();
  QWidget* target = modal != nullptr ? modal : &driver_.window();
  // No window manager is there to do it.
  if (!target->isActiveWindow()) target->activateWindow();
  return target->windowHandle();
}

void Monkey::press(QKeyCombination keys) {
  qCDebug(monkeyLog) << "press" << QKeySequence(keys).toString();
  if (qobject_cast<QFileDialog*>(QApplication::activeModalWidget()) != nullptr) return;
  const QString text = keys.key() < Qt::Key_AsciiTilde && !keys.keyboardModifiers()
                           ? QString(QChar(keys.key()).toLower())
                           : QString();
  QTest::simulateEvent(keyWindow(), true, keys.key(), keys.keyboardModifiers(), text, false);
  QTest::simulateEvent(keyWindow(), false, keys.key(), keys.keyboardModifiers(), text, false);
}

void Monkey::type(const QString& text) {
  qCDebug(monkeyLog) << "type" << text;
  // As an input method sends it: one event, in any script.
  if (text.isEmpty()) {
    press(Qt::Key_Backspace);
  } else if (QWidget* focused = QApplication::focusWidget()) {
    QInputMethodEvent typed;
    typed.setCommitString(text);
    QCoreApplication::sendEvent(focused, &typed);
  }
  if (!oneIn(6)) press(oneIn(4) ? Qt::Key_Tab : Qt::Key_Return);
}

}  // namespace sandtable::test
