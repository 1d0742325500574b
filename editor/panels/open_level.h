#pragma once

#include "editor/document/problems.h"
#include "editor/tools/tool_box.h"

namespace sandtable::editor {

/// A level that is open in a tab, with all that belongs to it. Panels are made from one.
class OpenLevel : public QObject {
  Q_OBJECT

 public:
  OpenLevel(const FieldTable& table, const Assets& assets, LoadedLevel loaded);

  /// Selects the record that holds the path and shows the field in the inspector.
  void reveal(const Path& path);

  /// The key of the type that the selection is about: a placed or live unit's, or the type itself.
  [[nodiscard]] std::string selectedType() const;

  Document document;
  Problems problems{document};
  PlayController play{document};
  CanvasView view{play};
  ToolBox tools{view};

 signals:
  void revealed(const sandtable::Path& path);
  /// A short sentence for the status bar.
  void said(const QString& message);
};

}  // namespace sandtable::editor
