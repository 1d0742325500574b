#include "core/sim/simulation.h"

namespace sandtable::sim {

FieldTable makeFieldTable() { return {}; }

}  // namespace sandtable::sim
