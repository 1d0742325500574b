#pragma once

#include <QImage>
#include <QThreadPool>
#include <QTimer>

#include "core/sim/survey.h"
#include "editor/canvas/canvas_view.h"

namespace sandtable::editor {

/// Draws on the canvas what the simulation says of the level as it starts. The survey runs on a
/// thread of its own, and only while one of the switches is on.
class SurveyOverlay final : public QObject {
 public:
  struct Findings {
    Level level;
    QString failure{};
    std::vector<sim::Cover> cover{};
    std::vector<sim::SpawnerRoute> routes{};
    std::vector<sim::ResourceTotal> resources{};
    Points spawnSpots{};
    QImage cutOff{};  ///< A pixel for each cell.
    QRectF cutOffArea{};
    std::int64_t cutOffCells = 0;
  };

  /// It becomes the view's child.
  explicit SurveyOverlay(CanvasView& view);

  /// Checkable.
  [[nodiscard]] QList<QAction*> switches() const {
    return {cover_, routes_, unreachable_, resources_, spawns_};
  }
  [[nodiscard]] const Findings& findings() const { return findings_; }

 private:
  void surveySoon();
  void survey();
  void paintGround(QPainter& painter) const;
  void paintCover(QPainter& painter) const;
  void paintRoutes(QPainter& painter) const;
  void paintRouteTimes(QPainter& painter) const;
  void paintTotals(QPainter& painter) const;

  CanvasView& view_;
  QAction* cover_;
  QAction* routes_;
  QAction* unreachable_;
  QAction* resources_;
  QAction* spawns_;
  Findings findings_;
  QTimer due_;
  bool busy_ = false;
  bool stale_ = false;
  QThreadPool worker_;  ///< Last, so that it is waited for first.
};

}  // namespace sandtable::editor
