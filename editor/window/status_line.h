#pragma once

#include <QPointer>
#include <QTimer>
#include <QWidget>

#include "editor/panels/open_level.h"

namespace sandtable::editor {

class LineLabel;

/// The chosen tool's hint or a passing message, the pointer's place and the zoom.
class StatusLine : public QWidget {
 public:
  StatusLine();

  /// Null for no level.
  void follow(OpenLevel* open);

 private:
  void showHint();
  void showZoom();

  QPointer<OpenLevel> open_;
  std::unique_ptr<QObject> listener_;  ///< Its connections end with it.
  LineLabel* words_;
  LineLabel* place_;
  LineLabel* zoom_;
  QTimer passing_;
};

}  // namespace sandtable::editor
