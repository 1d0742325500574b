#include "core/sim/state/units.h"

#include <cstring>

namespace sandtable::sim {

std::size_t Units::bytes() const {
  std::size_t total = slots_.size() * (sizeof(Slot) + sizeof(Details));
  for (const Band& band : bands) {
    Band::eachColumn([&](const auto& column) { total += std::span(column).size_bytes(); }, band);
  }
  return total;
}

Unit Units::add(BandId band, UnitId id) {
  if (free_.empty()) {
    free_.push_back(static_cast<std::uint32_t>(slots_.size()));
    slots_.emplace_back();
    details_.emplace_back();
  }
  const std::uint32_t index = free_.back();
  free_.pop_back();
  if (constexpr std::size_t kAhead = 8; free_.size() >= kAhead) {
    const Handle soon{free_[free_.size() - kAhead]};
    prefetchSlot(soon);
    prefetchAllDetails(soon);
  }
  Band& rows = bands[band];
  Slot& taken = slots_[index];
  taken = {id, rows.size(), band, taken.generation, Fate::Alive};
  details_[index] = {};
  Band::eachColumn([](auto& column) { column.emplace_back(); }, rows);
  rows.id.back() = id;
  rows.handle.back() = Handle{index | std::uint32_t{taken.generation} << kSlotBits};
  return {&rows, taken.row};
}

void Units::dropRow(const Slot& from) {
  Band& rows = bands[from.band];
  const Row row = from.row;
  slot(rows.handle.back()).row = row;
  Band::eachColumn(
      [row](auto& column) {
        column[row] = column.back();
        column.pop_back();
      },
      rows);
}

void Units::prefetchRow(Handle handle) const {
  const ConstUnit unit = at(handle);
  Band::eachColumn([&](const auto& column) { prefetch(&column[unit.row]); }, *unit.band);
}

void Units::remove(Handle handle) {
  Slot& freed = slot(handle);
  dropRow(freed);
  freed.id = UnitId::None;
  ++freed.generation;
  free_.push_back(static_cast<std::uint32_t>(slotIndex(handle)));
}

void Units::moveToBand(Handle handle, BandId band) {
  Slot& moved = slot(handle);
  Band::eachColumn([&](auto& to, const auto& from) { to.push_back(from[moved.row]); }, bands[band],
                   bands[moved.band]);
  dropRow(moved);
  moved.band = band;
  moved.row = bands[band].size() - 1;
}

void Units::reorder(BandId band, const std::vector<Row>& order, std::vector<double>& spare) {
  Band& rows = bands[band];
  spare.resize(order.size());
  Band::eachColumn(
      [&](auto& column) {
        constexpr std::size_t kSize = sizeof(column[0]);
        std::memcpy(spare.data(), column.data(), column.size() * kSize);
        const auto* before = reinterpret_cast<const std::byte*>(spare.data());
        auto* after = column.data();
        for (const Row row : order) std::memcpy(after++, before + row * kSize, kSize);
      },
      rows);
  eachAhead<32>(
      rows.handle, [&](Handle handle) { prefetchSlot(handle); },
      [&, row = Row{0}](Handle handle) mutable { slot(handle).row = row++; });
}

}  // namespace sandtable::sim
