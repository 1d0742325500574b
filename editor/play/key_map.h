#pragma once

#include <QMap>
#include <QStringList>

#include "core/level/level.h"

class QKeyEvent;

namespace sandtable::editor {

/// The left button or a touch, where a control names it among its keys.
inline constexpr QLatin1StringView kPointerKey{"Pointer"};

/// What a US keyboard has at the place of the key, such as "W" or "Left", whatever the layout.
QString keyName(const QKeyEvent& event);

/// The keys that a player has chosen, by control, in place of the level's.
using Rebindings = QMap<QString, QStringList>;

/// Those that were saved for the level in this file.
Rebindings savedRebindings(const std::string& file);
void saveRebindings(const std::string& file, const Rebindings& rebindings);

QStringList keysOf(const Record& control, const Rebindings& rebindings);
/// The controls that a key presses.
Keys controlsFor(const Level& level, const Rebindings& rebindings, const QString& key);

}  // namespace sandtable::editor
