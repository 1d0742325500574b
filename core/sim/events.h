#pragma once

#include <initializer_list>

#include "core/sim/ids.h"

namespace sandtable::sim {

/// The comments say which of the level's lists `Event::index` points into.
enum class EventKind : std::uint8_t {
  Effect,        ///< effects
  Damage,        ///< types: the victim's
  Death,         ///< types
  RuleFired,     ///< rules
  WaveStarted,   ///< the spawner's waves; the position is the spawner's
  PoolOverflow,  ///< pools; `amount` spawns were refused or recycled others
  Ended,
};

/// Something that happened, for those who watch. The game does not depend on it.
struct Event {
  Tick tick = 0;
  EventKind kind = EventKind::Effect;
  std::uint32_t index = 0;
  float x = 0;
  float y = 0;
  float amount = 0;
};

class EventKinds {
 public:
  EventKinds() = default;
  EventKinds(std::initializer_list<EventKind> kinds) {
    for (const EventKind kind : kinds) bits_ |= 1U << static_cast<unsigned>(kind);
  }
  [[nodiscard]] bool has(EventKind kind) const {
    return (bits_ >> static_cast<unsigned>(kind) & 1U) != 0;
  }

 private:
  unsigned bits_ = 0;
};

}  // namespace sandtable::sim
