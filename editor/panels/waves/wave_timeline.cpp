#include "editor/panels/waves/wave_timeline.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QWheelEvent>

#include "editor/panels/waves/wave_tracks.h"
#include "editor/panels/widgets.h"

namespace sandtable::editor {

WaveTimeline::WaveTimeline(OpenLevel& openLevel)
    : Panel(openLevel),
      tracks_(new WaveTracks(openLevel)),
      area_(new QScrollArea),
      none_(plainLabel(tr("No spawner has waves yet. Place or select a spawner, then Add Wave."),
                       "faint")),
      play_(new QPushButton(themedIcon("play"), tr("Play From This Wave"))),
      add_(new QPushButton(themedIcon("add"), tr("Add Wave"))),
      remove_(iconButton("delete", tr("Delete the wave"), this,
                         [this] { tracks_->removeSelected(); })) {
  play_->setObjectName("play_from_wave");
  play_->setToolTip(
      plainTip(tr("Starts a new game at the selected wave. Earlier waves run their actions, but "
                  "bring no units.")));
  add_->setObjectName("add_wave");
  connect(play_, &QPushButton::clicked, this, &WaveTimeline::playFromWave);
  connect(add_, &QPushButton::clicked, this, [this] {
    if (const Record spawner = chosenSpawner()) tracks_->addWave(spawner, {});
  });
  // The game has not ticked yet when this comes, so no earlier wave gets a unit in.
  connect(&openLevel.play, &PlayController::launched, this, [this] {
    skipped_ = std::exchange(skipWanted_, {}).value_or(0);
    if (skipped_ > 0) open().play.send(sim::SkipWaves{skipped_});
  });

  area_->setWidget(tracks_);
  area_->setWidgetResizable(true);
  area_->setFrameShape(QFrame::NoFrame);
  area_->viewport()->installEventFilter(this);
  none_->setAlignment(Qt::AlignCenter);
  QBoxLayout* bar = tightRow(nullptr, 4);
  bar->setContentsMargins(4, 2, 4, 0);
  bar->addWidget(play_);
  bar->addWidget(add_);
  bar->addWidget(remove_);
  bar->addWidget(
      new LineLabel(tr("Drag a wave to move it, or its end to stretch it."), &ThemeColours::faint),
      1);
  bar->addWidget(iconButton("zoom-out", tr("Zoom out"), this, [this] { zoomBy(0.5); }));
  bar->addWidget(iconButton("zoom-in", tr("Zoom in"), this, [this] { zoomBy(2); }));
  QBoxLayout* column = tightColumn(this);
  column->addLayout(bar);
  column->addWidget(area_, 1);
  column->addWidget(none_, 1);
  area_->hide();
}

void WaveTimeline::followLevel() {
  // Placed units and tiles, which most edits are about, do not show here.
  bool matters = spawners_.empty();
  for (const ListField* list : {&kLevel.types, &kLevel.weapons, &kLevel.vars})
    matters = matters || !shown_.list(*list).sameAs(level().list(*list));
  List::compare(shown_.things(), level().things(), [&](const Record& was, const Record& now) {
    matters = matters || was.is(kSpawner) || now.is(kSpawner);
    if (was.is(kSpawner)) spawners_.erase(was.key());
    if (now.is(kSpawner)) spawners_[now.key()] = now;
  });
  shown_ = level();
  if (!matters) return;
  std::vector<Record> timed;
  for (const auto& [id, spawner] : spawners_) {
    if (spawner.get(kSpawner.schedule) == SpawnSchedule::Waves) timed.push_back(spawner);
  }
  std::ranges::stable_sort(timed, {}, [](const Record& each) { return each.text(kThing.label); });
  setShown(area_, !timed.empty());
  setShown(none_, timed.empty());
  tracks_->present(std::move(timed));
}

void WaveTimeline::refresh() {
  if (!shown_.sameAs(level())) followLevel();
  tracks_->setClock(waveClock());
  const bool selected = tracks_->selectedWave().has_value();
  play_->setEnabled(selected);
  remove_->setEnabled(selected);
  add_->setEnabled(static_cast<bool>(chosenSpawner()));
}

std::optional<double> WaveTimeline::waveClock() const {
  const auto& frame = open().play.frame();
  if (!frame || frame->outcome != sim::Outcome::None) return std::nullopt;
  // A game that has restarted itself is younger than the play-test, and skipped nothing.
  const bool firstGame = replay::ticksOf(frame->seconds) == frame->tick;
  return frame->seconds + (firstGame ? skipped_ : 0);
}

Record WaveTimeline::chosenSpawner() const {
  const Keys& things = document().selection().things;
  if (const auto wave = tracks_->selectedWave()) return level().things().find(wave->steps()[1]);
  if (things.size() == 1 && level().things().find(things[0]).is(kSpawner))
    return level().things().find(things[0]);
  for (const auto& [id, spawner] : spawners_) {
    if (spawner.get(kSpawner.schedule) == SpawnSchedule::Waves) return spawner;
  }
  return {};
}

void WaveTimeline::playFromWave() {
  const std::optional<Path> wave = tracks_->selectedWave();
  if (!wave) return;
  skipWanted_ = document().startValues().mean(recordAt(level(), *wave), kWave.at);
  open().play.restart();
}

void WaveTimeline::zoomBy(double factor) {
  constexpr double kClosest = 32;
  zoom_ = std::clamp(zoom_ * factor, 1.0, kClosest);
  tracks_->setZoom(zoom_, area_->viewport()->width());
}

bool WaveTimeline::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::Resize) zoomBy(1);
  if (event->type() == QEvent::Wheel) {
    const auto& wheel = *static_cast<QWheelEvent*>(event);
    if (wheel.modifiers() & Qt::ControlModifier) {
      zoomBy(std::pow(1.002, wheel.angleDelta().y()));
      return true;
    }
  }
  return Panel::eventFilter(watched, event);
}

}  // namespace sandtable::editor
