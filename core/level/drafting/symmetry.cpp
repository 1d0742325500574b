#include "core/level/drafting/symmetry.h"

#include <algorithm>

namespace sandtable {

Point Isometry::operator()(Point point) const {
  const Point arm = point - centre_;
  return centre_ + rotated({mirrors_ ? -arm.x : arm.x, arm.y}, turn_);
}

Tile Isometry::operator()(Tile tile) const {
  if (tile.empty()) return tile;
  if (mirrors_) tile.bits ^= Tile::kFlipX;
  for (int turn = 0; turn < quarters(); ++turn) {
    tile.bits = tile.number() | (tile.has(Tile::kFlipY) ? 0 : Tile::kFlipX) |
                (tile.has(Tile::kFlipX) ? Tile::kFlipY : 0) |
                (tile.has(Tile::kFlipDiagonal) ? 0 : Tile::kFlipDiagonal);
  }
  return tile;
}

Tiles Isometry::operator()(const Tiles& tiles) const {
  std::vector<TileChange> moved;
  for (int row = 0; row < tiles.rows(); ++row) {
    for (int column = 0; column < tiles.columns(); ++column) {
      TileChange change{mirrors_ ? tiles.columns() - 1 - column : column, row,
                        (*this)(tiles.at(column, row))};
      for (int turn = 0; turn < quarters(); ++turn) {
        const int height = turn % 2 == 0 ? tiles.rows() : tiles.columns();
        change = {height - 1 - change.row, change.column, change.tile};
      }
      moved.push_back(change);
    }
  }
  const bool onItsSide = quarters() % 2 == 1;
  return Tiles(onItsSide ? tiles.rows() : tiles.columns(),
               onItsSide ? tiles.columns() : tiles.rows())
      .with(moved);
}

Record Isometry::operator()(const Record& thing) const {
  const double heading = thing.get(kThing.heading);
  const double turned = std::remainder((mirrors_ ? 180 - heading : heading) + degrees_, 360);
  Record image = movedTo(thing, tidied((*this)(positionOf(thing))))
                     .withLean(kThing.heading, turned == -180 ? 180 : turned + 0.0);
  const PointsField* field = nodesField(thing);
  if (field == nullptr || !mirrors_) return image;
  Points nodes = thing.get(*field);
  for (Point& node : nodes) node.y = 0 - node.y;
  return image.with(*field, std::move(nodes));
}

Symmetry symmetryOf(SymmetryKind kind, Point centre) {
  const auto turns = [&](int parts) {
    Symmetry symmetry;
    for (int part = 1; part < parts; ++part)
      symmetry.emplace_back(centre, false, 360 / parts * part);
    return symmetry;
  };
  switch (kind) {
    case SymmetryKind::None: return {};
    case SymmetryKind::LeftRight: return {{centre, true, 0}};
    case SymmetryKind::TopBottom: return {{centre, true, 180}};
    case SymmetryKind::FourWay:
      return {{centre, true, 0}, {centre, true, 180}, {centre, false, 180}};
    case SymmetryKind::Halves: return turns(2);
    case SymmetryKind::Thirds: return turns(3);
    case SymmetryKind::Quarters: return turns(4);
    case SymmetryKind::Sixths: return turns(6);
  }
  return {};
}

Record imageOf(const Level& level, const Record& thing, const Isometry& isometry) {
  const bool upright = thing.is(kUnit) && level.resolvedUnit(thing).get(kType.role) != Role::Unit;
  return upright ? movedTo(thing, tidied(isometry(positionOf(thing)))) : isometry(thing);
}

std::vector<Record> withCopies(const Level& level, const Record& thing, const Symmetry& symmetry) {
  std::vector<Record> things{thing};
  for (const Isometry& isometry : symmetry) {
    const Record copy = imageOf(level, thing, isometry);
    const auto covers = [&](const Record& other) {
      return lengthOf(positionOf(other) - positionOf(copy)) < 1;
    };
    // Paths may well share a start.
    if (nodesField(thing) != nullptr || std::ranges::none_of(things, covers))
      things.push_back(copy);
  }
  return things;
}

const PointsField* nodesField(const Record& thing) {
  if (thing.is(kPath)) return &kPath.points;
  const bool polygon = thing.is(kRegion) && thing.get(kRegion.shape) == RegionShape::Polygon;
  return polygon ? &kRegion.points : nullptr;
}

Point tidied(Point point) {
  const auto tidy = [](double value) {
    constexpr double kFinest = 1e6;
    return std::clamp(std::round(value * kFinest) / kFinest, -kCoordinateLimit, kCoordinateLimit) +
           0.0;
  };
  return {tidy(point.x), tidy(point.y)};
}

}  // namespace sandtable
