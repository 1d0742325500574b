#include "editor/panels/overview/survey_overlay.h"

#include <QAction>

#include "core/level/error.h"
#include "editor/canvas/scene/painted_item.h"
#include "editor/document/convert.h"
#include "editor/panels/sheet/stat_model.h"

namespace sandtable::editor {
namespace {

constexpr QColor kCutOffColour(255, 84, 112);
constexpr QColor kRouteColour(126, 231, 200);
constexpr double kTagLine = 21;

struct SurveyQuestions {
  bool cover;
  bool routes;
  bool unreachable;
  bool resources;
  bool spawns;
};

void noteCutOff(const sim::Reachability& reach, SurveyOverlay::Findings& found) {
  if (reach.cells.empty()) return;
  using Cell = sim::Reachability::Cell;
  found.cutOff = QImage(reach.columns, reach.rows, QImage::Format_ARGB32_Premultiplied);
  found.cutOffArea = {0, 0, reach.columns * reach.cellSize.x, reach.rows * reach.cellSize.y};
  found.cutOffCells = std::ranges::count(reach.cells, Cell::CutOff);
  const QRgb cutOff = qPremultiply(withAlpha(kCutOffColour, 130).rgba());
  std::ranges::transform(reach.cells, reinterpret_cast<QRgb*>(found.cutOff.bits()), [&](Cell cell) {
    return cell == Cell::CutOff ? cutOff : qRgba(0, 0, 0, cell == Cell::Blocked ? 110 : 0);
  });
}

SurveyOverlay::Findings surveyed(const Level& level, std::uint64_t seed, SurveyQuestions asked) {
  constexpr int kSpotsEach = 80;
  constexpr std::size_t kMostSpots = 20000;
  SurveyOverlay::Findings found{level};
  try {
    sim::Survey survey(level, seed);
    if (asked.cover) found.cover = survey.cover();
    if (asked.routes) found.routes = survey.spawnerRoutes();
    if (asked.unreachable) noteCutOff(survey.reachability(), found);
    if (asked.resources) found.resources = survey.resources();
    for (const Record& thing : level.things()) {
      if (!asked.spawns || found.spawnSpots.size() > kMostSpots) break;
      if (!thing.is(kSpawner)) continue;
      const Points spots = survey.spawnSpots(thing.key(), kSpotsEach);
      found.spawnSpots.insert(found.spawnSpots.end(), spots.begin(), spots.end());
    }
  } catch (const Error& error) {
    found.failure = error.what();
  }
  return found;
}

}  // namespace

SurveyOverlay::SurveyOverlay(CanvasView& view)
    : QObject(&view),
      view_(view),
      cover_(addCanvasAction(view, "weapon_cover", tr("Weapon Cover"), "overlay")),
      routes_(addCanvasAction(view, "routes", tr("Routes"), "path")),
      unreachable_(addCanvasAction(view, "unreachable", tr("Unreachable Places"), "terrain")),
      resources_(addCanvasAction(view, "resource_totals", tr("Resource Totals"), "variable")),
      spawns_(addCanvasAction(view, "spawn_places", tr("Spawn Places"), "spawner")) {
  setObjectName("survey_overlay");
  for (QAction* action : switches()) {
    action->setCheckable(true);
    connect(action, &QAction::toggled, this, &SurveyOverlay::surveySoon);
  }
  due_.setSingleShot(true);
  connect(&due_, &QTimer::timeout, this, &SurveyOverlay::survey);
  connect(&view.document(), &Document::levelChanged, this, &SurveyOverlay::surveySoon);
  view.levelScene().addItem(
      new PaintedItem(Depth::Ranges, [this](QPainter& painter) { paintGround(painter); }));
  view.levelScene().addItem(
      new PaintedItem(Depth::Overlays, [this](QPainter& painter) { paintTotals(painter); }));
}

void SurveyOverlay::surveySoon() {
  constexpr int kPauseMs = 30;
  if (std::ranges::none_of(switches(), &QAction::isChecked)) {
    findings_ = {};
    view_.refresh();
  } else if (busy_) {
    stale_ = true;
  } else if (!due_.isActive()) {
    due_.start(kPauseMs);
  }
}

void SurveyOverlay::survey() {
  busy_ = true;
  const SurveyQuestions asked{cover_->isChecked(), routes_->isChecked(), unreachable_->isChecked(),
                              resources_->isChecked(), spawns_->isChecked()};
  worker_.start([this, asked, level = view_.document().level(), seed = view_.play().seed()] {
    QMetaObject::invokeMethod(this, [this, found = surveyed(level, seed, asked)] {
      busy_ = false;
      findings_ = found;
      view_.refresh();
      if (std::exchange(stale_, false) || std::ranges::none_of(switches(), &QAction::isChecked))
        surveySoon();
    });
  });
}

void SurveyOverlay::paintGround(QPainter& painter) const {
  if (view_.showsGame()) return;
  painter.save();
  painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
  if (!findings_.cutOff.isNull()) painter.drawImage(findings_.cutOffArea, findings_.cutOff);
  painter.setRenderHint(QPainter::Antialiasing);
  paintCover(painter);
  paintRoutes(painter);
  painter.setPen(QPen(QColor(255, 166, 87), 3 / view_.zoom(), Qt::SolidLine, Qt::RoundCap));
  for (const Point spot : findings_.spawnSpots) painter.drawPoint(qt(spot));
  painter.restore();
}

void SurveyOverlay::paintCover(QPainter& painter) const {
  if (findings_.cover.empty()) return;
  // A coarse picture of the view, so that thousands of discs cost little more than their number.
  constexpr std::size_t kMostSharp = 200;
  const QRectF area = view_.visibleWorld();
  const bool sharp = findings_.cover.size() <= kMostSharp;
  const double scale = view_.zoom() / (sharp ? 1 : 6);
  QImage picture((area.size() * scale).toSize() + QSize(1, 1), QImage::Format_ARGB32_Premultiplied);
  picture.fill(Qt::transparent);
  QPainter discs(&picture);
  discs.setRenderHint(QPainter::Antialiasing, sharp);
  discs.scale(scale, scale);
  discs.translate(-area.topLeft());
  const double strongest =
      std::ranges::max(findings_.cover, {}, &sim::Cover::damagePerSecond).damagePerSecond;
  for (const sim::Cover& cover : findings_.cover) {
    if (!grown(area, cover.range).contains(qt(cover.centre))) continue;
    const QColor colour =
        qt(findings_.level.list(kLevel.teams)[cover.team].get(kTeam.colour).value_or(Colour()));
    const double share = strongest > 0 ? cover.damagePerSecond / strongest : 0;
    discs.setPen(sharp ? QPen(colour, 0) : QPen(Qt::NoPen));
    discs.setBrush(withAlpha(colour, static_cast<int>(30 + 70 * share)));
    discs.drawEllipse(qt(cover.centre), cover.range, cover.range);
  }
  discs.end();
  painter.setOpacity(0.55);
  painter.drawImage(QRectF(area.topLeft(), QSizeF(picture.size()) / scale), picture);
  painter.setOpacity(1);
}

void SurveyOverlay::paintRoutes(QPainter& painter) const {
  for (const sim::SpawnerRoute& each : findings_.routes) {
    const QPainterPath line = pathThrough(each.route.points, false);
    QPen pen = screenPen(painter, each.route.reaches ? kRouteColour : kCutOffColour, 2);
    if (!each.route.reaches) pen.setStyle(Qt::DashLine);
    painter.strokePath(line, screenPen(painter, QColor(0, 0, 0, 110), 4));
    painter.strokePath(line, pen);
  }
}

void SurveyOverlay::paintRouteTimes(QPainter& painter) const {
  std::map<std::string, std::vector<const sim::SpawnerRoute*>> bySpawner;
  for (const sim::SpawnerRoute& each : findings_.routes) {
    if (!each.route.points.empty()) bySpawner[each.spawner].push_back(&each);
  }
  for (const auto& [spawner, routes] : bySpawner) {
    const Points& points = routes.front()->route.points;
    const QPainterPath line = pathThrough(points, false);
    const QPointF at = line.isEmpty() ? qt(points[0]) : line.pointAtPercent(0.3);
    double rise = 0.2 * kTagLine;
    const auto tag = [&](const QString& text, bool reaches) {
      paintTag(painter, at, rise -= kTagLine, text, reaches ? kRouteColour : kCutOffColour);
    };
    std::vector<double> times;
    for (const sim::SpawnerRoute* each : routes) {
      if (each->route.reaches) times.push_back(each->route.seconds);
    }
    // A line for each type of each spawner would hide the map.
    const bool brief = times.size() > 1 &&
                       !std::ranges::binary_search(view_.document().selection().things, spawner);
    if (brief) {
      const auto [least, most] = std::ranges::minmax(times);
      tag(tr("%1 to %2 s").arg(roughNumber(least), roughNumber(most)), true);
    }
    for (const sim::SpawnerRoute* each : routes) {
      const QString name = qt(findings_.level.types().find(each->type).name());
      if (!each->route.reaches) tag(tr("%1: no way through").arg(name), false);
      if (each->route.reaches && !brief)
        tag(tr("%1: %2 s").arg(name, roughNumber(each->route.seconds)), true);
    }
  }
}

void SurveyOverlay::paintTotals(QPainter& painter) const {
  if (view_.showsGame() || std::ranges::none_of(switches(), &QAction::isChecked)) return;
  const auto name = [&](const std::string& type) {
    return qt(findings_.level.types().find(type).name());
  };
  painter.save();
  paintRouteTimes(painter);
  QStringList lines;
  for (const sim::ResourceTotal& total : findings_.resources) {
    lines << tr("%1 × %2: %3 cargo, worth %4")
                 .arg(QString::number(total.nodes), name(total.type), roughNumber(total.cargo),
                      roughNumber(total.worth));
  }
  if (resources_->isChecked() && lines.isEmpty()) lines << tr("No resources are placed");
  if (unreachable_->isChecked()) lines << tr("Cells cut off: %L1").arg(findings_.cutOffCells);
  if (cover_->isChecked() && findings_.cover.empty()) lines << tr("No armed units are placed");
  if (routes_->isChecked() && findings_.routes.empty()) lines << tr("No spawner has a goal");
  if (!findings_.failure.isEmpty()) lines = {tr("Overlays need a level without errors")};
  double top = view_.viewport()->height() - kTagLine * static_cast<double>(lines.size());
  for (const QString& line : lines) {
    paintTag(painter, qt(view_.worldAt({10 + tagBox(0, line).width() / 2, top})), 0, line,
             QColor(0xd8, 0xde, 0xe9));
    top += kTagLine;
  }
  painter.restore();
}

}  // namespace sandtable::editor
