#include <algorithm>

#include "core/level/edits.h"
#include "core/sim/compile/compiler.h"

namespace sandtable::sim {
namespace {

constexpr TestFields kAnyTest{"test", "Test"};

class NegatedTest final : public Test {
 public:
  explicit NegatedTest(std::unique_ptr<const Test> test) : test_(std::move(test)) {}
  void check(const Batch& batch, std::span<bool> holds) const override {
    test_->check(batch, holds);
    for (bool& held : holds) held = !held;
  }

 private:
  std::unique_ptr<const Test> test_;
};

bool isAlwaysZero(const Number& number) { return number.isConstant() && number.constant == 0; }

/// Equal for equal overrides, and seldom for others.
std::string digestOf(const Record& unit) {
  std::string digest(unit.text(kUnit.type));
  for (const Assignment& set : unit.get(kUnit.overrides).assignments()) {
    digest.append(set.field->key).append(valueText(set.value));
  }
  return digest;
}

}  // namespace

void Compiler::compileWeapons() {
  eachItem(level_.root(), kLevel.weapons, [&](const Record& weapon) {
    const auto of = [&](const NumberField& field) { return number(weapon, field); };
    tables_.weapons.add({of(kWeapon.damage), of(kWeapon.interval), of(kWeapon.range),
                         of(kWeapon.accuracy), of(kWeapon.liveShots), of(kWeapon.volley),
                         of(kWeapon.fan), of(kWeapon.muzzle), id<BreedId>(weapon, kWeapon.shot),
                         weapon.get(kWeapon.targets), weapon.get(kWeapon.reload),
                         id<EffectId>(weapon, kWeapon.effect), weapon.get(kWeapon.loaded),
                         !isAlwaysZero(weapon.get(kWeapon.liveShots))});
  });
}

void Compiler::compileBreeds() {
  const List& types = level_.types();
  auto records = std::make_shared<std::vector<Record>>();
  std::vector<Path> paths;
  tables_.heirs.assign(types.size(), TypeSet{std::vector(types.size(), false)});
  for (const Record& type : types) {
    for (const std::string& ancestor : level_.lineage(type.key())) {
      tables_.heirs[idIn<TypeId>(types, ancestor)].members[records->size()] = true;
    }
    records->push_back(level_.resolvedType(type.key()));
    paths.push_back(Path(kLevel.types) / type.key());
  }

  std::unordered_multimap<std::string, std::size_t> known;
  for (const Record& thing : tables_.notableThings) {
    if (!thing.is(kUnit)) continue;
    const Record resolved = level_.resolvedUnit(thing);
    const std::string digest = digestOf(thing);
    const auto [first, last] = known.equal_range(digest);
    auto same = std::find_if(
        first, last, [&](const auto& entry) { return (*records)[entry.second] == resolved; });
    if (same == last) {
      same = known.emplace(digest, records->size());
      records->push_back(resolved);
      paths.push_back(Path(kLevel.things) / thing.key() / kUnit.overrides);
    }
    tables_.overriders[originOf(thing.key())] = static_cast<BreedId>(same->second);
  }
  tables_.breedRecords = records;

  // Searches need to know where every breed is stored before any is compiled.
  for (const Record& type : *records) tables_.breeds.add(outlineOf(type));
  for (const BreedId id : tables_.breeds.ids()) {
    const Within within(*this, paths[indexOf(id)]);
    breed_ = id;
    purposes_ = 0;
    compileStats(tables_.recordOf(id));
    compileModes(tables_.recordOf(id));
  }
  breed_ = BreedId::None;
}

Breed Compiler::outlineOf(const Record& type) const {
  Breed breed;
  breed.type = idIn<TypeId>(level_.types(), type.key());
  breed.role = type.get(kType.role);
  breed.team = breed.role == Role::Shot ? TeamId::None : id<TeamId>(type, kType.team);
  breed.layer = breed.role != Role::Unit ? Layer::Untargeted
                : type.get(kType.flies)  ? Layer::Air
                                         : Layer::Ground;
  breed.band = bandOf(breed.team, breed.layer);
  const auto pool = id<PoolId>(type, kType.pool);
  breed.pool = pool == PoolId::None ? static_cast<PoolId>(tables_.pools.size() - 1) : pool;
  breed.priority = type.getInt(kType.priority);
  breed.edges = type.get(kType.edges);
  if (breed.edges == Edges::World) {
    constexpr std::array kByWorld{Edges::Open, Edges::Wall, Edges::Wrap};
    breed.edges = kByWorld.at(indexOf(level_.world().get(kWorld.edges)));
  }
  breed.shape = type.get(kType.shape);
  breed.flight = type.get(kType.flight);
  breed.hits = type.get(kType.hits);
  breed.diesWithOwner = type.get(kType.diesWithOwner);
  breed.solid = breed.role != Role::Shot && type.get(kType.solid);
  breed.deathEffect = id<EffectId>(type, kType.deathEffect);
  return breed;
}

void Compiler::compileStats(const Record& type) {
  using Stat = std::pair<NumberId Breed::*, const NumberField*>;
  static constexpr auto kStats = std::to_array<Stat>(
      {{&Breed::health, &kType.health},         {&Breed::armour, &kType.armour},
       {&Breed::speed, &kType.speed},           {&Breed::turnRate, &kType.turnRate},
       {&Breed::lifespan, &kType.lifespan},     {&Breed::worth, &kType.worth},
       {&Breed::sight, &kType.sight},           {&Breed::standOff, &kType.standOff},
       {&Breed::hitDelay, &kType.hitDelay},     {&Breed::splash, &kType.splash},
       {&Breed::falloff, &kType.falloff},       {&Breed::inherit, &kType.inherit},
       {&Breed::capacity, &kType.capacity},     {&Breed::cargo, &kType.cargo},
       {&Breed::growth, &kType.growth},         {&Breed::width, &kType.width},
       {&Breed::height, &kType.height},         {&Breed::radius, &kType.radius},
       {&Breed::separation, &kType.separation}, {&Breed::edgeMargin, &kType.edgeMargin},
       {&Breed::reentry, &kType.reentry}});
  Breed& breed = tables_.breeds[breed_];
  for (const auto& [stat, field] : kStats) breed.*stat = number(type, *field);
  breed.onHit = script(type, kType.onHit);
  breed.onDeath = script(type, kType.onDeath);
  if (breed.role == Role::Shot) return;

  eachItem(type, kType.onTouch, [&](const Record& touch) {
    const bool anyEnemy = touch.text(kTouch.with).empty();
    const PopulationId with =
        anyEnemy ? enemiesOf(breed.team, Reach::Both) : unitsOf(types(touch, kTouch.with));
    breed.touches.push_back({with, script(touch, kTouch.actions)});
  });
  if (breed.role != Role::Unit) return;
  for (const std::string& key : type.get(kType.weapons)) {
    breed.arms.push_back(salvo(idIn<WeaponId>(level_.list(kLevel.weapons), key)));
  }
  if (!isAlwaysZero(type.get(kType.separation))) breed.mates = population({{breed.band}, {}});
}

void Compiler::compileModes(const Record& type) {
  Breed& breed = tables_.breeds[breed_];
  const List& modes = type.get(kType.modes);
  breed.firstState = tables_.states.nextId();
  bool moves = false;
  if (breed.role != Role::Shot) {
    eachItem(type, kType.modes, [&](const Record& mode) {
      State state;
      state.breed = breed_;
      state.mode = static_cast<std::uint16_t>(breed.modeCount++);
      const auto part = [&]<class Way>(std::unique_ptr<const Way>& way, const RecordField& field) {
        const Within within(*this, path_ / field);
        way = behaviour<Way>(mode.get(field));
      };
      part(state.target, kMode.target);
      part(state.move, kMode.move);
      part(state.fire, kMode.fire);
      moves = moves || (state.move && state.move->travels());
      state.onEntry = script(mode, kMode.onEntry);
      eachItem(mode, kMode.transitions, [&](const Record& transition) {
        state.transitions.push_back(compileTransition(transition, modes));
      });
      tables_.states.add(std::move(state));
    });
  }
  if (breed.modeCount == 0) {
    tables_.states.emplace_back().breed = breed_;
    breed.modeCount = 1;
  }
  breed.obstacle =
      breed.solid && breed.layer != Layer::Air && !moves && breed.mates == PopulationId::None;
  const Record& team = level_.list(kLevel.teams).find(type.text(kType.team));
  breed.takesOrders = breed.takesOrders && team.get(kTeam.player);
}

Transition Compiler::compileTransition(const Record& transition, const List& modes) {
  Transition compiled;
  eachItem(transition, kTransition.when, [&](const Record& record) {
    auto test = behaviour<Test>(record);
    if (record.get(kAnyTest.negated)) test = std::make_unique<NegatedTest>(std::move(test));
    compiled.tests.push_back(std::move(test));
  });
  const std::size_t mode = modes.indexOf(transition.text(kTransition.to)).value_or(0);
  compiled.to = static_cast<StateId>(indexOf(tables_.breeds[breed_].firstState) + mode);
  compiled.script = script(transition, kTransition.actions);
  return compiled;
}

SalvoId Compiler::salvo(WeaponId weapon) {
  const Breed& breed = tables_.breeds[breed_];
  const PopulationId victims = enemiesOf(breed.team, tables_.weapons[weapon].targets);
  for (const SalvoId id : tables_.salvos.ids()) {
    const Salvo& known = tables_.salvos[id];
    if (known.weapon == weapon && known.shooter == breed.type && known.team == breed.team)
      return id;
  }
  return tables_.salvos.add({weapon, breed.type, breed.team, victims});
}

PopulationId Compiler::enemies() {
  const Breed& breed = tables_.breeds[breed_];
  const auto reach = [&](SalvoId arm) { return tables_.weaponOf(arm).targets; };
  const bool alike = !breed.arms.empty() && std::ranges::all_of(breed.arms, [&](SalvoId arm) {
    return reach(arm) == reach(breed.arms[0]);
  });
  return enemiesOf(breed.team, alike ? reach(breed.arms[0]) : Reach::Both);
}

PopulationId Compiler::enemiesOf(TeamId team, Reach reach) {
  Population wanted;
  const List& teams = level_.list(kLevel.teams);
  const Record own = team == TeamId::None ? Record() : teams[indexOf(team)];
  for (const std::string& key : own.get(kTeam.enemies)) {
    if (reach != Reach::Air)
      wanted.bands.push_back(bandOf(idIn<TeamId>(teams, key), Layer::Ground));
    if (reach != Reach::Ground)
      wanted.bands.push_back(bandOf(idIn<TeamId>(teams, key), Layer::Air));
  }
  return population(std::move(wanted));
}

PopulationId Compiler::unitsOf(const TypeSet& types) {
  Population wanted{{}, types};
  for (const Breed& breed : tables_.breeds) {
    if (breed.role != Role::Shot && types.has(breed.type)) wanted.bands.push_back(breed.band);
  }
  return population(std::move(wanted));
}

PopulationId Compiler::population(Population wanted) {
  std::ranges::sort(wanted.bands);
  wanted.bands.erase(std::ranges::unique(wanted.bands).begin(), wanted.bands.end());
  const auto found = std::ranges::find(tables_.populations, wanted);
  const auto id = static_cast<PopulationId>(found - tables_.populations.begin());
  if (found == tables_.populations.end()) tables_.populations.add(std::move(wanted));
  if (breed_ != BreedId::None) {
    std::vector<PopulationId>& searches = tables_.breeds[breed_].searches;
    if (std::ranges::count(searches, id) == 0) searches.push_back(id);
  }
  return id;
}

}  // namespace sandtable::sim
