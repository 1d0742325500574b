#include "editor/tools/select_tool.h"

#include <QKeyEvent>
#include <algorithm>

#include "core/level/edits.h"
#include "editor/canvas/painting.h"
#include "editor/canvas/scene/level_scene.h"
#include "editor/theme/theme.h"
#include "editor/tools/selected_things.h"

namespace sandtable::editor {
namespace {

constexpr double kDragStartPixels = 4;

bool adds(const PointerEvent& event) {
  return event.modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
}

template <class Item>
void toggleIn(std::vector<Item>& items, const Item& item) {
  if (std::erase(items, item) == 0) items.push_back(item);
}

std::optional<Point> arrowWay(int key) {
  if (key == Qt::Key_Left) return Point{-1, 0};
  if (key == Qt::Key_Right) return Point{1, 0};
  if (key == Qt::Key_Up) return Point{0, -1};
  if (key == Qt::Key_Down) return Point{0, 1};
  return {};
}

}  // namespace

SelectTool::SelectTool(CanvasView& view)
    : Tool(view,
           {"select", tr("Select"), "select", Qt::Key_S,
            tr("Click or drag a box to select. Shift adds, Alt picks what lies beneath, arrows "
               "nudge, Space pans."),
            Qt::ArrowCursor}) {}

std::vector<SelectTool::Pick> SelectTool::picksAt(Point at, bool enclosing) const {
  LevelScene& scene = view().levelScene();
  std::vector<Pick> picks;
  const auto addThings = [&](const Keys& things) {
    for (const std::string& id : things) {
      if (std::ranges::count(picks, id, &Pick::thing) == 0) picks.push_back({id});
    }
  };
  if (scene.live().frame() == nullptr) {
    addThings(scene.placed().unitsAt(at, view().zoom()));
  } else {
    for (const sim::Sprite& sprite : scene.live().at(at, view().zoom()))
      picks.push_back({.live = sprite.id});
  }
  addThings(scene.placed().zonesAt(at, view().zoom()));
  if (enclosing) addThings(scene.placed().zonesAround(at));
  return picks;
}

bool SelectTool::isSelected(const Pick& pick) const {
  const Selection& selection = document().selection();
  return std::ranges::binary_search(selection.things, pick.thing) ||
         std::ranges::count(selection.live, pick.live) > 0;
}

std::vector<Handle> SelectTool::handles() const {
  const Keys& things = document().selection().things;
  if (things.size() != 1) return {};
  const Record& thing = document().level().things().find(things[0]);
  return thing ? handlesOf(thing, view()) : std::vector<Handle>();
}

void SelectTool::select(const Pick& pick, bool toggle) {
  Selection selection;
  if (!pick.thing.empty()) {
    if (toggle) selection.things = document().selection().things;
    toggleIn(selection.things, pick.thing);
  } else if (pick) {
    if (toggle) selection.live = document().selection().live;
    toggleIn(selection.live, pick.live);
  } else if (toggle) {
    return;
  }
  document().select(std::move(selection));
}

void SelectTool::press(const PointerEvent& event) {
  if (phase_ != Phase::Idle) {
    abort();
    return;
  }
  start_ = pointer_ = event.at;
  const std::vector<Pick> direct = picksAt(event.at, false);
  const std::vector<Pick> all = direct.empty() ? picksAt(event.at, true) : direct;
  // What is selected can be dragged from beneath other things, and a zone by its inside too.
  const auto held = std::ranges::find_if(all, [&](const Pick& pick) { return isSelected(pick); });
  pressed_ = held != all.end() ? *held : direct.empty() ? Pick() : direct[0];
  if (event.button == Qt::RightButton) {
    if (held == all.end() && !all.empty()) select(all[0], false);
    return;
  }
  gesture_ = document().beginGesture();
  handle_ = handleAt(handles(), event.at, view().zoom());
  phase_ = Phase::Pressed;
  pressSelected_ = !handle_ && pressed_ && held == all.end();
  if (pressSelected_) select(pressed_, adds(event));
}

void SelectTool::beginDrag() {
  if (handle_ || !pressed_) {
    phase_ = handle_ ? Phase::Handling : Phase::Boxing;
    return;
  }
  moving_ = selectedThings(view().play());
  shift_ = {};
  if (!pressed_.thing.empty()) {
    anchor_ = positionOf(document().level().things().find(pressed_.thing));
    phase_ = Phase::Moving;
    return;
  }
  const std::shared_ptr<const sim::Frame>& frame = view().play().frame();
  if (!frame) return;
  const auto report = std::ranges::find(frame->selected, pressed_.live, &sim::UnitReport::id);
  if (report == frame->selected.end()) return;  // The next frame will say where it came from.
  if (!document().level().things().find(report->thing).is(kUnit)) {
    phase_ = Phase::Boxing;
    return;
  }
  // A live unit is picked up where it is now, not where it started.
  for (Record& thing : moving_)
    thing = movedTo(
        thing, std::ranges::find(frame->selected, thing.key(), &sim::UnitReport::thing)->position);
  anchor_ = report->position;
  phase_ = Phase::Moving;
}

void SelectTool::moveThings(const PointerEvent& event) {
  Point by = view().snapped(anchor_ + (event.at - start_), event.modifiers) - anchor_;
  if (event.modifiers.testFlag(Qt::ShiftModifier))
    (std::abs(by.x) < std::abs(by.y) ? by.x : by.y) = 0;
  if (std::exchange(shift_, by) == by) return;
  std::vector<Record> moved = moving_;
  for (Record& thing : moved) thing = shifted(thing, by);
  document().edit(tr("Move"), withThings(document().level(), std::move(moved)), gesture_);
}

void SelectTool::move(const PointerEvent& event) {
  pointer_ = event.at;
  if (phase_ == Phase::Idle) return showCursorFor(event.at);
  if (phase_ == Phase::Pressed && lengthOf(event.at - start_) * view().zoom() >= kDragStartPixels)
    beginDrag();
  if (phase_ == Phase::Moving) moveThings(event);
  if (phase_ != Phase::Handling) return;
  const Record thing = handle_->dragged(event);
  if (thing == document().level().things().find(thing.key())) return;
  document().edit(handle_->kind == Handle::Kind::Turn ? tr("Turn") : tr("Resize"),
                  withThings(document().level(), {thing}), gesture_);
}

void SelectTool::showCursorFor(Point at) {
  view().setCursor(handleAt(handles(), at, view().zoom()) ? Qt::PointingHandCursor : info().cursor);
}

void SelectTool::click(const PointerEvent& event) {
  if (pressSelected_ || handle_) return;
  const std::vector<Pick> picks = picksAt(start_, true);
  if (!event.modifiers.testFlag(Qt::AltModifier) || picks.empty())
    return select(picks.empty()             ? Pick()
                  : adds(event) && pressed_ ? pressed_
                                            : picks[0],
                  adds(event));
  const auto held = std::ranges::find_if(picks, [&](const Pick& pick) { return isSelected(pick); });
  select(held == picks.end() || held + 1 == picks.end() ? picks[0] : held[1], false);
}

void SelectTool::selectBox(const PointerEvent& event) {
  LevelScene& scene = view().levelScene();
  const QRectF box = boxBetween(start_, event.at);
  const Selection kept = adds(event) ? document().selection() : Selection();
  Selection selection;
  if (scene.live().frame() != nullptr) {
    for (const sim::Sprite& sprite : scene.live().in(box)) selection.live.push_back(sprite.id);
  } else {
    selection.things = scene.placed().unitsIn(box);
  }
  if (selection.live.empty() && kept.live.empty()) {
    std::ranges::move(scene.placed().zonesIn(box), std::back_inserter(selection.things));
    std::ranges::copy(kept.things, std::back_inserter(selection.things));
  }
  std::ranges::copy(kept.live, std::back_inserter(selection.live));
  std::ranges::sort(selection.live);
  selection.live.erase(std::ranges::unique(selection.live).begin(), selection.live.end());
  document().select(std::move(selection));
}

void SelectTool::release(const PointerEvent& event) {
  if (event.button != Qt::LeftButton) return;
  if (phase_ == Phase::Pressed) click(event);
  if (phase_ == Phase::Boxing) selectBox(event);
  gesture_ = Gesture::None;
  abort();
}

bool SelectTool::abort() {
  document().cancelGesture(std::exchange(gesture_, Gesture::None));
  moving_.clear();
  handle_.reset();
  return std::exchange(phase_, Phase::Idle) != Phase::Idle;
}

bool SelectTool::key(const QKeyEvent& event) {
  if (event.type() != QEvent::KeyPress || phase_ != Phase::Idle) return false;
  if (event.key() == Qt::Key_Escape) {
    document().select({});
    return true;
  }
  std::optional<Point> way = arrowWay(event.key());
  if (!way) return false;
  std::vector<Record> things = selectedThings(view().play());
  if (things.empty()) {
    constexpr double kPanPixels = 48;
    view().pan(QPointF(way->x, way->y) * -kPanPixels);
    return true;
  }
  if (event.modifiers().testFlag(Qt::ShiftModifier)) {
    const Record& map = document().level().map();
    way = Point{way->x * map.get(kMap.tileWidth), way->y * map.get(kMap.tileHeight)};
  }
  // A key that is held down is one step to undo.
  if (!event.isAutoRepeat()) nudging_ = document().beginGesture();
  for (Record& thing : things) thing = shifted(thing, *way);
  document().edit(tr("Nudge"), withThings(document().level(), std::move(things)), nudging_);
  return true;
}

void SelectTool::paint(QPainter& painter) {
  if (phase_ == Phase::Boxing)
    return paintBand(painter, boxBetween(start_, pointer_), themeColours().accent);
  if (phase_ == Phase::Moving) return;
  const std::vector<Handle> shown = handles();
  if (shown.empty()) return;
  paintHandles(painter, shown,
               positionOf(document().level().things().find(document().selection().things[0])));
}

}  // namespace sandtable::editor
