#pragma once

#include <QAction>
#include <functional>

namespace sandtable::editor {

enum class Menu : std::uint8_t { File, Edit, Arrange, Level, Tools, Play, View, Help };

/// `icon` names a bundled icon, or is empty. The action's object name is its text in lower case
/// with _ between words, such as "save_as".
QAction* makeAction(QObject* parent, const QString& text, const QString& icon,
                    const QKeySequence& shortcut, std::function<void()> run);
/// Puts the action's shortcut, if any, in its tooltip.
QAction* withShortcutTip(QAction* action);
/// Commits what is being typed in a field, as before saving or playing.
void commitTyping();

}  // namespace sandtable::editor
