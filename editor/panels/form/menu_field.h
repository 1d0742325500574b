#pragma once

#include <QAbstractButton>

#include "editor/panels/widgets.h"

namespace sandtable::editor {

/// A drop-down whose options are gathered only when it opens, so showing a value costs nothing.
class MenuField : public QAbstractButton {
 public:
  MenuField();

  /// The placeholder shows, faintly, when the text is empty.
  void present(const QString& text, const QString& placeholder);
  [[nodiscard]] const QString& shownText() const { return shown_; }
  [[nodiscard]] QSize sizeHint() const override;

  std::function<void(QMenu&)> fill;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QString shown_;
  bool faint_ = false;
};

/// Adds users' text to a menu, with a tick if it is chosen.
QAction* addOption(QMenu& menu, const QString& text, bool chosen, std::function<void()> choose);

}  // namespace sandtable::editor
