#pragma once

#include <QLabel>
#include <QMessageBox>
#include <QScrollArea>
#include <QToolButton>
#include <functional>

#include "editor/theme/theme.h"

class QBoxLayout;
class QMenu;
class QVBoxLayout;

// Small pieces that panels share. Menus and dialogs never run an event loop of their own, since an
// edit made meanwhile may remove the widget that opened them.

namespace sandtable::editor {

/// One line of plain text that shrinks with an ellipsis. Changing it never moves the layout.
class LineLabel : public QWidget {
 public:
  explicit LineLabel(const QString& text = {}, QColor ThemeColours::* colour = &ThemeColours::text);

  [[nodiscard]] const QString& text() const { return text_; }
  void setText(const QString& text);
  void setColour(QColor ThemeColours::* colour);
  [[nodiscard]] QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QString text_;
  QColor ThemeColours::* colour_;
};

/// A bar filled to a share, with words on it.
class Meter : public QWidget {
 public:
  Meter();
  void present(double share, const QString& words, QColor ThemeColours::* colour);
  [[nodiscard]] const QString& words() const { return words_; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  double share_ = 0;
  QString words_;
  QColor ThemeColours::* colour_ = &ThemeColours::good;
};

/// A column that scrolls, in which Tab follows the layout whenever its widgets were made.
class ScrollColumn : public QScrollArea {
 public:
  ScrollColumn();
  /// Above the stretch at the bottom.
  void add(QWidget* part);

 protected:
  bool focusNextPrevChild(bool next) override;

 private:
  QVBoxLayout* column_;
};

/// A wrapping label of plain text. For `role`, see applyTheme.
QLabel* plainLabel(const QString& text = {}, const char* role = "");
QToolButton* iconButton(const QString& icon, const QString& tip, QObject* context,
                        std::function<void()> clicked);
/// Layouts without margins.
QBoxLayout* tightColumn(QWidget* parent = nullptr, int spacing = 3);
QBoxLayout* tightRow(QWidget* parent = nullptr, int spacing = 2);
/// A label and a control, lined up with the other rows of a form.
QBoxLayout* labelledRow(QWidget* label, QWidget* control);
/// Hides the widget, if any, and deletes it once its handlers have returned.
void discard(QWidget* widget);
/// Scrolls to the widget once it is laid out, and gives `focus`, if any, the keyboard.
void bringIntoView(QWidget* widget, QWidget* focus = nullptr);
/// Lays nested forms out at once, so that no frame shows them half done.
void settleLayouts(const QWidget* widget);
/// Unlike setVisible, costs nothing when nothing changes.
void setShown(QWidget* widget, bool shown);
void embolden(QWidget* widget, double scale = 1);

/// Opens a menu, which deletes itself, under the anchor or else at `position` on the screen.
void popUpMenu(QWidget* anchor, const std::function<void(QMenu&)>& fill, QPoint position = {});
/// A box of plain text that deletes itself; add its buttons, then `open` it.
QMessageBox* messageBox(QWidget* parent, const QString& text, const QString& detail);
/// Says that something could not be done, and why.
void showFailure(QWidget* parent, const QString& what, const QString& cause);

enum class FileUse : std::uint8_t { Open, Save };
/// A file to be saved gets the first suffix of the filter if it has none.
void askForFile(QWidget* parent, FileUse use, const QString& title, const QString& start,
                const QString& filter, std::function<void(const QString&)> chosen);

}  // namespace sandtable::editor
