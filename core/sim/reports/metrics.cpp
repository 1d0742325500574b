#include "core/sim/reports/reports.h"

namespace sandtable::sim {

namespace {

/// Calls `visit(list, item, suffix, value)` for each metric.
template <class Visit>
void eachMetric(const Game& game, Visit visit) {
  const Level& level = game.tables->level;
  const Tallies& tallies = game.world.tallies;
  const auto ticks = static_cast<double>(std::max<std::int64_t>(tallies.ticks, 1));
  const auto each = [&](const ListField& list, const auto& describe) {
    std::uint32_t index = 0;
    for (const Record& item : level.list(list)) {
      describe(index++, [&](std::string_view suffix, auto value) {
        visit(list, item, suffix, static_cast<double>(value));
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
}

}  // namespace

std::vector<Metric> metricsOf(const Game& game) {
  std::vector<Metric> metrics;
  eachMetric(game, [&](const Field& list, const Record& item, std::string_view suffix,
                       double value) {
    metrics.push_back({std::string(list.key).append(".").append(item.key()).append(suffix), value});
  });
  return metrics;
}

std::vector<double> metricValuesOf(const Game& game) {
  std::vector<double> values;
  eachMetric(game, [&](const Field&, const Record&, std::string_view, double value) {
    values.push_back(value);
  });
  return values;
}

}  // namespace sandtable::sim
