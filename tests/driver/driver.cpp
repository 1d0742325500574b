#include "tests/driver/driver.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QSettings>
#include <QTabBar>
#include <QTest>

#include "core/level/edits.h"
#include "editor/document/convert.h"
#include "editor/panels/form/field_row.h"
#include "tests/support/levels.h"

namespace sandtable::test {
namespace {

QString spoken(QString text) { return text.remove('&').remove(u'…'); }

QAction* actionCalled(const QWidget* menu, const QString& text) {
  for (QAction* action : menu->actions()) {
    if (spoken(action->text()) == text) return action;
  }
  throw std::runtime_error("the menu has no " + text.toStdString());
}

void scrollTo(QWidget* widget, QPoint at) {
  Driver::settle();
  for (QWidget* outer = widget; outer != nullptr; outer = outer->parentWidget()) {
    if (auto* area = qobject_cast<QScrollArea*>(outer)) {
      const QPoint inside = widget->mapTo(area->widget(), at);
      area->ensureVisible(inside.x(), inside.y(), 0, 20);
    }
  }
}

template <class Widget>
Widget* waitForShown(const QString& what, QWidget* (*active)()) {
  Widget* found = nullptr;
  Driver::waitFor(what, [&] {
    found = qobject_cast<Widget*>(active());
    return found != nullptr && found->windowHandle() && found->windowHandle()->isExposed();
  });
  return found;
}

}  // namespace

Driver::Driver(const QString& level) {
  begin([&] { level.isEmpty() ? window_->start() : window_->workspace().open(level); });
}

Driver::Driver(const Level& level) {
  begin([&] { window_->workspace().add({level, {}}); });
}

Driver::~Driver() = default;

void Driver::begin(const std::function<void()>& fill) {
  qputenv("XDG_CONFIG_HOME", scratch("config").toUtf8());
  qputenv("XDG_DATA_HOME", scratch("data").toUtf8());
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, scratch("config"));
  QCoreApplication::setOrganizationName("Sandtable");
  QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  window_ = std::make_unique<editor::MainWindow>(table(), assets_);
  window_->setGeometry(0, 0, 1366, 768);
  fill();
  window_->show();
  waitFor("the window", [&] { return window_->windowHandle()->isExposed(); });
  std::ignore = keyWindow();
  settle();
}

void Driver::restart() {
  window_->close();
  window_.reset();
  begin([&] { window_->start(); });
}

QString Driver::value(const QString& path) const {
  return editor::qt(valueText(locate(level(), Path(path.toStdString())).value));
}

void Driver::waitFor(const QString& what, const std::function<bool()>& holds) {
  constexpr int kPatienceMs = 60'000;
  settle();
  if (!QTest::qWaitFor(holds, kPatienceMs))
    throw std::runtime_error("gave up waiting for " + what.toStdString());
}

void Driver::settle() {
  for (int round = 0; round < 3; ++round) {
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }
}

QWidget* Driver::shown(const QString& name, const QWidget* within) const {
  for (QWidget* widget :
       (within != nullptr ? within : window_.get())->findChildren<QWidget*>(name)) {
    if (widget->isVisible()) return widget;
  }
  return nullptr;
}

void Driver::click(QWidget* widget, QPoint at, Qt::MouseButton button,
                   Qt::KeyboardModifiers modifiers) {
  settle();
  if (at.isNull()) at = widget->rect().center();
  scrollTo(widget, at);
  const QPointer<QWindow> native = widget->window()->windowHandle();
  const QPoint place = widget->mapTo(widget->window(), at);
  QTest::mouseMove(native, place);
  QTest::mouseClick(native, button, modifiers, place);
  if (button == Qt::RightButton && QApplication::activePopupWidget() == nullptr)
    throw std::runtime_error("no menu opened");
  settle();
}

void Driver::drag(QWidget* widget, QPoint from, QPoint to, const std::function<void()>& midway) {
  constexpr int kMoves = 8;
  scrollTo(widget, from);
  QWindow* native = widget->window()->windowHandle();
  const QPoint start = widget->mapTo(widget->window(), from);
  QTest::mouseMove(native, start);
  QTest::mousePress(native, Qt::LeftButton, {}, start);
  for (int move = 1; move <= kMoves; ++move) {
    QTest::mouseMove(native, start + (to - from) * move / kMoves);
    settle();
  }
  if (midway) midway();
  QTest::mouseRelease(native, Qt::LeftButton, {}, start + to - from);
  settle();
}

QWindow* Driver::keyWindow() const {
  if (const QWidget* popup = QApplication::activePopupWidget()) return popup->windowHandle();
  QWidget* modal = QApplication::activeModalWidget();
  QWidget* target = modal != nullptr ? modal : window_.get();
  // No window manager is there to do it.
  waitFor("the focus", [&] {
    if (!target->isActiveWindow()) target->activateWindow();
    return QApplication::activeWindow() == target;
  });
  return target->windowHandle();
}

void Driver::press(QKeyCombination keys) const {
  QTest::keyClick(keyWindow(), keys.key(), keys.keyboardModifiers());
  settle();
}

void Driver::type(const QString& text) const {
  for (const char letter : text.toLatin1()) QTest::keyClick(keyWindow(), letter);
  settle();
}

void Driver::chooseFromMenu(const QStringList& titles) const {
  std::ignore = keyWindow();
  QMenuBar* bar = window_->menuBar();
  click(bar, bar->actionGeometry(actionCalled(bar, titles.front())).center());
  for (const QString& title : titles.mid(1)) pick(title);
}

void Driver::pick(const QString& text) {
  QMenu* menu = nullptr;
  // One that is still being filled has only a greyed line.
  waitFor("a menu with " + text, [&] {
    menu = waitForShown<QMenu>("a menu with " + text, QApplication::activePopupWidget);
    return std::ranges::any_of(menu->actions(), &QAction::isEnabled);
  });
  QAction* action = actionCalled(menu, text);
  const bool opensMenu = action->menu() != nullptr;
  click(menu, menu->actionGeometry(action).center());
  if (opensMenu) waitFor(text, [&] { return QApplication::activePopupWidget() == action->menu(); });
}

void Driver::clickAction(const QString& name) const {
  for (QToolButton* button : window_->findChildren<QToolButton*>()) {
    const QAction* action = button->defaultAction();
    if (!button->isVisible() || action == nullptr || action->objectName() != name) continue;
    std::ignore = keyWindow();
    click(button);
    return;
  }
  throw std::runtime_error("no button for " + name.toStdString());
}

void Driver::clickRow(QWidget* list, const QString& text) {
  settle();
  if (auto* view = qobject_cast<QAbstractItemView*>(list)) {
    const QModelIndexList rows =
        view->model()->match(view->model()->index(0, 0), Qt::DisplayRole, text, 1,
                             Qt::MatchExactly | Qt::MatchRecursive);
    if (!rows.isEmpty()) {
      view->scrollTo(rows.front());
      click(view->viewport(), view->visualRect(rows.front()).center());
      return;
    }
  } else if (auto* tabs = qobject_cast<QTabBar*>(list)) {
    for (int i = 0; i < tabs->count(); ++i) {
      if (tabs->tabText(i) != text) continue;
      click(tabs, tabs->tabRect(i).center());
      return;
    }
  }
  throw std::runtime_error("no row " + text.toStdString());
}

QString Driver::answer(const QString& button) {
  auto* box = waitForShown<QMessageBox>("a message box", QApplication::activeModalWidget);
  QString said = box->text();
  for (QAbstractButton* candidate : box->buttons()) {
    if (spoken(candidate->text()) != button) continue;
    click(candidate);
    return said;
  }
  throw std::runtime_error("no button " + button.toStdString() + " under " + said.toStdString());
}

void Driver::giveFile(const QString& path) const {
  auto* dialog = waitForShown<QFileDialog>("a file dialog", QApplication::activeModalWidget);
  const auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
  press(Qt::CTRL | Qt::Key_A);
  type(path);
  if (name->text() != path)
    throw std::runtime_error("the dialog took " + name->text().toStdString());
  if (QApplication::activePopupWidget() != nullptr) press(Qt::Key_Escape);
  press(Qt::Key_Return);
}

editor::FieldRow* Driver::field(const QString& path) const { return find<editor::FieldRow>(path); }

void Driver::enter(const QString& path, const QString& text) const {
  std::ignore = keyWindow();
  click(field(path)->editor()->focusProxy());
  press(Qt::CTRL | Qt::Key_A);
  press(Qt::Key_Backspace);
  type(text);
  press(Qt::Key_Return);
}

void Driver::choose(const QString& path, const QString& option) const {
  click(field(path)->editor()->focusProxy());
  pick(option);
}

void Driver::scrub(const QString& path, int pixels) const {
  QWidget* label = field(path)->label();
  drag(label, label->rect().center(), label->rect().center() + QPoint(pixels, 0));
}

void Driver::add(const QString& path, const QString& kind) const {
  click(find("add", find(path)));
  if (!kind.isEmpty()) pick(kind);
}

void Driver::clickWorld(Point at, Qt::KeyboardModifiers modifiers) const {
  std::ignore = keyWindow();
  click(open().view.viewport(), open().view.viewportAt(at).toPoint(), Qt::LeftButton, modifiers);
}

void Driver::dragWorld(Point from, Point to) const {
  std::ignore = keyWindow();
  const editor::CanvasView& view = open().view;
  drag(view.viewport(), view.viewportAt(from).toPoint(), view.viewportAt(to).toPoint());
}

void Driver::picture(const QString& name, QWidget* part) const {
  const QString folder = qEnvironmentVariable("SANDTABLE_PICTURES");
  if (folder.isEmpty()) return;
  QTest::qWait(300);
  (part != nullptr ? part : window_.get())->grab().save(folder + "/" + name + ".png");
}

}  // namespace sandtable::test
