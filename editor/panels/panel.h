#pragma once

#include <QTimer>
#include <QWidget>

#include "editor/panels/open_level.h"

namespace sandtable::editor {

/// A panel that follows an open level. `refresh` is called once for any number of edits and
/// selections, ten times a second during play, and never while the panel is hidden.
class Panel : public QWidget {
 public:
  explicit Panel(OpenLevel& openLevel);

 protected:
  virtual void refresh() = 0;
  void refreshSoon();
  void showEvent(QShowEvent* event) override;

  [[nodiscard]] OpenLevel& open() const { return open_; }
  [[nodiscard]] Document& document() const { return open_.document; }
  [[nodiscard]] const Level& level() const { return open_.document.level(); }

 private:
  OpenLevel& open_;
  QTimer due_;
};

}  // namespace sandtable::editor
