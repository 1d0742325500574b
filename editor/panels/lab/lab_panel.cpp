#include "editor/panels/lab/lab_panel.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QMenu>
#include <QPushButton>
#include <QSpinBox>
#include <QStackedWidget>
#include <QTabBar>

#include "core/level/error.h"
#include "editor/document/file_assets.h"
#include "editor/panels/charts/figures.h"
#include "editor/panels/lab/pickers.h"

namespace sandtable::editor {

LabPanel::LabPanel(OpenLevel& openLevel)
    : Panel(openLevel),
      pages_(new QStackedWidget),
      runs_(countBox("run_count", 1, 9999, 40, tr(" runs"))),
      seconds_(countBox("run_seconds", 1, 99'999, 300, tr(" s"))),
      seed_(countBox("first_seed", 0, 999'999, 1, {})),
      autopilot_(new QCheckBox(tr("Autopilot"))),
      run_(new QPushButton),
      progress_(new Meter),
      export_(iconButton("export", tr("Export the results"), this, [this] {
        popUpMenu(export_, [this](QMenu& menu) { fillExportMenu(menu); });
      })) {
  auto* tabs = new QTabBar;
  tabs->setObjectName("experiments");
  tabs->setUsesScrollButtons(false);
  for (const auto& [title, make] : {std::pair{tr("Runs"), &makeRunsPage},
                                    {tr("Compare"), &makeComparePage},
                                    {tr("Sweep"), &makeSweepPage},
                                    {tr("Tune"), &makeTunePage}}) {
    tabs->addTab(title);
    pages_->addWidget(make(openLevel));
  }
  connect(tabs, &QTabBar::currentChanged, this, [this](int index) {
    pages_->setCurrentIndex(index);
    page().showVerdict();
    showState();
  });
  runs_->setToolTip(tr("How many seeds to play. Four times as many halves the intervals."));
  seconds_->setToolTip(tr("The longest a run lasts. It ends sooner on a win or a loss."));
  seed_->setPrefix(tr("Seed "));
  seed_->setToolTip(tr("The first run's seed; the others count up from it."));
  autopilot_->setToolTip(tr("Lets the level's autopilot stand in for the player."));
  autopilot_->setChecked(!level().list(kLevel.controls).empty() ||
                         !level().list(kLevel.offers).empty());
  run_->setObjectName("run");
  run_->setProperty("role", "primary");
  run_->setFixedWidth(run_->fontMetrics().horizontalAdvance(tr("Cancel")) + 36);
  connect(run_, &QPushButton::clicked, this, &LabPanel::runOrCancel);
  QSizePolicy keepsItsPlace(QSizePolicy::Ignored, QSizePolicy::Fixed);
  keepsItsPlace.setRetainSizeWhenHidden(true);
  progress_->setSizePolicy(keepsItsPlace);

  QBoxLayout* bar = tightRow(nullptr, 6);
  bar->setContentsMargins(0, 0, 8, 0);
  for (QWidget* part :
       std::initializer_list<QWidget*>{tabs, runs_, seconds_, seed_, autopilot_, run_})
    bar->addWidget(part);
  bar->addWidget(progress_, 1);
  bar->addWidget(export_);
  QBoxLayout* column = tightColumn(this, 4);
  column->addLayout(bar);
  column->addWidget(pages_, 1);

  task_.changed = [this] { showState(); };
  task_.failed = [this](const QString& cause) { working_->showFailure(cause); };
  showState();
}

LabPage& LabPanel::page() const { return *static_cast<LabPage*>(pages_->currentWidget()); }

void LabPanel::refresh() {
  if (!std::exchange(seen_, level()).sameAs(level())) page().showVerdict();
}

void LabPanel::runOrCancel() {
  if (task_.isRunning()) return task_.cancel();
  working_ = &page();
  seen_ = level();
  try {
    task_.start(working_->prepare({.seconds = static_cast<double>(seconds_->value()),
                                   .seed = static_cast<std::uint64_t>(seed_->value()),
                                   .runs = static_cast<std::size_t>(runs_->value()),
                                   .autopilot = autopilot_->isChecked()}));
    working_->showVerdict();
  } catch (const Error& error) {
    working_->showFailure(error.what());
  }
}

void LabPanel::showState() {
  run_->setText(task_.isRunning() ? tr("Cancel") : tr("Run"));
  progress_->setVisible(task_.isRunning());
  progress_->present(task_.fraction(), tr("%1%").arg(qRound(100 * task_.fraction())),
                     &ThemeColours::accent);
  export_->setEnabled(page().hasResults());
}

void LabPanel::fillExportMenu(QMenu& menu) {
  const auto offer = [&](const QString& format, const std::function<void(const QString&)>& write) {
    const QString suffix = format.toLower();
    menu.addAction(tr("Export %1…").arg(format), this,
                   [=, this] {
                     exportFile(this, document().folder(), "results." + suffix,
                                tr("%1 files (*.%2)").arg(format, suffix), write);
                   })
        ->setObjectName("export_" + suffix);
  };
  offer("CSV", [this](const QString& file) { writeAtomically(file, page().csv()); });
  offer("JSON", [this](const QString& file) { writeAtomically(file, page().json()); });
  offer("PNG", [this](const QString& file) { page().plot().savePng(file); });
}

}  // namespace sandtable::editor
