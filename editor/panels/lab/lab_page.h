#pragma once

#include "core/analysis/statistics.h"
#include "editor/panels/charts/plot.h"
#include "editor/panels/lab/background_task.h"
#include "editor/panels/open_level.h"

class QBoxLayout;
class QLabel;
class QTreeWidget;

namespace sandtable::editor {

/// One kind of experiment: its own controls, over a verdict, a table, a plot and the runs behind
/// the table's chosen row. Clicking a run plays exactly that run.
class LabPage : public QWidget {
 public:
  /// The work for the controls as they stand. Throws Error if they make no sense.
  [[nodiscard]] virtual BackgroundTask::Work prepare(const analysis::RunSettings& settings) = 0;
  [[nodiscard]] virtual std::string csv() const = 0;
  [[nodiscard]] virtual std::string json() const = 0;

  [[nodiscard]] bool hasResults() const { return measured_.has_value(); }
  [[nodiscard]] const Plot& plot() const { return *plot_; }
  void showFailure(const QString& cause);
  /// Says so if the level has changed since the results.
  void showVerdict();

 protected:
  struct Row {
    QStringList cells;
    bool stressed = false;
  };

  LabPage(OpenLevel& open, const QStringList& headings, const QString& invitation);

  /// Shows the plot and the runs for a row of the table.
  virtual void showRow(std::size_t row) = 0;

  void showResults(const Level& level, const analysis::RunSettings& settings,
                   const QString& verdict);
  void showTable(const std::vector<Row>& rows, std::size_t current);
  void chooseRow(std::size_t row);
  /// `level` is the one that these runs played.
  void showRuns(const Level& level, const analysis::Runs& runs, const std::string& figure);
  void showChart(Chart chart) { plot_->present(std::move(chart)); }
  void onPlotPicked(std::function<void(Point)> picked) { plot_->picked = std::move(picked); }

  [[nodiscard]] Document& document() const { return open_.document; }
  [[nodiscard]] QBoxLayout& controls() const { return *controls_; }
  /// The level as it was measured.
  [[nodiscard]] const Level& measured() const { return *measured_; }

 private:
  void watch(int row);

  OpenLevel& open_;
  QBoxLayout* controls_;
  QLabel* verdictLabel_;
  QTreeWidget* table_;
  Plot* plot_ = new Plot;
  QTreeWidget* runList_;
  QString verdict_;
  std::optional<Level> measured_;
  analysis::RunSettings settings_;
  Level watched_;
  analysis::Runs runs_;
};

/// "361 to 370", or empty without an interval.
QString intervalText(const analysis::Estimate& estimate);
PlotSeries histogramSeries(const analysis::Runs& runs, std::size_t figure, const QString& name,
                           QColor colour);
/// The figure that best tells these runs apart: the win rate, else the length, else a count of
/// deaths.
std::size_t tellingFigure(const analysis::Runs& runs);

LabPage* makeRunsPage(OpenLevel& open);
LabPage* makeComparePage(OpenLevel& open);
LabPage* makeSweepPage(OpenLevel& open);
LabPage* makeTunePage(OpenLevel& open);

}  // namespace sandtable::editor
