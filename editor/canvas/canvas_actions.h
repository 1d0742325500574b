#pragma once

#include <QKeySequence>
#include <QList>

class QAction;
class QWidget;

namespace sandtable::editor {

/// The canvas's commands and switches, for menus and tool bars. Each has its text, icon and
/// shortcut, and the switches are checkable.
struct CanvasActions {
  QAction* zoomIn = nullptr;
  QAction* zoomOut = nullptr;
  QAction* zoomReset = nullptr;
  QAction* fit = nullptr;
  QAction* grid = nullptr;
  QAction* snap = nullptr;
  QAction* shapes = nullptr;  ///< Overlay of collision shapes.
  QAction* targets = nullptr;
  QAction* modes = nullptr;
  QAction* frameRate = nullptr;
  QAction* mute = nullptr;
  /// Keys and pointer go to the game. Enabled while a level that takes input is played.
  QAction* gameInput = nullptr;
};

/// Owned by `canvas`, and not yet connected.
CanvasActions makeCanvasActions(QWidget& canvas);
/// An action that `canvas` owns and answers the shortcuts of.
QAction* addCanvasAction(QWidget& canvas, const QString& name, const QString& text,
                         const QString& icon, const QList<QKeySequence>& shortcuts = {});

}  // namespace sandtable::editor
