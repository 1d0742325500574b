#pragma once

#include "editor/tools/handles.h"
#include "editor/tools/tool.h"

namespace sandtable::editor {

/// Selects placed things and live units, moves them, and drags their handles.
class SelectTool final : public Tool {
 public:
  explicit SelectTool(CanvasView& view);

  void press(const PointerEvent& event) override;
  void move(const PointerEvent& event) override;
  void release(const PointerEvent& event) override;
  bool key(const QKeyEvent& event) override;
  [[nodiscard]] bool offersMenu() const override { return true; }
  bool abort() override;
  void paint(QPainter& painter) override;

 private:
  enum class Phase : std::uint8_t { Idle, Pressed, Boxing, Moving, Handling };
  /// A placed thing or a live unit.
  struct Pick {
    std::string thing{};
    sim::UnitId live = sim::UnitId::None;

    explicit operator bool() const { return !thing.empty() || live != sim::UnitId::None; }
  };

  /// Topmost first. `enclosing` adds the zones that only lie round the point.
  [[nodiscard]] std::vector<Pick> picksAt(Point at, bool enclosing) const;
  [[nodiscard]] bool isSelected(const Pick& pick) const;
  [[nodiscard]] std::vector<Handle> handles() const;
  void select(const Pick& pick, bool toggle);
  void beginDrag();
  void moveThings(const PointerEvent& event);
  void click(const PointerEvent& event);
  void selectBox(const PointerEvent& event);
  void showCursorFor(Point at);

  Phase phase_ = Phase::Idle;
  Gesture gesture_ = Gesture::None;
  Gesture nudging_ = Gesture::None;
  Point start_;
  Point pointer_;
  Pick pressed_;
  bool pressSelected_ = false;  ///< The press has already changed the selection.
  std::optional<Handle> handle_;
  std::vector<Record> moving_;  ///< As they were when the drag began.
  Point anchor_;                ///< The position that snaps.
  Point shift_;
};

}  // namespace sandtable::editor
