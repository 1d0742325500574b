#include "editor/tools/layout/crowd_tools.h"

#include <QKeyEvent>
#include <numbers>

#include "core/level/drafting/arrangements.h"
#include "core/level/edits.h"
#include "editor/canvas/painting.h"
#include "editor/canvas/scene/level_scene.h"
#include "editor/document/convert.h"
#include "editor/theme/theme.h"
#include "editor/tools/easel.h"
#include "editor/tools/options_row.h"
#include "editor/tools/placing_tool.h"
#include "editor/tools/selected_things.h"
#include "editor/tools/tool_box.h"

namespace sandtable::editor {
namespace {

constexpr int kLargestFormation = 10'000;

Point toWholePixels(Point point) { return tidied({std::round(point.x), std::round(point.y)}); }

}  // namespace

QWidget* CrowdTool::makeOptions(QWidget* parent) {
  auto* row = new OptionsRow(parent);
  addOptions(*row);
  row->addNumber(
      "spacing", tr("Spacing"), {4, 4096}, spacing_, [this](int value) { spacing_ = value; }, "px");
  row->addTypes(tr("Type"), document(), box_);
  row->addSymmetry(Easel::of(view()));
  return row;
}

bool CrowdTool::key(const QKeyEvent& event) {
  const bool ends = event.type() == QEvent::KeyPress && event.key() == Qt::Key_Escape;
  if (ends) box_.choose("select");
  return ends;
}

void CrowdTool::paint(QPainter& painter) {
  Easel::of(view()).paintGuides(painter);
  if (!pointer_) return;
  if (type().empty())
    return paintTag(painter, qt(*pointer_), 20, tr("Add a type first"), Qt::white);
  paintAt(painter, *pointer_);
}

std::string CrowdTool::type() const {
  return placeableType(document().level(), box_.typeToPlace());
}

std::vector<Record> CrowdTool::unitsAt(const Points& points) const {
  if (type().empty()) return {};
  const Record unit = Record(kUnit).with(kUnit.type, type());
  std::vector<Record> units;
  for (const Point point : points) units.push_back(movedTo(unit, toWholePixels(point)));
  return Easel::of(view()).withCopies(units);
}

ScatterTool::ScatterTool(CanvasView& view, ToolBox& box)
    : CrowdTool(view, box,
                {"scatter", tr("Scatter"), "scatter", Qt::Key_C,
                 tr("Drag to strew the chosen type over open ground. The right button takes "
                    "units of that type away.")}) {}

void ScatterTool::addOptions(OptionsRow& row) {
  row.addNumber(
      "radius", tr("Radius"), {4, 4096}, radius_, [this](int value) { radius_ = value; }, "px");
}

std::vector<Record> ScatterTool::unitsNear(Point point, double radius) const {
  std::vector<Record> units;
  for (const std::string& id :
       view().levelScene().placed().unitsIn(grown(QRectF(qt(point), qt(point)), radius))) {
    const Record& unit = document().level().things().find(id);
    if (lengthOf(positionOf(unit) - point) < radius) units.push_back(unit);
  }
  return units;
}

void ScatterTool::strew(Point centre) {
  constexpr double kMostThrows = 200;
  const OpenGround isOpen(document().level());
  std::uniform_real_distribution<double> share;
  std::vector<Record> units;
  const auto throws =
      static_cast<int>(std::clamp(std::pow(radius_ / spacing(), 2), 2.0, kMostThrows));
  for (int thrown = 0; thrown < throws; ++thrown) {
    const Point at =
        centre + direction(360 * share(random_)) * (radius_ * std::sqrt(share(random_)));
    const std::size_t before = units.size();
    // A unit and its copies go down together or not at all.
    for (const Record& unit : unitsAt({at})) {
      const Point place = positionOf(unit);
      const bool crowded = std::ranges::any_of(units, [&](const Record& other) {
        return lengthOf(positionOf(other) - place) < spacing();
      });
      if (crowded || !isOpen(place) || !unitsNear(place, spacing()).empty()) {
        units.resize(before);
        break;
      }
      units.push_back(unit);
    }
  }
  Easel::of(view()).place(tr("Scatter"), std::move(units), *gesture_);
}

void ScatterTool::thin(Point centre) {
  Keys ids;
  for (const Record& brush : unitsAt({centre})) {
    for (const Record& unit : unitsNear(positionOf(brush), radius_)) {
      if (unit.text(kUnit.type) == brush.text(kUnit.type)) ids.push_back(unit.key());
    }
  }
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  if (!ids.empty())
    document().edit(tr("Remove Units"), withThings(document().level(), {}, ids), *gesture_);
}

void ScatterTool::press(const PointerEvent& event) {
  pointAt(event.at);
  if (abort()) return;
  gesture_ = document().beginGesture();
  lastDab_ = event.at;
  event.button == Qt::LeftButton ? strew(event.at) : thin(event.at);
}

void ScatterTool::move(const PointerEvent& event) {
  pointAt(event.at);
  const double step = radius_ / 2.0;
  // Dabs go by distance, so the speed of the hand does not change how thick they lie.
  while (gesture_ && lengthOf(event.at - lastDab_) >= step) {
    lastDab_ = lastDab_ + direction(headingOf(event.at - lastDab_)) * step;
    event.buttons.testFlag(Qt::LeftButton) ? strew(lastDab_) : thin(lastDab_);
  }
}

bool ScatterTool::abort() {
  if (!gesture_) return false;
  document().cancelGesture(*std::exchange(gesture_, {}));
  return true;
}

void ScatterTool::paintAt(QPainter& painter, Point pointer) {
  for (const Record& brush : unitsAt({pointer}))
    paintRange(painter, positionOf(brush), radius_, themeColours().accent);
}

FormationTool::FormationTool(CanvasView& view, ToolBox& box)
    : CrowdTool(
          view, box,
          {"formation", tr("Formation"), "arrange-grid", Qt::Key_A,
           tr("Drag a line, a grid or a ring of the chosen type. Shift steps a line by 15°.")}) {}

void FormationTool::addOptions(OptionsRow& row) {
  static constexpr std::array<Choice, 3> kShapes{
      {{"line", "Line"}, {"grid", "Grid"}, {"ring", "Ring"}}};
  row.addChoices(kShapes, static_cast<std::size_t>(shape_),
                 [this](std::size_t shape) { shape_ = static_cast<Shape>(shape); });
}

Points FormationTool::places() const {
  const Point from = from_.value_or(to_);
  const Point span = to_ - from;
  const auto along = [&](double length) { return std::floor(std::abs(length) / spacing()) + 1; };
  double count = along(lengthOf(span));
  if (shape_ == Shape::Grid) count = along(span.x) * along(span.y);
  if (shape_ == Shape::Ring)
    count = std::max(1.0, along(2 * std::numbers::pi * lengthOf(span)) - 1);
  if (count > kLargestFormation) return {};
  const auto whole = static_cast<int>(count);
  if (shape_ == Shape::Ring) return pointsOnRing(from, to_, whole);
  if (shape_ == Shape::Line)
    return pointsOnLine(from, from + direction(headingOf(span)) * ((count - 1) * spacing()), whole);
  return pointsInGrid(from, {std::copysign(spacing(), span.x), std::copysign(spacing(), span.y)},
                      static_cast<int>(along(span.x)), whole);
}

void FormationTool::move(const PointerEvent& event) {
  pointAt(event.at);
  to_ = view().snapped(event.at, event.modifiers);
  if (from_ && shape_ != Shape::Grid && event.modifiers.testFlag(Qt::ShiftModifier))
    to_ = *from_ + direction(headingTowards(*from_, to_, true)) * lengthOf(to_ - *from_);
}

void FormationTool::press(const PointerEvent& event) {
  if (abort() || event.button != Qt::LeftButton) return;
  move(event);
  from_ = to_;
}

void FormationTool::release(const PointerEvent& event) {
  if (!from_) return;
  move(event);
  std::vector<Record> units = unitsAt(places());
  from_.reset();
  document().select({.things = Easel::of(view()).place(tr("Place Formation"), std::move(units))});
}

void FormationTool::paintAt(QPainter& painter, Point pointer) {
  const std::vector<Record> units = unitsAt(places());
  Easel::of(view()).paintDrafts(painter, units);
  if (!from_) return;
  paintTag(painter, qt(pointer), 24,
           units.empty() ? tr("More than %L1: widen the spacing").arg(kLargestFormation)
                         : tr("%L1").arg(units.size()),
           Qt::white);
}

}  // namespace sandtable::editor
