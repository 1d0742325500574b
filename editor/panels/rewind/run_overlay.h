#pragma once

#include <QImage>
#include <deque>
#include <unordered_map>

#include "editor/canvas/canvas_view.h"

namespace sandtable::editor {

/// Draws on the canvas what a run leaves behind: its heat map, its units' trails, and the earlier
/// branch as ghosts.
class RunOverlay : public QObject {
 public:
  RunOverlay(CanvasView& view, QObject* parent);

  [[nodiscard]] bool showsGhosts() const { return ghosts_; }
  void setGhosts(bool shown);
  [[nodiscard]] bool showsTrails() const { return trailsShown_; }
  void setTrails(bool shown);

 private:
  struct Trail {
    std::deque<QPointF> places;
    sim::Tick seen = 0;
    std::uint8_t team = sim::Sprite::kNoTeam;
  };

  void followFrame();
  void extendTrails(const sim::Frame& frame);
  void paintHeat(QPainter& painter);
  void paintTrails(QPainter& painter) const;
  void paintGhosts(QPainter& painter) const;

  CanvasView& view_;
  bool ghosts_ = true;
  bool trailsShown_ = false;
  std::unordered_map<sim::UnitId, Trail> trails_;
  sim::Tick trailTick_ = 0;
  std::shared_ptr<const replay::HeatMap> heat_;
  QImage heatImage_;
};

}  // namespace sandtable::editor
