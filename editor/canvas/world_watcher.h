#pragma once

#include "editor/canvas/canvas_view.h"

namespace sandtable::editor {

/// While one lives, the canvas asks for frames with every sprite, not only those near the view.
class WorldWatcher final : public QObject {
 public:
  explicit WorldWatcher(CanvasView& view) : QObject(&view) { setObjectName(kName); }

  static bool watches(const CanvasView& view) {
    return view.findChild<QObject*>(kName, Qt::FindDirectChildrenOnly) != nullptr;
  }

 private:
  static constexpr const char* kName = "world_watcher";
};

}  // namespace sandtable::editor
