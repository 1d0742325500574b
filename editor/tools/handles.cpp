#include "editor/tools/handles.h"

#include <cmath>

#include "editor/canvas/painting.h"
#include "editor/canvas/scene/level_scene.h"
#include "editor/canvas/scene/zones.h"
#include "editor/document/convert.h"
#include "editor/theme/theme.h"
#include "editor/tools/selected_things.h"

namespace sandtable::editor {
namespace {

constexpr std::array<Point, 4> kBoxCorners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};

/// Makes the handles of one thing. It works in the thing's own frame, where east is its heading.
class HandleMaker {
 public:
  HandleMaker(Record thing, const CanvasView& view)
      : thing_(std::move(thing)), view_(view), turn_(direction(thing_.get(kThing.heading))) {}

  std::vector<Handle> make() && {
    if (thing_.is(kSpawner)) addSpawnerSizes();
    if (thing_.is(kRegion) && thing_.get(kRegion.shape) != RegionShape::Polygon)
      addBox(kRegion.width, kRegion.height);
    if (thing_.is(kMarker) && thing_.has(kMarker.text)) addBox(kMarker.width, kMarker.height);
    addTurn();
    return std::move(handles_);
  }

 private:
  using Resize = std::function<Record(const Record& thing, Point local)>;

  /// Nothing for a formula.
  [[nodiscard]] std::optional<double> constant(const Field& field) const {
    const Value value = thing_.value(field);
    const double* number = std::get_if<double>(&value);
    return number != nullptr ? std::optional(*number) : std::nullopt;
  }

  static Record sized(const Record& thing, const Field& field, double value) {
    return thing.withLean(field, std::clamp(std::round(value), field.min, field.max));
  }

  void add(Point local, Resize resize) {
    handles_.push_back({Handle::Kind::Size, positionOf(thing_) + rotated(local, turn_),
                        [thing = thing_, turn = turn_, &view = view_,
                         resize = std::move(resize)](const PointerEvent& pointer) {
                          const Point arm =
                              view.snapped(pointer.at, pointer.modifiers) - positionOf(thing);
                          return resize(thing, rotated(arm, {turn.x, -turn.y}));
                        }});
  }

  /// The opposite corner stays where it is.
  void addBox(const Field& width, const Field& height) {
    if (!constant(width) || !constant(height)) return;
    for (const Point side : kBoxCorners) {
      const Point corner{side.x * *constant(width) / 2, side.y * *constant(height) / 2};
      add(corner, [corner, turn = turn_, &width, &height](const Record& thing, Point to) {
        const Point span{std::round(to.x + corner.x), std::round(to.y + corner.y)};
        return shifted(sized(sized(thing, width, std::abs(span.x)), height, std::abs(span.y)),
                       rotated(span * 0.5 - corner, turn));
      });
    }
  }

  void addRadius(const Field& field, double heading, double least, double most) {
    if (!constant(field)) return;
    // A disc's inner handle stands a little off its centre, where it can be told apart.
    const double radius = std::max(*constant(field), 12 / view_.zoom());
    for (int quarter = 0; quarter < (*constant(field) > 0 ? 4 : 1); ++quarter) {
      add(direction(heading + 90 * quarter) * radius,
          [&field, least, most](const Record& thing, Point to) {
            return sized(thing, field, std::max(least, std::min(lengthOf(to), most)));
          });
    }
  }

  void addGrid() {
    const auto columns = constant(kSpawner.columns);
    const auto rows = constant(kSpawner.rows);
    const auto pitch = constant(kSpawner.pitch);
    if (!columns || !rows || !pitch || *pitch <= 0) return;
    for (const Point side : kBoxCorners) {
      const Point corner{side.x * *columns * *pitch / 2, side.y * *rows * *pitch / 2};
      // The opposite corner stays where it is, and so do the cells that remain.
      add(corner, [corner, cell = *pitch, turn = turn_](const Record& thing, Point to) {
        const Point reach = to + corner;
        const auto cells = [cell](const Field& field, double length) {
          return std::clamp(std::round(std::abs(length) / cell), field.min, field.max);
        };
        const Point count{cells(kSpawner.columns, reach.x), cells(kSpawner.rows, reach.y)};
        const Point span{std::copysign(count.x, reach.x), std::copysign(count.y, reach.y)};
        return shifted(sized(sized(thing, kSpawner.columns, count.x), kSpawner.rows, count.y),
                       rotated(span * (cell / 2) - corner, turn));
      });
    }
    add({0, *rows * *pitch / 2}, [rows](const Record& thing, Point to) {
      return sized(thing, kSpawner.pitch, std::max(2 * std::abs(to.y) / *rows, 1.0));
    });
  }

  void addSpawnerSizes() {
    const SpawnShape shape = thing_.get(kSpawner.shape);
    if (shape == SpawnShape::Rectangle) addBox(kSpawner.width, kSpawner.height);
    if (shape == SpawnShape::Grid) addGrid();
    if (shape == SpawnShape::Ring) {
      addRadius(kSpawner.radius, 0, constant(kSpawner.innerRadius).value_or(0), kLargestAmount);
      addRadius(kSpawner.innerRadius, 45, 0, constant(kSpawner.radius).value_or(kLargestAmount));
    }
    if (shape != SpawnShape::Line || !constant(kSpawner.length)) return;
    for (const double side : {-1, 1}) {
      add({0, side * *constant(kSpawner.length) / 2}, [](const Record& thing, Point to) {
        return sized(thing, kSpawner.length, 2 * std::abs(to.y));
      });
    }
  }

  void addTurn() {
    constexpr double kArmPixels = 30;
    double extent = 0;
    if (thing_.is(kUnit)) {
      const QRectF bounds = view_.levelScene().placed().boundsOf({thing_.key()});
      extent = std::min(bounds.width(), bounds.height()) / 2;
    } else if (thing_.is(kSpawner) && thing_.get(kSpawner.shape) == SpawnShape::Ring) {
      if (thing_.get(kSpawner.facing) != SpawnFacing::Heading) return;
    } else {
      const Record upright = movedTo(turnedTo(thing_, 0), {});
      extent = std::max(
          0.0, zoneOutline(upright, view_.document().startValues()).boundingRect().right());
    }
    handles_.push_back(
        {Handle::Kind::Turn, positionOf(thing_) + turn_ * (extent + kArmPixels / view_.zoom()),
         [thing = thing_](const PointerEvent& pointer) {
           const bool coarse =
               pointer.modifiers.testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
           return turnedTo(thing, headingTowards(positionOf(thing), pointer.at, coarse));
         }});
  }

  Record thing_;
  const CanvasView& view_;
  Point turn_;
  std::vector<Handle> handles_;
};

}  // namespace

std::vector<Handle> handlesOf(const Record& thing, const CanvasView& view) {
  return HandleMaker(thing, view).make();
}

std::optional<Handle> handleAt(std::span<const Handle> handles, Point pointer, double zoom) {
  constexpr double kReachPixels = 8;
  const auto distance = [&](const Handle& handle) { return lengthOf(handle.at - pointer) * zoom; };
  const auto nearest = std::ranges::min_element(handles, {}, distance);
  if (nearest == handles.end() || distance(*nearest) > kReachPixels) return {};
  return *nearest;
}

void paintHandles(QPainter& painter, std::span<const Handle> handles, Point centre) {
  const InScreenSpace screen(painter);
  painter.setPen(QPen(themeColours().accent, 1.5));
  painter.setBrush(Qt::white);
  for (const Handle& handle : handles) {
    const QPointF at = screen(qt(handle.at));
    if (handle.kind == Handle::Kind::Size) {
      painter.drawRect(centredBox({8, 8}).translated(at));
      continue;
    }
    QLineF stalk(at, screen(qt(centre)));
    stalk.setLength(22);
    painter.drawLine(stalk);
    painter.drawEllipse(at, 5, 5);
  }
}

}  // namespace sandtable::editor
