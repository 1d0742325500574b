#include "core/sim/compile/compiler.h"

#include <algorithm>

#include "core/level/start_values.h"
#include "core/level/validate.h"

namespace sandtable::sim {
namespace {

constexpr ActionFields kAnyAction{"action", "Action"};
constexpr double kUnpooledLimit = 2'000'000;

bool isNotable(const Record& thing) {
  return thing.is(kUnit) ? thing.has(kUnit.overrides)
                         : thing.is(kSpawner) || thing.is(kPath) || thing.is(kRegion);
}

}  // namespace

std::shared_ptr<const Tables> compile(const Level& level, const Tables* previous) {
  requireValid(level, previous != nullptr ? &previous->level : nullptr);
  auto tables = std::make_shared<Tables>();
  tables->level = level;
  Compiler(*tables, previous).compileAll();
  return tables;
}

PlaceId Tables::placeNamed(std::string_view id) const {
  const auto found =
      std::ranges::partition_point(places, [&](const Place& place) { return place.id < id; });
  return found != places.end() && found->id == id ? static_cast<PlaceId>(found - places.begin())
                                                  : PlaceId::None;
}

void Compiler::compileAll() {
  tables_.teamCount = level_.list(kLevel.teams).size();
  {
    const Within within(*this, Path(kLevel.world));
    tables_.worldWidth = number(level_.world(), kWorld.width);
    tables_.worldHeight = number(level_.world(), kWorld.height);
  }
  findNotableThings();
  listPlaces();
  compileVariablesAndPools();
  compileWeapons();
  compileBreeds();
  compileSpawners();
  compileRules();
  compileOffersAndHud();
  compileGround();
}

NumberId Compiler::formula(const Field& field, std::string text, bool onDemand) {
  return tables_.numbers.add(
      {&field, {field.initial, field.initial}, std::move(text), (path_ / field).text(), onDemand});
}

NumberId Compiler::number(const Record& record, const NumberField& field) {
  Number given = isRelevant(record, field) ? record.get(field) : Record().get(field);
  if (given.isConstant())
    return tables_.numbers.add({&field, {given.constant, given.constant}, {}, {}, false});
  return formula(field, std::move(given.text), field.perEvent || &field == &kVariable.start);
}

NumberId Compiler::condition(const Record& record, const ConditionField& field) {
  const std::string_view text = record.text(field);
  return text.empty() ? NumberId::None : formula(field, std::string(text), field.perEvent);
}

TypeSet Compiler::types(const Record& record, const ReferenceField& field) const {
  const auto type = id<TypeId>(record, field);
  return type == TypeId::None ? TypeSet{std::vector(level_.types().size(), true)}
                              : tables_.heirs[type];
}

std::unique_ptr<Behaviour> Compiler::makeBehaviour(const Record& record) {
  if (!record) return nullptr;
  return std::ranges::find(allKinds(), &record.schema(), &Kind::fields)->make(record, *this);
}

Script Compiler::script(const Record& record, const ListField& field) {
  Script compiled;
  if (!isRelevant(record, field)) return compiled;
  eachItem(record, field, [&](const Record& action) {
    compiled.steps.push_back({condition(action, kAnyAction.condition), behaviour<Action>(action)});
  });
  return compiled;
}

void Compiler::findNotableThings() {
  std::vector<Record> put;
  Keys erase;
  List::compare(previous_ != nullptr ? previous_->level.things() : List(), level_.things(),
                [&](const Record& was, const Record& now) {
                  if (isNotable(now)) {
                    put.push_back(now);
                  } else if (isNotable(was)) {
                    erase.push_back(was.key());
                  }
                });
  tables_.notableThings =
      (previous_ != nullptr ? previous_->notableThings : List()).merged(std::move(put), erase);
}

void Compiler::listPlaces() {
  for (const Record& thing : tables_.notableThings) {
    if (!thing.is(kUnit))
      tables_.places.add({thing.key(), originOf(thing.key()), Outline(thing), {}});
  }
}

void Compiler::compileVariablesAndPools() {
  const StartValues start(level_);
  eachItem(level_.root(), kLevel.vars, [&](const Record& variable) {
    tables_.variables.add(
        {number(variable, kVariable.start), start.span(variable, kVariable.start)});
  });
  const auto addPool = [&](const Record& pool) {
    tables_.pools.add(
        {number(pool, kPool.capacity), number(pool, kPool.limit), pool.get(kPool.overflow)});
  };
  eachItem(level_.root(), kLevel.pools, addPool);
  addPool(Record(kPool).with(kPool.capacity, kUnpooledLimit));
}

void Compiler::compileSpawners() {
  for (const PlaceId id : tables_.places.ids()) {
    const Record& thing = tables_.notableThings.find(tables_.places[id].id);
    if (!thing.is(kSpawner)) continue;
    const Within within(*this, Path(kLevel.things) / thing.key());
    const auto of = [&](const NumberField& field) { return number(thing, field); };
    Spawner spawner{thing.get(kSpawner.schedule),
                    thing.get(kSpawner.shape),
                    thing.get(kSpawner.facing),
                    this->id<BreedId>(thing, kSpawner.type),
                    place(thing, kSpawner.path),
                    thing.get(kSpawner.retry),
                    of(kSpawner.count),
                    of(kSpawner.interval),
                    of(kSpawner.delay),
                    of(kSpawner.chance),
                    of(kSpawner.total),
                    condition(thing, kSpawner.active),
                    of(kSpawner.length),
                    of(kSpawner.width),
                    of(kSpawner.height),
                    of(kSpawner.radius),
                    of(kSpawner.innerRadius),
                    of(kSpawner.columns),
                    of(kSpawner.rows),
                    of(kSpawner.pitch),
                    {}};
    if (spawner.schedule == SpawnSchedule::Waves) {
      eachItem(thing, kSpawner.waves, [&](const Record& wave) {
        spawner.waves.push_back({number(wave, kWave.at), number(wave, kWave.count),
                                 number(wave, kWave.interval), this->id<BreedId>(wave, kWave.type),
                                 script(wave, kWave.onStart)});
      });
    }
    tables_.places[id].spawner = std::move(spawner);
    tables_.spawners.push_back(id);
  }
}

void Compiler::compileRules() {
  eachItem(level_.root(), kLevel.rules, [&](const Record& rule) {
    const Trigger when = rule.get(kRule.when);
    const TypeSet watched = types(rule, kRule.type);
    const RuleId added =
        tables_.rules.add({when, rule.get(kRule.phase), rule.get(kRule.once),
                           number(rule, kRule.interval), condition(rule, kRule.condition),
                           number(rule, kRule.delay), id<ControlId>(rule, kRule.control),
                           id<VariableId>(rule, kRule.variable), place(rule, kRule.region), watched,
                           when == Trigger::Enters ? unitsOf(watched) : PopulationId::None,
                           script(rule, kRule.actions)});
    if (when == Trigger::Dies) tables_.deathRules.push_back(added);
  });
}

void Compiler::compileOffersAndHud() {
  eachItem(level_.root(), kLevel.offers, [&](const Record& offer) {
    std::optional<TypeSet> maker;
    if (!offer.text(kOffer.maker).empty()) maker = types(offer, kOffer.maker);
    tables_.offers.add({id<BreedId>(offer, kOffer.type), number(offer, kOffer.cost),
                        id<VariableId>(offer, kOffer.currency), std::move(maker),
                        id<EffectId>(offer, kOffer.effect)});
  });
  eachItem(level_.root(), kLevel.hud, [&](const Record& item) {
    HudText text{condition(item, kHud.shown), {}};
    for (const TemplatePiece& piece : parseTemplate(item.text(kHud.text))) {
      text.pieces.emplace_back(
          piece, piece.hasFormula() ? formula(kHud.text, piece.text, true) : NumberId::None);
    }
    tables_.hud.push_back(std::move(text));
  });
}

void Compiler::compileGround() {
  const Point worldSize = StartValues(level_).worldSize();
  if (previous_ != nullptr && previous_->ground &&
      previous_->ground->describes(level_, worldSize)) {
    tables_.ground = previous_->ground;
  } else if (!level_.list(kLevel.terrains).empty() ||
             std::ranges::any_of(tables_.breeds, &Breed::obstacle)) {
    tables_.ground = std::make_shared<const Ground>(level_, worldSize);
  }
}

}  // namespace sandtable::sim
