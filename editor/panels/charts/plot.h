#pragma once

#include <QWidget>
#include <functional>
#include <optional>

#include "core/level/record.h"

namespace sandtable::editor {

struct PlotSeries {
  enum class Style : std::uint8_t { Line, Dashed, Dotted, Bars };

  QString name{};  ///< Empty keeps it out of the legend.
  QColor colour{};
  Style style = Style::Line;  ///< Dotted is a line with a dot at each point.
  Points points{};            ///< By x.
  std::vector<Span> band{};   ///< An interval for each point, or none.
  double barWidth = 1;
};

/// Values on evenly spaced columns and rows, shown as colours.
struct PlotGrid {
  QString name;
  std::vector<double> xs;
  std::vector<double> ys;
  std::vector<double> values;  ///< Column by column.
};

struct Chart {
  QString xTitle{};
  QString yTitle{};
  bool xIsTime = false;
  bool fromZero = true;  ///< The y axis includes zero.
  std::vector<PlotSeries> series{};
  std::optional<PlotGrid> grid{};
  std::optional<double> markX{};
  std::optional<double> markY{};
  QString placeholder{};  ///< Shown when there is nothing to draw.
};

/// Draws a Chart, and reads out what is under the pointer.
class Plot : public QWidget {
 public:
  Plot();

  void present(Chart chart);
  [[nodiscard]] const Chart& chart() const { return chart_; }
  /// Without axes or legend, for a small space.
  void setBare(bool bare) { bare_ = bare; }
  /// The chart at a size fit for a document. Throws Error.
  void savePng(const QString& file) const;
  /// Where a point of the chart is in the widget.
  [[nodiscard]] QPointF placeOf(Point point) const;

  /// Given the chart's own x and y, for a click or a drag.
  std::function<void(Point)> picked;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  Chart chart_;
  std::optional<QPointF> pointer_;
  bool bare_ = false;
};

/// A colour for each index, distinct from its neighbours and readable in either theme.
QColor seriesColour(std::size_t index);
/// From cold at 0 to hot at 1.
QColor heatColour(double share);
/// Such as "2:05", or "2:05.4" with a decimal.
QString clockText(double seconds, int decimals = 0);
/// Round values within the span, about `wanted` of them.
std::vector<double> axisTicks(Span span, double wanted, bool time = false);

}  // namespace sandtable::editor
