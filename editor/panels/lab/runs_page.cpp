#include "core/analysis/report.h"
#include "core/analysis/result_json.h"
#include "editor/document/convert.h"
#include "editor/panels/charts/figures.h"
#include "editor/panels/lab/lab_page.h"

namespace sandtable::editor {
namespace {

class RunsPage final : public LabPage {
 public:
  explicit RunsPage(OpenLevel& open)
      : LabPage(open, {tr("Metric"), tr("Mean"), tr("95% interval")},
                tr("Run plays the level on many seeds, and shows how the results spread.")) {}

  BackgroundTask::Work prepare(const analysis::RunSettings& settings) override {
    return [this, level = document().level(), settings](replay::Progress& progress) {
      progress.expect(static_cast<double>(settings.runs));
      return [this, level, settings, runs = analysis::runSeeds(level, settings, progress)] {
        runs_ = runs;
        present(level, settings);
      };
    };
  }
  [[nodiscard]] std::string csv() const override { return analysis::runsCsv(runs_); }
  [[nodiscard]] std::string json() const override { return analysis::runsJson(runs_); }

 private:
  [[nodiscard]] QString verdict() const {
    const auto won = std::ranges::count(runs_, sim::Outcome::Won, &analysis::Run::outcome);
    const auto lost = std::ranges::count(runs_, sim::Outcome::Lost, &analysis::Run::outcome);
    if (won + lost == 0)
      return tr("None of the %1 runs ended in a win or a loss.").arg(runs_.size());
    const analysis::Estimate rate =
        analysis::estimateOf(runs_, analysis::figureIndex(*runs_[0].names, analysis::kWinRate));
    const auto percent = [](double share) { return QString::number(qRound(100 * share)) + "%"; };
    const QString counts = tr("Won %1 and lost %2 of %3 runs").arg(won).arg(lost).arg(runs_.size());
    if (!rate.hasInterval()) return counts + ".";
    return tr("%1: the win rate is %2 (%3 to %4).")
        .arg(counts, percent(rate.mean), percent(rate.low), percent(rate.high));
  }

  void present(const Level& level, const analysis::RunSettings& settings) {
    showResults(level, settings, verdict());
    const Keys& names = *runs_.front().names;
    std::vector<Row> rows;
    for (std::size_t figure = 0; figure < names.size(); ++figure) {
      const analysis::Estimate estimate = analysis::estimateOf(runs_, figure);
      rows.push_back({{figureTitle(level, names[figure]), qt(analysis::figureText(estimate.mean)),
                       intervalText(estimate)}});
    }
    const std::size_t kept = std::ranges::find(names, shown_) - names.begin();
    showTable(rows, kept < names.size() ? kept : tellingFigure(runs_));
  }

  void showRow(std::size_t row) override {
    shown_ = (*runs_.front().names)[row];
    showChart({.xTitle = figureTitle(measured(), shown_),
               .series = {histogramSeries(runs_, row, tr("Runs"), seriesColour(0))},
               .markX = analysis::estimateOf(runs_, row).mean});
    showRuns(measured(), runs_, shown_);
  }

  analysis::Runs runs_;
  std::string shown_;
};

}  // namespace

LabPage* makeRunsPage(OpenLevel& open) { return new RunsPage(open); }

}  // namespace sandtable::editor
