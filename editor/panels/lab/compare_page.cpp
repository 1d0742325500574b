#include <QBoxLayout>
#include <QMenu>

#include "core/analysis/report.h"
#include "core/analysis/result_json.h"
#include "core/level/error.h"
#include "editor/document/convert.h"
#include "editor/panels/charts/figures.h"
#include "editor/panels/form/menu_field.h"
#include "editor/panels/lab/lab_page.h"

namespace sandtable::editor {
namespace {

class ComparePage final : public LabPage {
 public:
  explicit ComparePage(OpenLevel& open)
      : LabPage(open, {tr("Metric"), tr("Before"), tr("Now"), tr("Change")},
                tr("Edit the level, then Run: both versions play the same seeds.")) {
    baseline_->setObjectName("baseline");
    baseline_->fill = [this](QMenu& menu) { fillMenu(menu); };
    baseline_->setMinimumWidth(260);
    choose(lastEditTitle(), std::nullopt);
    controls().addWidget(new QLabel(tr("Compare the level with how it was")));
    controls().addWidget(baseline_);
    controls().addStretch();
  }

  BackgroundTask::Work prepare(const analysis::RunSettings& settings) override {
    const Level before =
        pinned_.value_or(document().levelBefore(document().undoStack().index() - 1));
    const Level level = document().level();
    if (before == level)
      throw Error(tr("There is no difference to measure. Edit the level first.").toStdString());
    return [this, before, level, settings](replay::Progress& progress) {
      progress.expect(2.0 * static_cast<double>(settings.runs));
      const analysis::Runs earlier = analysis::runSeeds(before, settings, progress, "before");
      return
          [this, level, settings, earlier, runs = analysis::runSeeds(level, settings, progress)] {
            before_ = earlier;
            after_ = runs;
            present(level, settings);
          };
    };
  }
  [[nodiscard]] std::string csv() const override { return analysis::comparisonCsv(differences_); }
  [[nodiscard]] std::string json() const override { return analysis::comparisonJson(differences_); }

 private:
  static QString lastEditTitle() { return tr("before the last edit"); }

  void choose(const QString& title, std::optional<Level> level) {
    pinned_ = std::move(level);
    baseline_->present(title, {});
  }

  void fillMenu(QMenu& menu) {
    const auto offer = [&](const QString& title, const std::optional<Level>& level) {
      addOption(menu, title, title == baseline_->shownText(),
                [this, title, level] { choose(title, level); });
    };
    const QUndoStack& stack = document().undoStack();
    offer(lastEditTitle(), std::nullopt);
    offer(tr("when it was opened"), document().levelBefore(0));
    menu.addSeparator();
    constexpr int kMostSteps = 12;
    for (int step = stack.index() - 1; step >= std::max(0, stack.index() - kMostSteps); --step)
      offer(tr("before step %1, %2").arg(step + 1).arg(stack.text(step)),
            document().levelBefore(step));
  }

  void present(const Level& level, const analysis::RunSettings& settings) {
    differences_ = analysis::compare(before_, after_);
    const auto real =
        std::ranges::stable_partition(differences_, &analysis::Difference::beyondNoise).begin() -
        differences_.begin();
    showResults(
        level, settings,
        real > 0
            ? tr("%1 of %2 metrics differ beyond noise on the same %3 seeds.")
                  .arg(real)
                  .arg(differences_.size())
                  .arg(settings.runs)
            : tr("No metric differs beyond noise on %1 seeds; more would show smaller changes.")
                  .arg(settings.runs));
    const auto text = [](const analysis::Estimate& estimate) {
      return qt(analysis::figureText(estimate.mean));
    };
    std::vector<Row> rows;
    for (const analysis::Difference& difference : differences_) {
      const QString change = (difference.change.mean > 0 ? "+" : "") + text(difference.change);
      const QString unclear = difference.change.mean == 0 ? tr("none") : tr("noise");
      rows.push_back({{figureTitle(level, difference.name), text(difference.before),
                       text(difference.after), difference.beyondNoise ? change : unclear},
                      difference.beyondNoise});
    }
    showTable(rows, 0);
  }

  void showRow(std::size_t row) override {
    const analysis::Difference& difference = differences_[row];
    const auto bars = [&](const analysis::Runs& runs, const QString& name, std::size_t colour) {
      return histogramSeries(runs, analysis::figureIndex(*runs[0].names, difference.name), name,
                             seriesColour(colour));
    };
    showChart({.xTitle = tr("%1 changes by %2")
                             .arg(figureTitle(measured(), difference.name),
                                  qt(analysis::estimateText(difference.change))),
               .yTitle = tr("Runs"),
               .series = {bars(before_, tr("Before"), 0), bars(after_, tr("Now"), 1)}});
    showRuns(measured(), after_, difference.name);
  }

  MenuField* baseline_ = new MenuField;
  std::optional<Level> pinned_;
  analysis::Runs before_;
  analysis::Runs after_;
  std::vector<analysis::Difference> differences_;
};

}  // namespace

LabPage* makeComparePage(OpenLevel& open) { return new ComparePage(open); }

}  // namespace sandtable::editor
