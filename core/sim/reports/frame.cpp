#include "core/sim/reports/reports.h"
#include "core/sim/systems/batch.h"
#include "core/sim/systems/contacts.h"
#include "core/sim/systems/player.h"
#include "core/sim/systems/pools.h"

namespace sandtable::sim {
namespace {

/// Fills in the sprites of one frame.
class SpriteMaker {
 public:
  SpriteMaker(const Game& game, const FrameRequest& request, Frame& frame)
      : game_(game),
        tables_(*game.tables),
        request_(request),
        frame_(frame),
        halfWorld_(game.worldSize() * 0.5),
        still_(game.world.outcome != Outcome::None) {}

  void addUnits() {
    Table<StateId, std::int64_t> counts(tables_.states.size());
    Table<StateId, Sprite> templates;
    Table<StateId, const List*> changes;
    for (const State& state : tables_.states) {
      templates.add({.breed = static_cast<std::uint32_t>(state.breed),
                     .mode = state.mode,
                     .team = static_cast<std::uint8_t>(tables_.breeds[state.breed].team)});
      const List& list = tables_.recordOf(state.breed).get(kType.lookChanges);
      changes.add(list.empty() ? nullptr : &list);
    }
    game_.world.units.each([&](ConstUnit unit) {
      const Band& band = *unit.band;
      const Row row = unit.row;
      ++counts[unit.state()];
      if (!inView(band.x[row], band.y[row])) return;
      Sprite sprite = templates[unit.state()];
      place(sprite, band.x[row], band.y[row], band.lastX[row], band.lastY[row]);
      sprite.facingX = band.facingX[row];
      sprite.facingY = band.facingY[row];
      sprite.health = static_cast<float>(unit.health()) / static_cast<float>(unit.maxHealth());
      sprite.id = unit.id();
      if (changes[unit.state()] != nullptr)
        sprite.lookChanges = lookChangesOf(unit, sprite, *changes[unit.state()]);
      frame_.sprites.push_back(sprite);
      if (!request_.targetLinks) return;
      if (const ConstUnit target = game_.world.units.find(unit.target()))
        frame_.targetLinks.push_back({unit.position(), target.position()});
    });
    for (const TypeId type : tables_.heirs.ids())
      frame_.unitsInMode.emplace_back(tables_.breeds[static_cast<BreedId>(type)].modeCount);
    for (const StateId id : counts.ids()) {
      std::vector<std::int64_t>& modes = frame_.unitsInMode[indexOf(tables_.breedOf(id).type)];
      if (tables_.states[id].mode < modes.size()) modes[tables_.states[id].mode] += counts[id];
    }
  }

  void addShots(SalvoId salvo, const Shots& shots) {
    Sprite sprite{.breed = static_cast<std::uint32_t>(tables_.weaponOf(salvo).shot),
                  .team = static_cast<std::uint8_t>(tables_.salvos[salvo].team)};
    for (Row row = 0; row < shots.size(); ++row) {
      if (!inView(shots.x[row], shots.y[row])) continue;
      const float dx = shots.stepX[row];
      const float dy = shots.stepY[row];
      const float flown = shots.source[row].born == game_.world.now ? 0 : 1;
      place(sprite, shots.x[row], shots.y[row], shots.x[row] - dx * flown,
            shots.y[row] - dy * flown);
      const float length = std::sqrt(dx * dx + dy * dy);
      sprite.facingX = length > 0 ? dx / length : 1;
      sprite.facingY = length > 0 ? dy / length : 0;
      frame_.sprites.push_back(sprite);
    }
  }

 private:
  [[nodiscard]] bool inView(float x, float y) const {
    return x >= request_.topLeft.x && x <= request_.bottomRight.x && y >= request_.topLeft.y &&
           y <= request_.bottomRight.y;
  }

  void place(Sprite& sprite, float x, float y, float lastX, float lastY) const {
    const bool jumped =
        still_ || std::abs(x - lastX) > halfWorld_.x || std::abs(y - lastY) > halfWorld_.y;
    sprite.x = x;
    sprite.y = y;
    sprite.lastX = jumped ? x : lastX;
    sprite.lastY = jumped ? y : lastY;
  }

  std::uint8_t lookChangesOf(ConstUnit unit, const Sprite& sprite, const List& changes) {
    unsigned bits = 0;
    unsigned bit = 1;
    for (const Record& change : changes) {
      if (holds(change, unit, sprite)) bits |= bit;
      bit <<= 1U;
    }
    return static_cast<std::uint8_t>(bits);
  }

  bool holds(const Record& change, ConstUnit unit, const Sprite& sprite) {
    const Details& details = game_.world.units.details(unit.handle());
    switch (change.get(kLookChange.when)) {
      case LookCondition::Moving: return sprite.x != sprite.lastX || sprite.y != sprite.lastY;
      case LookCondition::MovingLeft: return sprite.x < sprite.lastX;
      case LookCondition::MovingRight: return sprite.x > sprite.lastX;
      case LookCondition::Overlapping: return overlapsItsKind(unit);
      case LookCondition::Protected: return details.protectedUntil > game_.world.now;
      case LookCondition::Slowed: return details.slowedUntil > game_.world.now;
      case LookCondition::Hurt: return sprite.health <= 0.5F;
      case LookCondition::Loaded:
        return details.cargo > 0 &&
               2 * details.cargo >= game_.numbers[game_.breedOf(unit).capacity];
      case LookCondition::InMode: break;
    }
    return tables_.recordOf(game_.breedIdOf(unit))
               .get(kType.modes)
               .indexOf(change.text(kLookChange.mode)) == sprite.mode;
  }

  bool overlapsItsKind(ConstUnit unit) {
    const Breed& breed = game_.breedOf(unit);
    const auto [entry, isNew] = kin_.try_emplace(game_.breedIdOf(unit));
    UnitIndex& index = entry->second;
    if (isNew) index.build(tables_, game_.world.units, {{breed.band}, tables_.heirs[breed.type]});
    const Body& body = game_.bodies[game_.breedIdOf(unit)];
    const Point reach = body.extent * 2;
    const auto farthest = static_cast<float>(lengthOf(reach));
    const float x = unit.band->x[unit.row];
    const float y = unit.band->y[unit.row];
    const auto touches = [&](std::int32_t point) {
      return index.handle(point) != unit.handle() &&
             overlap(body, body, index.position(point) - unit.position());
    };
    const std::int32_t nearest = index.nearest(x, y, farthest * farthest, unit.handle());
    bool found = nearest != kNoPoint && touches(nearest);
    if (nearest != kNoPoint && !found) {
      index.eachIn(Box::around(x, y, farthest, farthest),
                   [&](std::int32_t point) { found = found || touches(point); });
    }
    return found;
  }

  const Game& game_;
  const Tables& tables_;
  const FrameRequest& request_;
  Frame& frame_;
  Point halfWorld_;
  bool still_;
  std::map<BreedId, UnitIndex> kin_;
};

/// Returns the first that lives.
ConstUnit reportSelection(const Game& game, const FrameRequest& request, Frame& frame) {
  std::unordered_map<UnitId, ConstUnit> wanted;
  for (const UnitId id : request.selected) wanted.try_emplace(id);
  if (wanted.empty()) return {};
  const auto [lowest, highest] = std::ranges::minmax(request.selected);
  game.world.units.each([&, lowest = lowest, highest = highest](ConstUnit unit) {
    if (unit.id() < lowest || unit.id() > highest) return;
    if (const auto found = wanted.find(unit.id()); found != wanted.end()) found->second = unit;
  });
  ConstUnit first;
  for (const UnitId id : request.selected) {
    const ConstUnit unit = wanted[id];
    if (!unit || frame.selected.size() == Frame::kMostReports) continue;
    if (!first) first = unit;
    frame.selected.push_back(reportOn(game, unit));
    frame.selected.back().thing = game.thingWith(game.world.units.details(unit.handle()).origin);
  }
  return first;
}

std::string hudText(Game& game, const HudText& hud, ConstUnit self) {
  const Record type = self ? game.tables->recordOf(game.breedIdOf(self)) : Record();
  std::string text;
  for (const auto& [piece, number] : hud.pieces) {
    if (piece.hasFormula()) {
      text += piece.format(game.numbers.peek(game, number, {self.ref()}));
    } else if (piece.kind == TemplatePiece::Kind::Version) {
      text += game.tables->level.root().text(kLevel.version);
    } else if (piece.kind == TemplatePiece::Kind::UnitName) {
      text += type.name();
    } else if (piece.kind == TemplatePiece::Kind::UnitMode && !type.get(kType.modes).empty()) {
      text += type.get(kType.modes)[game.tables->states[self.state()].mode].name();
    } else {
      text += piece.text;
    }
  }
  return text;
}

void reportLists(const Game& game, Frame& frame) {
  const Tables& tables = *game.tables;
  const World& world = game.world;
  frame.variables = world.variables;
  for (std::uint32_t index = 0; index + 1 < tables.pools.size(); ++index) {
    const PoolId pool{index};
    const PoolTally& tally = world.tallies.pools[pool];
    const auto given = static_cast<std::int64_t>(game.numbers[tables.pools[pool].capacity]);
    const std::int64_t peak = std::max(tally.peak, world.pools[pool].live);
    frame.pools.push_back({world.pools[pool].live, std::clamp(peak, given, ceilingOf(game, pool)),
                           peak, tally.refused, tally.recycled});
  }
  for (std::size_t team = 0; team < tables.teamCount; ++team) {
    frame.teams.push_back({static_cast<std::int64_t>(read(game, {Quantity::TeamLive, team}, {})),
                           read(game, {Quantity::TeamPower, team}, {})});
  }
  for (const OfferId offer : tables.offers.ids()) frame.offers.push_back(reportOn(game, offer));
}

}  // namespace

Frame captureFrame(Game& game, const FrameRequest& request) {
  const Tables& tables = *game.tables;
  const World& world = game.world;
  Frame frame;
  frame.level = tables.level;
  frame.breeds = tables.breedRecords;
  frame.tick = world.tick;
  frame.seconds = static_cast<double>(world.now) / kTicksPerSecond;
  frame.outcome = world.outcome;
  frame.fault = world.fault;
  frame.nextLevel = world.nextLevel;
  frame.worldSize = game.worldSize();
  reportLists(game, frame);
  if (request.countsOnly) return frame;

  std::size_t total = 0;
  for (const TypeCount& count : world.types) total += count.live;
  frame.sprites.reserve(total);
  SpriteMaker sprites(game, request, frame);
  sprites.addUnits();
  world.eachShots([&](SalvoId salvo, const Shots& shots) { sprites.addShots(salvo, shots); });

  const ConstUnit self = reportSelection(game, request, frame);
  for (std::size_t item = 0; item < tables.hud.size(); ++item) {
    const HudText& hud = tables.hud[item];
    if (hud.shown == NumberId::None || game.numbers.peek(game, hud.shown, {self.ref()}) != 0)
      frame.hud.push_back({item, hudText(game, hud, self)});
  }
  if (const auto type =
          idIn<TypeId>(tables.level.types(), tables.level.world().text(kWorld.follow));
      type != TypeId::None) {
    if (const ConstUnit followed = oldestOf(game, tables.heirs[type]))
      frame.followed = followed.position();
  }
  if (const auto offer = idIn<OfferId>(tables.level.list(kLevel.offers), request.placingOffer);
      offer != OfferId::None) {
    frame.site = siteFor(game, offer, request.placingAt);
  }
  return frame;
}

}  // namespace sandtable::sim
