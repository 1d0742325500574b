#pragma once

#include "core/level/formula.h"
#include "core/sim/compile/tables.h"
#include "core/sim/state/world.h"

namespace sandtable::sim {

struct Game;

/// The present value of every Number. They derive from the World alone: a formula is evaluated
/// again when something that it reads has changed.
class Numbers {
 public:
  /// Everything is evaluated at the next `refresh`.
  void bind(const Tables& tables);
  /// Returns whether any changed. A formula that gives no number keeps its value and faults the
  /// game.
  bool refresh(Game& game);

  [[nodiscard]] const Span& span(NumberId id) const { return values_[id].span; }
  /// For fields that take no range.
  [[nodiscard]] double operator[](NumberId id) const { return span(id).low; }
  [[nodiscard]] bool holds(NumberId condition) const {
    return condition == NumberId::None || (*this)[condition] != 0;
  }
  /// The value at that share of a range.
  [[nodiscard]] double at(NumberId id, double share) const;
  /// A unit keeps its draw for life, so a tuned range acts on it.
  [[nodiscard]] double of(NumberId id, std::uint64_t seed, UnitId unit, Moment moment = 0) const {
    const Evaluated& value = values_[id];
    return value.span.varies() ? at(id, draw(seed, moment, unit, value.purpose)) : value.span.low;
  }

  /// For formulas that are evaluated on demand. A range is drawn anew.
  double evaluate(Game& game, NumberId id, const Cast& cast);
  bool check(Game& game, NumberId condition, const Cast& cast) {
    return condition == NumberId::None || evaluate(game, condition, cast) != 0;
  }
  /// With no limits, no draw and no fault, for those who only watch.
  double peek(const Game& game, NumberId id, const Cast& cast);
  /// Throws Error if the formula cannot be read.
  double peek(const Game& game, const std::string& text);

 private:
  struct Evaluated {
    Span span;
    Purpose purpose{};
    bool whole = false;
  };
  struct Bound {
    Formula* formula = nullptr;
    std::vector<Reading> readings;
  };
  struct Watch {
    Reading reading;
    double last = 0;
    std::vector<NumberId> readers;
  };

  Bound boundTo(const Level& level, std::string_view text);
  static double valueOf(const Game& game, const Bound& bound, const Cast& cast);
  void update(Game& game, NumberId id, const Cast& cast);

  Table<NumberId, Evaluated> values_;
  Table<NumberId, std::vector<Bound>> ends_;  ///< None, one formula, or a range's two.
  std::vector<Watch> watches_;
  std::vector<NumberId> stale_;
  bool rebound_ = false;
  std::map<std::string, Formula, std::less<>> parsed_;  ///< Kept across edits: parsing is slow.
  std::map<std::string, Bound, std::less<>> peeked_;
};

/// What a name in a formula stands for now.
double read(const Game& game, Reading reading, const Cast& cast);

}  // namespace sandtable::sim
