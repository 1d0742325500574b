#pragma once

// What a behaviour's file includes.

#include "core/sim/compile/compiler.h"
#include "core/sim/systems/batch.h"

namespace sandtable::sim {

template <class Derived>
Kind kindOf() {
  return {Derived::kFamily, Derived::kFields,
          [](const Record& record, Compiler& compiler) -> std::unique_ptr<Behaviour> {
            return std::make_unique<Derived>(record, compiler);
          }};
}

}  // namespace sandtable::sim
