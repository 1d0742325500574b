#include "core/sim/behaviours/plug_in.h"

namespace sandtable::sim {

struct PlaceTargetFields : Schema {
  using Schema::Schema;
  ReferenceField place{this, "place", "Place", "A region or a spawner.",
                       oneOf(Collection::Things, "region spawner")};
  NumberField within{this, "within", "Within", "It has arrived this near the centre.", pixels()};
};
constexpr PlaceTargetFields kPlaceTarget{"place", "A place",
                                         "The centre of a region or a spawner."};

class PlaceTarget final : public TargetWay {
 public:
  static constexpr const Schema* kFields = &kPlaceTarget;
  PlaceTarget(const Record& record, Compiler& compiler)
      : place_(compiler.place(record, kPlaceTarget.place)),
        within_(compiler.number(record, kPlaceTarget.within)) {}

  void choose(Batch& batch) const override {
    const Point centre = batch.game.tables->places[place_].outline.centre();
    for (int k = 0; k < batch.count; ++k) batch.aimAt(k, centre, batch.game.numbers[within_]);
  }

  [[nodiscard]] Points goals(const Game& game, Point /*from*/, PlaceId /*path*/) const override {
    return {game.tables->places[place_].outline.centre()};
  }

 private:
  PlaceId place_;
  NumberId within_;
};

template Kind kindOf<PlaceTarget>();

}  // namespace sandtable::sim
