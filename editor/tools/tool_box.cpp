#include "editor/tools/tool_box.h"

#include <QActionGroup>

#include "editor/tools/edit_commands.h"
#include "editor/tools/place_tool.h"
#include "editor/tools/select_tool.h"
#include "editor/tools/spawner_tool.h"

namespace sandtable::editor {

ToolBox::ToolBox(CanvasView& view, QObject* parent)
    : QObject(parent),
      view_(view),
      group_(new QActionGroup(this)),
      editActions_(makeEditCommands(view)) {
  add(std::make_unique<SelectTool>(view));
  add(std::make_unique<PlaceTool>(view, *this));
  add(std::make_unique<SpawnerTool>(view, *this));
  connect(view.commands().gameInput, &QAction::toggled, this, &ToolBox::showCursor);
  // A renamed type keeps its row, and stays the one to place.
  connect(&view.document(), &Document::levelChanged, this, [this](const Level& before) {
    const List& types = view_.document().level().types();
    const auto row = before.types().indexOf(typeToPlace_);
    if (row && !types.indexOf(typeToPlace_) && types.size() == before.types().size())
      setTypeToPlace(types[*row].key());
  });
  choose("select");
}

ToolBox::~ToolBox() { view_.setInput(nullptr); }

QAction* ToolBox::add(std::unique_ptr<Tool> tool) {
  const ToolInfo& info = tool->info();
  QAction* action =
      addCanvasAction(view_, "tool_" + info.key, info.name, info.icon, {info.shortcut});
  action->setCheckable(true);
  group_->addAction(action);
  connect(action, &QAction::triggered, this, [this, key = info.key] { choose(key); });
  tools_.push_back(std::move(tool));
  return action;
}

QList<QAction*> ToolBox::toolActions() const { return group_->actions(); }

Tool* ToolBox::find(const QString& key) const {
  for (const std::unique_ptr<Tool>& tool : tools_) {
    if (tool->info().key == key) return tool.get();
  }
  return nullptr;
}

void ToolBox::choose(const QString& key) {
  Tool* tool = find(key);
  if (tool == nullptr) return;
  view_.commands().gameInput->setChecked(false);
  if (tool == current_) return;
  view_.setInput(tool);
  if (current_ != nullptr) current_->deactivate();
  current_ = tool;
  for (QAction* action : group_->actions()) {
    if (action->objectName() == "tool_" + key) action->setChecked(true);
  }
  showCursor();
  tool->activate();
  emit toolChanged();
}

void ToolBox::showCursor() {
  view_.setCursor(view_.showsGame() ? Qt::ArrowCursor : current_->info().cursor);
}

void ToolBox::setTypeToPlace(const std::string& type) {
  if (std::exchange(typeToPlace_, type) != type) emit typeToPlaceChanged();
}

}  // namespace sandtable::editor
