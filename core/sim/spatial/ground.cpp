#include "core/sim/spatial/ground.h"

#include <algorithm>

namespace sandtable::sim {
namespace {

/// Beyond the map, cells are added only up to this many on a side.
constexpr double kMostOpenCells = 1024;

struct TerrainRun {
  std::uint32_t first;
  std::uint32_t end;
  std::uint16_t terrain;
};

std::vector<TerrainRun> terrainRuns(const Record& map, const List& terrains) {
  std::vector<TerrainRun> runs;
  for (const Record& tileset : map.get(kMap.tilesets)) {
    for (const Record& run : tileset.get(kTileset.runs)) {
      const auto terrain = terrains.indexOf(run.text(kTileRun.terrain));
      if (!terrain) continue;
      const auto first =
          static_cast<std::uint32_t>(tileset.get(kTileset.first) + run.get(kTileRun.index));
      runs.push_back(
          {first, first + run.getInt(kTileRun.count), static_cast<std::uint16_t>(*terrain + 1)});
    }
  }
  return runs;
}

}  // namespace

Ground::Ground(const Level& level, Point worldSize)
    : map_(level.map()),
      terrainList_(level.list(kLevel.terrains)),
      worldSize_(worldSize),
      cellSize_{map_.get(kMap.tileWidth), map_.get(kMap.tileHeight)} {
  if (terrainList_.empty()) {
    cellSize_ =
        cellSize_ *
        std::ceil(std::max(worldSize.x / cellSize_.x, worldSize.y / cellSize_.y) / kMostOpenCells);
  }
  const auto across = [&](const RealField& tiles, double size, double cell) {
    return static_cast<int>(std::max(terrainList_.empty() ? 0 : map_.get(tiles),
                                     std::min(std::ceil(size / cell), kMostOpenCells)));
  };
  columns_ = across(kMap.columns, worldSize.x, cellSize_.x);
  rows_ = across(kMap.rows, worldSize.y, cellSize_.y);
  cells_.resize(static_cast<std::size_t>(columns_) * rows_);
  for (const Record& terrain : terrainList_) {
    terrains_.push_back({static_cast<float>(terrain.get(kTerrain.speed)),
                         terrain.get(kTerrain.blocksGround), terrain.get(kTerrain.blocksShots),
                         terrain.get(kTerrain.buildable)});
    speedVaries_ = speedVaries_ || terrains_.back().speed != 1;
    topSpeed_ = std::max(topSpeed_, terrains_.back().speed);
    stopsShots_ = stopsShots_ || terrains_.back().blocksShots;
  }
  paint(map_, terrainList_);
}

void Ground::paint(const Record& map, const List& terrains) {
  const std::vector<TerrainRun> runs = terrainRuns(map, terrains);
  // Maps repeat a few tiles, so a small cache spares nearly every search of the runs.
  std::array<std::pair<std::uint32_t, std::uint16_t>, 4096> recent{};
  for (const Record& layer : map.get(kMap.layers)) {
    if (!layer.is(kTileLayer)) continue;
    const auto own = terrains.indexOf(layer.text(kTileLayer.terrain));
    const Tiles& tiles = layer.get(kTileLayer.tiles);
    for (int row = 0; row < std::min(rows_, tiles.rows()); ++row) {
      for (int column = 0; column < std::min(columns_, tiles.columns()); ++column) {
        const std::uint32_t number = tiles.at(column, row).number();
        auto& [known, terrain] = recent[number % recent.size()];
        if (std::exchange(known, number) != number) {
          const auto run = std::find_if(runs.rbegin(), runs.rend(), [&](const TerrainRun& it) {
            return number >= it.first && number < it.end;
          });
          terrain = run == runs.rend() ? 0 : run->terrain;
        }
        const auto shown = own && number != 0 ? static_cast<std::uint16_t>(*own + 1) : terrain;
        if (shown != 0) cells_[cellAt(column, row)] = shown;
      }
    }
  }
}

bool Ground::describes(const Level& level, Point worldSize) const {
  return worldSize == worldSize_ && level.map().sameAs(map_) &&
         level.list(kLevel.terrains).sameAs(terrainList_);
}

}  // namespace sandtable::sim
