#include "core/replay/heat_map.h"

#include <algorithm>
#include <cmath>

namespace sandtable::replay {
namespace {

constexpr double kHeatCellsAcross = 128;
constexpr Tick kTicksPerTrafficCount = 6;

}  // namespace

HeatMapper::HeatMapper(const History& history, HeatKind kind) : playhead_(history.fromTheStart()) {
  const Point world = history.game().frame().worldSize;
  const double cell = std::max(world.x, world.y) / kHeatCellsAcross;
  const auto across = [&](double side) { return static_cast<int>(std::ceil(side / cell)); };
  map_ = {kind, cell, across(world.x), across(world.y), {}};
  map_.cells.resize(static_cast<std::size_t>(map_.columns) * map_.rows);
  sim::EventKinds heard;
  if (kind == HeatKind::Deaths) heard = {sim::EventKind::Death};
  if (kind == HeatKind::Damage) heard = {sim::EventKind::Damage};
  playhead_.game().listen(heard);
}

bool HeatMapper::step(const History& history) {
  if (tick() >= history.end() || !playhead_.step(history.log())) return false;
  for (const sim::Event& event : playhead_.game().takeEvents())
    add(event.x, event.y, map_.kind == HeatKind::Deaths ? 1 : event.amount);
  if (map_.kind != HeatKind::Traffic || tick() % kTicksPerTrafficCount != 0) return true;
  for (const sim::Sprite& sprite : playhead_.game().frame().sprites) {
    if (sprite.id != sim::UnitId::None && (sprite.x != sprite.lastX || sprite.y != sprite.lastY))
      add(sprite.x, sprite.y, static_cast<float>(secondsOf(kTicksPerTrafficCount)));
  }
  return true;
}

void HeatMapper::add(float x, float y, float amount) {
  const double column = std::floor(x / map_.cellSize);
  const double row = std::floor(y / map_.cellSize);
  if (column >= 0 && row >= 0 && column < map_.columns && row < map_.rows && amount > 0)
    map_.cells[static_cast<std::size_t>(row * map_.columns + column)] += amount;
}

}  // namespace sandtable::replay
