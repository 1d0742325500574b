#include "editor/panels/waves/wave_tracks.h"

#include <QHelpEvent>
#include <QToolTip>
#include <algorithm>

#include "core/level/edits.h"
#include "editor/canvas/painting.h"
#include "editor/document/convert.h"
#include "editor/panels/form/items.h"
#include "editor/panels/sheet/stat_model.h"
#include "editor/theme/theme.h"

namespace sandtable::editor {
namespace {

constexpr double kTrackNames = 130;
constexpr double kWaveRuler = 18;
constexpr double kWavePlot = 30;
constexpr double kWaveLane = 26;
constexpr double kNarrowestWave = 16;
constexpr double kWaveGrip = 6;

/// The smallest of 1, 2 and 5 times a power of ten that is at least this.
double roundStepFrom(double least) {
  const double decade = std::pow(10.0, std::floor(std::log10(least)));
  for (const double times : {1, 2, 5}) {
    if (decade * times >= least) return decade * times;
  }
  return decade * 10;
}

double thousandths(double value) { return std::round(value * 1000) / 1000; }

QString waveWords(const Level& level, const Record& wave, double count) {
  const Record& type = level.types().find(wave.text(kWave.type));
  return QString("%1 × %2").arg(roughNumber(count), qt(type ? type.name() : "?"));
}

bool isWaveKey(const QKeyEvent& key) {
  return key.key() == Qt::Key_Delete || key.key() == Qt::Key_Backspace ||
         key.key() == Qt::Key_Left || key.key() == Qt::Key_Right || key.key() == Qt::Key_Escape;
}

}  // namespace

WaveTracks::WaveTracks(OpenLevel& open) : open_(open) {
  setObjectName("wave_tracks");
  setMouseTracking(true);
  setFocusPolicy(Qt::StrongFocus);
  setAccessibleName(tr("Waves"));
}

void WaveTracks::present(std::vector<Record> spawners) {
  spawners_ = std::move(spawners);
  layOut();
}

void WaveTracks::setClock(std::optional<double> seconds) {
  clock_ = seconds;
  update();
}

void WaveTracks::setZoom(double zoom, int widthInView) {
  zoom_ = zoom;
  widthInView_ = widthInView;
  layOut();
}

double WaveTracks::xOf(double seconds) const { return kTrackNames + seconds * pixelsPerSecond_; }
double WaveTracks::secondsAt(double x) const { return (x - kTrackNames) / pixelsPerSecond_; }

double WaveTracks::snappedTime(double seconds, Qt::KeyboardModifiers modifiers) const {
  const double step = roundStepFrom((modifiers & Qt::ControlModifier ? 0.5 : 4) / pixelsPerSecond_);
  return std::clamp(thousandths(std::round(seconds / step) * step), 0.0, kLongestSeconds);
}

void WaveTracks::layOut() {
  const StartValues& values = open_.document.startValues();
  double last = 25;
  for (const Record& spawner : spawners_) {
    for (const Record& wave : spawner.get(kSpawner.waves))
      last = std::max(last, analysis::WaveTiming(values, wave).end());
  }
  const double span = std::max(widthInView_ - kTrackNames, 100.0) * zoom_;
  if (!drag_) pixelsPerSecond_ = span / (last * 1.15);

  tracks_.clear();
  bars_.clear();
  double top = kWaveRuler + 2 * kWavePlot;
  for (const Record& spawner : spawners_) {
    const auto first = std::ssize(bars_);
    std::size_t index = 0;
    for (const Record& wave : spawner.get(kSpawner.waves)) {
      bars_.push_back({Path(kLevel.things) / spawner.key() / kSpawner.waves / index++, wave,
                       analysis::WaveTiming(values, wave), QRectF()});
    }
    std::ranges::stable_sort(bars_.begin() + first, bars_.end(), {},
                             [](const Bar& bar) { return bar.timing.start; });
    std::vector<double> lanes{0};  // Where each is free from.
    for (Bar& bar : std::span(bars_).subspan(first)) {
      const double left = xOf(bar.timing.start);
      const double right = std::max(xOf(bar.timing.end()), left + kNarrowestWave);
      const auto lane =
          std::ranges::find_if(lanes, [&](double free) { return free <= left; }) - lanes.begin();
      if (lane == std::ssize(lanes)) lanes.push_back(0);
      lanes[lane] = right;
      bar.box = {left, top + kWaveLane * static_cast<double>(lane) + 3, right - left,
                 kWaveLane - 5};
    }
    std::map<double, double> nextInLane;
    for (auto i = std::ssize(bars_); i-- > first;) {
      Bar& bar = bars_[i];
      double& next = nextInLane.try_emplace(bar.box.top(), kTrackNames + span).first->second;
      bar.freeUntil = std::exchange(next, bar.box.left());
    }
    tracks_.push_back({spawner, {0, top, kTrackNames + span, kWaveLane * lanes.size()}});
    top = tracks_.back().box.bottom();
  }
  plotStep_ = roundStepFrom(12 / pixelsPerSecond_);
  incoming_ = analysis::incomingOver(values, spawners_, plotStep_,
                                     static_cast<std::size_t>(span / pixelsPerSecond_ / plotStep_));
  setMinimumSize(zoom_ > 1 ? static_cast<int>(kTrackNames + span) : 0, static_cast<int>(top) + 1);
  update();
}

std::optional<Path> WaveTracks::selectedWave() const {
  const Selection& selection = open_.document.selection();
  if (!selection.things.empty() || !recordAt(open_.document.level(), selection.record).is(kWave))
    return std::nullopt;
  return selection.record;
}

QRectF WaveTracks::boxOf(const Path& wave) const {
  const auto found = std::ranges::find(bars_, wave, &Bar::path);
  return found != bars_.end() ? found->box : QRectF();
}

const WaveTracks::Bar* WaveTracks::barAt(QPointF position) const {
  const auto found = std::ranges::find_if(
      bars_, [&](const Bar& bar) { return grown(bar.box, 2).contains(position); });
  return found != bars_.end() ? &*found : nullptr;
}

void WaveTracks::paintEvent(QPaintEvent* event) {
  const auto isExposed = [exposed = grown(event->rect(), 2)](const QRectF& box) {
    return box.bottom() >= exposed.top() && box.top() <= exposed.bottom();
  };
  QPainter painter(this);
  const ThemeColours& colours = themeColours();
  painter.fillRect(rect(), colours.panel);
  painter.fillRect(QRectF(kTrackNames, kWaveRuler, width(), height()), colours.field);
  paintRuler(painter);
  paintPlot(painter, 0, tr("Health"), &analysis::Incoming::health, colours.good);
  paintPlot(painter, 1, tr("Damage/s"), &analysis::Incoming::power, colours.error);
  for (const auto& [spawner, box] : tracks_) {
    if (!isExposed(box)) continue;
    painter.setPen(colours.line);
    painter.drawLine(QLineF(0, box.bottom(), width(), box.bottom()));
    painter.setPen(colours.text);
    painter.drawText(QRectF(8, box.top(), kTrackNames - 12, kWaveLane), Qt::AlignVCenter,
                     fontMetrics().elidedText(titleOf(open_.document.level(), spawner),
                                              Qt::ElideRight, static_cast<int>(kTrackNames) - 12));
  }
  painter.setRenderHint(QPainter::Antialiasing);
  const std::optional<Path> selected = selectedWave();
  for (const Bar& bar : bars_) {
    if (isExposed(bar.box)) paintBar(painter, bar, bar.path == selected);
  }
  if (!clock_) return;
  painter.setPen(QPen(colours.warning, 1.5));
  const double x = xOf(*clock_);
  painter.drawLine(QLineF(x, 0, x, kWaveRuler));
  for (const auto& [spawner, box] : tracks_) {
    // With a condition, its clock may have stood still.
    if (isExposed(box) && spawner.text(kSpawner.active).empty())
      painter.drawLine(QLineF(x, box.top(), x, box.bottom()));
  }
}

void WaveTracks::paintRuler(QPainter& painter) const {
  const double step = roundStepFrom(60 / pixelsPerSecond_);
  for (int tick = 0; xOf(tick * step) < width(); ++tick) {
    const double x = std::round(xOf(tick * step));
    painter.setPen(withAlpha(themeColours().line, 140));
    painter.drawLine(QLineF(x, 4, x, height()));
    painter.setPen(themeColours().faint);
    painter.drawText(QRectF(x + 4, 0, 70, kWaveRuler), Qt::AlignVCenter,
                     tr("%1 s").arg(roughNumber(tick * step)));
  }
}

void WaveTracks::paintPlot(QPainter& painter, int row, const QString& title,
                           double analysis::Incoming::* amount, QColor colour) const {
  const double base = kWaveRuler + (row + 1) * kWavePlot;
  double most = 0;
  double total = 0;
  for (const analysis::Incoming& step : incoming_) {
    most = std::max(most, step.*amount);
    total += step.*amount;
  }
  for (int step = 0; most > 0 && step < std::ssize(incoming_); ++step) {
    const double high = incoming_[step].*amount / most * (kWavePlot - 4);
    painter.fillRect(
        QRectF(xOf(step * plotStep_) + 1, base - high, plotStep_ * pixelsPerSecond_ - 1, high),
        withAlpha(colour, 170));
  }
  const QRectF name(8, base - kWavePlot, kTrackNames - 14, kWavePlot);
  painter.setPen(colour);
  painter.drawText(name, Qt::AlignVCenter, title);
  painter.setPen(themeColours().faint);
  painter.drawText(name, Qt::AlignVCenter | Qt::AlignRight, roughNumber(total));
  painter.setPen(themeColours().line);
  painter.drawLine(QLineF(0, base, width(), base));
}

void WaveTracks::paintBar(QPainter& painter, const Bar& bar, bool selected) const {
  const Level& level = open_.document.level();
  const auto type = static_cast<int>(level.types().indexOf(bar.wave.text(kWave.type)).value_or(0));
  // The golden angle keeps neighbouring types' hues apart.
  const QColor colour = QColor::fromHsv((200 + type * 137) % 360, 140, 215);
  painter.setPen(selected ? QPen(themeColours().text, 2) : QPen(colour, 1));
  painter.setBrush(withAlpha(colour, selected ? 150 : 90));
  painter.drawRoundedRect(bar.box, 3, 3);
  if (bar.timing.count > 1) {
    painter.fillRect(QRectF(bar.box.right() - 4, bar.box.top() + 5, 2, bar.box.height() - 10),
                     colour);
  }
  // Whole words or none: in the bar, or else after it.
  const QRectF room(QPointF(bar.box.left() + 4, bar.box.top()),
                    QPointF(bar.freeUntil - 2, bar.box.bottom()));
  painter.setPen(themeColours().text);
  for (const QString& words :
       {waveWords(level, bar.wave, bar.timing.count), roughNumber(bar.timing.count)}) {
    const double length = fontMetrics().horizontalAdvance(words);
    const bool inside = length <= bar.box.width() - 4 - kWaveGrip;
    const QRectF place = room.adjusted(inside ? 0 : bar.box.width(), 0, 0, 0);
    if (!inside && length > place.width()) continue;
    painter.drawText(place, Qt::AlignVCenter | Qt::TextSingleLine, words);
    break;
  }
}

QString WaveTracks::tipAt(QPointF position) const {
  if (const Bar* bar = barAt(position)) {
    return plainTip(tr("From %1 s to %2 s, one every %3 s.")
                        .arg(roughNumber(bar->timing.start), roughNumber(bar->timing.end()),
                             roughNumber(bar->timing.interval)),
                    waveWords(open_.document.level(), bar->wave, bar->timing.count));
  }
  const auto step = static_cast<int>(std::floor(secondsAt(position.x()) / plotStep_));
  if (position.y() > kWaveRuler + 2 * kWavePlot || step < 0 || step >= std::ssize(incoming_))
    return {};
  return plainTip(tr("From %1 s to %2 s come %3 health and %4 damage per second.")
                      .arg(roughNumber(step * plotStep_), roughNumber((step + 1) * plotStep_),
                           roughNumber(incoming_[step].health),
                           roughNumber(incoming_[step].power)));
}

bool WaveTracks::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip) {
    const auto& help = *static_cast<QHelpEvent*>(event);
    QToolTip::showText(help.globalPos(), tipAt(help.pos()), this);
    return true;
  }
  if (event->type() == QEvent::ShortcutOverride && selectedWave() &&
      isWaveKey(*static_cast<QKeyEvent*>(event))) {
    event->accept();
    return true;
  }
  return QWidget::event(event);
}

void WaveTracks::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  if (const Bar* bar = barAt(event->position())) {
    const bool grip = bar->timing.count > 1 && event->position().x() > bar->box.right() - kWaveGrip;
    drag_ = Drag{*bar, grip, event->position().x(), open_.document.beginGesture()};
    open_.document.select({.record = bar->path});
    return;
  }
  for (const auto& [spawner, box] : tracks_) {
    if (box.contains(event->position())) open_.document.select({.things = {spawner.key()}});
  }
}

void WaveTracks::mouseMoveEvent(QMouseEvent* event) {
  const double x = event->position().x();
  if (!drag_) {
    const Bar* bar = barAt(event->position());
    const bool grip = bar != nullptr && bar->timing.count > 1 && x > bar->box.right() - kWaveGrip;
    setCursor(grip ? Qt::SizeHorCursor : bar != nullptr ? Qt::OpenHandCursor : Qt::ArrowCursor);
    return;
  }
  drag_->begun = drag_->begun || std::abs(x - drag_->from) > 3;
  if (!drag_->begun) return;
  const analysis::WaveTiming& was = drag_->bar.timing;
  const double shift = (x - drag_->from) / pixelsPerSecond_;
  const double to =
      snappedTime((drag_->stretches ? was.end() : was.start) + shift, event->modifiers());
  if (drag_->stretches) {
    change(drag_->bar, kWave.interval, thousandths(std::max(to - was.start, 0.0) / (was.count - 1)),
           drag_->gesture);
  } else {
    change(drag_->bar, kWave.at, to, drag_->gesture);
  }
}

void WaveTracks::mouseReleaseEvent(QMouseEvent* /*event*/) {
  drag_.reset();
  layOut();
}

void WaveTracks::mouseDoubleClickEvent(QMouseEvent* event) {
  const QPointF at = event->position();
  if (barAt(at) != nullptr) {
    mousePressEvent(event);
    return;
  }
  const auto track =
      std::ranges::find_if(tracks_, [&](const Track& each) { return each.box.contains(at); });
  if (track != tracks_.end() && at.x() >= kTrackNames)
    addWave(Record(track->spawner), snappedTime(secondsAt(at.x()), event->modifiers()));
}

void WaveTracks::keyPressEvent(QKeyEvent* event) {
  const auto bar = std::ranges::find(bars_, selectedWave().value_or(Path()), &Bar::path);
  if (!bars_.empty() && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)) {
    const auto step = event->key() == Qt::Key_Up ? -1 : 1;
    const auto next = bar == bars_.end() ? 0 : bar - bars_.begin() + step;
    if (next >= 0 && next < std::ssize(bars_)) open_.document.select({.record = bars_[next].path});
  } else if (bar == bars_.end() || !isWaveKey(*event)) {
    QWidget::keyPressEvent(event);
  } else if (event->key() == Qt::Key_Escape) {
    if (drag_) open_.document.cancelGesture(std::exchange(drag_, {})->gesture);
  } else if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
    const double to = bar->timing.start + (event->key() == Qt::Key_Left ? -1 : 1);
    change(*bar, kWave.at, std::clamp(thousandths(to), 0.0, kLongestSeconds), Gesture::None);
  } else {
    removeSelected();
  }
}

void WaveTracks::change(const Bar& bar, const NumberField& field, double value, Gesture gesture) {
  Document& document = open_.document;
  if (!bar.wave.get(field).isConstant()) {
    emit open_.said(tr("\"%1\" is a formula: change it in the inspector.").arg(qt(field.label)));
  } else if (tryLocate(document.level(), bar.path)) {
    document.edit(&field == &kWave.at ? tr("Move Wave") : tr("Stretch Wave"),
                  withValue(document.level(), bar.path / field, value), gesture);
  }
}

void WaveTracks::addWave(const Record& spawner, std::optional<double> at) {
  constexpr double kBreather = 5;
  Document& document = open_.document;
  const Path list = Path(kLevel.things) / spawner.key() / kSpawner.waves;
  const List& waves = spawner.get(kSpawner.waves);
  Record wave = waves.empty() ? newRecord(document.level(), list, kWave) : waves[waves.size() - 1];
  if (waves.empty() && spawner.has(kSpawner.type))
    wave = wave.with(kWave.type, spawner.value(kSpawner.type));
  if (const auto selected = selectedWave()) wave = recordAt(document.level(), *selected);
  double after = 0;
  for (const Record& other : waves) {
    after = std::max(
        after, std::ceil(analysis::WaveTiming(document.startValues(), other).end()) + kBreather);
  }
  const Level timed =
      withValue(document.level(), list.parent() / kSpawner.schedule,
                std::string(kSpawnSchedules[std::size_t(SpawnSchedule::Waves)].key));
  document.edit(
      tr("Add Wave"),
      withInserted(timed, list,
                   wave.withLean(kWave.at, std::min(at.value_or(after), kLongestSeconds))));
  document.select({.record = list / waves.size()});
}

void WaveTracks::removeSelected() {
  const std::optional<Path> wave = selectedWave();
  if (!wave) return;
  drag_.reset();
  open_.document.select({});
  open_.document.edit(tr("Delete Wave"), withRemoved(open_.document.level(), *wave));
}

}  // namespace sandtable::editor
