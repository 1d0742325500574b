#include "editor/canvas/canvas_actions.h"

#include <QAction>
#include <QSettings>
#include <QWidget>

#include "editor/theme/theme.h"

namespace sandtable::editor {

QAction* addCanvasAction(QWidget& canvas, const QString& name, const QString& text,
                         const QString& icon, const QList<QKeySequence>& shortcuts) {
  auto* action = new QAction(themedIcon(icon), text, &canvas);
  action->setObjectName(name);
  action->setShortcuts(shortcuts);
  canvas.addAction(action);
  return action;
}

CanvasActions makeCanvasActions(QWidget& canvas) {
  const auto command = [&](const char* name, const char* text, const char* icon,
                           const QString& shortcuts = {}) {
    return addCanvasAction(
        canvas, name, QObject::tr(text), icon,
        shortcuts.isEmpty() ? QList<QKeySequence>() : QKeySequence::listFromString(shortcuts));
  };
  const auto toggle = [](QAction* action) {
    action->setCheckable(true);
    return action;
  };
  const auto remembered = [&](QAction* action, bool initial) {
    const QString key = "canvas/" + action->objectName();
    toggle(action)->setChecked(QSettings().value(key, initial).toBool());
    QObject::connect(action, &QAction::triggered, action,
                     [key](bool on) { QSettings().setValue(key, on); });
    return action;
  };
  return {
      .zoomIn = command("zoom_in", "Zoom In", "zoom-in", "Ctrl++; Ctrl+="),
      .zoomOut = command("zoom_out", "Zoom Out", "zoom-out", "Ctrl+-"),
      .zoomReset = command("zoom_reset", "Actual Size", "zoom-reset", "Ctrl+0"),
      .fit = command("fit", "Fit the Level", "zoom-fit", "Ctrl+/"),
      .grid = remembered(command("grid", "Grid", "grid", "Ctrl+G"), true),
      .snap = remembered(command("snap", "Snap to Grid", "snap", "Ctrl+Shift+G"), false),
      .shapes = toggle(command("shapes", "Collision Shapes", "outline")),
      .targets = toggle(command("targets", "Targets", "weapon")),
      .modes = toggle(command("modes", "Modes", "mode")),
      .frameRate = remembered(command("frame_rate", "Frame Rate", "chart", "F3"), false),
      .mute = remembered(command("mute", "Mute", "mute", "Ctrl+M"), false),
      .gameInput = toggle(command("game_input", "Take the Player's Controls", "keyboard", "F6")),
  };
}

}  // namespace sandtable::editor
