#include "core/sim/behaviours/plug_in.h"
#include "core/sim/systems/player.h"
#include "core/sim/systems/pools.h"
#include "core/sim/systems/spawners.h"

namespace sandtable::sim {

struct SpawnActionFields : ActionFields {
  using ActionFields::ActionFields;
  ReferenceField type{this, "type", "Type", "What appears.", oneOf(Collection::Types, kBodyRoles)};
  NumberField count{
      this,
      "count",
      "Count",
      "How many.",
      {.initial = 1, .max = kLargestBurst, .whole = true, .ranged = true, .perEvent = true}};
  ReferenceField at{this,
                    "at",
                    "At",
                    "On a spawner's shape, anywhere in a region, or at a path's start.",
                    {.blank = "where it happened",
                     .refersTo = Collection::Things,
                     .only = "spawner region path"}};
  NumberField distance{this,
                       "distance",
                       "Scatter",
                       "With no place chosen: how far off, in a random direction. A spot that is "
                       "blocked or outside the world is skipped.",
                       {.unit = "px", .max = kCoordinateLimit, .ranged = true, .perEvent = true}};
};
constexpr SpawnActionFields kSpawnAction{
    "spawn", "Spawn",
    "Asks for new units. With no place chosen, they take self's heading and path."};

class SpawnAction final : public Action {
 public:
  static constexpr const Schema* kFields = &kSpawnAction;
  SpawnAction(const Record& record, Compiler& compiler)
      : breed_(compiler.id<BreedId>(record, kSpawnAction.type)),
        count_(compiler.number(record, kSpawnAction.count)),
        place_(compiler.place(record, kSpawnAction.at)),
        distance_(compiler.number(record, kSpawnAction.distance)) {}

  void run(Game& game, const Cast& cast) const override {
    auto count = static_cast<std::int64_t>(game.numbers.evaluate(game, count_, cast));
    if (place_ != PlaceId::None) {
      spawnAt(game, place_, breed_, count, cast.self.id);
      return;
    }
    for (; count > 0 && game.world.fault.empty(); --count) spawnNear(game, cast);
  }

 private:
  void spawnNear(Game& game, const Cast& cast) const {
    Point at = cast.at;
    if (const double distance = game.numbers.evaluate(game, distance_, cast); distance > 0) {
      at = at + direction(360 * game.world.nextDraw()) * distance;
      if (!game.isOpen(at)) return;
    }
    const Unit self = game.world.units.find(cast.self);
    SpawnRequest request = spawnRequest(breed_, at, self ? self.facing() : Point{1, 0});
    request.requester = cast.self.id;
    if (self) {
      request.path = game.world.units.details(self.handle()).path;
      request.node = game.world.units.details(self.handle()).node;
    }
    requestSpawn(game, request);
  }

  BreedId breed_;
  NumberId count_;
  PlaceId place_;
  NumberId distance_;
};

struct BuildActionFields : ActionFields {
  using ActionFields::ActionFields;
  ReferenceField offer{this, "offer", "Offer", "What to buy.", oneOf(Collection::Offers)};
  ReferenceField at{
      this,
      "at",
      "At",
      "A random spot of this region or spawner is tried.",
      {.blank = "where it happened", .refersTo = Collection::Things, .only = "spawner region"}};
};
constexpr BuildActionFields kBuildAction{
    "build", "Build", "Buys an offer as the player would, if it can be paid for and placed."};

class BuildAction final : public Action {
 public:
  static constexpr const Schema* kFields = &kBuildAction;
  BuildAction(const Record& record, Compiler& compiler)
      : offer_(compiler.id<OfferId>(record, kBuildAction.offer)),
        place_(compiler.place(record, kBuildAction.at)) {}

  void run(Game& game, const Cast& cast) const override {
    build(game, offer_,
          place_ == PlaceId::None ? cast.at : randomSpot(game, game.tables->places[place_]));
  }

 private:
  OfferId offer_;
  PlaceId place_;
};

template Kind kindOf<SpawnAction>();
template Kind kindOf<BuildAction>();

}  // namespace sandtable::sim
