#include "core/replay/breakpoints.h"

#include <algorithm>
#include <cmath>

#include "core/level/error.h"

namespace sandtable::replay {
namespace {

bool isMet(const Breakpoint& point, const sim::Simulation& game,
           std::span<const sim::Event> events) {
  if (point.kind == Breakpoint::Kind::Formula) {
    try {
      const double truth = game.evaluate(point.text);
      return truth != 0 && !std::isnan(truth);
    } catch (const Error&) {
      return false;  // An edit has taken away a name that it reads.
    }
  }
  const bool rule = point.kind == Breakpoint::Kind::Rule;
  const auto kind = rule ? sim::EventKind::RuleFired : sim::EventKind::PoolOverflow;
  return std::ranges::any_of(events, [&](const sim::Event& event) {
    return event.kind == kind &&
           game.level().list(rule ? kLevel.rules : kLevel.pools)[event.index].key() == point.text;
  });
}

/// How long it must have been false to hit again. A full pool overflows tick after tick, and the
/// designer could never play on.
Tick restOf(const Breakpoint& point) {
  if (point.kind == Breakpoint::Kind::Pool) return kTicksPerSecond;
  return point.kind == Breakpoint::Kind::Formula ? 1 : 0;
}

}  // namespace

void Breakpoints::set(std::vector<Breakpoint> points, const sim::Simulation& game) {
  points_ = std::move(points);
  rearm(game);
}

void Breakpoints::rearm(const sim::Simulation& game) {
  lastTrue_.assign(points_.size(), std::nullopt);
  check(game, {});
}

std::optional<Breakpoint> Breakpoints::check(const sim::Simulation& game,
                                             std::span<const sim::Event> events) {
  std::optional<Breakpoint> hit;
  for (std::size_t i = 0; i < points_.size(); ++i) {
    if (!isMet(points_[i], game, events)) continue;
    const std::optional<Tick> last = std::exchange(lastTrue_[i], game.tick());
    if (!hit && (!last || game.tick() - *last > restOf(points_[i]))) hit = points_[i];
  }
  return hit;
}

}  // namespace sandtable::replay
