#include "core/sim/systems/rules.h"

#include <fmt/format.h>

#include "core/sim/systems/fates.h"

namespace sandtable::sim {
namespace {

constexpr int kMostRounds = 1000;
/// Beyond those that units set off, of which there may be any number.
constexpr std::size_t kMostCalls = 100'000;

Cast nobody(const Game& game) { return {.at = game.worldSize() * 0.5}; }

bool applies(const Game& game, RuleId id) {
  const Rule& rule = game.tables->rules[id];
  const bool ended = game.world.outcome != Outcome::None;
  return (rule.phase == RulePhase::Always || (rule.phase == RulePhase::Ended) == ended) &&
         !(rule.once && game.world.rules[id].fired);
}

void fire(Game& game, RuleId id, const Cast& cast) {
  game.note(game.events, EventKind::RuleFired, indexOf(id), cast.at);
  game.run(game.tables->rules[id].script, cast);
}

/// For a rule whose condition holds.
void accept(Game& game, RuleId id, const Cast& cast) {
  game.world.rules[id].fired = true;
  if (const Moment delay = ticksIn(game.numbers[game.tables->rules[id].delay]); delay > 0) {
    game.world.calls.push_back({game.world.clock + delay, id, cast, true});
  } else {
    fire(game, id, cast);
  }
}

void watchRegion(Game& game, RuleId id) {
  World& world = game.world;
  const Rule& rule = game.tables->rules[id];
  const Outline& region = game.tables->places[rule.region].outline;
  const UnitIndex& index = game.crowds[rule.population].index;
  const auto reach = static_cast<float>(lengthOf(region.halfSize()));
  std::vector<UnitRef> inside;
  index.eachIn(
      Box::around(withinLimits(region.centre().x), withinLimits(region.centre().y), reach, reach),
      [&](std::int32_t point) {
        if (region.contains(index.position(point)))
          inside.push_back({index.handle(point), index.id(point)});
      });
  std::ranges::sort(inside, {}, &UnitRef::id);
  std::vector<UnitId>& known = world.rules[id].inside;
  for (const UnitRef ref : inside) {
    const Unit unit = world.units.find(ref);
    if (game.isAlive(unit) && !std::ranges::binary_search(known, ref.id))
      world.calls.push_back({world.clock, id, {ref, {}, unit.position()}});
  }
  known.clear();
  for (const UnitRef ref : inside) known.push_back(ref.id);
}

/// Returns the last rule that ran.
RuleId runDueCalls(Game& game) {
  std::vector<RuleCall>& calls = game.world.calls;
  const std::size_t count = calls.size();
  RuleId last = RuleId::None;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const RuleCall call = calls[i];
    if (call.due > game.world.clock) {
      calls[kept++] = call;
    } else if (call.accepted) {
      if (game.world.outcome == Outcome::None ||
          game.tables->rules[call.rule].phase != RulePhase::Playing)
        fire(game, call.rule, call.cast);
      last = call.rule;
    } else if (applies(game, call.rule) &&
               game.numbers.check(game, game.tables->rules[call.rule].condition, call.cast)) {
      accept(game, call.rule, call.cast);
      last = call.rule;
    }
  }
  calls.erase(calls.begin() + static_cast<std::ptrdiff_t>(kept),
              calls.begin() + static_cast<std::ptrdiff_t>(count));
  return last;
}

/// Returns the last rule that ran or was queued.
RuleId runWatchers(Game& game) {
  World& world = game.world;
  RuleId last = RuleId::None;
  for (const RuleId id : game.tables->rules.ids()) {
    const Rule& rule = game.tables->rules[id];
    RuleState& state = world.rules[id];
    if (rule.when == Trigger::Becomes) {
      // Out of its phase it can be readied again, but not set off.
      const bool holds =
          (state.held || applies(game, id)) && game.numbers.check(game, rule.condition, {});
      if (std::exchange(state.held, holds) || !holds) continue;
      accept(game, id, nobody(game));
      last = id;
    } else if (rule.when == Trigger::Changes && state.lastValue != world.variables[rule.variable]) {
      state.lastValue = world.variables[rule.variable];
      world.calls.push_back({world.clock, id, nobody(game)});
      last = id;
    }
  }
  return last;
}

}  // namespace

void triggerRules(Game& game, bool unitsMoved) {
  World& world = game.world;
  for (const RuleId id : game.tables->rules.ids()) {
    const Rule& rule = game.tables->rules[id];
    bool due = false;
    if (rule.when == Trigger::Start) due = world.clock == 0;
    if (rule.when == Trigger::Pressed) due = world.input.wasPressed(rule.control);
    if (rule.when == Trigger::Enters && unitsMoved) watchRegion(game, id);
    if (rule.when == Trigger::Every && world.clock > 0 && applies(game, id)) {
      std::int64_t& charge = world.rules[id].charge;
      const std::int64_t spare = charge + kChargePerTick - chargeFor(game.numbers[rule.interval]);
      due = spare >= 0;
      charge = due ? std::min<std::int64_t>(spare, kChargePerTick - 1) : charge + kChargePerTick;
    }
    // Asked now as well, so that one press cannot both end a pause and act in the play that
    // follows.
    if (due && applies(game, id)) world.calls.push_back({world.clock, id, nobody(game)});
  }
}

void settleRules(Game& game) {
  World& world = game.world;
  mourn(game);
  const std::size_t mostCalls =
      world.calls.size() + world.units.size() * (game.tables->deathRules.size() + 1) + kMostCalls;
  for (int round = 0; world.fault.empty() && !game.tables->rules.empty(); ++round) {
    RuleId last = runDueCalls(game);
    // Deaths are answered before conditions are looked at: a unit that a rule replaces is not
    // missed.
    const bool deaths = mourn(game);
    if (last == RuleId::None && !deaths && world.clock > 0) last = runWatchers(game);
    if (last == RuleId::None && !deaths) break;
    if (last != RuleId::None && (round >= kMostRounds || world.calls.size() > mostCalls)) {
      game.fail(fmt::format("rules.{}: rules keep setting each other off without end",
                            game.tables->level.list(kLevel.rules)[indexOf(last)].key()));
      std::erase_if(world.calls, [&](const RuleCall& call) { return call.due <= world.clock; });
    }
  }
  mourn(game);
}

}  // namespace sandtable::sim
