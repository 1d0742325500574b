#include "editor/canvas/scene/effects.h"

#include <random>

#include "editor/canvas/painting.h"
#include "editor/document/convert.h"

namespace sandtable::editor {
namespace {

constexpr std::size_t kMostBursts = 400;
constexpr int kMostSparks = 3000;

bool isSeen(const Record& effect) {
  return !effect.text(kEffect.picture).empty() || effect.get(kEffect.particles) > 0 ||
         effect.get(kEffect.ring) > 0;
}

}  // namespace

void Effects::start(const std::vector<sim::Event>& events, const Level& level, const QRectF& area) {
  constexpr double kMargin = 200;
  const List& effects = level.list(kLevel.effects);
  const QRectF near = grown(area, kMargin);
  for (const sim::Event& event : events) {
    if (event.kind != sim::EventKind::Effect || event.index >= effects.size() ||
        !near.contains(event.x, event.y) || !isSeen(effects[event.index]))
      continue;
    if (bursts_.size() == kMostBursts) bursts_.pop_front();
    bursts_.push_back({effects[event.index], event});
  }
}

void Effects::advanceTo(double ticks) {
  for (Burst& burst : bursts_) {
    const double age = ticks - static_cast<double>(burst.event.tick);
    // The picture runs up to a tick behind the game; anything later is from a rewound future.
    burst.progress =
        age < -1 ? 1 : std::max(age, 0.0) / (burst.effect.get(kEffect.duration) * kTicksPerSecond);
  }
  std::erase_if(bursts_, [](const Burst& burst) { return burst.progress >= 1; });
}

void Effects::addAnimations(DrawList& list, Wardrobe& wardrobe) const {
  for (const Burst& burst : bursts_) {
    const ArtId art = wardrobe.effectArt(burst.effect);
    if (art == ArtId::None) continue;
    const auto frame = static_cast<std::uint32_t>(burst.progress * wardrobe.art(art).frames());
    list.add(DrawList::kEffectOrder, {burst.event.x, burst.event.y, 1, 0, art, frame});
  }
}

void Effects::paintParticles(QPainter& painter, double zoom) const {
  painter.setRenderHint(QPainter::Antialiasing);
  int sparksLeft = kMostSparks;
  for (const Burst& burst : bursts_) {
    const Record& effect = burst.effect;
    const QPointF centre(burst.event.x, burst.event.y);
    const double left = 1 - burst.progress;
    const double eased = 1 - left * left;
    QColor colour = qt(effect.get(kEffect.colour).value_or(Colour{255, 255, 255}));
    colour.setAlphaF(colour.alphaF() * static_cast<float>(std::min(1.0, 1.5 * left)));

    if (const double radius = effect.get(kEffect.ring) * eased; radius * zoom >= 1) {
      painter.setPen(QPen(colour, 0.5 + 2.5 * left));
      painter.setBrush(Qt::NoBrush);
      painter.drawEllipse(centre, radius, radius);
    }

    const double size = effect.get(kEffect.size) * (0.4 + 0.6 * left);
    if (size * zoom < 0.3) continue;
    const int sparks = std::min(effect.getInt(kEffect.particles), sparksLeft);
    sparksLeft -= sparks;
    // They start at the given speed and slow to a halt.
    const double distance = effect.get(kEffect.speed) * effect.get(kEffect.duration) * eased / 2;
    std::minstd_rand random(qHashMulti(0, burst.event.tick, burst.event.x, burst.event.y));
    std::uniform_real_distribution<double> draw;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    for (int i = 0; i < sparks; ++i) {
      const Point way = direction(360 * draw(random));
      const QPointF at = centre + qt(way) * distance * (0.25 + 0.75 * draw(random));
      painter.drawEllipse(at, size / 2, size / 2);
    }
  }
}

}  // namespace sandtable::editor
