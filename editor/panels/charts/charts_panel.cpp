#include "editor/panels/charts/charts_panel.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QSplitter>
#include <QTreeWidget>
#include <map>

#include "core/analysis/report.h"
#include "editor/document/convert.h"
#include "editor/panels/charts/figures.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {

std::vector<PlotSeries> playedSeries(const replay::Overview& overview, const std::string& figure,
                                     const QString& name, QColor colour) {
  std::vector<PlotSeries> series;
  if (overview.earlier) {
    Points points = overview.earlier->series(figure);
    std::erase_if(points,
                  [&](Point point) { return point.x < replay::secondsOf(overview.branchTick); });
    series.push_back({{}, colour, PlotSeries::Style::Dashed, std::move(points)});
  }
  Points points = overview.chronicle->series(figure);
  const auto now = overview.now.value(figure);
  if (now && overview.now.tick == overview.end)
    points.push_back({replay::secondsOf(overview.end), *now});
  series.push_back({name, colour, PlotSeries::Style::Line, std::move(points)});
  return series;
}

ChartsPanel::ChartsPanel(OpenLevel& openLevel)
    : Panel(openLevel), list_(makeTable("figures", {tr("Metric"), tr("Now")})) {
  auto* filter = new QLineEdit;
  filter->setPlaceholderText(tr("Find a metric"));
  filter->setClearButtonEnabled(true);
  connect(filter, &QLineEdit::textChanged, this, [this](const QString& text) {
    for (int row = 0; row < list_->topLevelItemCount(); ++row) {
      QTreeWidgetItem* item = list_->topLevelItem(row);
      item->setHidden(!item->text(0).contains(text, Qt::CaseInsensitive));
    }
  });
  auto* side = new QWidget;
  QBoxLayout* column = tightColumn(side);
  QBoxLayout* top = tightRow();
  top->setContentsMargins(6, 0, 4, 0);
  top->addWidget(filter);
  top->addWidget(iconButton("export", tr("Export the chart as a picture"), this, [this] {
    exportFile(this, document().folder(), "chart.png", tr("Pictures (*.png)"),
               [this](const QString& file) { plot_->savePng(file); });
  }));
  column->addLayout(top);
  column->addWidget(list_);
  list_->setHeaderHidden(true);
  auto* splitter = new QSplitter;
  splitter->addWidget(side);
  splitter->addWidget(plot_);
  splitter->setSizes({280, 720});
  tightColumn(this)->addWidget(splitter);

  connect(list_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item, int changed) {
    const std::string& name = listed_[list_->indexOfTopLevelItem(item)];
    const bool wanted = item->checkState(0) == Qt::Checked;
    if (changed != 0 || wanted == (std::ranges::count(chosen_, name) > 0)) return;
    if (std::erase(chosen_, name) == 0) chosen_.push_back(name);
    refreshSoon();
  });
  plot_->picked = [this](Point at) { open().play.seek(replay::ticksOf(at.x)); };
}

void ChartsPanel::chooseDefaults(const Keys& names) {
  const replay::Sample& now = open().play.overview().now;
  // The teams' power tells most, but is a flat line where nobody is armed.
  for (const auto& [list, figure] : {std::pair{"teams.", ".power"}, {"pools.", ".live"}}) {
    Keys found;
    for (const std::string& name : names) {
      if (name.starts_with(list) && name.ends_with(figure) && found.size() < 4)
        found.push_back(name);
    }
    const auto above = [&](const std::string& name) { return now.value(name) > 0; };
    if (chosen_.empty() && std::ranges::any_of(found, above)) chosen_ = found;
  }
  if (chosen_.empty() && !names.empty()) chosen_ = {names.front()};
}

void ChartsPanel::listFigures(const Keys& names) {
  if (listed_.empty()) chooseDefaults(names);
  // What is charted at first comes first, then each thing's figures together.
  std::multimap<std::pair<bool, std::string_view>, std::string_view> ordered;
  for (const std::string_view name : names) {
    const std::size_t dot = name.rfind('.');
    ordered.emplace(std::pair(std::ranges::count(chosen_, name) == 0,
                              name.substr(0, dot == std::string_view::npos ? 0 : dot)),
                    name);
  }
  const Level& played = open().play.overview().frame->level;
  listed_.clear();
  QList<QTreeWidgetItem*> items;
  for (const auto& [rank, name] : ordered) {
    auto* item =
        items.emplace_back(new QTreeWidgetItem({figureTitle(played, listed_.emplace_back(name))}));
    item->setCheckState(0, rank.first ? Qt::Unchecked : Qt::Checked);
    item->setToolTip(0, plainTip(qt(name)));
    item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
  }
  list_->clear();
  list_->addTopLevelItems(items);
}

void ChartsPanel::refresh() {
  const replay::Overview& overview = open().play.overview();
  Chart chart{.xIsTime = true,
              .placeholder = tr("Play the level to chart its metrics and variables.")};
  if (overview.frame) {
    const auto before = std::exchange(names_, overview.now.names);
    if (!before || (before != names_ && before->all() != names_->all())) listFigures(names_->all());
    changeCells(*list_, [&] {
      for (int row = 0; row < list_->topLevelItemCount(); ++row)
        list_->topLevelItem(row)->setText(
            1, qt(analysis::figureText(*overview.now.value(listed_[row]))));
    });
    for (std::size_t i = 0; i < chosen_.size(); ++i) {
      const QString title = figureTitle(overview.frame->level, chosen_[i]);
      std::ranges::move(playedSeries(overview, chosen_[i], title, seriesColour(i)),
                        std::back_inserter(chart.series));
    }
    if (!open().play.isStopped()) chart.markX = replay::secondsOf(overview.now.tick);
    chart.placeholder = tr("Tick a metric to chart it.");
  }
  plot_->present(std::move(chart));
}

}  // namespace sandtable::editor
