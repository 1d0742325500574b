#pragma once

#include "editor/canvas/scene/thing_grid.h"
#include "editor/canvas/sprites/wardrobe.h"
#include "editor/document/document.h"

namespace sandtable::editor {

/// A document's placed things as the canvas sees them: where they are and how they look.
class PlacedThings {
 public:
  PlacedThings(const Document& document, Wardrobe& wardrobe);

  /// Catches up with the document's level and selection, at the cost of what changed.
  void followLevel();
  void followSelection();

  void addUnits(DrawList& list, const QRectF& area);
  /// During play, where the selected units start from.
  void addSelectedOutlines(DrawList& list, const QRectF& area);
  void paintZones(QPainter& painter, const QRectF& area, double zoom, bool previews);
  void paintCollisionShapes(QPainter& painter, const QRectF& area);

  /// Topmost first.
  [[nodiscard]] Keys unitsAt(Point at, double zoom);
  /// Those whose line, pin or name is at the point.
  [[nodiscard]] Keys zonesAt(Point at, double zoom) const;
  /// Smallest first.
  [[nodiscard]] Keys zonesAround(Point at) const;
  /// Those whose centres are inside.
  [[nodiscard]] Keys unitsIn(const QRectF& area) const;
  /// Those that are wholly inside.
  [[nodiscard]] Keys zonesIn(const QRectF& area) const;

  [[nodiscard]] QRectF boundsOf(const Keys& things);
  [[nodiscard]] QRectF boundsOfAll();

 private:
  [[nodiscard]] PlacedEntry entryFor(const Record& thing);
  /// Makes the costumes again if the types or the wardrobe have changed.
  void dress();
  const Costume& costumeOf(const PlacedEntry& unit);
  [[nodiscard]] bool drawnBefore(const PlacedEntry& a, const PlacedEntry& b);
  [[nodiscard]] QRectF boundsOf(const PlacedEntry& entry);
  void mark(const std::string& id, bool selected);

  const Document& document_;
  Wardrobe& wardrobe_;
  Level level_;
  Keys selected_;
  ThingGrid units_;
  ThingGrid zones_;
  std::map<std::string, std::uint32_t, std::less<>> typeSlots_;
  std::vector<Costume> costumes_;                      ///< By type slot.
  std::unordered_map<std::string, Costume> restyled_;  ///< By id, made on first sight.
  std::uint32_t edition_ = 0;
  double reach_ = 0;  ///< The largest of any type's costume.
};

/// How far the longest weapon of a resolved type reaches; 0 without one.
double weaponRange(const Record& type, const StartValues& values);

}  // namespace sandtable::editor
