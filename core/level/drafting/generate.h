#pragma once

#include "core/level/drafting/ink.h"

// The same level and recipe give the same result on any machine.

namespace sandtable {

struct TerrainRecipe {
  struct Patches {
    Ink ink;
    double share = 0;  ///< Of the whole map.
  };

  std::uint64_t seed = 1;
  double patchSize = 8;          ///< In tiles.
  std::vector<Patches> patches;  ///< Each takes its share from what the earlier ones left.
};

/// A whole layer for the level's map.
Tiles generatedTerrain(const Level& level, const TerrainRecipe& recipe, const Symmetry& symmetry);

struct FieldRecipe {
  std::uint64_t seed = 1;
  std::string type;
  int fields = 0;  ///< Before symmetry copies them.
  int perField = 0;
  double spacing = 24;
};

/// Units without ids, in clumps that keep apart, on open ground. Fewer where there is no room.
std::vector<Record> generatedFields(const Level& level, const FieldRecipe& recipe,
                                    const Symmetry& symmetry);

}  // namespace sandtable
