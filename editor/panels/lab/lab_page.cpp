#include "editor/panels/lab/lab_page.h"

#include <QBoxLayout>
#include <QSplitter>
#include <QTreeWidget>

#include "core/analysis/report.h"
#include "editor/document/convert.h"
#include "editor/panels/charts/figures.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {

LabPage::LabPage(OpenLevel& open, const QStringList& headings, const QString& invitation)
    : open_(open),
      controls_(tightRow(nullptr, 6)),
      verdictLabel_(plainLabel()),
      table_(makeTable("results", headings)),
      runList_(makeTable("runs", {tr("Watch"), tr("Value")})) {
  auto* splitter = new QSplitter;
  for (QWidget* part : std::initializer_list<QWidget*>{table_, plot_, runList_})
    splitter->addWidget(part);
  splitter->setSizes({380, 460, 190});
  QBoxLayout* column = tightColumn(this, 4);
  controls_->setContentsMargins(8, 0, 8, 0);
  verdictLabel_->setObjectName("verdict");
  verdictLabel_->setContentsMargins(8, 0, 8, 0);
  verdictLabel_->hide();
  column->addLayout(controls_);
  column->addWidget(verdictLabel_);
  column->addWidget(splitter, 1);
  runList_->setToolTip(tr("Click a run to watch it."));
  showChart({.placeholder = invitation});

  connect(table_, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
    if (item != nullptr) showRow(table_->indexOfTopLevelItem(item));
  });
  for (const auto signal : {&QTreeWidget::clicked, &QTreeWidget::activated})
    connect(runList_, signal, this, [this](const QModelIndex& index) { watch(index.row()); });
}

void LabPage::showResults(const Level& level, const analysis::RunSettings& settings,
                          const QString& verdict) {
  measured_ = level;
  settings_ = settings;
  verdict_ = verdict;
  showVerdict();
}

void LabPage::showFailure(const QString& cause) {
  verdictLabel_->setText(cause);
  verdictLabel_->setStyleSheet("color: " + themeColours().error.name());
  verdictLabel_->show();
}

void LabPage::showVerdict() {
  const bool stale = measured_ && *measured_ != document().level();
  verdictLabel_->setText(verdict_ + (stale ? tr(" The level has changed since.") : ""));
  verdictLabel_->setStyleSheet({});
  verdictLabel_->setVisible(hasResults());
}

void LabPage::showTable(const std::vector<Row>& rows, std::size_t current) {
  table_->setCurrentItem(nullptr);
  table_->clear();
  QFont bold = font();
  bold.setWeight(QFont::DemiBold);
  for (const Row& row : rows) {
    auto* item = new QTreeWidgetItem(table_, row.cells);
    item->setToolTip(0, plainTip(row.cells.front()));
    for (int column = 0; column < row.cells.size(); ++column) {
      if (column > 0) item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
      if (row.stressed) item->setFont(column, bold);
    }
  }
  chooseRow(current);
}

void LabPage::chooseRow(std::size_t row) {
  table_->setCurrentItem(table_->topLevelItem(static_cast<int>(row)));
}

void LabPage::showRuns(const Level& level, const analysis::Runs& runs, const std::string& figure) {
  watched_ = level;
  runs_ = runs;
  const std::size_t index = analysis::figureIndex(*runs.front().names, figure);
  // The extremes are the runs worth watching.
  std::ranges::stable_sort(runs_, std::greater(),
                           [&](const analysis::Run& run) { return run.values[index]; });
  runList_->clear();
  for (const analysis::Run& run : runs_) {
    QString text = tr("Seed %1").arg(run.seed);
    if (run.outcome != sim::Outcome::None)
      text += run.outcome == sim::Outcome::Won ? tr(", won") : tr(", lost");
    auto* item = new QTreeWidgetItem(runList_, {text, qt(analysis::figureText(run.values[index]))});
    item->setForeground(0, themeColours().accent);
    item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
  }
}

void LabPage::watch(int row) {
  const analysis::Run& run = runs_[row];
  open_.play.watch({.level = watched_,
                    .options = {.seed = run.seed, .autopilot = settings_.autopilot},
                    .ticks = replay::ticksOf(run.seconds())});
  emit open_.said(tr("Watching the lab's run with seed %1").arg(run.seed));
}

QString intervalText(const analysis::Estimate& estimate) {
  if (!estimate.hasInterval() || estimate.low == estimate.high) return {};
  return QObject::tr("%1 to %2")
      .arg(qt(analysis::figureText(estimate.low)), qt(analysis::figureText(estimate.high)));
}

PlotSeries histogramSeries(const analysis::Runs& runs, std::size_t figure, const QString& name,
                           QColor colour) {
  const analysis::Histogram histogram = analysis::histogramOf(analysis::samplesOf(runs, figure));
  PlotSeries bars{.name = name,
                  .colour = colour,
                  .style = PlotSeries::Style::Bars,
                  .barWidth = histogram.binWidth};
  for (const std::size_t count : histogram.counts) {
    const double middle = static_cast<double>(bars.points.size()) + 0.5;
    bars.points.push_back(
        {histogram.low + middle * histogram.binWidth, static_cast<double>(count)});
  }
  return bars;
}

std::size_t tellingFigure(const analysis::Runs& runs) {
  const Keys& names = *runs.front().names;
  const auto varies = [&](std::size_t figure) {
    const auto [least, most] = std::ranges::minmax(analysis::samplesOf(runs, figure));
    return least != most;
  };
  for (const std::string_view ending :
       {analysis::kWinRate, analysis::kSeconds, std::string_view(".killed"), std::string_view()}) {
    for (std::size_t figure = 0; figure < names.size(); ++figure) {
      if (names[figure].ends_with(ending) && varies(figure)) return figure;
    }
  }
  return 0;
}

}  // namespace sandtable::editor
