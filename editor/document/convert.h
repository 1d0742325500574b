#pragma once

#include <QColor>
#include <QPointF>
#include <QString>

#include "core/level/geometry.h"
#include "core/level/scalars.h"

// The core's values as Qt's.

namespace sandtable::editor {

inline QString qt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
inline QPointF qt(Point point) { return {point.x, point.y}; }
inline QColor qt(Colour colour) { return {colour.red, colour.green, colour.blue, colour.alpha}; }
inline Point pointOf(QPointF point) { return {point.x(), point.y()}; }

}  // namespace sandtable::editor
