#include "editor/tools/layout/node_tool.h"

#include <QKeyEvent>

#include "core/level/drafting/symmetry.h"
#include "core/level/edits.h"
#include "editor/canvas/painting.h"
#include "editor/canvas/scene/level_scene.h"
#include "editor/document/convert.h"
#include "editor/theme/theme.h"
#include "editor/tools/options_row.h"
#include "editor/tools/tool_box.h"

namespace sandtable::editor {

void paintNodes(QPainter& painter, const Points& nodes, std::optional<std::size_t> chosen) {
  const InScreenSpace toScreen(painter);
  painter.setPen(QPen(themeColours().accent, 1.5));
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    painter.setBrush(chosen == i ? themeColours().warning : Qt::white);
    painter.drawEllipse(toScreen(qt(nodes[i])), 4.5, 4.5);
  }
}

NodeTool::NodeTool(CanvasView& view, ToolBox& box)
    : Tool(view, {"nodes", tr("Edit Nodes"), "nodes", Qt::Key_O,
                  tr("Click a path or polygon, then drag its nodes, or a + to add one. Shift+click "
                     "adds at the end; Delete or a right click removes."),
                  Qt::ArrowCursor}),
      box_(box) {
  connect(&document(), &Document::selectionChanged, this, [this] { chosen_.reset(); });
}

QWidget* NodeTool::makeOptions(QWidget* parent) {
  auto* row = new OptionsRow(parent);
  row->addButton("remove_node", tr("Remove Node"), {}, tr("Remove the chosen node  (Delete)"),
                 [this](bool) { removeChosen(); });
  row->addButton("reverse", tr("Reverse"), {}, tr("Make the path run the other way"), [this](bool) {
    chosen_.reset();
    if (subject()) change(tr("Reverse Path"), [](Points& points) { std::ranges::reverse(points); });
  });
  return row;
}

Record NodeTool::subject() const {
  const Keys& selected = document().selection().things;
  if (selected.size() != 1) return {};
  const Record& thing = document().level().things().find(selected.front());
  return nodesField(thing) != nullptr ? thing : Record();
}

Points NodeTool::nodes() const {
  const Record thing = subject();
  if (!thing) return {};
  Points points = thing.get(*nodesField(thing));
  for (Point& point : points)
    point = positionOf(thing) + rotated(point, direction(thing.get(kThing.heading)));
  return points;
}

Points NodeTool::gaps() const {
  const Points points = nodes();
  const bool closed = subject().is(kRegion) || subject().get(kPath.closed);
  Points halfway;
  for (std::size_t i = 0; i + (closed ? 0 : 1) < points.size(); ++i)
    halfway.push_back((points[i] + points[(i + 1) % points.size()]) * 0.5);
  return halfway;
}

std::optional<std::size_t> NodeTool::nearest(const Points& points, Point pointer) const {
  const auto distance = [&](Point point) { return lengthOf(point - pointer) * view().zoom(); };
  const auto found = std::ranges::min_element(points, {}, distance);
  if (found == points.end() || distance(*found) > kNodeReachPixels) return {};
  return found - points.begin();
}

Point NodeTool::local(Point world) const {
  return tidied(rotated(world - positionOf(subject()), direction(-subject().get(kThing.heading))));
}

void NodeTool::change(const QString& what, const std::function<void(Points&)>& edit) {
  const Record thing = subject();
  const PointsField& field = *nodesField(thing);
  Points points = thing.get(field);
  edit(points);
  if (points == thing.get(field)) return;
  document().edit(what, withThings(document().level(), {thing.with(field, std::move(points))}),
                  drag_ ? drag_->gesture : Gesture::None);
}

void NodeTool::removeChosen() {
  if (!hasChosen() || nodes().size() <= (subject().is(kRegion) ? 3U : 2U)) return;
  const auto index = static_cast<std::ptrdiff_t>(*std::exchange(chosen_, {}));
  change(tr("Remove Node"), [&](Points& points) { points.erase(points.begin() + index); });
}

void NodeTool::selectAt(Point point) {
  const PlacedThings& placed = view().levelScene().placed();
  for (const Keys& ids : {placed.zonesAt(point, view().zoom()), placed.zonesAround(point)}) {
    for (const std::string& id : ids) {
      if (nodesField(document().level().things().find(id)) != nullptr)
        return document().select({.things = {id}});
    }
  }
  document().select({});
}

void NodeTool::press(const PointerEvent& event) {
  if (abort()) return;
  const Points points = nodes();
  chosen_ = nearest(points, event.at);
  if (event.button != Qt::LeftButton) return removeChosen();
  if (chosen_) {
    drag_ = Drag{document().beginGesture(), points[*chosen_] - event.at};
    return;
  }
  const auto gap = nearest(gaps(), event.at);
  if (!gap && !(subject() && event.modifiers.testFlag(Qt::ShiftModifier)))
    return selectAt(event.at);
  chosen_ = gap ? *gap + 1 : points.size();
  const Point at = gap ? gaps()[*gap] : view().snapped(event.at, event.modifiers);
  drag_ = Drag{document().beginGesture(), {}};
  change(tr("Add Node"), [&](Points& own) {
    own.insert(own.begin() + static_cast<std::ptrdiff_t>(*chosen_), local(at));
  });
}

void NodeTool::move(const PointerEvent& event) {
  if (!drag_ || !hasChosen()) return;
  const Point to = local(view().snapped(event.at + drag_->grip, event.modifiers));
  change(tr("Move Node"), [&](Points& points) { points[*chosen_] = to; });
}

bool NodeTool::abort() {
  if (!drag_) return false;
  document().cancelGesture(std::exchange(drag_, {})->gesture);
  return true;
}

bool NodeTool::claims(const QKeyEvent& event) const {
  return hasChosen() && (event.key() == Qt::Key_Delete || event.key() == Qt::Key_Backspace);
}

bool NodeTool::key(const QKeyEvent& event) {
  if (event.type() != QEvent::KeyPress) return false;
  const bool removes = claims(event);
  if (removes) removeChosen();
  if (event.key() == Qt::Key_Escape) box_.choose("select");
  return removes || event.key() == Qt::Key_Escape;
}

void NodeTool::paint(QPainter& painter) {
  paintNodes(painter, nodes(), chosen_);
  const InScreenSpace toScreen(painter);
  painter.setBrush(themeColours().accent);
  for (const Point gap : gaps()) {
    const QPointF at = toScreen(qt(gap));
    painter.setPen(Qt::NoPen);
    painter.drawEllipse(at, 5, 5);
    painter.setPen(QPen(Qt::white, 1.2));
    painter.drawLine(at - QPointF(2.5, 0), at + QPointF(2.5, 0));
    painter.drawLine(at - QPointF(0, 2.5), at + QPointF(0, 2.5));
  }
}

}  // namespace sandtable::editor
