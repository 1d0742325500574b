#include "editor/panels/rewind/timeline.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QSettings>

#include "core/analysis/changes.h"
#include "core/replay/replay_file.h"
#include "editor/document/convert.h"
#include "editor/document/file_assets.h"
#include "editor/panels/charts/figures.h"
#include "editor/panels/charts/plot.h"
#include "editor/panels/form/menu_field.h"
#include "editor/panels/rewind/breakpoint_menu.h"
#include "editor/panels/rewind/run_overlay.h"
#include "editor/panels/rewind/summary_panel.h"
#include "editor/panels/rewind/time_track.h"

namespace sandtable::editor {
namespace {

QToolButton* buttonFor(QAction* action) {
  auto* button = new QToolButton;
  button->setDefaultAction(action);
  button->setPopupMode(QToolButton::InstantPopup);
  button->setFocusPolicy(Qt::TabFocus);
  button->setObjectName(action->objectName() + "_button");
  return button;
}

}  // namespace

Timeline::Timeline(OpenLevel& openLevel, std::function<void()> showSummary)
    : Panel(openLevel),
      overlay_(new RunOverlay(openLevel.view, this)),
      track_(new TimeTrack(openLevel.play)),
      clock_(new LineLabel),
      stopped_(new LineLabel({}, &ThemeColours::faint)),
      notice_(new LineLabel({}, &ThemeColours::accent)),
      resume_(new QComboBox),
      summary_(new QToolButton) {
  PlayController& play = openLevel.play;
  setObjectName("timeline");
  setAutoFillBackground(true);
  setFixedHeight(36);
  addCommands();
  back_ = buttonFor(stepBack_);
  back_->setAutoRepeat(true);
  clock_->setFixedWidth(fontMetrics().horizontalAdvance("00:00.00 "));
  stopped_->setObjectName("run_result");
  clock_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  // Over the track's scale, not beside it: the track must never change its width under a drag.
  notice_->setObjectName("timeline_notice");
  notice_->setParent(track_);
  notice_->setAutoFillBackground(true);
  notice_->setAttribute(Qt::WA_TransparentForMouseEvents);
  notice_->setFont(QFont(font().family(), std::max(6, font().pointSize() - 1)));
  resume_->setObjectName("resume");
  resume_->setFocusPolicy(Qt::TabFocus);
  resume_->addItems({tr("Take over"), tr("Re-run inputs"), tr("Watch")});
  resume_->setToolTip(
      plainTip(tr("Take over: with the level as it is now, and you at the controls.\n"
                  "Re-run inputs: with the level as it is now and your recorded inputs, until you "
                  "press a control.\n"
                  "Watch: exactly what happened."),
               tr("How Play goes on from the past")));
  connect(resume_, &QComboBox::activated, this,
          [&play](int index) { play.setResume(static_cast<replay::Resume>(index)); });
  summary_->setObjectName("show_summary");
  summary_->setText(tr("Summary"));
  summary_->setProperty("role", "link");
  connect(summary_, &QToolButton::clicked, this, std::move(showSummary));

  QBoxLayout* row = tightRow(this, 4);
  row->setContentsMargins(6, 0, 6, 0);
  row->addWidget(back_);
  row->addWidget(clock_);
  row->addWidget(track_, 3);
  row->addWidget(stopped_, 3);
  row->addWidget(summary_);
  row->addWidget(resume_);
  for (QAction* action : {breakpoints_, overlays_, save_}) row->addWidget(buttonFor(action));

  connect(&play, &PlayController::settingsChanged, this, &Timeline::refresh);
  connect(&play, &PlayController::stateChanged, this, &Timeline::refresh);
  connect(&play, &PlayController::launched, this, [this] { halt_.clear(); });
  connect(&play, &PlayController::frameChanged, this, [this] {
    if (open().play.state() == PlayState::Paused) refresh();
  });
  connect(&play, &PlayController::halted, this, [this](const replay::Breakpoint& breakpoint) {
    halt_ = tr("Paused: %1").arg(describeBreakpoint(level(), breakpoint));
    haltTick_ = open().play.frame()->tick;
    refresh();
  });
  saving_.changed = [this] { refresh(); };
  saving_.failed = [this](const QString& cause) {
    showFailure(this, tr("The replay could not be saved"), cause);
  };
  refresh();
}

QAction* Timeline::addMenuCommand(const QString& name, const QString& text, const QString& icon,
                                  const std::function<void(QMenu&)>& fill) {
  auto* menu = new QMenu(text, this);
  menu->setIcon(themedIcon(icon));
  menu->menuAction()->setObjectName(name);
  connect(menu, &QMenu::aboutToShow, this, [menu, fill] {
    qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu->clear();
    fill(*menu);
  });
  return commands_.emplace_back(menu->menuAction());
}

void Timeline::addCommands() {
  PlayController& play = open().play;
  const auto add = [this](const char* name, const QString& text, const QString& icon,
                          const QKeySequence& keys, const std::function<void()>& run) {
    QAction* action = commands_.emplace_back(new QAction(themedIcon(icon), text, this));
    action->setObjectName(name);
    action->setShortcut(keys);
    connect(action, &QAction::triggered, this, run);
    return action;
  };
  stepBack_ =
      add("step_back", tr("Step &Back"), "step-back", Qt::Key_F9, [&play] { play.stepBack(); });
  backFive_ = add("rewind", tr("Re&wind Five Seconds"), "rewind", Qt::SHIFT | Qt::Key_F9,
                  [&play] { play.seek(play.overview().now.tick - 5 * kTicksPerSecond); });
  breakpoints_ =
      addMenuCommand("breakpoints", tr("Brea&kpoints"), "breakpoint",
                     [this](QMenu& menu) { fillBreakpointMenu(menu, open().play, this); });
  overlays_ = addMenuCommand("run_overlays", tr("&Heat Maps, Trails and Ghosts"), "heat",
                             [this](QMenu& menu) { fillOverlayMenu(menu); });
  addMenuCommand("rewind_memory", tr("Memory for Rewinding"), "history",
                 [this](QMenu& menu) { fillMemoryMenu(menu); });
  save_ = add("save_replay", tr("Save Repla&y…"), "record", {}, [this] {
    if (saving_.isRunning()) return saving_.cancel();
    const QString suffix = qt(replay::kReplayExtension);
    exportFile(this, document().folder(), "replay" + suffix, tr("Replays (*%1)").arg(suffix),
               [this](const QString& file) { saveReplay(file); });
  });
}

void Timeline::fillOverlayMenu(QMenu& menu) {
  using replay::HeatKind;
  PlayController& play = open().play;
  for (const auto& [kind, name, text] :
       {std::tuple{HeatKind::Deaths, "heat_deaths", tr("Heat Map of Deaths")},
        {HeatKind::Damage, "heat_damage", tr("Heat Map of Damage")},
        {HeatKind::Traffic, "heat_traffic", tr("Heat Map of Traffic")}}) {
    const HeatKind next = play.heat() == kind ? HeatKind::None : kind;
    addOption(menu, text, play.heat() == kind, [&play, next] {
      play.setHeat(next);
    })->setObjectName(name);
  }
  menu.addSeparator();
  addOption(menu, tr("Trails"), overlay_->showsTrails(), [this] {
    overlay_->setTrails(!overlay_->showsTrails());
  })->setObjectName("trails");
  addOption(menu, tr("Ghosts of the Earlier Run"), overlay_->showsGhosts(), [this] {
    overlay_->setGhosts(!overlay_->showsGhosts());
  })->setObjectName("ghosts");
  menu.addAction(tr("Forget the Earlier Run"), &play, &PlayController::forgetEarlierBranch)
      ->setEnabled(!play.isStopped() && play.overview().earlier != nullptr);
}

void Timeline::fillMemoryMenu(QMenu& menu) {
  for (const qulonglong megabytes : {128, 512, 2048, 8192}) {
    addOption(menu, tr("%L1 MB").arg(megabytes), keyframeBudget() == megabytes << 20U,
              [this, megabytes] {
                QSettings().setValue(kKeyframeBudgetSetting, megabytes << 20U);
                emit open().said(tr("This acts from the next start of play"));
              });
  }
}

void Timeline::saveReplay(const QString& file) {
  open().play.fetchReplay([this, file](const replay::Replay& played) {
    saving_.start([this, file, played](replay::Progress& progress) {
      replay::requireSaveable(played.ticks);
      writeAtomically(
          file, replay::writeReplay(replay::withChecks(played, progress), file.toStdString()));
      return [this, file] { emit open().said(tr("Saved %1").arg(file)); };
    });
  });
}

QString Timeline::stoppedText() const {
  const PlayController& play = open().play;
  if (!play.overview().frame) return tr("Press F5 to play. Every run can be rewound here.");
  const std::size_t changes =
      analysis::changesBetween(play.levelAtStart(), level(), kMostChangesListed).size();
  QString result = runResult(play.overview());
  if (changes == 0) return result;
  const QString count = QString::number(changes) + (changes == kMostChangesListed ? "+" : "");
  return (changes == 1 ? tr("%1 · %2 change kept") : tr("%1 · %2 changes kept")).arg(result, count);
}

void Timeline::showNotice() {
  const PlayController& play = open().play;
  const replay::Overview& view = play.overview();
  const auto percent = [](double share) { return qRound(100 * share); };
  QString text;
  if (saving_.isRunning()) {
    text = tr("Saving the replay, %1%").arg(percent(saving_.fraction()));
  } else if (play.isStopped()) {
    text.clear();
  } else if (view.firstDifference) {
    text = tr("Differs from its recording at tick %1").arg(*view.firstDifference);
  } else if (!halt_.isEmpty() && haltTick_ == view.now.tick) {
    text = halt_;
  } else if (view.heat && view.heatEnd + 10 * kTicksPerSecond < view.end) {
    text = tr("Mapping heat, %1%")
               .arg(percent(replay::secondsOf(view.heatEnd) / replay::secondsOf(view.end)));
  } else if (view.rerunning) {
    text = tr("Re-running your inputs");
  }
  notice_->setText(text);
  notice_->setGeometry(4, track_->height() - 15,
                       notice_->fontMetrics().horizontalAdvance(text) + 12, 15);
  setShown(notice_, !text.isEmpty());
  if (play.isStopped()) stopped_->setText(text.isEmpty() ? stoppedText() : text);
  clock_->setText(view.seekProgress ? tr("%1%…").arg(percent(*view.seekProgress))
                                    : clockText(replay::secondsOf(view.now.tick), 2));
}

void Timeline::refresh() {
  const PlayController& play = open().play;
  const bool playing = !play.isStopped();
  const bool played = play.overview().frame != nullptr;
  for (QWidget* part : std::initializer_list<QWidget*>{back_, clock_, track_, resume_})
    setShown(part, playing);
  setShown(stopped_, !playing);
  setShown(summary_, !playing && played);
  for (QAction* action : {stepBack_, backFive_}) action->setEnabled(playing);
  save_->setEnabled(played || saving_.isRunning());
  save_->setText(saving_.isRunning() ? tr("Cancel Saving the Replay") : tr("Save Repla&y…"));
  resume_->setCurrentIndex(static_cast<int>(play.resume()));
  if (const bool armed = !play.breakpoints().empty(); armed != std::exchange(armed_, armed))
    breakpoints_->setIcon(
        themedIcon("breakpoint", armed ? &ThemeColours::error : &ThemeColours::text));
  showNotice();
  track_->update();
}

}  // namespace sandtable::editor
