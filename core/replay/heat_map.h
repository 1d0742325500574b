#pragma once

#include "core/replay/history.h"

namespace sandtable::replay {

enum class HeatKind : std::uint8_t { None, Deaths, Damage, Traffic };

/// Where something happened, on a grid of square cells over the world.
struct HeatMap {
  HeatKind kind = HeatKind::None;
  double cellSize = 1;
  int columns = 0;
  int rows = 0;
  std::vector<float> cells;  ///< Row by row: deaths, hit points, or seconds spent by moving units.
};

/// Makes a heat map by playing the branch again, so that none costs anything until it is asked
/// for, and each covers the whole game however late that is.
class HeatMapper {
 public:
  HeatMapper(const History& history, HeatKind kind);

  /// Plays one tick; false at the history's end.
  bool step(const History& history);
  [[nodiscard]] Tick tick() const { return playhead_.tick(); }
  [[nodiscard]] const HeatMap& map() const { return map_; }

 private:
  void add(float x, float y, float amount);

  Playhead playhead_;
  HeatMap map_;
};

}  // namespace sandtable::replay
