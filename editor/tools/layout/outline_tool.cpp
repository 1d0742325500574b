#include "editor/tools/layout/outline_tool.h"

#include <QKeyEvent>
#include <set>

#include "core/level/drafting/arrangements.h"
#include "editor/canvas/painting.h"
#include "editor/document/convert.h"
#include "editor/tools/easel.h"
#include "editor/tools/layout/node_tool.h"
#include "editor/tools/options_row.h"
#include "editor/tools/selected_things.h"
#include "editor/tools/tool_box.h"

namespace sandtable::editor {
namespace {

ToolInfo outlineToolInfo(OutlineTool::Kind kind) {
  if (kind == OutlineTool::Kind::Path) {
    return {"path", QObject::tr("Path"), "path", Qt::Key_P,
            QObject::tr("Click each node; Enter or a double click ends the path, and its first "
                        "node closes it. Shift steps by 15°, Backspace goes back.")};
  }
  return {"region", QObject::tr("Region"), "region", Qt::Key_G,
          QObject::tr("Drag a rectangle or an ellipse, or click a polygon's corners and press "
                      "Enter.")};
}

/// Rules and spawners choose paths and regions by name.
void giveNames(const Level& level, std::vector<Record>& things) {
  const Schema& kind = things.front().schema();
  std::set<std::string, std::less<>> taken;
  for (const Record& thing : level.things()) {
    if (thing.is(kind)) taken.insert(thing.name());
  }
  int number = 0;
  const auto nextName = [&] {
    return std::string(kind.kindLabel) + " " + std::to_string(++number);
  };
  for (Record& thing : things) {
    std::string name = nextName();
    while (taken.contains(name)) name = nextName();
    thing = thing.with(kThing.label, name);
  }
}

}  // namespace

OutlineTool::OutlineTool(CanvasView& view, ToolBox& box, Kind kind)
    : Tool(view, outlineToolInfo(kind)), box_(box), kind_(kind) {}

QWidget* OutlineTool::makeOptions(QWidget* parent) {
  auto* row = new OptionsRow(parent);
  if (kind_ == Kind::Region) {
    row->addChoices(kRegionShapes, static_cast<std::size_t>(shape_), [this](std::size_t shape) {
      abort();
      shape_ = static_cast<RegionShape>(shape);
    });
  }
  row->addSymmetry(Easel::of(view()));
  return row;
}

bool OutlineTool::closesAt(Point point) const {
  return hasNodes() && nodes_.size() > 2 &&
         lengthOf(point - nodes_.front()) * view().zoom() <= kNodeReachPixels;
}

Record OutlineTool::thingThrough(const Points& nodes, bool closed) const {
  const Point origin = kind_ == Kind::Path ? nodes.front() : middleOf(nodes);
  Points relative;
  for (const Point node : nodes) relative.push_back(tidied(node - origin));
  if (kind_ == Kind::Path) {
    return movedTo(Record(kPath), origin)
        .with(kPath.points, relative)
        .withLean(kPath.closed, closed);
  }
  Record region =
      movedTo(Record(kRegion), origin)
          .withLean(kRegion.shape,
                    std::string(kRegionShapes.at(static_cast<std::size_t>(shape_)).key));
  if (hasNodes()) return region.with(kRegion.points, relative);
  const QSizeF size = boxBetween(nodes.front(), nodes.back()).size();
  // A click gives one of the usual size.
  if (size.isEmpty()) return region;
  return region.withLean(kRegion.width, size.width()).withLean(kRegion.height, size.height());
}

void OutlineTool::finish(bool closed) {
  const Points nodes = std::exchange(nodes_, {});
  if (nodes.size() < (kind_ == Kind::Region && hasNodes() ? 3U : 2U)) return;
  Easel& easel = Easel::of(view());
  std::vector<Record> things = easel.withCopies(std::array{thingThrough(nodes, closed)});
  giveNames(document().level(), things);
  document().select({.things = easel.place(tr("Draw %1").arg(info().name), std::move(things))});
}

void OutlineTool::move(const PointerEvent& event) {
  Point at = view().snapped(event.at, event.modifiers);
  if (hasNodes() && !nodes_.empty() && event.modifiers.testFlag(Qt::ShiftModifier)) {
    const Point from = nodes_.back();
    at = from + direction(headingTowards(from, at, true)) * lengthOf(at - from);
    at = {std::round(at.x), std::round(at.y)};
  }
  pointer_ = closesAt(event.at) ? nodes_.front() : tidied(at);
}

void OutlineTool::press(const PointerEvent& event) {
  move(event);
  if (event.button != Qt::LeftButton) return nodes_.empty() ? box_.choose("select") : finish(false);
  if (closesAt(event.at)) return finish(true);
  if (nodes_.empty() || nodes_.back() != *pointer_) nodes_.push_back(*pointer_);
}

void OutlineTool::release(const PointerEvent& event) {
  if (hasNodes() || nodes_.empty()) return;
  move(event);
  const bool dragged = lengthOf(*pointer_ - nodes_.front()) * view().zoom() > kNodeReachPixels;
  nodes_.push_back(dragged ? *pointer_ : nodes_.front());
  finish(true);
}

void OutlineTool::doubleClick(const PointerEvent& event) {
  const bool onLast =
      !nodes_.empty() &&
      lengthOf(view().snapped(event.at, event.modifiers) - nodes_.back()) * view().zoom() <=
          kNodeReachPixels;
  onLast ? finish(false) : press(event);
}

bool OutlineTool::claims(const QKeyEvent& event) const {
  return !nodes_.empty() && (event.key() == Qt::Key_Backspace || event.key() == Qt::Key_Escape ||
                             event.matches(QKeySequence::Undo));
}

bool OutlineTool::key(const QKeyEvent& event) {
  if (event.type() != QEvent::KeyPress) return false;
  if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) {
    finish(false);
  } else if (event.key() == Qt::Key_Escape) {
    box_.choose("select");
  } else if (claims(event)) {
    nodes_.pop_back();
  } else {
    return false;
  }
  return true;
}

void OutlineTool::paint(QPainter& painter) {
  const Easel& easel = Easel::of(view());
  easel.paintGuides(painter);
  Points nodes = nodes_;
  if (pointer_) nodes.push_back(*pointer_);
  if (nodes.size() > 1)
    easel.paintDrafts(painter, easel.withCopies(std::array{thingThrough(nodes, false)}));
  paintNodes(painter, nodes, {});
}

}  // namespace sandtable::editor
