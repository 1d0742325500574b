#pragma once

#include "core/level/path.h"
#include "core/sim/compile/tables.h"

namespace sandtable::sim {

/// What every action has.
struct ActionFields : Schema {
  using Schema::Schema;
  ConditionField condition{this,
                           "if",
                           "If",
                           "The action is skipped while this is false.",
                           {.perEvent = true, .blank = "always"}};
};

/// What every test has.
struct TestFields : Schema {
  using Schema::Schema;
  FlagField negated{this, "not", "Not", "It holds when the test does not."};
};

/// Turns a valid level into Tables. Behaviours use it to turn their fields into ids.
class Compiler {
 public:
  Compiler(Tables& tables, const Tables* previous)
      : tables_(tables), level_(tables.level), previous_(previous) {}
  void compileAll();

  NumberId number(const Record& record, const NumberField& field);
  /// None when the condition is empty, which is true.
  NumberId condition(const Record& record, const ConditionField& field);
  template <class Id>
  [[nodiscard]] Id id(const Record& record, const ReferenceField& field) const {
    return idIn<Id>(level_.list(field.refersTo), record.text(field));
  }
  [[nodiscard]] PlaceId place(const Record& record, const ReferenceField& field) const {
    return tables_.placeNamed(record.text(field));
  }
  /// Every type when the field is empty.
  [[nodiscard]] TypeSet types(const Record& record, const ReferenceField& field) const;

  // These are for the breed whose mode is being compiled.

  /// The enemies that its weapons can hit; all enemies if it has none.
  PopulationId enemies();
  PopulationId unitsOf(const TypeSet& types);
  /// Differs for each call, so that two chances in one mode are independent.
  Purpose ownPurpose() { return purposeOf("own") + purposes_++; }
  void noteOrders() { tables_.breeds[breed_].takesOrders = true; }
  void noteStatuses() { tables_.hasStatuses = true; }

 private:
  /// Extends the path that messages give, until it goes out of scope.
  class Within {
   public:
    Within(Compiler& compiler, Path path)
        : compiler_(compiler), outer_(std::exchange(compiler.path_, std::move(path))) {}
    Within(const Within&) = delete;
    Within& operator=(const Within&) = delete;
    ~Within() { compiler_.path_ = std::move(outer_); }

   private:
    Compiler& compiler_;
    Path outer_;
  };

  template <class Visit>
  void eachItem(const Record& record, const ListField& field, Visit visit) {
    std::size_t index = 0;
    for (const Record& item : record.get(field)) {
      const Within within(*this, (path_ / field).item(item, index++));
      visit(item);
    }
  }
  template <class Base>
  std::unique_ptr<const Base> behaviour(const Record& record) {
    return std::unique_ptr<const Base>(static_cast<const Base*>(makeBehaviour(record).release()));
  }
  std::unique_ptr<Behaviour> makeBehaviour(const Record& record);
  NumberId formula(const Field& field, std::string text, bool onDemand);
  Script script(const Record& record, const ListField& field);

  void findNotableThings();
  void listPlaces();
  void compileSpawners();
  void compileRules();
  void compileOffersAndHud();
  void compileVariablesAndPools();
  void compileGround();

  void compileWeapons();
  void compileBreeds();
  [[nodiscard]] Breed outlineOf(const Record& type) const;
  void compileStats(const Record& type);
  void compileModes(const Record& type);
  Transition compileTransition(const Record& transition, const List& modes);
  SalvoId salvo(WeaponId weapon);
  PopulationId enemiesOf(TeamId team, Reach reach);
  PopulationId population(Population wanted);

  Tables& tables_;
  const Level& level_;
  const Tables* previous_;
  Path path_;
  BreedId breed_ = BreedId::None;
  std::uint64_t purposes_ = 0;
};

}  // namespace sandtable::sim
