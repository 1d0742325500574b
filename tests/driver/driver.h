#pragma once

#include <QTemporaryDir>
#include <functional>

#include "editor/document/file_assets.h"
#include "editor/window/main_window.h"

namespace sandtable::editor {
class FieldRow;
}

namespace sandtable::test {

/// Uses a main window of 1366 x 768 as a person would: events go to its native window, so a widget
/// that is covered, clipped or disabled does not answer. It has settings of its own. A step that
/// cannot be done throws std::runtime_error, which fails the test.
class Driver {
 public:
  /// Opens a file or an example; with no name, starts as the program does the first time.
  explicit Driver(const QString& level = {});
  explicit Driver(const Level& level);
  ~Driver();

  [[nodiscard]] editor::MainWindow& window() const { return *window_; }
  [[nodiscard]] editor::OpenLevel& open() const { return window_->workspace().current()->open(); }
  [[nodiscard]] editor::Document& document() const { return open().document; }
  [[nodiscard]] const Level& level() const { return document().level(); }
  /// The value at a dotted path, as text.
  [[nodiscard]] QString value(const QString& path) const;
  /// A path in a folder that goes with the driver.
  [[nodiscard]] QString scratch(const QString& name) const { return folder_.filePath(name); }
  /// Closes the window and starts again with the same settings.
  void restart();

  static void waitFor(const QString& what, const std::function<bool()>& holds);
  /// Lets panels catch up with the last edit.
  static void settle();

  /// The visible widget with this object name, inside `within` or anywhere. `find` waits for it.
  [[nodiscard]] QWidget* shown(const QString& name, const QWidget* within = nullptr) const;
  template <class Widget = QWidget>
  [[nodiscard]] Widget* find(const QString& name, const QWidget* within = nullptr) const {
    Widget* found = nullptr;
    waitFor(name, [&] { return (found = dynamic_cast<Widget*>(shown(name, within))) != nullptr; });
    return found;
  }

  /// Scrolls to the widget first. A null `at` is its middle.
  static void click(QWidget* widget, QPoint at = {}, Qt::MouseButton button = Qt::LeftButton,
                    Qt::KeyboardModifiers modifiers = {});
  /// `midway` is called before the button goes up.
  static void drag(QWidget* widget, QPoint from, QPoint to,
                   const std::function<void()>& midway = {});
  void press(QKeyCombination keys) const;
  void type(const QString& text) const;

  /// Such as {"File", "Open Example", "Invaders"}.
  void chooseFromMenu(const QStringList& titles) const;
  /// Clicks the entry of the open menu.
  static void pick(const QString& text);
  /// Clicks the tool button of the action with this object name, such as "play" or "panel_rules".
  void clickAction(const QString& name) const;
  /// Clicks the row with this text in the list, tree or tab bar.
  static void clickRow(QWidget* list, const QString& text);
  /// Clicks a button of the open message box, and returns what the box said.
  static QString answer(const QString& button);
  /// Types the path into the open file dialog.
  void giveFile(const QString& path) const;

  // The fields of any form, by their dotted paths.
  [[nodiscard]] editor::FieldRow* field(const QString& path) const;
  void enter(const QString& path, const QString& text) const;
  void choose(const QString& path, const QString& option) const;
  void scrub(const QString& path, int pixels) const;
  /// Adds an item to a list; `kind` is the label to pick where there are several.
  void add(const QString& path, const QString& kind = {}) const;

  void clickWorld(Point at, Qt::KeyboardModifiers modifiers = {}) const;
  void dragWorld(Point from, Point to) const;

  /// Saves NAME.png in the folder that SANDTABLE_PICTURES names, if it is set.
  void picture(const QString& name, QWidget* part = nullptr) const;

 private:
  void begin(const std::function<void()>& fill);
  [[nodiscard]] QWindow* keyWindow() const;

  QTemporaryDir folder_;
  editor::FileAssets assets_;
  std::unique_ptr<editor::MainWindow> window_;
};

}  // namespace sandtable::test
