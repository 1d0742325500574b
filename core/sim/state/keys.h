#pragma once

#include <cstdint>
#include <vector>

#include "core/sim/ids.h"

namespace sandtable::sim {

// Indexes into the Tables. Those of the level's own lists follow the level's order.
enum class TypeId : std::uint32_t { None = ~0U };
enum class TeamId : std::uint32_t { None = ~0U };
enum class PoolId : std::uint32_t { None = ~0U };
enum class WeaponId : std::uint32_t { None = ~0U };
enum class VariableId : std::uint32_t { None = ~0U };
enum class ControlId : std::uint32_t { None = ~0U };
enum class RuleId : std::uint32_t { None = ~0U };
enum class EffectId : std::uint32_t { None = ~0U };
enum class OfferId : std::uint32_t { None = ~0U };
enum class BreedId : std::uint32_t { None = ~0U };
enum class StateId : std::uint32_t { None = ~0U };
enum class SalvoId : std::uint32_t { None = ~0U };
enum class PlaceId : std::uint32_t { None = ~0U };
enum class NumberId : std::uint32_t { None = ~0U };
enum class PopulationId : std::uint32_t { None = ~0U };
enum class BandId : std::uint8_t {};
/// The n-th stretch of a band's rows. In a sorted band, that is a strip of the world.
enum class StripId : std::uint32_t {};

/// A placed thing's id, hashed.
enum class Origin : std::uint64_t { None = 0 };

/// A slot and its 8-bit generation. That is enough for a handle that is checked every tick; one
/// that is kept for longer is a UnitRef.
enum class Handle : std::uint32_t { None = ~0U };

struct UnitRef {
  Handle handle = Handle::None;
  UnitId id = UnitId::None;
};

using Row = std::uint32_t;

template <class Id>
constexpr std::size_t indexOf(Id id) {
  return static_cast<std::size_t>(id);
}

/// A vector that only its own kind of id can index.
template <class Id, class T>
struct Table : std::vector<T> {
  using std::vector<T>::vector;
  T& operator[](Id id) { return this->data()[indexOf(id)]; }
  const T& operator[](Id id) const { return this->data()[indexOf(id)]; }
  [[nodiscard]] Id nextId() const { return static_cast<Id>(this->size()); }
  Id add(T item) {
    this->push_back(std::move(item));
    return static_cast<Id>(this->size() - 1);
  }

  struct Ids {
    std::size_t at;
    std::size_t count;
    [[nodiscard]] Ids begin() const { return *this; }
    [[nodiscard]] Ids end() const { return {count, count}; }
    Id operator*() const { return static_cast<Id>(at); }
    void operator++() { ++at; }
    bool operator==(const Ids&) const = default;
  };
  [[nodiscard]] Ids ids() const { return {0, this->size()}; }
};

}  // namespace sandtable::sim
