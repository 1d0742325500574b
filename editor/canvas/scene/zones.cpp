#include "editor/canvas/scene/zones.h"

#include <QObject>
#include <QPainterPathStroker>
#include <cmath>

#include "editor/canvas/painting.h"
#include "editor/document/convert.h"
#include "editor/theme/theme.h"

namespace sandtable::editor {
namespace {

constexpr double kPinRadius = 7;

QTransform poseOf(const Record& thing) {
  return placement(qt(positionOf(thing)), qt(direction(thing.get(kThing.heading))));
}

struct SpawnGrid {
  int columns;
  int rows;
  double pitch;

  SpawnGrid(const Record& spawner, const StartValues& values)
      : columns(static_cast<int>(values.mean(spawner, kSpawner.columns))),
        rows(static_cast<int>(values.mean(spawner, kSpawner.rows))),
        pitch(values.mean(spawner, kSpawner.pitch)) {}
  [[nodiscard]] QRectF box() const { return centredBox(QSizeF(columns, rows) * pitch); }
};

QPainterPath spawnerShape(const Record& spawner, const StartValues& values) {
  const auto size = [&](const NumberField& field) { return values.mean(spawner, field); };
  QPainterPath path;
  switch (spawner.get(kSpawner.shape)) {
    case SpawnShape::Line:
      return pathThrough({{0, -size(kSpawner.length) / 2}, {0, size(kSpawner.length) / 2}}, false);
    case SpawnShape::Rectangle:
      path.addRect(centredBox({size(kSpawner.width), size(kSpawner.height)}));
      break;
    case SpawnShape::Ring:
      for (const double radius : {size(kSpawner.radius), size(kSpawner.innerRadius)}) {
        if (radius > 0) path.addEllipse({}, radius, radius);
      }
      break;
    case SpawnShape::Grid: path.addRect(SpawnGrid(spawner, values).box()); break;
    default: break;
  }
  return path;
}

QPainterPath localShape(const Record& zone, const StartValues& values) {
  if (zone.is(kSpawner)) return spawnerShape(zone, values);
  if (zone.is(kPath)) return pathThrough(zone.get(kPath.points), zone.get(kPath.closed));
  QPainterPath path;
  if (zone.is(kRegion)) {
    const QRectF box = centredBox({zone.get(kRegion.width), zone.get(kRegion.height)});
    const RegionShape shape = zone.get(kRegion.shape);
    if (shape == RegionShape::Polygon) return pathThrough(zone.get(kRegion.points), true);
    if (shape == RegionShape::Ellipse) path.addEllipse(box);
    if (shape == RegionShape::Rectangle) path.addRect(box);
  } else if (zone.is(kMarker)) {
    path.addRect(centredBox({zone.get(kMarker.width), zone.get(kMarker.height)}));
  }
  return path;
}

bool hasInside(const Record& zone) {
  return !zone.is(kPath) && !(zone.is(kSpawner) && zone.get(kSpawner.shape) == SpawnShape::Line);
}

Record spawnedType(const Record& spawner, const Level& level) {
  const List& waves = spawner.get(kSpawner.waves);
  const bool inWaves = spawner.get(kSpawner.schedule) == SpawnSchedule::Waves && !waves.empty();
  return level.resolvedType(inWaves ? waves[0].text(kWave.type) : spawner.text(kSpawner.type));
}

QColor zoneColour(const Record& zone, const Level& level) {
  if (zone.is(kPath)) return {0xf5, 0xd7, 0x6e};
  if (zone.is(kRegion)) return {0xc7, 0x92, 0xea};
  if (!zone.is(kSpawner)) return {0xd8, 0xde, 0xe9};
  const Record type = spawnedType(zone, level);
  const Record& team = level.list(kLevel.teams).find(type.text(kType.team));
  const std::optional<Colour> colour = team ? team.get(kTeam.colour) : std::nullopt;
  return colour ? qt(*colour) : QColor(0xff, 0xa6, 0x57);
}

/// What its name stands above.
QPointF namePlace(const Record& zone, const QPainterPath& outline) {
  if (outline.isEmpty()) return qt(positionOf(zone));
  if (zone.is(kPath)) return outline.pointAtPercent(0.5);
  const QRectF bounds = outline.boundingRect();
  return {bounds.center().x(), bounds.top()};
}

double nameRise(const QPainterPath& outline) { return outline.isEmpty() ? 14 + kPinRadius : 13; }

/// Where to show some of what it spawns, before its heading turns them.
Points previewPlaces(const Record& spawner, const StartValues& values, double spacing) {
  constexpr int kMostCells = 400;
  const auto size = [&](const NumberField& field) { return values.mean(spawner, field); };
  const auto fitting = [&](double length, int most) {
    return static_cast<int>(std::clamp(length / spacing, 1.0, static_cast<double>(most)));
  };
  Points places;
  const auto addRows = [&](int columns, int rows, QSizeF area) {
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        places.push_back({area.width() * ((column + 0.5) / columns - 0.5),
                          area.height() * ((row + 0.5) / rows - 0.5)});
      }
    }
  };
  const SpawnShape shape = spawner.get(kSpawner.shape);
  if (shape == SpawnShape::Grid) {
    const SpawnGrid grid(spawner, values);
    if (grid.columns * grid.rows <= kMostCells) addRows(grid.columns, grid.rows, grid.box().size());
  } else if (shape == SpawnShape::Line) {
    addRows(1, fitting(size(kSpawner.length), 3), {0, size(kSpawner.length)});
  } else if (shape == SpawnShape::Rectangle) {
    const QSizeF area(size(kSpawner.width), size(kSpawner.height));
    addRows(fitting(area.width(), 2), fitting(area.height(), 2), area);
  } else if (shape == SpawnShape::Ring) {
    const double radius = (size(kSpawner.radius) + size(kSpawner.innerRadius)) / 2;
    const int count = fitting(6 * radius, 8);
    for (int i = 0; i < count; ++i) places.push_back(direction(360 * (i + 0.5) / count) * radius);
  }
  return places;
}

void paintPreviews(QPainter& painter, const Record& spawner, const StartValues& values,
                   Wardrobe& wardrobe) {
  const Record type = spawnedType(spawner, values.level());
  if (!type) return;
  const Costume costume = wardrobe.costume(type, values);
  const Point turn = direction(spawner.get(kThing.heading));
  const bool inwards = spawner.get(kSpawner.facing) == SpawnFacing::Inwards;
  painter.save();
  painter.setOpacity(0.5);
  for (const Point place : previewPlaces(spawner, values, 3.0 * costume.reach + 1)) {
    const Point offset = rotated(place, turn);
    wardrobe.paint(painter, costume, positionOf(spawner) + offset,
                   inwards ? direction(headingOf(offset * -1)) : turn);
  }
  painter.restore();
}

void paintArrowHead(QPainter& painter, QPointF at, Point facing) {
  painter.drawPolygon(placement(at, qt(facing)).map(QPolygonF({{6, 0}, {-4, -5}, {-4, 5}})));
}

void paintPathMarks(QPainter& painter, const QPainterPath& outline, QColor colour) {
  const InScreenSpace screen(painter);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  for (int i = 0; i < outline.elementCount(); ++i) {
    const QPointF node = screen(outline.elementAt(i));
    const Point leg = pointOf(node - screen(outline.elementAt(std::max(i - 1, 0))));
    if (i == 0 || lengthOf(leg) > 8) painter.drawEllipse(node, i == 0 ? 5 : 3, i == 0 ? 5 : 3);
    if (lengthOf(leg) > 36) paintArrowHead(painter, node - qt(leg) / 2, leg * (1 / lengthOf(leg)));
  }
}

void paintPin(QPainter& painter, const Record& zone, QColor colour) {
  const InScreenSpace screen(painter);
  const QPointF at = screen(qt(positionOf(zone)));
  painter.setPen(QPen(colour, 1.5));
  painter.setBrush(QColor(16, 20, 28, 200));
  painter.drawEllipse(at, kPinRadius, kPinRadius);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawEllipse(at, 2.5, 2.5);
}

void paintFacing(QPainter& painter, const Record& spawner, QColor colour) {
  const InScreenSpace screen(painter);
  const Point facing = direction(spawner.get(kThing.heading));
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  paintArrowHead(painter, screen(qt(positionOf(spawner))) + qt(facing) * (kPinRadius + 7), facing);
}

void paintNote(QPainter& painter, const Record& marker) {
  painter.save();
  painter.setTransform(poseOf(marker), true);
  painter.setFont(canvasFont(marker.get(kMarker.size), QFont::Normal));
  painter.setPen(qt(marker.get(kMarker.colour).value_or(Colour{255, 255, 255})));
  const QRectF box = centredBox({marker.get(kMarker.width), marker.get(kMarker.height)});
  painter.drawText(
      box, box.isEmpty() ? Qt::AlignCenter | Qt::TextDontClip : Qt::AlignTop | Qt::TextWordWrap,
      qt(marker.text(kMarker.text)));
  painter.restore();
}

double farthest(const Points& points) {
  double reach = 0;
  for (const Point point : points) reach = std::max(reach, lengthOf(point));
  return reach;
}

}  // namespace

QString zoneName(const Record& zone, const Level& level) {
  const std::string_view label = zone.text(kThing.label);
  if (!label.empty() || !zone.is(kSpawner)) return qt(label);
  const Record type = spawnedType(zone, level);
  return type ? QObject::tr("%1 spawner").arg(qt(type.name())) : QObject::tr("Spawner");
}

QPainterPath zoneOutline(const Record& zone, const StartValues& values) {
  return poseOf(zone).map(localShape(zone, values));
}

double zoneReach(const Record& zone) {
  const auto diagonal = [&](const RealField& width, const RealField& height) {
    return lengthOf({zone.get(width), zone.get(height)}) / 2;
  };
  if (zone.is(kPath)) return farthest(zone.get(kPath.points));
  if (zone.is(kMarker)) return diagonal(kMarker.width, kMarker.height);
  if (zone.is(kRegion))
    return std::max(diagonal(kRegion.width, kRegion.height), farthest(zone.get(kRegion.points)));
  constexpr double kUnbounded = 4 * kCoordinateLimit;
  const auto size = [&](const NumberField& field) {
    const Number number = zone.get(field);
    return number.isConstant() ? number.constant : kUnbounded;
  };
  return std::max({size(kSpawner.length), size(kSpawner.width), size(kSpawner.height),
                   size(kSpawner.radius), size(kSpawner.innerRadius),
                   size(kSpawner.pitch) * std::max(size(kSpawner.columns), size(kSpawner.rows))});
}

bool touchesZone(const Record& zone, const StartValues& values, Point at, double zoom) {
  constexpr double kLineSlack = 5;
  const QPainterPath outline = zoneOutline(zone, values);
  const QString name = zoneName(zone, values.level());
  if (!name.isEmpty() &&
      tagBox(nameRise(outline), name).contains((qt(at) - namePlace(zone, outline)) * zoom))
    return true;
  if (outline.isEmpty()) return lengthOf(at - positionOf(zone)) * zoom <= kPinRadius + 2;
  QPainterPathStroker stroker;
  stroker.setWidth(2 * kLineSlack / zoom);
  return stroker.createStroke(outline).contains(qt(at));
}

bool zoneEncloses(const Record& zone, const StartValues& values, Point at) {
  return hasInside(zone) && zoneOutline(zone, values).contains(qt(at));
}

void paintZone(QPainter& painter, const Record& zone, const StartValues& values, Wardrobe& wardrobe,
               ZoneDetail detail, bool selected) {
  const QPainterPath outline = zoneOutline(zone, values);
  const QColor own = zoneColour(zone, values.level());
  const QColor colour = selected ? themeColours().accent : own;
  const bool plain = detail == ZoneDetail::Outline;
  painter.setRenderHint(QPainter::Antialiasing, !plain);
  if (plain) {
    painter.setPen(QPen(colour, 0));
    painter.setBrush(Qt::NoBrush);
    if (outline.isEmpty()) {
      const double side = 3 / painter.worldTransform().m11();
      painter.fillRect(centredBox({side, side}).translated(qt(positionOf(zone))), colour);
    }
    painter.drawPath(outline);
    return;
  }
  if (hasInside(zone) && !zone.is(kMarker) && (selected || detail == ZoneDetail::Previewed))
    painter.fillPath(outline, withAlpha(own, selected ? 44 : 26));
  if (zone.is(kSpawner) && detail == ZoneDetail::Previewed)
    paintPreviews(painter, zone, values, wardrobe);
  // The dark edge keeps the line visible on a background of its own colour.
  painter.strokePath(outline, screenPen(painter, QColor(0, 0, 0, 70), selected ? 4 : 3));
  painter.strokePath(outline, screenPen(painter, colour, selected ? 2 : 1.25));
  if (zone.is(kPath)) paintPathMarks(painter, outline, colour);
  const bool isNote = zone.is(kMarker) && !zone.text(kMarker.text).empty();
  if (isNote) paintNote(painter, zone);
  if (outline.isEmpty() && (!isNote || selected)) paintPin(painter, zone, colour);
  if (zone.is(kSpawner) && zone.get(kSpawner.facing) == SpawnFacing::Heading &&
      (outline.isEmpty() || !hasInside(zone)))
    paintFacing(painter, zone, colour);
  const QString name = zoneName(zone, values.level());
  if (!name.isEmpty())
    paintTag(painter, namePlace(zone, outline), nameRise(outline), name, colour.lighter(125));
}

}  // namespace sandtable::editor
