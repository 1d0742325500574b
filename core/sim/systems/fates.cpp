#include "core/sim/systems/fates.h"

#include "core/sim/simd/prefetch.h"
#include "core/sim/systems/contacts.h"
#include "core/sim/systems/shot_store.h"

namespace sandtable::sim {
namespace {

bool hasDeathEffects(Fate fate) { return fate == Fate::Killed || fate == Fate::Destroyed; }

double pastArmour(const Game& game, ConstUnit victim, double damage) {
  return damageThrough(game.numbers[game.breedOf(victim).armour], damage);
}

void loseHealth(Game& game, Unit victim, double amount) {
  victim.health() -= amount;
  if (game.listening.has(EventKind::Damage))
    game.note(game.events, EventKind::Damage, indexOf(game.breedOf(victim).type), victim.position(),
              amount);
}

Unit victimOf(Game& game, const Hit& hit) { return {&game.world.units.bands[hit.band], hit.row}; }

void applyHit(Game& game, const Hit& hit, bool& killersMatter) {
  const Tables& tables = *game.tables;
  const Unit victim = victimOf(game, hit);
  const Salvo& salvo = tables.salvos[hit.salvo];
  TypeTally& shooter = game.world.tallies.types[salvo.shooter];
  loseHealth(game, victim, hit.damage);
  shooter.damageDealt += hit.damage;
  if (victim.health() <= 0) {
    doom(game, victim, Fate::Killed);
    killersMatter = killersMatter || !game.breedOf(victim).onDeath.empty();
  }
  const BreedId shot = tables.weapons[salvo.weapon].shot;
  if (shot == BreedId::None) {
    ++shooter.shotsFired;
  } else if (const Script& onHit = tables.breeds[shot].onHit; !onHit.empty()) {
    game.deeds.push_back({Deed::Kind::Hit, hit.shooter,
                          indexOf(victim.id()) << 32U | indexOf(hit.salvo), hit.victim, &onHit});
  }
}

void applyHits(Game& game) {
  World& world = game.world;
  const std::size_t firstKill = game.doomed.size();
  bool killersMatter = !game.tables->deathRules.empty();
  eachAhead<1>(
      game.mail(),
      [&](const Outbox& out) {
        for (const Hit& hit : out.hits) {
          const Unit victim = victimOf(game, hit);
          prefetch(&victim.health());
          if (!hit.looksFatal) continue;
          world.units.prefetchSlot(hit.victim);
          prefetch(&victim.state());
          prefetch(&victim.band->handle[victim.row]);
        }
      },
      [&](const Outbox& out) {
        for (const Hit& hit : out.hits) applyHit(game, hit, killersMatter);
      });
  const std::span kills = std::span(game.doomed).subspan(firstKill);
  if (!killersMatter || kills.empty()) return;
  // The hits of one tick are simultaneous, so the oldest shooter gets the kill.
  const auto byHandle = [](const Doom& kill) { return kill.unit.handle; };
  std::ranges::sort(kills, {}, byHandle);
  for (const Outbox& out : game.mail()) {
    for (const Hit& hit : out.hits) {
      if (world.units.slot(hit.victim).fate == Fate::Alive) continue;
      UnitRef& killer = std::ranges::lower_bound(kills, hit.victim, {}, byHandle)->killer;
      if (killer.id == UnitId::None || hit.shooter.id < killer.id) killer = hit.shooter;
    }
  }
}

/// Takes cargo out of a hold, and returns what it was worth.
double takeCargo(Details& hold, double amount) {
  const double worth =
      amount == hold.cargo ? hold.cargoWorth : grainsBelow(hold.cargoWorth * amount / hold.cargo);
  hold.cargo -= amount;
  hold.cargoWorth -= worth;
  return worth;
}

void gather(Game& game, Unit self, Unit source, double most) {
  Details& hold = game.world.units.details(self.handle());
  Details& store = game.world.units.details(source.handle());
  const Breed& breed = game.breedOf(self);
  const double amount =
      std::min({most, store.cargo, grainsBelow(game.numbers[breed.capacity]) - hold.cargo});
  const Breed& kind = game.breedOf(source);
  if (amount > 0) {
    const double carried = takeCargo(store, amount);
    hold.cargo += amount;
    hold.cargoWorth +=
        kind.role == Role::Resource ? amount * game.stat(kind.worth, source.id()) : carried;
    game.world.tallies.types[breed.type].gathered += amount;
  }
  if (store.cargo <= 0 && kind.role == Role::Resource)
    doom(game, source, Fate::Destroyed, self.ref());
}

void unload(Game& game, Unit self, const Deed& deed) {
  Details& hold = game.world.units.details(self.handle());
  const double amount = std::min(deed.amount, hold.cargo);
  game.world.variables[deed.variable] += takeCargo(hold, amount);
  game.world.tallies.types[game.breedOf(self).type].delivered += amount;
}

void carryOut(Game& game, const Deed& deed) {
  Units& units = game.world.units;
  const Unit self = units.find(deed.self);
  const Unit other = units.find(deed.other);
  if (deed.kind == Deed::Kind::Hit) {
    game.run(*deed.script, {deed.self, other.ref(), units.at(deed.other).position()});
    return;
  }
  if (!game.isAlive(self)) return;
  const Cast cast{deed.self, other.ref(), self.position()};
  switch (deed.kind) {
    case Deed::Kind::Gather:
      if (game.isAlive(other)) gather(game, self, other, deed.amount);
      break;
    case Deed::Kind::Unload: unload(game, self, deed); break;
    case Deed::Kind::Touch:
      if (game.isAlive(other) && !passThrough(game, self.handle(), other.handle()))
        game.run(*deed.script, cast);
      break;
    default:
      self.state() = deed.state;
      units.details(self.handle()).modeSince = game.world.now;
      game.run(*deed.script, cast);
      game.run(game.tables->states[deed.state].onEntry, cast);
  }
}

}  // namespace

void doom(Game& game, Unit unit, Fate fate, UnitRef killer) {
  World& world = game.world;
  Slot& slot = world.units.slot(unit.handle());
  if (slot.fate != Fate::Alive) return;
  slot.fate = fate;
  const Breed& breed = game.breedOf(unit);
  --world.liveByBreed[game.breedIdOf(unit)];
  --world.types[breed.type].live;
  --world.pools[breed.pool].live;
  if (hasDeathEffects(fate)) ++world.types[breed.type].killed;
  if (fate == Fate::Killed) ++world.tallies.types[breed.type].killed;
  if (fate == Fate::Expired) ++world.tallies.types[breed.type].expired;
  game.obstaclesChanged = game.obstaclesChanged || breed.obstacle;
  game.doomed.push_back({{unit.handle(), slot.id}, killer});
}

double wound(Game& game, Unit victim, double damage) {
  const double dealt = pastArmour(game, victim, damage);
  loseHealth(game, victim, dealt);
  return dealt;
}

void resolveHits(Game& game, Outbox& out) {
  for (Hit& hit : out.hits) {
    const Slot& slot = game.world.units.slot(hit.victim);
    hit.row = slot.row;
    hit.band = slot.band;
    prefetch(&victimOf(game, hit).health());
  }
  for (Hit& hit : out.hits) {
    const Unit victim = victimOf(game, hit);
    hit.damage = pastArmour(game, victim, hit.damage);
    hit.looksFatal = victim.health() <= hit.damage;
  }
}

void deliverMail(Game& game) {
  World& world = game.world;
  game.deeds.clear();
  removeSpentShots(game);
  applyHits(game);
  for (const Outbox& out : game.mail()) {
    if (!out.deeds.empty()) game.deeds.insert(game.deeds.end(), out.deeds.begin(), out.deeds.end());
    if (!out.events.empty())
      game.events.insert(game.events.end(), out.events.begin(), out.events.end());
    for (const auto& [type, count] : out.moving) world.tallies.types[type].movingTicks += count;
  }
  std::ranges::sort(game.deeds, {},
                    [](const Deed& deed) { return std::tuple(deed.kind, deed.self.id, deed.nth); });
  for (const Deed& deed : game.deeds) carryOut(game, deed);
  for (const Outbox& out : game.mail()) {
    for (const Departure& departure : out.departures)
      doom(game, world.units.at(departure.unit), departure.fate);
  }
}

bool mourn(Game& game) {
  World& world = game.world;
  const bool any = game.mourned < game.doomed.size();
  while (game.mourned < game.doomed.size()) {
    const std::span fresh = std::span(game.doomed).subspan(game.mourned);
    const auto quiet = std::ranges::partition(fresh, [&](const Doom& dead) {
      return hasDeathEffects(world.units.slot(dead.unit.handle).fate);
    });
    std::ranges::sort(fresh.begin(), quiet.begin(), {},
                      [](const Doom& dead) { return dead.unit.id; });
    const std::size_t first = std::exchange(game.mourned, game.doomed.size());
    const std::size_t end = game.mourned - quiet.size();
    for (std::size_t i = first; i < end; ++i) {
      const Unit unit = world.units.at(game.doomed[i].unit.handle);
      const Cast cast{game.doomed[i].unit, game.doomed[i].killer, unit.position()};
      const Breed& breed = game.breedOf(unit);
      game.note(game.events, EventKind::Death, indexOf(breed.type), cast.at);
      game.show(game.events, breed.deathEffect, cast.at);
      game.run(breed.onDeath, cast);
      for (const RuleId rule : game.tables->deathRules) {
        if (game.tables->rules[rule].types.has(breed.type))
          world.calls.push_back({world.clock, rule, cast});
      }
    }
  }
  return any;
}

void sweep(Game& game) {
  Units& units = game.world.units;
  eachAhead<6>(
      game.doomed, [&](const Doom& dead) { units.prefetchRow(dead.unit.handle); },
      [&](const Doom& dead) { units.remove(dead.unit.handle); });
  game.doomed.clear();
  game.mourned = 0;
}

}  // namespace sandtable::sim
