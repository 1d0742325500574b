#pragma once

#include <QPainterPath>

#include "editor/canvas/sprites/wardrobe.h"

// A zone is a placed thing that is not a unit: a spawner, a path, a region or a marker.

namespace sandtable::editor {

/// Its label. A spawner without one is called after what it spawns; any other has no name.
QString zoneName(const Record& zone, const Level& level);
/// In the world. Empty for one that is only a point.
QPainterPath zoneOutline(const Record& zone, const StartValues& values);
/// No part of it is farther from its position, whatever the rest of the level says.
double zoneReach(const Record& zone);
/// Whether the point is on its line, its pin or its name.
bool touchesZone(const Record& zone, const StartValues& values, Point at, double zoom);
bool zoneEncloses(const Record& zone, const StartValues& values, Point at);

enum class ZoneDetail : std::uint8_t { Outline, Named, Previewed };
void paintZone(QPainter& painter, const Record& zone, const StartValues& values, Wardrobe& wardrobe,
               ZoneDetail detail, bool selected);

}  // namespace sandtable::editor
