#pragma once

#include <QWidget>

#include "core/analysis/combat.h"
#include "editor/panels/open_level.h"

namespace sandtable::editor {

/// The ruler, the plot of what comes, and a track of waves for each spawner.
class WaveTracks final : public QWidget {
 public:
  explicit WaveTracks(OpenLevel& open);

  /// The spawners that have waves. While one is dragged the scale stays as it is.
  void present(std::vector<Record> spawners);
  /// The spawners' clock during play.
  void setClock(std::optional<double> seconds);
  [[nodiscard]] std::optional<double> clock() const { return clock_; }
  /// 1 fits all the waves into the width that is in view.
  void setZoom(double zoom, int widthInView);

  /// The wave that the document has selected.
  [[nodiscard]] std::optional<Path> selectedWave() const;
  /// Empty for a path that is no wave.
  [[nodiscard]] QRectF boxOf(const Path& wave) const;
  [[nodiscard]] double pixelsPerSecond() const { return pixelsPerSecond_; }
  /// Like the selected or else the spawner's last wave.
  void addWave(const Record& spawner, std::optional<double> at);
  void removeSelected();

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  struct Bar {
    Path path;
    Record wave;
    analysis::WaveTiming timing;
    QRectF box;
    double freeUntil = 0;  ///< Where the next bar in its lane starts.
  };
  struct Track {
    Record spawner;
    QRectF box;
  };
  struct Drag {
    Bar bar;  ///< As it was.
    bool stretches;
    double from;
    Gesture gesture;
    bool begun = false;
  };

  void layOut();
  void paintRuler(QPainter& painter) const;
  void paintPlot(QPainter& painter, int row, const QString& title,
                 double analysis::Incoming::* amount, QColor colour) const;
  void paintBar(QPainter& painter, const Bar& bar, bool selected) const;
  [[nodiscard]] double xOf(double seconds) const;
  [[nodiscard]] double secondsAt(double x) const;
  [[nodiscard]] double snappedTime(double seconds, Qt::KeyboardModifiers modifiers) const;
  [[nodiscard]] const Bar* barAt(QPointF position) const;
  [[nodiscard]] QString tipAt(QPointF position) const;
  /// Leaves a formula alone, and says so.
  void change(const Bar& bar, const NumberField& field, double value, Gesture gesture);

  OpenLevel& open_;
  std::vector<Record> spawners_;
  std::vector<Track> tracks_;
  std::vector<Bar> bars_;
  std::vector<analysis::Incoming> incoming_;
  std::optional<Drag> drag_;
  std::optional<double> clock_;
  double zoom_ = 1;
  int widthInView_ = 600;
  double pixelsPerSecond_ = 1;
  double plotStep_ = 1;  ///< Seconds to a column of the plot.
};

}  // namespace sandtable::editor
