#pragma once

#include <memory>
#include <span>

#include "core/level/record.h"
#include "core/sim/state/keys.h"

// A behaviour is a class derived from one of the five below, with a constructor from its Record and
// the Compiler, and a `kFields` that points to its schema. Its file ends by instantiating `kindOf`,
// and kinds.cpp lists it.

namespace sandtable::sim {

struct Batch;
struct Cast;
struct Game;
class Compiler;

class Behaviour {
 public:
  virtual ~Behaviour() = default;
};

/// Sets each unit's target, or the point it aims for.
class TargetWay : public Behaviour {
 public:
  static constexpr Family kFamily = Family::Target;
  virtual void choose(Batch& batch) const = 0;
  /// Called once the units have moved.
  virtual void review(Batch& /*batch*/) const {}
  /// For the editor's overlays: where a unit at `from` would head, if that is known before play.
  [[nodiscard]] virtual Points goals(const Game& /*game*/, Point /*from*/, PlaceId /*path*/) const {
    return {};
  }
};

/// Changes each unit's position and facing.
class MoveWay : public Behaviour {
 public:
  static constexpr Family kFamily = Family::Move;
  virtual void move(Batch& batch) const = 0;
  /// False for a way that only turns.
  [[nodiscard]] virtual bool travels() const { return true; }
};

/// Uses each unit's weapons or tools.
class FireWay : public Behaviour {
 public:
  static constexpr Family kFamily = Family::Fire;
  virtual void fire(Batch& batch) const = 0;
  /// If not, the weapons reload by themselves.
  [[nodiscard]] virtual bool usesWeapons() const { return true; }
  /// Whether it waits for a target in range.
  [[nodiscard]] virtual bool needsRange() const { return false; }
};

class Test : public Behaviour {
 public:
  static constexpr Family kFamily = Family::Test;
  /// Sets `holds[k]` for each unit of the batch.
  virtual void check(const Batch& batch, std::span<bool> holds) const = 0;
};

class Action : public Behaviour {
 public:
  static constexpr Family kFamily = Family::Action;
  virtual void run(Game& game, const Cast& cast) const = 0;
};

struct Kind {
  Family family;
  const Schema* fields;
  std::unique_ptr<Behaviour> (*make)(const Record& record, Compiler& compiler);
};

template <class Derived>
Kind kindOf();

/// Every behaviour, in the order that the editor offers them.
std::span<const Kind> allKinds();

}  // namespace sandtable::sim
