#include "editor/tools/layout/ruler_tool.h"

#include <QKeyEvent>

#include "core/level/drafting/cells.h"
#include "core/level/error.h"
#include "editor/canvas/painting.h"
#include "editor/document/convert.h"
#include "editor/theme/theme.h"
#include "editor/tools/layout/node_tool.h"
#include "editor/tools/options_row.h"
#include "editor/tools/placing_tool.h"
#include "editor/tools/tool_box.h"

namespace sandtable::editor {

RulerTool::RulerTool(CanvasView& view, ToolBox& box)
    : Tool(view, {"ruler", tr("Ruler"), "ruler", Qt::Key_M,
                  tr("Drag to measure a distance, and the chosen type's way and travel time.")}),
      box_(box) {
  // A route over a large map takes too long to find for each move of the pointer.
  due_.setInterval(40);
  due_.setSingleShot(true);
  connect(&due_, &QTimer::timeout, this, &RulerTool::findRoute);
  connect(&box, &ToolBox::typeToPlaceChanged, this, &RulerTool::routeSoon);
  connect(&document(), &Document::levelChanged, this, [this] {
    survey_.reset();
    routeSoon();
  });
}

QWidget* RulerTool::makeOptions(QWidget* parent) {
  auto* row = new OptionsRow(parent);
  row->addTypes(tr("Travel time for"), document(), box_);
  return row;
}

void RulerTool::routeSoon() {
  route_.clear();
  journey_.clear();
  if (from_) due_.start();
}

void RulerTool::findRoute() {
  const Level& level = document().level();
  const std::string key = placeableType(level, box_.typeToPlace());
  if (!from_ || key.empty()) return;
  view().refresh();
  const QString name = qt(level.types().find(key).name());
  if (document().startValues().mean(level.resolvedType(key), kType.speed) <= 0) {
    journey_ = tr("%1 does not move").arg(name);
    return;
  }
  try {
    if (!survey_) survey_.emplace(level);
  } catch (const Error&) {
    journey_ = tr("No travel time while the level has errors: see Problems");
    return;
  }
  const sim::Route route = survey_->route(key, *from_, to_);
  route_ = route.points;
  journey_ = route.reaches ? tr("%1: %2 s").arg(name, tr("%L1").arg(route.seconds, 0, 'f', 1))
                           : tr("%1 cannot get there").arg(name);
}

QStringList RulerTool::reading() const {
  if (!from_) return {};
  const Point span = to_ - *from_;
  const Point tile = MapGrid(document().level()).tile;
  QStringList lines{tr("%L1 px · %L2 tiles · %3°")
                        .arg(qRound(lengthOf(span)))
                        .arg(lengthOf({span.x / tile.x, span.y / tile.y}), 0, 'f', 1)
                        .arg(qRound(headingOf(span)))};
  if (!journey_.isEmpty()) lines.append(journey_);
  return lines;
}

void RulerTool::press(const PointerEvent& event) {
  dragging_ = event.button == Qt::LeftButton;
  from_ = dragging_ ? std::optional(view().snapped(event.at, event.modifiers)) : std::nullopt;
  move(event);
}

void RulerTool::move(const PointerEvent& event) {
  if (!dragging_) return;
  to_ = view().snapped(event.at, event.modifiers);
  routeSoon();
}

void RulerTool::release(const PointerEvent& /*event*/) { dragging_ = false; }

bool RulerTool::key(const QKeyEvent& event) {
  const bool ends = event.type() == QEvent::KeyPress && event.key() == Qt::Key_Escape;
  if (ends) box_.choose("select");
  return ends;
}

void RulerTool::deactivate() {
  from_.reset();
  survey_.reset();
}

void RulerTool::paint(QPainter& painter) {
  constexpr double kLinePixels = 22;
  if (!from_) return;
  painter.strokePath(pathThrough(route_, false), screenPen(painter, themeColours().warning, 2.5));
  QPen dashed = screenPen(painter, Qt::white, 1.5);
  dashed.setStyle(Qt::DashLine);
  painter.strokePath(pathThrough({*from_, to_}, false), dashed);
  paintNodes(painter, {*from_, to_}, {});
  const QStringList lines = reading();
  paintTag(painter, qt(to_), 2 * kLinePixels, lines[0], Qt::white);
  if (lines.size() > 1) paintTag(painter, qt(to_), kLinePixels, lines[1], themeColours().warning);
}

}  // namespace sandtable::editor
