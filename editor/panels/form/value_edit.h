#pragma once

#include <QLineEdit>
#include <functional>

class QCompleter;

namespace sandtable::editor {

/// A line of text that stands for a value in the level. What is being typed is never overwritten;
/// Enter or leaving commits it and Esc drops it.
class ValueEdit : public QLineEdit {
 public:
  ValueEdit();

  /// `restart` drops what was typed, as when the edit comes to stand for another record.
  void present(const QString& text, bool restart = false);
  /// Faint text at the right, such as a unit, shown where there is room.
  void setSuffix(const QString& suffix);
  [[nodiscard]] const QString& suffix() const { return suffix_; }

  /// Returns false to keep the text for mending.
  std::function<bool(const std::string& text)> commit;
  std::function<void()> dropped;
  /// Up and Down.
  std::function<void(double steps)> step;
  /// The names to offer for the word being typed.
  std::function<QStringList()> completions;

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void focusInEvent(QFocusEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void finish();
  void offerCompletions();
  [[nodiscard]] QString wordBeingTyped() const;

  QString presented_;
  QString suffix_;
  QCompleter* completer_ = nullptr;
  bool typing_ = false;
  bool justFocused_ = false;
};

}  // namespace sandtable::editor
