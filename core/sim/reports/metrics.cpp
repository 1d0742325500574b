#include "core/sim/reports/reports.h"

namespace sandtable::sim {

std::vector<Metric> metricsOf(const Game& game) {
  const Level& level = game.tables->level;
  const Tallies& tallies = game.world.tallies;
  const auto ticks = static_cast<double>(std::max<std::int64_t>(tallies.ticks, 1));
  std::vector<Metric> metrics;
  const auto each = [&](const ListField& list, const auto& describe) {
    std::uint32_t index = 0;
    for (const Record& item : level.list(list)) {
      describe(index++, [&](std::string_view suffix, auto value) {
        metrics.push_back({std::string(list.key).append(".").append(item.key()).append(suffix),
                           static_cast<double>(value)});
      });
    }
  };
  each(kLevel.types, [&](std::uint32_t index, const auto& add) {
    const TypeTally& type = tallies.types[TypeId{index}];
    add(".spawned", type.spawned);
    add(".killed", type.killed);
    add(".expired", type.expired);
    add(".shots_fired", type.shotsFired);
    add(".damage_dealt", type.damageDealt);
    add(".live", game.world.types[TypeId{index}].live);
    add(".live_mean", static_cast<double>(type.liveTicks) / ticks);
    add(".moving_mean", static_cast<double>(type.movingTicks) / ticks);
    add(".gathered", type.gathered);
    add(".delivered", type.delivered);
  });
  each(kLevel.pools, [&](std::uint32_t index, const auto& add) {
    const PoolTally& pool = tallies.pools[PoolId{index}];
    add(".live_mean", static_cast<double>(pool.liveTicks) / ticks);
    add(".peak", pool.peak);
    add(".refused", pool.refused);
    add(".recycled", pool.recycled);
  });
  each(kLevel.teams, [&](std::uint32_t index, const auto& add) {
    add(".power_mean", tallies.powerTicks[TeamId{index}] / ticks);
  });
  each(kLevel.vars, [&](std::uint32_t index, const auto& add) {
    add("", game.world.variables[VariableId{index}]);
  });
  return metrics;
}

}  // namespace sandtable::sim
