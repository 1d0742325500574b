#include "editor/canvas/scene/thing_grid.h"

#include <algorithm>

namespace sandtable::editor {
namespace {

constexpr double kCellSide = 512;
constexpr auto kCellsASide = static_cast<std::uint32_t>(2 * kCoordinateLimit / kCellSide) + 1;

std::uint32_t cellAlong(double coordinate) {
  const double inside = std::clamp(coordinate, -kCoordinateLimit, kCoordinateLimit);
  return static_cast<std::uint32_t>((inside + kCoordinateLimit) / kCellSide);
}

}  // namespace

ThingGrid::Cell& ThingGrid::cellAt(float x, float y) {
  Cell*& cell = cells_[cellAlong(y) * kCellsASide + cellAlong(x)];
  if (cell == nullptr) cell = &store_.emplace_back();
  return *cell;
}

void ThingGrid::put(PlacedEntry entry) {
  Cell& cell = entry.reach > kCellSide ? wide_ : cellAt(entry.x, entry.y);
  Place& place = places_[entry.thing.key()];
  if (place.cell != nullptr) entry.selected = place.cell->entries[place.index].selected;
  if (place.cell == &cell) {
    cell.entries[place.index] = std::move(entry);
    return;
  }
  if (place.cell != nullptr) vacate(place);
  place = {&cell, cell.entries.size()};
  cell.entries.push_back(std::move(entry));
  cell.places.push_back(&place);
}

void ThingGrid::erase(const std::string& id) {
  const auto found = places_.find(id);
  if (found == places_.end()) return;
  vacate(found->second);
  places_.erase(found);
}

void ThingGrid::vacate(Place place) {
  Cell& cell = *place.cell;
  std::swap(cell.entries[place.index], cell.entries.back());
  cell.places[place.index] = cell.places.back();
  cell.places[place.index]->index = place.index;
  cell.entries.pop_back();
  cell.places.pop_back();
}

PlacedEntry* ThingGrid::find(const std::string& id) {
  const auto found = places_.find(id);
  return found == places_.end() ? nullptr : &found->second.cell->entries[found->second.index];
}

std::vector<std::span<const PlacedEntry>> ThingGrid::cellsNear(const QRectF& area) const {
  const std::uint32_t left = cellAlong(area.left() - kCellSide);
  const std::uint32_t right = cellAlong(area.right() + kCellSide);
  const std::uint32_t top = cellAlong(area.top() - kCellSide);
  const std::uint32_t bottom = cellAlong(area.bottom() + kCellSide);
  std::vector<std::span<const PlacedEntry>> near{wide_.entries};
  if (qsizetype{right - left + 1} * (bottom - top + 1) > 4 * cells_.size()) {
    for (const auto [key, cell] : cells_.asKeyValueRange()) {
      const std::uint32_t column = key % kCellsASide;
      const std::uint32_t row = key / kCellsASide;
      if (column >= left && column <= right && row >= top && row <= bottom)
        near.emplace_back(cell->entries);
    }
    return near;
  }
  for (std::uint32_t row = top; row <= bottom; ++row) {
    for (std::uint32_t column = left; column <= right; ++column) {
      if (const Cell* cell = cells_.value(row * kCellsASide + column))
        near.emplace_back(cell->entries);
    }
  }
  return near;
}

}  // namespace sandtable::editor
