#include <QBoxLayout>
#include <cmath>

#include "core/analysis/report.h"
#include "core/analysis/result_json.h"
#include "core/level/error.h"
#include "core/level/validate.h"
#include "editor/document/convert.h"
#include "editor/panels/charts/figures.h"
#include "editor/panels/form/items.h"
#include "editor/panels/lab/lab_page.h"
#include "editor/panels/lab/pickers.h"

namespace sandtable::editor {
namespace {

class SweepPage final : public LabPage {
 public:
  explicit SweepPage(OpenLevel& open)
      : LabPage(open, {tr("Value"), tr("Mean"), tr("95% interval")},
                tr("One field gives a curve, and two give a heat map.")),
        first_(new AxisPicker(document(), "first_axis", AxisPicker::Use::Steps)),
        second_(new AxisPicker(document(), "second_axis", AxisPicker::Use::OptionalSteps)),
        figure_(new FigurePicker(document())) {
    controls().addWidget(first_, 2);
    controls().addWidget(second_, 2);
    controls().addWidget(figure_, 1);
    figure_->changed = [this] {
      if (hasResults()) present();
    };
    onPlotPicked([this](Point at) { chooseRow(pointNear(at)); });
  }

  BackgroundTask::Work prepare(const analysis::RunSettings& settings) override {
    std::vector<analysis::Axis> axes;
    for (const AxisPicker* picker : {first_, second_}) {
      if (const auto axis = picker->axis()) axes.push_back(*axis);
    }
    if (axes.empty()) throw Error(tr("Choose a field to vary.").toStdString());
    return [this, axes, level = document().level(), settings](replay::Progress& progress) {
      requireValid(level);
      analysis::Sweep sweep = analysis::planSweep(level, axes, settings);
      analysis::completeSweep(sweep, level, settings, progress);
      return [this, axes, level, settings, sweep = std::move(sweep)] {
        sweep_ = sweep;
        axes_ = axes;
        showResults(level, settings,
                    tr("%1 points, each on the same %2 seeds.")
                        .arg(sweep.points.size())
                        .arg(settings.runs));
        present();
      };
    };
  }
  [[nodiscard]] std::string csv() const override { return analysis::sweepCsv(sweep_); }
  [[nodiscard]] std::string json() const override { return analysis::sweepJson(sweep_, false); }

 private:
  [[nodiscard]] QString axisTitle(std::size_t axis) const {
    return describePath(measured(), Path(axes_[axis].name));
  }

  [[nodiscard]] std::size_t pointNear(Point at) const {
    const auto distance = [&](const analysis::SweepPoint& point) {
      return std::abs(point.set[0].second - at.x) +
             (axes_.size() > 1 ? std::abs(point.set[1].second - at.y) : 0);
    };
    return std::ranges::min_element(sweep_.points, {}, distance) - sweep_.points.begin();
  }

  void present() {
    const Keys& names = *sweep_.points.front().runs.front().names;
    if (std::ranges::count(names, figure_->figure()) == 0) {
      analysis::Runs all;
      for (const analysis::SweepPoint& point : sweep_.points)
        std::ranges::copy(point.runs, std::back_inserter(all));
      figure_->choose(names[tellingFigure(all)]);
    }
    const QString title = figureTitle(measured(), figure_->figure());
    PlotSeries curve{title, seriesColour(0), PlotSeries::Style::Dotted};
    std::vector<double> means;
    std::vector<Row> rows;
    for (const analysis::SweepPoint& point : sweep_.points) {
      const analysis::Estimate estimate =
          analysis::estimateOf(point.runs, analysis::figureIndex(names, figure_->figure()));
      QStringList values;
      for (const analysis::Setting& setting : point.set)
        values << qt(analysis::figureText(setting.second));
      rows.push_back(
          {{values.join(",  "), qt(analysis::figureText(estimate.mean)), intervalText(estimate)}});
      curve.points.push_back({point.set[0].second, estimate.mean});
      curve.band.push_back({estimate.low, estimate.high});
      means.push_back(estimate.mean);
    }
    Chart chart{.xTitle = axisTitle(0), .fromZero = false};
    if (axes_.size() == 1) {
      chart.series = {std::move(curve)};
    } else {
      chart.yTitle = "↑ " + axisTitle(1);
      chart.grid = {title, axes_[0].valuesIn(measured()), axes_[1].valuesIn(measured()),
                    std::move(means)};
    }
    showChart(std::move(chart));
    showTable(rows, 0);
  }

  void showRow(std::size_t row) override {
    const analysis::SweepPoint& point = sweep_.points[row];
    showRuns(point.applied(measured()), point.runs, figure_->figure());
  }

  AxisPicker* first_;
  AxisPicker* second_;
  FigurePicker* figure_;
  std::vector<analysis::Axis> axes_;
  analysis::Sweep sweep_;
};

}  // namespace

LabPage* makeSweepPage(OpenLevel& open) { return new SweepPage(open); }

}  // namespace sandtable::editor
