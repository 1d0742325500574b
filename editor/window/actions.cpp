#include "editor/window/actions.h"

#include <QApplication>
#include <QWidget>

#include "editor/theme/theme.h"

namespace sandtable::editor {

QAction* makeAction(QObject* parent, const QString& text, const QString& icon,
                    const QKeySequence& shortcut, std::function<void()> run) {
  auto* action = new QAction(text, parent);
  action->setObjectName(action->iconText().remove(u'…').toLower().replace(' ', '_'));
  if (!icon.isEmpty()) action->setIcon(themedIcon(icon));
  action->setShortcut(shortcut);
  QObject::connect(action, &QAction::triggered, parent, [run = std::move(run)] {
    commitTyping();
    run();
  });
  return withShortcutTip(action);
}

QAction* withShortcutTip(QAction* action) {
  const QString keys = action->shortcut().toString(QKeySequence::NativeText);
  const QString hint = "(" + keys + ")";
  if (!keys.isEmpty() && !action->toolTip().contains(hint))
    action->setToolTip(action->toolTip() + "  " + hint);
  return action;
}

void commitTyping() {
  QWidget* focused = QApplication::focusWidget();
  if (focused == nullptr || !focused->testAttribute(Qt::WA_InputMethodEnabled)) return;
  if (!focused->inherits("QLineEdit") && !focused->inherits("QAbstractSpinBox")) return;
  focused->clearFocus();
  focused->setFocus();
}

}  // namespace sandtable::editor
