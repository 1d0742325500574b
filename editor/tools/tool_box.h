#pragma once

#include "editor/tools/tool.h"

class QActionGroup;

namespace sandtable::editor {

/// A canvas's tools, of which one is chosen, and the commands that act on selected things.
/// Destroy it before the view, or make it the view's child.
class ToolBox : public QObject {
  Q_OBJECT

 public:
  /// Has the standard tools, with Select chosen.
  explicit ToolBox(CanvasView& view, QObject* parent = nullptr);
  ~ToolBox() override;

  /// Returns the action that chooses it.
  QAction* add(std::unique_ptr<Tool> tool);
  /// Checkable, one for each tool, in the order of adding. An action's object name is "tool_KEY".
  [[nodiscard]] QList<QAction*> toolActions() const;
  /// Select All, Duplicate, Delete and the turns; enabled as the selection allows.
  [[nodiscard]] const QList<QAction*>& editActions() const { return editActions_; }

  [[nodiscard]] Tool& current() const { return *current_; }
  /// Null for an unknown key.
  [[nodiscard]] Tool* find(const QString& key) const;
  void choose(const QString& key);

  /// What the Place and Spawner tools put down. Setting it chooses no tool: `choose("place")` does.
  [[nodiscard]] const std::string& typeToPlace() const { return typeToPlace_; }
  void setTypeToPlace(const std::string& type);

 signals:
  void toolChanged();
  void typeToPlaceChanged();

 private:
  void showCursor();

  CanvasView& view_;
  std::vector<std::unique_ptr<Tool>> tools_;
  Tool* current_ = nullptr;
  QActionGroup* group_;
  QList<QAction*> editActions_;
  std::string typeToPlace_;
};

}  // namespace sandtable::editor
