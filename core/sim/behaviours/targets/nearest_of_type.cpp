#include "core/sim/behaviours/plug_in.h"

namespace sandtable::sim {

struct NearestOfTypeFields : Schema {
  using Schema::Schema;
  ReferenceField type{this, "type", "Type", "This type, or one that inherits from it, of any team.",
                      oneOf(Collection::Types, kBodyRoles)};
};
constexpr NearestOfTypeFields kNearestOfType{"nearest", "Nearest of a type",
                                             "The nearest in sight, chosen afresh every tick."};

class NearestOfType final : public TargetWay {
 public:
  static constexpr const Schema* kFields = &kNearestOfType;
  NearestOfType(const Record& record, Compiler& compiler)
      : among_(compiler.unitsOf(compiler.types(record, kNearestOfType.type))) {}

  void choose(Batch& batch) const override { batch.aimAtNearest(among_); }

  [[nodiscard]] Points goals(const Game& game, Point from, PlaceId /*path*/) const override {
    return game.crowds[among_].nearestSpot(from);
  }

 private:
  PopulationId among_;
};

template Kind kindOf<NearestOfType>();

}  // namespace sandtable::sim
