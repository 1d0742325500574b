#include "core/sim/systems/numbers.h"

#include <fmt/format.h>

#include "core/level/start_values.h"
#include "core/sim/systems/game.h"

namespace sandtable::sim {
namespace {
constexpr std::size_t kMostParsedKept = 4096;
}

Numbers::Bound Numbers::boundTo(const Level& level, std::string_view text) {
  auto found = parsed_.find(text);
  if (found == parsed_.end()) found = parsed_.emplace(text, Formula(text)).first;
  Bound bound{&found->second, {}};
  for (const std::string& name : bound.formula->names())
    bound.readings.push_back(readingOf(level, name, true));
  return bound;
}

void Numbers::bind(const Tables& tables) {
  values_.clear();
  ends_.clear();
  watches_.clear();
  stale_.clear();
  peeked_.clear();
  rebound_ = true;
  if (parsed_.size() > kMostParsedKept + 2 * tables.numbers.size()) parsed_.clear();
  for (const NumberSource& source : tables.numbers) {
    const NumberId id =
        values_.add({source.constant, purposeOf(source.field->key), source.field->whole});
    std::vector<Bound>& ends = ends_.emplace_back();
    if (source.text.empty()) continue;
    const auto range = splitRange(source.text);
    ends.push_back(boundTo(tables.level, range ? range->first : source.text));
    if (range) ends.push_back(boundTo(tables.level, range->second));
    if (source.onDemand) continue;
    stale_.push_back(id);
    for (const Bound& end : ends) {
      for (const Reading reading : end.readings) {
        auto watch = std::ranges::find(watches_, reading, &Watch::reading);
        if (watch == watches_.end()) watch = watches_.insert(watch, {reading, 0, {}});
        watch->readers.push_back(id);
      }
    }
  }
}

double Numbers::valueOf(const Game& game, const Bound& bound, const Cast& cast) {
  for (std::size_t i = 0; i < bound.readings.size(); ++i)
    bound.formula->set(i, read(game, bound.readings[i], cast));
  return bound.formula->evaluate();
}

void Numbers::update(Game& game, NumberId id, const Cast& cast) {
  const std::vector<Bound>& ends = ends_[id];
  if (ends.empty()) return;
  const double low = valueOf(game, ends.front(), cast);
  const Span span{low, ends.size() > 1 ? valueOf(game, ends.back(), cast) : low};
  const NumberSource& source = game.tables->numbers[id];
  if (std::isfinite(span.low) && std::isfinite(span.high)) {
    values_[id].span =
        source.field->kind == FieldKind::Number ? limited(span, *source.field) : span;
  } else {
    game.fail(fmt::format("{}: \"{}\" does not give a number; does it divide by zero?", source.path,
                          source.text));
  }
}

bool Numbers::refresh(Game& game) {
  for (Watch& watch : watches_) {
    const double value = read(game, watch.reading, {});
    if (std::exchange(watch.last, value) != value)
      stale_.insert(stale_.end(), watch.readers.begin(), watch.readers.end());
  }
  bool changed = std::exchange(rebound_, false);
  for (const NumberId id : stale_) {
    const Span before = span(id);
    update(game, id, {});
    changed = changed || span(id) != before;
  }
  stale_.clear();
  return changed;
}

double Numbers::at(NumberId id, double share) const {
  const Span& range = span(id);
  return values_[id].whole ? std::floor(range.low + (range.high - range.low + 1) * share)
                           : range.at(share);
}

double Numbers::evaluate(Game& game, NumberId id, const Cast& cast) {
  update(game, id, cast);
  return span(id).varies() ? at(id, game.world.nextDraw()) : span(id).low;
}

double Numbers::peek(const Game& game, NumberId id, const Cast& cast) {
  return valueOf(game, ends_[id].front(), cast);
}

double Numbers::peek(const Game& game, const std::string& text) {
  auto found = peeked_.find(text);
  if (found == peeked_.end())
    found = peeked_.emplace(text, boundTo(game.tables->level, text)).first;
  return valueOf(game, found->second, {});
}

}  // namespace sandtable::sim
