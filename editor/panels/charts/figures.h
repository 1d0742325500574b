#pragma once

#include <QString>
#include <functional>

#include "core/level/level.h"

class QMenu;
class QTreeWidget;
class QWidget;

// Metrics and fields by the names that a designer knows, and what the panels that list them share.

namespace sandtable::editor {

/// "types.attacker.shots_fired" as "Attacker: shots fired".
QString figureTitle(const Level& level, const std::string& name);

/// Fills the menu with the figures, a submenu for each type, pool and team.
void addFigureOptions(QMenu& menu, const Level& level, const Keys& names, const Keys& chosen,
                      const std::function<void(const std::string&)>& choose);

/// A flat table of plain text whose first column takes the spare width.
QTreeWidget* makeTable(const QString& name, const QStringList& headings);

/// Lets `change` set any cells, and tells the view once: it would measure its columns for each.
void changeCells(QTreeWidget& table, const std::function<void()>& change);

/// Asks for a file and calls `write`, whose Error is shown to the user.
void exportFile(QWidget* parent, const QString& folder, const QString& name, const QString& filter,
                std::function<void(const QString& file)> write);

}  // namespace sandtable::editor
