#include "core/sim/behaviours/plug_in.h"
#include "core/sim/systems/fates.h"
#include "core/sim/systems/shot_store.h"

namespace sandtable::sim {

enum class Who : std::uint8_t { Self, Other, All };
constexpr std::array<Choice, 3> kWho{
    {{"self", "Self"}, {"other", "Other"}, {"all", "All of a type"}}};

struct WhoFields : ActionFields {
  using ActionFields::ActionFields;
  ChoiceField<Who> who{this, "who", "Who", "The units that it is done to.", {.choices = kWho}};
  ReferenceField type{this, "type", "Type", "This type, and those that inherit from it.",
                      oneOf(Collection::Types, {}, {"who", "all"})};
};

/// An action done to each of some living units, oldest first.
class UnitAction : public Action {
 public:
  UnitAction(const Record& record, const WhoFields& fields, Compiler& compiler)
      : who_(record.get(fields.who)), types_(compiler.types(record, fields.type)) {}

  void run(Game& game, const Cast& cast) const override {
    if (who_ != Who::All) {
      const Unit unit = game.world.units.find(who_ == Who::Self ? cast.self : cast.other);
      if (game.isAlive(unit)) apply(game, cast, unit);
      return;
    }
    std::vector<Unit> units;
    game.world.units.each([&](Unit unit) {
      if (types_.has(game.breedOf(unit).type) && game.isAlive(unit)) units.push_back(unit);
    });
    std::ranges::sort(units, {}, &Unit::id);
    for (const Unit unit : units) apply(game, cast, unit);
    for (const SalvoId salvo : game.world.shots.ids()) {
      for (const StripId strip : game.world.shots[salvo].ids()) {
        const Shots& shots = game.world.shots[salvo][strip];
        while (endsShots() && shots.size() > 0 && types_.has(shotBreed(*game.tables, salvo).type))
          removeShot(game, salvo, strip, shots.size() - 1);
      }
    }
  }

 private:
  virtual void apply(Game& game, const Cast& cast, Unit unit) const = 0;
  [[nodiscard]] virtual bool endsShots() const { return false; }

  Who who_;
  TypeSet types_;
};

/// Whichever of self and other is not the unit itself.
UnitRef culprit(const Cast& cast, Unit unit) {
  return cast.self.id == unit.id() ? cast.other : cast.self;
}

struct DamageActionFields : WhoFields {
  using WhoFields::WhoFields;
  NumberField amount{this,
                     "amount",
                     "Amount",
                     "Before armour.",
                     {.unit = "hp", .initial = 1, .ranged = true, .perEvent = true}};
};
constexpr DamageActionFields kDamageAction{
    "damage", "Damage", "Takes health, less armour, unless the unit is protected."};

class DamageAction final : public UnitAction {
 public:
  static constexpr const Schema* kFields = &kDamageAction;
  DamageAction(const Record& record, Compiler& compiler)
      : UnitAction(record, kDamageAction, compiler),
        amount_(compiler.number(record, kDamageAction.amount)) {}

 private:
  void apply(Game& game, const Cast& cast, Unit unit) const override {
    if (game.isProtected(unit.handle())) return;
    const double dealt = wound(game, unit, game.numbers.evaluate(game, amount_, cast));
    const UnitRef by = culprit(cast, unit);
    if (const Unit dealer = game.world.units.find(by))
      game.world.tallies.types[game.breedOf(dealer).type].damageDealt += dealt;
    if (unit.health() <= 0) doom(game, unit, Fate::Killed, by);
  }

  NumberId amount_;
};

struct HealActionFields : WhoFields {
  using WhoFields::WhoFields;
  NumberField amount{this,
                     "amount",
                     "Amount",
                     "Health given.",
                     {.unit = "hp", .initial = 1, .ranged = true, .perEvent = true}};
};
constexpr HealActionFields kHealAction{"heal", "Heal", "Gives health back, up to full."};

class HealAction final : public UnitAction {
 public:
  static constexpr const Schema* kFields = &kHealAction;
  HealAction(const Record& record, Compiler& compiler)
      : UnitAction(record, kHealAction, compiler),
        amount_(compiler.number(record, kHealAction.amount)) {}

 private:
  void apply(Game& game, const Cast& cast, Unit unit) const override {
    unit.health() = std::min(
        unit.health() + grainsBelow(game.numbers.evaluate(game, amount_, cast)), unit.maxHealth());
  }

  NumberId amount_;
};

constexpr WhoFields kDestroyAction{"destroy", "Destroy", "Ends the unit, with its death effects."};

class DestroyAction final : public UnitAction {
 public:
  static constexpr const Schema* kFields = &kDestroyAction;
  DestroyAction(const Record& record, Compiler& compiler)
      : UnitAction(record, kDestroyAction, compiler) {}

 private:
  void apply(Game& game, const Cast& cast, Unit unit) const override {
    doom(game, unit, Fate::Destroyed, culprit(cast, unit));
  }
};

constexpr WhoFields kRemoveAction{
    "remove", "Remove",
    "Ends the unit, with no death effects. It can also clear all shots of a type."};

class RemoveAction final : public UnitAction {
 public:
  static constexpr const Schema* kFields = &kRemoveAction;
  RemoveAction(const Record& record, Compiler& compiler)
      : UnitAction(record, kRemoveAction, compiler) {}

 private:
  void apply(Game& game, const Cast& /*cast*/, Unit unit) const override {
    doom(game, unit, Fate::Removed);
  }
  [[nodiscard]] bool endsShots() const override { return true; }
};

struct ProtectActionFields : WhoFields {
  using WhoFields::WhoFields;
  NumberField duration{
      this,
      "duration",
      "Duration",
      "How long it lasts.",
      {.unit = "s", .initial = 2, .max = kLongestSeconds, .ranged = true, .perEvent = true}};
};
constexpr ProtectActionFields kProtectAction{"protect", "Protect",
                                             "Shots and enemies pass through the unit for a time."};

class ProtectAction final : public UnitAction {
 public:
  static constexpr const Schema* kFields = &kProtectAction;
  ProtectAction(const Record& record, Compiler& compiler)
      : UnitAction(record, kProtectAction, compiler),
        duration_(compiler.number(record, kProtectAction.duration)) {
    compiler.noteStatuses();
  }

 private:
  void apply(Game& game, const Cast& cast, Unit unit) const override {
    Moment& until = game.world.units.details(unit.handle()).protectedUntil;
    until = std::max(until, game.world.now + ticksIn(game.numbers.evaluate(game, duration_, cast)));
  }

  NumberId duration_;
};

struct SlowActionFields : WhoFields {
  using WhoFields::WhoFields;
  NumberField factor{this,
                     "factor",
                     "Speed factor",
                     "0 stops it, and 2 doubles its speed.",
                     {.initial = 0.5, .max = 100, .ranged = true, .perEvent = true}};
  NumberField duration{
      this,
      "duration",
      "Duration",
      "How long it lasts.",
      {.unit = "s", .initial = 2, .max = kLongestSeconds, .ranged = true, .perEvent = true}};
};
constexpr SlowActionFields kSlowAction{"slow", "Change speed",
                                       "Slows or hastens the unit for a time. While one change "
                                       "lasts, only one as slow or slower replaces it."};

class SlowAction final : public UnitAction {
 public:
  static constexpr const Schema* kFields = &kSlowAction;
  SlowAction(const Record& record, Compiler& compiler)
      : UnitAction(record, kSlowAction, compiler),
        factor_(compiler.number(record, kSlowAction.factor)),
        duration_(compiler.number(record, kSlowAction.duration)) {
    compiler.noteStatuses();
  }

 private:
  void apply(Game& game, const Cast& cast, Unit unit) const override {
    Details& details = game.world.units.details(unit.handle());
    const auto factor = static_cast<float>(game.numbers.evaluate(game, factor_, cast));
    if (details.slowedUntil > game.world.now && details.slowFactor < factor) return;
    details.slowFactor = factor;
    details.slowedUntil = game.world.now + ticksIn(game.numbers.evaluate(game, duration_, cast));
  }

  NumberId factor_;
  NumberId duration_;
};

struct TurnActionFields : WhoFields {
  using WhoFields::WhoFields;
  NumberField angle{
      this,
      "angle",
      "By",
      "Clockwise.",
      {.unit = "°", .initial = 180, .min = -720, .max = 720, .ranged = true, .perEvent = true}};
};
constexpr TurnActionFields kTurnAction{"turn", "Turn", "Turns the unit at once."};

class TurnAction final : public UnitAction {
 public:
  static constexpr const Schema* kFields = &kTurnAction;
  TurnAction(const Record& record, Compiler& compiler)
      : UnitAction(record, kTurnAction, compiler),
        angle_(compiler.number(record, kTurnAction.angle)) {}

 private:
  void apply(Game& game, const Cast& cast, Unit unit) const override {
    unit.face(
        normalised(rotated(unit.facing(), direction(game.numbers.evaluate(game, angle_, cast)))));
  }

  NumberId angle_;
};

struct MoveToActionFields : WhoFields {
  using WhoFields::WhoFields;
  ReferenceField place{this, "place", "Place", "A region or a spawner.",
                       oneOf(Collection::Things, "region spawner")};
};
constexpr MoveToActionFields kMoveToAction{"move_to", "Move to",
                                           "Puts the unit in the centre of a place at once."};

class MoveToAction final : public UnitAction {
 public:
  static constexpr const Schema* kFields = &kMoveToAction;
  MoveToAction(const Record& record, Compiler& compiler)
      : UnitAction(record, kMoveToAction, compiler),
        place_(compiler.place(record, kMoveToAction.place)) {}

 private:
  void apply(Game& game, const Cast& /*cast*/, Unit unit) const override {
    unit.jumpTo(game.tables->places[place_].outline.centre());
    game.obstaclesChanged = game.obstaclesChanged || game.breedOf(unit).obstacle;
  }

  PlaceId place_;
};

template Kind kindOf<DamageAction>();
template Kind kindOf<HealAction>();
template Kind kindOf<DestroyAction>();
template Kind kindOf<RemoveAction>();
template Kind kindOf<ProtectAction>();
template Kind kindOf<SlowAction>();
template Kind kindOf<TurnAction>();
template Kind kindOf<MoveToAction>();

}  // namespace sandtable::sim
