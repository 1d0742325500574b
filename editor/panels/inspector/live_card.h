#pragma once

#include <QFrame>

#include "core/sim/frame.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {

/// What a live unit is doing, and why it is not moving or firing.
class LiveCard : public QFrame {
 public:
  LiveCard();

  /// Shows the first of the frame's selected units.
  void present(const sim::Frame& frame);

 private:
  LineLabel* addLine(const QString& name, const char* key);

  Meter* health_;
  Meter* cargo_;
  LineLabel* mode_;
  LineLabel* target_;
  LineLabel* moving_;
  LineLabel* firing_;
};

}  // namespace sandtable::editor
