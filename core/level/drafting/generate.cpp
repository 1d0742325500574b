#include "core/level/drafting/generate.h"

#include <utility>

#include "core/level/drafting/map_edits.h"
#include "core/level/start_values.h"

namespace sandtable {
namespace {

double shareAt(Cell cell, std::uint64_t seed) {
  return static_cast<double>(noiseAt(cell, seed) >> 11U) * 0x1p-53;
}

double smoothNoise(Point at, std::uint64_t seed) {
  const Cell cell{static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
  const auto blend = [](double a, double b, double t) { return a + (b - a) * t * t * (3 - 2 * t); };
  const auto along = [&](int down) {
    return blend(shareAt(cell + Cell{0, down}, seed), shareAt(cell + Cell{1, down}, seed),
                 at.x - cell.column);
  };
  return blend(along(0), along(1), at.y - cell.row);
}

/// A sum over all of a point's images, in whole numbers, is exactly the same for each of them.
std::uint32_t heightAt(Point at, Point patch, std::uint64_t seed, const Symmetry& symmetry) {
  const auto height = [&](Point point) {
    // Turned, so that patches do not line up with the tiles.
    const Point place = rotated({point.x / patch.x, point.y / patch.y}, {0.8, 0.6});
    return static_cast<std::uint32_t>(
        (3 * smoothNoise(place, seed) + smoothNoise(place * 2.3, ~seed)) * 0x1p24);
  };
  std::uint32_t sum = height(at);
  for (const Isometry& isometry : symmetry) sum += height(isometry(at));
  return sum;
}

Points imagesOf(Point point, const Symmetry& symmetry) {
  Points images{point};
  for (const Isometry& isometry : symmetry) images.push_back(isometry(point));
  return images;
}

/// The least distance from the first image to another, or to one of `others`.
double clearance(const Points& images, const Points& others) {
  double least = kCoordinateLimit;
  for (const Point other : std::span(images).subspan(1))
    least = std::min(least, lengthOf(other - images[0]));
  for (const Point other : others) least = std::min(least, lengthOf(other - images[0]));
  return least;
}

}  // namespace

Tiles generatedTerrain(const Level& level, const TerrainRecipe& recipe, const Symmetry& symmetry) {
  const MapGrid grid(level);
  Cells left = grid.box().cellsWithin(grid.box());
  const auto total = static_cast<double>(left.size());
  std::vector<TileChange> changes;
  for (int kind = 0; std::cmp_less(kind, recipe.patches.size()); ++kind) {
    const auto& [ink, share] = recipe.patches[kind];
    const std::size_t wanted = std::min(static_cast<std::size_t>(share * total), left.size());
    if (wanted == 0) continue;
    const std::uint64_t seed = noiseAt({kind, 0}, recipe.seed);
    std::vector<std::uint32_t> heights;
    heights.reserve(left.size());
    for (const Cell cell : left)
      heights.push_back(
          heightAt(grid.centreOf(cell), grid.tile * recipe.patchSize, seed, symmetry));
    std::vector<std::uint32_t> ranked = heights;
    std::ranges::nth_element(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(wanted - 1));
    Cells low;
    Cells high;
    for (std::size_t i = 0; i < left.size(); ++i)
      (heights[i] <= ranked[wanted - 1] ? low : high).push_back(left[i]);
    std::ranges::copy(ink.on(low, {}), std::back_inserter(changes));
    left = std::move(high);
  }
  return TileRuns(level).fitted(Tiles(grid.columns, grid.rows).with(changes), changes);
}

std::vector<Record> generatedFields(const Level& level, const FieldRecipe& recipe,
                                    const Symmetry& symmetry) {
  constexpr int kSitesTried = 60;
  constexpr double kGoldenAngle = 137.50776;
  const OpenGround isOpen(level);
  const Point world = StartValues(level).worldSize();
  // A sunflower's seeds lie evenly, whatever their number.
  const auto armOf = [&](int nth) { return recipe.spacing * 0.63 * std::sqrt(nth + 0.5); };
  const double radius = armOf(recipe.perField);
  const auto allOpen = [&](const Points& points) { return std::ranges::all_of(points, isOpen); };
  const Record unit = Record(kUnit).with(kUnit.type, recipe.type);
  std::vector<Record> units;
  Points sites;
  for (int field = 0; field < recipe.fields; ++field) {
    Points best;
    double bestRoom = 2 * radius + recipe.spacing;
    for (int attempt = 0; attempt < kSitesTried; ++attempt) {
      const auto within = [&](double side, std::uint64_t seed) {
        return radius + shareAt({field, attempt}, seed) * std::max(side - 2 * radius, 0.0);
      };
      const Points images =
          imagesOf({within(world.x, recipe.seed), within(world.y, ~recipe.seed)}, symmetry);
      // Room beyond a few fields' width is no better, or all would end in the corners.
      const double room = std::min(clearance(images, sites), 8 * radius + recipe.spacing);
      if (room <= bestRoom || !allOpen(images)) continue;
      best = images;
      bestRoom = room;
    }
    if (best.empty()) continue;
    sites.insert(sites.end(), best.begin(), best.end());
    const double twist = 360 * shareAt({field, -1}, recipe.seed);
    for (int nth = 0, placed = 0; placed < recipe.perField && armOf(nth) < bestRoom / 2; ++nth) {
      const Point at = best[0] + direction(twist + nth * kGoldenAngle) * armOf(nth);
      const Point rounded{std::round(at.x), std::round(at.y)};
      if (!allOpen(imagesOf(rounded, symmetry))) continue;
      std::ranges::copy(withCopies(level, movedTo(unit, rounded), symmetry),
                        std::back_inserter(units));
      ++placed;
    }
  }
  return units;
}

}  // namespace sandtable
