#include "editor/tools/edit_commands.h"

#include <QAction>

#include "core/level/edits.h"
#include "core/level/groups.h"
#include "editor/tools/selected_things.h"

namespace sandtable::editor {
namespace {

void duplicateSelected(CanvasView& view) {
  Document& document = view.document();
  std::vector<Record> copies = selectedThings(view.play());
  if (copies.empty()) return;
  const Record& map = document.level().map();
  const Point aside = Point{map.get(kMap.tileWidth), map.get(kMap.tileHeight)} * 0.5;
  IdMap fresh;
  for (Record& copy : copies) {
    fresh[copy.key()] = document.newThingId();
    copy = shifted(copy, aside);
  }
  copies =
      copiesOf(document.level(), std::move(copies), fresh, [&] { return document.newThingId(); });
  Keys ids = List(copies).keys();
  document.edit(QObject::tr("Duplicate"), withThings(document.level(), std::move(copies)));
  document.select({.things = std::move(ids)});
}

void deleteSelected(CanvasView& view) {
  Document& document = view.document();
  Keys ids = document.selection().things;
  if (ids.empty()) {
    for (const Record& thing : selectedThings(view.play())) ids.push_back(thing.key());
  }
  if (ids.empty()) return;
  document.select({});
  document.edit(QObject::tr("Delete"), withThings(document.level(), {}, ids));
}

void turnSelected(CanvasView& view, double degrees) {
  std::vector<Record> things = turnedTogether(selectedThings(view.play()), degrees);
  if (things.empty()) return;
  view.document().edit(QObject::tr("Turn"), withThings(view.document().level(), std::move(things)));
}

}  // namespace

QList<QAction*> makeEditCommands(CanvasView& view) {
  QList<QAction*> actions;
  const auto add = [&](const char* name, const QString& text, const char* icon,
                       const QList<QKeySequence>& shortcuts, const std::function<void()>& run) {
    actions << addCanvasAction(view, name, text, icon, shortcuts);
    QObject::connect(actions.back(), &QAction::triggered, &view, [&view, run] {
      view.abortGesture();
      run();
    });
  };
  add("select_all", QObject::tr("Select All"), "select", {QKeySequence::SelectAll},
      [&view] { view.document().select({.things = view.document().level().things().keys()}); });
  add("duplicate", QObject::tr("Duplicate"), "duplicate", {Qt::CTRL | Qt::Key_D},
      [&view] { duplicateSelected(view); });
  add("delete", QObject::tr("Delete"), "delete", {Qt::Key_Delete, Qt::Key_Backspace},
      [&view] { deleteSelected(view); });
  add("turn_right", QObject::tr("Turn Right"), "rotate", {Qt::Key_Z},
      [&view] { turnSelected(view, 90); });
  add("turn_left", QObject::tr("Turn Left"), "revert", {Qt::SHIFT | Qt::Key_Z},
      [&view] { turnSelected(view, -90); });

  const auto enable = [&view, actions] {
    const Selection& selection = view.document().selection();
    const bool any = !selection.things.empty() ||
                     (!selection.live.empty() && !selectedThings(view.play()).empty());
    for (QAction* action : actions.mid(1)) action->setEnabled(any);
  };
  QObject::connect(&view.document(), &Document::selectionChanged, &view, enable);
  QObject::connect(&view.play(), &PlayController::frameChanged, &view, enable);
  enable();
  return actions;
}

}  // namespace sandtable::editor
