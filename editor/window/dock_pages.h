#pragma once

#include <QScrollArea>

class QStackedWidget;

namespace sandtable::editor {

/// The inside of a dock: one panel for each tab. A panel that is short of room scrolls, so that
/// none is squeezed and none pushes the window off a small screen.
class DockPages final : public QScrollArea {
 public:
  /// At a side, the dock widens to hold its panel.
  explicit DockPages(bool atSide);

  void present(QWidget* panel);
  [[nodiscard]] QSize minimumSizeHint() const override;
  [[nodiscard]] QSize sizeHint() const override;

 protected:
  bool viewportEvent(QEvent* event) override;

 private:
  QStackedWidget* stack_;
  bool atSide_;
};

}  // namespace sandtable::editor
