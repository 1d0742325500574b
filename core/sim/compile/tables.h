#pragma once

#include <map>
#include <unordered_map>

#include "core/level/readings.h"
#include "core/level/text_template.h"
#include "core/sim/behaviours/behaviour.h"
#include "core/sim/spatial/ground.h"
#include "core/sim/spatial/places.h"
#include "core/sim/state/arithmetic.h"
#include "core/sim/state/keys.h"

namespace sandtable::sim {

/// A Number or Condition of the level.
struct NumberSource {
  const Field* field = nullptr;
  Span constant;
  std::string text;       ///< Empty for a constant.
  std::string path;       ///< For messages.
  bool onDemand = false;  ///< Evaluated when asked for, not kept up to date.
};

/// A type and its heirs.
struct TypeSet {
  std::vector<bool> members;

  [[nodiscard]] bool has(TypeId type) const { return members[indexOf(type)]; }
  friend bool operator==(const TypeSet&, const TypeSet&) = default;
};

/// A list of actions.
struct Script {
  struct Step {
    NumberId condition = NumberId::None;
    std::unique_ptr<const Action> action;
  };
  std::vector<Step> steps;

  [[nodiscard]] bool empty() const { return steps.empty(); }
};

/// Which searches can find a unit.
enum class Layer : std::uint8_t { Ground, Air, Untargeted };
inline constexpr std::size_t kLayerCount = 3;

inline BandId bandOf(TeamId team, Layer layer) {
  const std::size_t side = team == TeamId::None ? 0 : indexOf(team) + 1;
  return static_cast<BandId>(side * kLayerCount + indexOf(layer));
}

/// The units that some search looks among. Each has one spatial index.
struct Population {
  std::vector<BandId> bands;
  TypeSet types;  ///< No members means the whole bands.

  [[nodiscard]] bool includes(BandId band, TypeId type) const {
    return std::ranges::binary_search(bands, band) && (types.members.empty() || types.has(type));
  }
  friend bool operator==(const Population&, const Population&) = default;
};

struct Weapon {
  NumberId damage, interval, range, accuracy, liveShots, volley, fan, muzzle;
  BreedId shot;
  Reach targets;
  Reload reload;
  EffectId effect;
  bool loaded;
  bool capped;  ///< Its live shots have to be counted.
};

/// One weapon as fired by one type for one team. Its shots are stored together.
struct Salvo {
  WeaponId weapon;
  TypeId shooter;
  TeamId team;
  PopulationId victims;
};

struct Touch {
  PopulationId with;
  Script script;
};

/// The stats shared by the units of a type, or by placed units with the same overrides.
struct Breed {
  TypeId type{};
  TeamId team{};
  Role role{};
  Layer layer{};
  BandId band{};
  PoolId pool{};
  int priority = 0;
  Edges edges{};  ///< Never Edges::World.
  ShapeKind shape{};
  Flight flight{};
  Victims hits{};
  bool diesWithOwner = false;
  bool solid = false;     ///< Nothing can be built on it.
  bool obstacle = false;  ///< Solid and never moving, so routes go round it.
  bool takesOrders = false;
  NumberId health{}, armour{}, speed{}, turnRate{}, lifespan{}, worth{}, sight{}, standOff{};
  NumberId hitDelay{}, splash{}, falloff{}, inherit{}, capacity{}, cargo{}, growth{};
  NumberId width{}, height{}, radius{}, separation{}, edgeMargin{}, reentry{};
  EffectId deathEffect{};
  StateId firstState{};
  std::size_t modeCount = 0;  ///< At least one.
  std::vector<SalvoId> arms;
  std::vector<PopulationId> searches;       ///< To be indexed while any of them lives.
  PopulationId mates = PopulationId::None;  ///< For separation.
  std::vector<Touch> touches;
  Script onHit;
  Script onDeath;
};

struct Transition {
  std::vector<std::unique_ptr<const Test>> tests;
  StateId to{};
  Script script;
};

/// One mode of one breed.
struct State {
  BreedId breed{};
  std::uint16_t mode = 0;
  std::unique_ptr<const TargetWay> target;
  std::unique_ptr<const MoveWay> move;
  std::unique_ptr<const FireWay> fire;
  Script onEntry;
  std::vector<Transition> transitions;
};

struct Pool {
  NumberId capacity, limit;
  Overflow overflow;
};

struct Wave {
  NumberId at, count, interval;
  BreedId breed;
  Script onStart;
};

struct Spawner {
  SpawnSchedule schedule;
  SpawnShape shape;
  SpawnFacing facing;
  BreedId breed;
  PlaceId path;
  bool retry;
  NumberId count, interval, delay, chance, total, active;
  NumberId length, width, height, radius, innerRadius, columns, rows, pitch;
  std::vector<Wave> waves;
};

/// A placed thing that play refers to.
struct Place {
  std::string id;
  Origin origin{};
  Outline outline;
  std::optional<Spawner> spawner;
};

struct Rule {
  Trigger when;
  RulePhase phase;
  bool once;
  NumberId interval, condition, delay;
  ControlId control;
  VariableId variable;
  PlaceId region;
  TypeSet types;
  PopulationId population;
  Script script;
};

struct Offer {
  BreedId breed;
  NumberId cost;
  VariableId currency;
  std::optional<TypeSet> maker;
  EffectId effect;
};

struct Variable {
  NumberId start;
  Span startSpan;  ///< When an edit changes this, the variable is set anew.
};

struct HudText {
  NumberId shown;
  std::vector<std::pair<TemplatePiece, NumberId>> pieces;
};

/// A level in the form that the systems read. Immutable, so simulations can share it.
struct Tables {
  Level level;
  /// Spawners, paths, regions and units with overrides: all that compiling needs of the things.
  List notableThings;

  Table<NumberId, NumberSource> numbers;
  Table<TypeId, TypeSet> heirs;
  Table<BreedId, Breed> breeds;  ///< The types, then the overrides.
  std::shared_ptr<const std::vector<Record>> breedRecords;
  std::unordered_map<Origin, BreedId> overriders;
  Table<StateId, State> states;
  Table<WeaponId, Weapon> weapons;
  Table<SalvoId, Salvo> salvos;
  Table<PopulationId, Population> populations;
  Table<PoolId, Pool> pools;  ///< The last is for types that name none.
  Table<PlaceId, Place> places;
  std::vector<PlaceId> spawners;
  Table<RuleId, Rule> rules;
  std::vector<RuleId> deathRules;
  Table<OfferId, Offer> offers;
  Table<VariableId, Variable> variables;
  std::vector<HudText> hud;
  std::shared_ptr<const Ground> ground;  ///< Null when nothing blocks or slows.
  NumberId worldWidth{}, worldHeight{};
  std::size_t teamCount = 0;
  bool hasStatuses = false;

  [[nodiscard]] std::size_t bandCount() const { return (teamCount + 1) * kLayerCount; }
  [[nodiscard]] const Breed& breedOf(StateId state) const { return breeds[states[state].breed]; }
  [[nodiscard]] const Weapon& weaponOf(SalvoId salvo) const {
    return weapons[salvos[salvo].weapon];
  }
  [[nodiscard]] const Record& recordOf(BreedId breed) const {
    return (*breedRecords)[indexOf(breed)];
  }
  [[nodiscard]] PlaceId placeNamed(std::string_view id) const;
};

inline Origin originOf(std::string_view thingId) { return static_cast<Origin>(purposeOf(thingId)); }

/// The id of a keyed item; None when there is no such key.
template <class Id>
Id idIn(const List& list, std::string_view key) {
  const auto index = list.indexOf(key);
  return index ? static_cast<Id>(*index) : Id::None;
}

/// Throws Error if the level is not valid. With `previous`, the cost follows what changed.
std::shared_ptr<const Tables> compile(const Level& level, const Tables* previous = nullptr);

}  // namespace sandtable::sim
