#pragma once

#include <QHash>
#include <QRectF>
#include <deque>
#include <map>

#include "core/level/record.h"

namespace sandtable::editor {

/// A placed thing, with what drawing it needs close at hand.
struct PlacedEntry {
  Record thing;
  float x = 0;
  float y = 0;
  float facingX = 1;
  float facingY = 0;
  float reach = 0;  ///< Its extent round its position, where it has one of its own.
  std::uint32_t typeSlot = 0;
  std::uint16_t variant = 0;  ///< Picks one of a look's still frames.
  bool restyled = false;      ///< A unit whose overrides change how it is drawn.
  bool selected = false;
};

/// Finds placed things by id and by place. A change costs little however many there are.
class ThingGrid {
 public:
  /// Adds the entry, or replaces the one with its id and keeps whether that was selected.
  void put(PlacedEntry entry);
  void erase(const std::string& id);
  /// Null for an unknown id. The pointer lasts until the next change.
  [[nodiscard]] PlacedEntry* find(const std::string& id);
  [[nodiscard]] std::size_t size() const { return places_.size(); }

  /// Visits, in no particular order, those whose reach touches the area.
  template <class Visit>
  void forEachIn(const QRectF& area, Visit visit) const {
    const auto left = static_cast<float>(area.left());
    const auto right = static_cast<float>(area.right());
    const auto top = static_cast<float>(area.top());
    const auto bottom = static_cast<float>(area.bottom());
    const std::vector<std::span<const PlacedEntry>> cells = cellsNear(area);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      // Cells lie all over memory.
      constexpr std::size_t kAhead = 3;
      for (const PlacedEntry& entry : cells[std::min(i + kAhead, cells.size() - 1)])
        __builtin_prefetch(&entry);
      for (const PlacedEntry& entry : cells[i]) {
        if (entry.x + entry.reach >= left && entry.x - entry.reach <= right &&
            entry.y + entry.reach >= top && entry.y - entry.reach <= bottom)
          visit(entry);
      }
    }
  }

 private:
  struct Place;
  struct Cell {
    std::vector<PlacedEntry> entries;
    std::vector<Place*> places;  ///< Of the entries, so that filling a gap looks nothing up.
  };
  struct Place {
    Cell* cell = nullptr;
    std::size_t index = 0;
  };

  [[nodiscard]] std::vector<std::span<const PlacedEntry>> cellsNear(const QRectF& area) const;
  Cell& cellAt(float x, float y);
  void vacate(Place place);

  std::deque<Cell> store_;
  QHash<std::uint32_t, Cell*> cells_;
  Cell wide_;  ///< Those that reach farther than a cell.
  /// Large edits go through ids in order, which keeps a tree in the cache and a hash table out.
  std::map<std::string, Place> places_;
};

}  // namespace sandtable::editor
