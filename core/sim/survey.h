#pragma once

#include <memory>

#include "core/level/validate.h"

namespace sandtable::sim {

struct Game;

struct Route {
  Points points;  ///< From the start to as far as it gets.
  bool reaches = false;
  double seconds = 0;  ///< At the type's speed, over the terrain.
};

struct SpawnerRoute {
  std::string spawner;  ///< Its id.
  std::string type;
  Route route;
};

struct Cover {
  Point centre;
  double range = 0;
  std::size_t team = 0;  ///< Into the level's teams.
  double damagePerSecond = 0;
};

struct ResourceTotal {
  std::string type;
  std::int64_t nodes = 0;
  double cargo = 0;
  double worth = 0;
};

/// Which cells a ground unit can get to.
struct Reachability {
  enum class Cell : std::uint8_t { Reachable, Blocked, CutOff };

  Point cellSize;
  int columns = 0;
  int rows = 0;
  std::vector<Cell> cells;  ///< Row by row; none when nothing in the level blocks.
};

/// Answers questions about a level as it stands when play begins, with the simulation's own code.
/// Making one costs as much as pressing Play. Use it from one thread at a time.
class Survey {
 public:
  /// Throws Error if the level is not valid.
  explicit Survey(const Level& level, std::uint64_t seed = 1);
  Survey(Survey&& other) noexcept;
  Survey& operator=(Survey&& other) noexcept;
  ~Survey();

  /// Places where the spawner might put units; the same ones each time.
  [[nodiscard]] Points spawnSpots(std::string_view spawner, int count);
  /// How a unit of the type would go.
  [[nodiscard]] Route route(std::string_view type, Point from, Point to);
  /// For each spawner and each type it spawns that heads somewhere, the way to its first goal.
  [[nodiscard]] std::vector<SpawnerRoute> spawnerRoutes();
  /// From the spawners and the ground units that move.
  [[nodiscard]] Reachability reachability();
  /// One for each weapon of each unit that has a team.
  [[nodiscard]] std::vector<Cover> cover() const;
  [[nodiscard]] std::vector<ResourceTotal> resources() const;
  /// Warnings: a spawner inside a wall, a goal that cannot be reached, a pool too small for a wave.
  [[nodiscard]] std::vector<Problem> problems();

 private:
  std::unique_ptr<Game> game_;
};

}  // namespace sandtable::sim
