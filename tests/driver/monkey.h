#pragma once

#include <QTimer>
#include <random>

#include "tests/driver/driver.h"

class QFileDialog;
class QMenu;

namespace sandtable::test {

/// Clicks, drags and types at random in a driver's window. It names only files in the driver's
/// folder, and keeps the sound off. QT_LOGGING_RULES=monkey.debug=true prints each action.
class Monkey : public QObject {
 public:
  Monkey(Driver& driver, std::uint64_t seed);

  /// One gesture: a click, a drag, a turn of the wheel, a key, or a typed value.
  void act();
  /// Cancels every menu and dialog.
  void backOut();

 private:
  /// Holds back the window's painting, which costs more than all the rest, until `paint`.
  bool eventFilter(QObject* watched, QEvent* event) override;
  void paint();

  [[nodiscard]] int below(qsizetype limit);
  [[nodiscard]] bool oneIn(int chances) { return below(chances) == 0; }
  template <class Items>
  [[nodiscard]] auto anyOf(const Items& items) {
    return *std::next(std::begin(items), below(std::ssize(items)));
  }
  [[nodiscard]] QPoint pointIn(const QRect& area);
  [[nodiscard]] Qt::KeyboardModifiers modifiers();
  /// Null if nothing in it can be used.
  [[nodiscard]] QWidget* controlIn(QWidget* root);

  void useWindow();
  void useCanvas(editor::OpenLevel& open);
  /// As a click on a problem does. It brings the inspector to pages that chance would seldom find.
  void showAnyRecord(editor::OpenLevel& open);
  void usePanel();
  void useMenu(QMenu& menu);
  void useDialog(QWidget& dialog);
  void useFileDialog(QFileDialog& dialog);
  void use(QWidget* control);
  void pressShortcut();

  void click(QWidget* widget, QPoint at, Qt::MouseButton button = Qt::LeftButton,
             Qt::KeyboardModifiers held = {});
  void drag(QWidget* widget, QPoint from, QPoint to);
  void point(QWidget* widget, QPoint at);
  void press(QKeyCombination keys);
  void type(const QString& text);
  [[nodiscard]] QWindow* keyWindow() const;

  Driver& driver_;
  std::mt19937_64 random_;
  /// Works the menus that Qt runs in an event loop of their own, while `act` waits for them.
  QTimer nestedLoop_;
  bool painting_ = false;
};

}  // namespace sandtable::test
