#include "editor/panels/charts/pool_history.h"

#include <QBoxLayout>
#include <cmath>

#include "core/level/edits.h"
#include "editor/panels/charts/charts_panel.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {

PoolHistory::PoolHistory(OpenLevel& open)
    : open_(open),
      jump_(iconButton("rewind", tr("Go to the first overflow"), this,
                       [this] {
                         if (const auto tick = firstOverflow()) open_.play.seek(*tick);
                       })),
      size_(iconButton("ruler", tr("Size From Peak: make the capacity a fifth more than the peak"),
                       this, [this] {
                         const auto size = sizeFromPeak();
                         const Path capacity = Path(kLevel.pools) / pool_ / kPool.capacity;
                         if (size)
                           open_.document.edit(tr("Size From Peak"),
                                               withValue(open_.document.level(), capacity, *size));
                       })) {
  plot_->setBare(true);
  plot_->setFixedHeight(24);
  plot_->setToolTip(tr("Use over time, under the capacity. Click to go there."));
  plot_->picked = [this](Point at) { open_.play.seek(replay::ticksOf(at.x)); };
  QBoxLayout* row = tightRow(this);
  for (QWidget* part : std::initializer_list<QWidget*>{plot_, jump_, size_}) row->addWidget(part);
}

std::optional<sim::Tick> PoolHistory::firstOverflow() const {
  const auto& chronicle = open_.play.overview().chronicle;
  return chronicle && !open_.play.isStopped() ? chronicle->firstOverflow(pool_) : std::nullopt;
}

std::optional<double> PoolHistory::sizeFromPeak() const {
  const replay::Overview& overview = open_.play.overview();
  if (!overview.frame) return std::nullopt;
  // The last sample knows of a peak that lies after a moment that was rewound to.
  const std::string figure = "pools." + pool_ + ".peak";
  const double peak = std::max(overview.now.value(figure).value_or(0),
                               overview.chronicle->samples().back()->value(figure).value_or(0));
  if (peak == 0) return std::nullopt;
  return std::min(peak + std::ceil(peak / 5), kLargestPool);
}

void PoolHistory::present(const std::string& pool) {
  pool_ = pool;
  setObjectName(QString::fromStdString("history_" + pool));
  jump_->setEnabled(firstOverflow().has_value());
  size_->setEnabled(sizeFromPeak().has_value());
  const replay::Overview& overview = open_.play.overview();
  Chart chart{.xIsTime = true};
  if (overview.frame) {
    chart.series = playedSeries(overview, "pools." + pool + ".live", {}, themeColours().good);
    chart.series.insert(
        chart.series.begin(),
        playedSeries(overview, "pools." + pool + ".capacity", {}, themeColours().disabled).back());
    if (overview.now.tick < overview.end) chart.markX = replay::secondsOf(overview.now.tick);
  }
  plot_->present(std::move(chart));
}

}  // namespace sandtable::editor
