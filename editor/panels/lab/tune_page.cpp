#include <QBoxLayout>
#include <QPushButton>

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

class TunePage final : public LabPage {
 public:
  explicit TunePage(OpenLevel& open)
      : LabPage(
            open, {tr("Value tried"), tr("Mean"), tr("95% interval")},
            tr("Run searches the range on common seeds, then confirms its answer on fresh ones.")),
        range_(new AxisPicker(document(), "range", AxisPicker::Use::Search)),
        figure_(new FigurePicker(document())) {
    controls().addWidget(new QLabel(tr("Find")));
    controls().addWidget(range_, 3);
    controls().addWidget(new QLabel(tr("at which")));
    controls().addWidget(figure_, 2);
    controls().addWidget(new QLabel(tr("is")));
    controls().addWidget(target_);
    controls().addWidget(apply_);
    apply_->setObjectName("apply");
    apply_->setEnabled(false);
    connect(apply_, &QPushButton::clicked, this, [this] { apply(); });
  }

  BackgroundTask::Work prepare(const analysis::RunSettings& settings) override {
    const auto axis = range_->axis();
    if (!axis || figure_->figure().empty())
      throw Error(tr("Choose a field and a metric.").toStdString());
    const analysis::Goal goal{figure_->figure(), target_->number()};
    return [this, axis, goal, level = document().level(), settings](replay::Progress& progress) {
      requireValid(level);
      return [this, axis, goal, level, settings,
              tuning = analysis::tune(level, *axis, goal, settings, progress)] {
        axis_ = *axis;
        goal_ = goal;
        tuning_ = tuning;
        present(level, settings);
      };
    };
  }
  [[nodiscard]] std::string csv() const override { return analysis::tuningCsv(tuning_); }
  [[nodiscard]] std::string json() const override {
    return analysis::tuningJson(tuning_, axis_, goal_);
  }

 private:
  void present(const Level& level, const analysis::RunSettings& settings) {
    const QString field = describePath(level, Path(axis_.name));
    const QString figure = figureTitle(level, goal_.figure);
    showResults(
        level, settings,
        qt(tuning_.verdict).replace(qt(axis_.name), field).replace(qt(goal_.figure), figure));
    PlotSeries curve{figure, seriesColour(0), PlotSeries::Style::Dotted};
    std::vector<Row> rows;
    std::size_t best = 0;
    for (const auto& [value, result] : tuning_.trials) {
      if (value == tuning_.value) best = rows.size();
      rows.push_back(
          {{qt(realText(value)), qt(analysis::figureText(result.mean)), intervalText(result)},
           value == tuning_.value});
      curve.points.push_back({value, result.mean});
      curve.band.push_back({result.low, result.high});
    }
    showChart({.xTitle = field,
               .fromZero = false,
               .series = {std::move(curve)},
               .markX = tuning_.value,
               .markY = goal_.value});
    showTable(rows, best);
    showRuns(axis_.applied(level, tuning_.value), tuning_.confirmation, goal_.figure);
    apply_->setEnabled(true);
    apply_->setText((tuning_.reached ? tr("Apply %1") : tr("Apply Nearest, %1"))
                        .arg(qt(realText(tuning_.value))));
  }

  /// The runs to watch are those that confirmed the answer, whichever trial is chosen.
  void showRow(std::size_t /*row*/) override {}

  void apply() {
    try {
      const Level tuned = axis_.applied(document().level(), tuning_.value);
      document().edit(tr("Tune %1").arg(describePath(tuned, Path(axis_.name))), tuned);
    } catch (const Error& error) {
      showFailure(error.what());
    }
  }

  AxisPicker* range_;
  FigurePicker* figure_;
  NumberBox* target_ = new NumberBox("goal", tr("The goal"));
  QPushButton* apply_ = new QPushButton(tr("Apply"));
  analysis::Axis axis_;
  analysis::Goal goal_;
  analysis::Tuning tuning_;
};

}  // namespace

LabPage* makeTunePage(OpenLevel& open) { return new TunePage(open); }

}  // namespace sandtable::editor
