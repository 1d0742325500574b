#include "core/sim/systems/live_edit.h"

#include "core/sim/systems/fates.h"
#include "core/sim/systems/pools.h"
#include "core/sim/systems/shot_store.h"
#include "core/sim/systems/spawners.h"

namespace sandtable::sim {
namespace {

/// Where each item of a list went in its next revision; None if it was deleted.
template <class Id>
struct Renumbering {
  Table<Id, Id> to;

  Renumbering() = default;
  /// An item whose key changed while it kept its place was renamed.
  Renumbering(const List& before, const List& after) {
    for (const Record& item : before) {
      const std::size_t index = to.size();
      Id id = before.sameAs(after) ? static_cast<Id>(index) : idIn<Id>(after, item.key());
      if (id == Id::None && before.size() == after.size() && !before.indexOf(after[index].key()))
        id = static_cast<Id>(index);
      to.add(id);
    }
  }

  [[nodiscard]] Id operator()(Id old) const { return old == Id::None ? old : to[old]; }

  [[nodiscard]] bool movesNothing() const {
    for (const Id old : to.ids()) {
      if (to[old] != old) return false;
    }
    return true;
  }

  template <class T>
  void carry(Table<Id, T>& items, std::size_t size) const {
    Table<Id, T> carried(size);
    for (const Id old : to.ids()) {
      if (to[old] != Id::None) carried[to[old]] = std::move(items[old]);
    }
    items = std::move(carried);
  }
};

class Adoption {
 public:
  Adoption(Game& game, std::shared_ptr<const Tables> next)
      : game_(game),
        world_(game.world),
        was_(game.tables),
        now_(std::move(next)),
        types_(matched<TypeId>(kLevel.types)),
        teams_(matched<TeamId>(kLevel.teams)),
        variables_(matched<VariableId>(kLevel.vars)),
        rules_(matched<RuleId>(kLevel.rules)) {
    for (const Place& place : was_->places) places_.to.add(now_->placeNamed(place.id));
  }

  void run() {
    world_.fault.clear();
    compareThings();
    carryLists();
    const bool unitsStay = leavesUnitsAlone();
    if (!unitsStay) carryUnits();
    carryShots();
    game_.bind(now_, unitsStay ? Game::Breeds::Kept : Game::Breeds::Changed);
    if (!unitsStay) countBreeds();
    recount();
    resetVariables();
    game_.refresh();
    for (const Record& thing : added_) requestSpawn(game_, placedRequest(*now_, thing));
    if (!added_.empty()) admitSpawns(game_);
  }

 private:
  template <class Id>
  [[nodiscard]] Renumbering<Id> matched(const ListField& list) const {
    return {was_->level.list(list), now_->level.list(list)};
  }

  void compareThings() {
    List::compare(
        was_->level.things(), now_->level.things(), [&](const Record& was, const Record& now) {
          const auto typeOf = [](const Tables& tables, const Record& unit) {
            return idIn<TypeId>(tables.level.types(), unit.text(kUnit.type));
          };
          const bool stays =
              was.is(kUnit) && now.is(kUnit) && types_(typeOf(*was_, was)) == typeOf(*now_, now);
          if (was.is(kUnit))
            edited_.emplace(originOf(was.key()), std::pair{was, stays ? now : Record()});
          if (now.is(kUnit) && !stays) added_.push_back(now);
        });
  }

  void carryLists() {
    auto pools = matched<PoolId>(kLevel.pools);
    pools.to.add(static_cast<PoolId>(now_->pools.size() - 1));
    pools.carry(world_.tallies.pools, now_->pools.size());
    types_.carry(world_.tallies.types, now_->heirs.size());
    types_.carry(world_.types, now_->heirs.size());
    teams_.carry(world_.tallies.powerTicks, now_->teamCount);
    variables_.carry(world_.variables, now_->variables.size());
    rules_.carry(world_.rules, now_->rules.size());
    places_.carry(world_.spawners, now_->places.size());

    for (RuleCall& call : world_.calls) call.rule = rules_(call.rule);
    std::erase_if(world_.calls, [](const RuleCall& call) { return call.rule == RuleId::None; });
    for (SpawnRequest& request : world_.requests) {
      request.breed = static_cast<BreedId>(types_(was_->breeds[request.breed].type));
      request.path = places_(request.path);
      request.grid = places_(request.grid);
    }
    std::erase_if(world_.requests, [&](const SpawnRequest& request) {
      return request.breed == BreedId::None || now_->breeds[request.breed].role == Role::Shot;
    });

    const auto controls = matched<ControlId>(kLevel.controls);
    for (std::uint64_t* bits : {&world_.input.held, &world_.input.pressed}) {
      const std::uint64_t before = std::exchange(*bits, 0);
      for (const ControlId old : controls.to.ids()) {
        if ((before & Input::bit(old)) != 0) *bits |= Input::bit(controls(old));
      }
    }
  }

  /// The same mode of the new breed, or its first.
  [[nodiscard]] StateId stateAfter(StateId old, BreedId breed) const {
    if (breed == BreedId::None || now_->breeds[breed].role == Role::Shot) return StateId::None;
    const State& state = was_->states[old];
    const Renumbering<StateId> modes(was_->recordOf(state.breed).get(kType.modes),
                                     now_->recordOf(breed).get(kType.modes));
    const StateId mode = modes.to.empty() ? StateId::None : modes(StateId{state.mode});
    return static_cast<StateId>(indexOf(now_->breeds[breed].firstState) +
                                (mode == StateId::None ? 0 : indexOf(mode)));
  }

  /// Returns false if the unit is to go.
  bool followThing(Unit unit, Details& details) const {
    const auto found = edited_.find(details.origin);
    if (found == edited_.end()) return true;
    const auto& [was, now] = found->second;
    if (!now) return false;
    if (positionOf(was) != positionOf(now)) unit.jumpTo(positionOf(now));
    if (was.get(kThing.heading) != now.get(kThing.heading))
      unit.face(direction(now.get(kThing.heading)));
    if (const PlaceId path = now_->placeNamed(now.text(kUnit.path)); path != details.path) {
      details.path = path;
      details.node = 0;
    }
    return true;
  }

  /// Most tuning does, and then costs the same however many units there are.
  [[nodiscard]] bool leavesUnitsAlone() const {
    if (!edited_.empty() || !places_.movesNothing() || !types_.movesNothing() ||
        was_->breeds.size() != now_->breeds.size() || was_->teamCount != now_->teamCount ||
        was_->overriders != now_->overriders || std::ranges::any_of(now_->weapons, &Weapon::capped))
      return false;
    for (const StateId state : was_->states.ids()) {
      const BreedId breed = was_->states[state].breed;
      if (was_->breeds[breed].role == Role::Shot) continue;
      if (stateAfter(state, breed) != state || was_->breeds[breed].band != now_->breeds[breed].band)
        return false;
    }
    return true;
  }

  void carryUnits() {
    Units& units = world_.units;
    Table<StateId, StateId> plainStates;
    for (const StateId old : was_->states.ids())
      plainStates.add(stateAfter(old, static_cast<BreedId>(types_(was_->breedOf(old).type))));
    std::vector<Handle> leaving;
    std::vector<std::pair<Handle, BandId>> moving;
    units.each([&](Unit unit) {
      Details& details = units.details(unit.handle());
      details.path = places_(details.path);
      details.liveShots = {};
      const auto overrider =
          details.placed ? now_->overriders.find(details.origin) : now_->overriders.end();
      const StateId old = unit.state();
      unit.state() = overrider == now_->overriders.end() ? plainStates[old]
                                                         : stateAfter(old, overrider->second);
      if (unit.state() == StateId::None || (details.placed && !followThing(unit, details))) {
        leaving.push_back(unit.handle());
      } else if (const BandId band = now_->breedOf(unit.state()).band;
                 band != units.slot(unit.handle()).band) {
        moving.emplace_back(unit.handle(), band);
      }
    });
    units.bands.resize(std::max(units.bands.size(), now_->bandCount()));
    for (const Handle handle : leaving) units.remove(handle);
    for (const auto& [handle, band] : moving) units.moveToBand(handle, band);
    units.bands.resize(now_->bandCount());
  }

  void carryShots() {
    const auto weapons = matched<WeaponId>(kLevel.weapons);
    Renumbering<SalvoId> salvos;
    for (const Salvo& old : was_->salvos) {
      const auto same = std::ranges::find_if(now_->salvos, [&](const Salvo& salvo) {
        return salvo.weapon == weapons(old.weapon) && salvo.shooter == types_(old.shooter) &&
               salvo.team == teams_(old.team) && now_->weapons[salvo.weapon].shot != BreedId::None;
      });
      salvos.to.add(same == now_->salvos.end() ? SalvoId::None
                                               : static_cast<SalvoId>(same - now_->salvos.begin()));
    }
    salvos.carry(world_.shots, now_->salvos.size());
  }

  void countBreeds() {
    world_.liveByBreed.assign(now_->breeds.size(), 0);
    world_.units.each([&](Unit unit) { ++world_.liveByBreed[game_.breedIdOf(unit)]; });
  }

  void recount() {
    world_.pools.assign(now_->pools.size(), {});
    for (TypeCount& count : world_.types) count.live = count.pending = 0;
    for (const BreedId id : now_->breeds.ids()) {
      world_.types[now_->breeds[id].type].live += world_.liveByBreed[id];
      world_.pools[now_->breeds[id].pool].live += world_.liveByBreed[id];
    }
    countAllShots(game_);
    for (const SpawnRequest& request : std::exchange(world_.requests, {}))
      requestSpawn(game_, request);
  }

  void resetVariables() {
    Table<VariableId, std::optional<Span>> starts;
    for (const Variable& variable : was_->variables) starts.add(variable.startSpan);
    variables_.carry(starts, now_->variables.size());
    for (const VariableId id : starts.ids()) {
      const Variable& variable = now_->variables[id];
      if (starts[id] != variable.startSpan)
        world_.variables[id] = game_.numbers.evaluate(game_, variable.start, {});
    }
    // A rule that has just begun to watch a variable has seen no change in it.
    Table<RuleId, std::optional<VariableId>> watched;
    for (const Rule& rule : was_->rules)
      watched.add(rule.when == Trigger::Changes ? variables_(rule.variable) : VariableId::None);
    rules_.carry(watched, now_->rules.size());
    for (const RuleId id : watched.ids()) {
      const Rule& rule = now_->rules[id];
      if (rule.when == Trigger::Changes && watched[id] != rule.variable)
        world_.rules[id].lastValue = world_.variables[rule.variable];
    }
  }

  Game& game_;
  World& world_;
  std::shared_ptr<const Tables> was_;
  std::shared_ptr<const Tables> now_;
  Renumbering<TypeId> types_;
  Renumbering<TeamId> teams_;
  Renumbering<VariableId> variables_;
  Renumbering<RuleId> rules_;
  Renumbering<PlaceId> places_;
  std::unordered_map<Origin, std::pair<Record, Record>> edited_;  ///< Null after: its unit goes.
  std::vector<Record> added_;
};

}  // namespace

void adopt(Game& game, std::shared_ptr<const Tables> next) {
  Adoption(game, std::move(next)).run();
}

}  // namespace sandtable::sim
