#include "editor/window/play_bar.h"

#include <QComboBox>
#include <QRandomGenerator>
#include <QSpinBox>
#include <QToolBar>

#include "editor/panels/widgets.h"
#include "editor/window/actions.h"

namespace sandtable::editor {

PlayBar::PlayBar(QToolBar& bar) : QObject(&bar) {
  const auto add = [this](const QString& text, const QString& icon, const QKeySequence& keys,
                          const std::function<void()>& run) {
    return actions_.emplace_back(makeAction(this, text, icon, keys, [this, run] {
      run();
      showState();
    }));
  };
  const auto shiftSpeed = [this](int by) {
    const int index = std::clamp(speed_->currentIndex() + by, 0, speed_->count() - 1);
    play_->setSpeed(speed_->itemData(index).toDouble());
  };
  start_ = add(tr("&Play"), "play", Qt::Key_F5, [this] { play_->play(); });
  pause_ = add(tr("P&ause"), "pause", Qt::Key_F7,
               [this] { play_->state() == PlayState::Paused ? play_->play() : play_->pause(); });
  add(tr("S&tep"), "step", Qt::Key_F10, [this] { play_->step(); });
  stop_ = add(tr("&Stop"), "stop", Qt::Key_F8, [this] { play_->stop(); });
  restart_ = add(tr("&Restart"), "restart", Qt::SHIFT | Qt::Key_F5, [this] { play_->restart(); });
  bar.addActions(actions_);
  add(tr("S&lower"), {}, Qt::CTRL | Qt::Key_Comma, [shiftSpeed] { shiftSpeed(-1); });
  add(tr("&Faster"), {}, Qt::CTRL | Qt::Key_Period, [shiftSpeed] { shiftSpeed(1); });
  QAction* reseed = add(tr("Another S&eed"), "dice", {}, [this] {
    play_->setSeed(QRandomGenerator::global()->bounded(1, 100'000));
    if (!play_->isStopped()) play_->restart();
  });
  autopilot_ = add(tr("A&utopilot"), {}, {}, [this] {
    play_->setAutopilot(!play_->autopilot());
    if (!play_->isStopped()) play_->restart();
  });
  for (QAction* toggle : {start_, pause_, autopilot_}) toggle->setCheckable(true);
  start_->setIcon(themedIcon("play", &ThemeColours::good));
  static_cast<QToolButton*>(bar.widgetForAction(start_))
      ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  addControls(bar);
  bar.addAction(reseed);
  bar.addWidget(clock_);
  showState();
}

void PlayBar::addControls(QToolBar& bar) {
  speed_ = new QComboBox;
  speed_->setObjectName("speed");
  speed_->setToolTip(tr("Game speed  (Ctrl+, and Ctrl+.)"));
  speed_->setFocusPolicy(Qt::TabFocus);
  for (const double speed : {0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0})
    speed_->addItem(tr("%1×").arg(speed), speed);
  speed_->addItem(tr("Fastest"), PlayController::kFullSpeed);
  speed_->setCurrentIndex(speed_->findData(1.0));
  connect(speed_, &QComboBox::activated, this,
          [this] { play_->setSpeed(speed_->currentData().toDouble()); });
  seed_ = new QSpinBox;
  seed_->setObjectName("seed");
  seed_->setRange(0, std::numeric_limits<int>::max());
  seed_->setValue(1);
  seed_->setPrefix(tr("Seed "));
  seed_->setButtonSymbols(QAbstractSpinBox::NoButtons);
  seed_->setKeyboardTracking(false);
  seed_->setFixedWidth(seed_->fontMetrics().horizontalAdvance("Seed 0000000") + 8);
  seed_->setToolTip(tr("The same seed plays the same game. It acts from the next start."));
  connect(seed_, &QSpinBox::valueChanged, this, [this](int seed) { play_->setSeed(seed); });
  clock_ = new LineLabel({}, &ThemeColours::faint);
  clock_->setObjectName("clock");
  clock_->setFixedWidth(clock_->fontMetrics().horizontalAdvance("  00:00.0  at 0000×"));
  bar.addSeparator();
  bar.addWidget(speed_);
  auto* gap = new QWidget;
  gap->setFixedWidth(4);
  bar.addWidget(gap);
  bar.addWidget(seed_);
}

void PlayBar::follow(PlayController* play) {
  if (play_ != nullptr) disconnect(play_, nullptr, this, nullptr);
  play_ = play;
  if (play != nullptr) {
    connect(play, &PlayController::stateChanged, this, &PlayBar::showState);
    connect(play, &PlayController::settingsChanged, this, &PlayBar::showState);
    connect(play, &PlayController::frameChanged, this, &PlayBar::showClock);
  }
  showState();
}

void PlayBar::showState() {
  const bool any = play_ != nullptr;
  const bool running = any && !play_->isStopped();
  for (QAction* action : actions_)
    action->setEnabled(action == pause_ || action == stop_ || action == restart_ ? running : any);
  speed_->setEnabled(any);
  seed_->setEnabled(any);
  start_->setChecked(any && play_->state() == PlayState::Playing);
  pause_->setChecked(any && play_->state() == PlayState::Paused);
  showClock();
  if (!any) return;
  autopilot_->setChecked(play_->autopilot());
  speed_->setCurrentIndex(play_->speed() == PlayController::kFullSpeed
                              ? speed_->count() - 1
                              : speed_->findData(play_->speed()));
  const QSignalBlocker quiet(seed_);
  seed_->setValue(static_cast<int>(play_->seed()));
}

void PlayBar::showClock() {
  if (play_ == nullptr || !play_->frame()) {
    clock_->setText({});
    return;
  }
  const auto tenths = static_cast<qint64>(play_->frame()->seconds * 10);
  QString text = QString("  %1:%2.%3")
                     .arg(tenths / 600)
                     .arg(tenths / 10 % 60, 2, 10, QChar('0'))
                     .arg(tenths % 10);
  if (play_->state() == PlayState::Playing && play_->speed() == PlayController::kFullSpeed)
    text += tr("  at %1×").arg(play_->achievedSpeed(), 0, 'f', play_->achievedSpeed() < 10 ? 1 : 0);
  clock_->setText(text);
}

}  // namespace sandtable::editor
