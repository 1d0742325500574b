#pragma once

#include "core/sim/systems/game.h"

namespace sandtable::sim {

/// A body that looks for units of one crowd that it overlaps.
class Probe {
 public:
  Probe(const Game& game, PopulationId among, const Body& body)
      : game_(game), crowd_(game.crowds[among]), body_(body), reach_(body.extent + crowd_.extent) {}

  [[nodiscard]] const UnitIndex& index() const { return crowd_.index; }
  /// No unit overlaps unless its centre is this near along both axes.
  [[nodiscard]] Point reach() const { return reach_; }
  /// A longer step could pass through something.
  [[nodiscard]] double safeStep() const { return body_.thinnest + crowd_.thinnest; }

  /// Lists those of a block of places where it may overlap a unit, give or take `slack`.
  [[nodiscard]] std::span<Row> mayTouch(PointColumns block, Point slack, Block<Row>& listed) const {
    return findTouching(index().grid(), block, static_cast<float>(reach_.x + slack.x),
                        static_cast<float>(reach_.y + slack.y), listed);
  }

  /// Calls `visit(point)` for each overlapping unit that `accept(handle)` lets through.
  template <class Accept, class Visit>
  void eachOverlap(Point at, Accept accept, Visit visit) const {
    index().eachIn(boxAround(at, {}), [&](std::int32_t point) {
      if (overlaps(at, point) && accept(index().handle(point))) visit(point);
    });
  }

  /// The nearest or else the oldest of those; kNoPoint when there is none.
  template <class Accept>
  [[nodiscard]] std::int32_t bestOverlap(Point at, bool nearest, Accept accept) const {
    const auto x = static_cast<float>(at.x);
    const auto y = static_cast<float>(at.y);
    if (nearest && index().costOf(boxAround(at, {})) > kCrowded) {
      const auto farthest = static_cast<float>(lengthOf(reach_) + 1);
      const std::int32_t point = index().nearest(x, y, farthest * farthest);
      if (point == kNoPoint || (overlaps(at, point) && accept(index().handle(point)))) return point;
    }
    std::int32_t best = kNoPoint;
    float least = HUGE_VALF;
    eachOverlap(at, accept, [&](std::int32_t point) {
      const float squared = nearest ? index().squaredTo(point, x, y) : 0;
      if (squared < least || (squared == least && index().id(point) < index().id(best)))
        best = point;
      least = std::min(least, squared);
    });
    return best;
  }

  /// The first unit touched on the way, with the share of the step in `squared`.
  template <class Accept>
  [[nodiscard]] Nearest firstOnTheWay(Point from, Point step, Accept accept) const {
    Nearest first{HUGE_VALF};
    index().eachIn(boxAround(from + step * 0.5, {std::abs(step.x) / 2, std::abs(step.y) / 2}),
                   [&](std::int32_t point) {
                     const auto share =
                         firstContact(body_, step, bodyAt(point), index().position(point) - from);
                     if (!share || !accept(index().handle(point))) return;
                     if (first.losesTo(static_cast<float>(*share), index().id(point)))
                       first = {static_cast<float>(*share), index().id(point), point};
                   });
    return first;
  }

 private:
  static constexpr int kCrowded = 128;

  [[nodiscard]] Box boxAround(Point at, Point extra) const {
    return Box::around(static_cast<float>(at.x), static_cast<float>(at.y),
                       static_cast<float>(reach_.x + extra.x),
                       static_cast<float>(reach_.y + extra.y));
  }
  [[nodiscard]] const Body& bodyAt(std::int32_t point) const {
    if (crowd_.commonBody != nullptr) return *crowd_.commonBody;
    return game_.bodies[game_.breedIdOf(game_.world.units.at(index().handle(point)))];
  }
  [[nodiscard]] bool overlaps(Point at, std::int32_t point) const {
    return overlap(body_, bodyAt(point), index().position(point) - at);
  }

  const Game& game_;
  const Crowd& crowd_;
  const Body& body_;
  Point reach_;
};

/// Whether protection keeps two units from touching. It does not keep a unit from pick-ups.
inline bool passThrough(const Game& game, Handle a, Handle b) {
  if (!game.isProtected(a) && !game.isProtected(b)) return false;
  const Breed& first = game.breedOf(game.world.units.at(a));
  const Breed& second = game.breedOf(game.world.units.at(b));
  return first.role == Role::Unit && second.role == Role::Unit && first.team != second.team;
}

}  // namespace sandtable::sim
