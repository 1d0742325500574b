#include "core/formats/exchange/draft.h"

#include <fmt/format.h>

#include <cmath>

#include "core/formats/asset_paths.h"
#include "core/formats/exchange/reimport.h"
#include "core/formats/exchange/stamp.h"
#include "core/formats/exchange/things.h"
#include "core/formats/import.h"
#include "core/level/edits.h"
#include "core/level/error.h"
#include "core/level/references.h"

namespace sandtable::exchange {
namespace {

/// What other engines' users call a tile that cannot be walked through.
constexpr std::array<std::string_view, 7> kBlockingNames{
    "blocking", "blocked", "blocks", "collides", "collision", "collidable", "solid"};

void requireWithin(const Field& field, double value) {
  if (std::isnan(value) || value < field.min || value > field.max ||
      (field.whole && value != std::floor(value))) {
    throw Error(fmt::format("it must be {} from {} to {}",
                            field.whole ? "a whole number" : "a number", realText(field.min),
                            realText(field.max)));
  }
}

}  // namespace

Draft::Draft(const Request& given)
    : request(given), game(given.into != nullptr ? given.into->root() : Record(kLevel)) {}

void Draft::setGrid(std::int64_t columns, std::int64_t rows, double tileWidth, double tileHeight) {
  if (columns < 0 || rows < 0 || columns > kLargestMapSide || rows > kLargestMapSide) {
    throw Error(fmt::format("the map is {} x {} tiles; the limit is {} on a side", columns, rows,
                            kLargestMapSide));
  }
  if (std::min(tileWidth, tileHeight) < 1 || std::max(tileWidth, tileHeight) > kMap.tileWidth.max) {
    throw Error(fmt::format("the tiles are {} x {} px; they must be from 1 to {}", tileWidth,
                            tileHeight, kMap.tileWidth.max));
  }
  const Point size{static_cast<double>(columns) * tileWidth,
                   static_cast<double>(rows) * tileHeight};
  if (std::max(size.x, size.y) > kCoordinateLimit) {
    throw Error(fmt::format("the map is {} x {} px; the limit is {} on a side", size.x, size.y,
                            kCoordinateLimit));
  }
  map = map.withLean(kMap.columns, static_cast<double>(columns))
            .withLean(kMap.rows, static_cast<double>(rows))
            .withLean(kMap.tileWidth, tileWidth)
            .withLean(kMap.tileHeight, tileHeight);
}

MapObject& Draft::addObject() {
  if (objects.size() == kMostThings)
    throw Error(fmt::format("there are more than {} objects", kMostThings));
  return objects.emplace_back();
}

void Draft::reserveCells(std::int64_t cells) {
  cells_ += cells;
  if (cells_ > kMostImportedCells) {
    throw Error(fmt::format("the tile layers have more than {} million cells in all",
                            kMostImportedCells / 1'000'000));
  }
}

void Draft::setLevelProperties(Properties properties) {
  std::erase_if(properties, [&](const Property& property) {
    const Path path(property.name);
    const std::optional<Located> found =
        path.steps().size() < 2 ? std::nullopt : tryLocate(exported.value_or(Level(game)), path);
    if (!found || found->isItem || !isScalar(*found->field)) return false;
    if (request.into != nullptr) return true;
    const Level level(game);
    if (!formulas_) formulas_.emplace(level);
    if (propertyOf(*formulas_, recordAt(level, path.parent()), *found->field).value ==
        property.value)
      return true;
    try {
      game = withValue(level, path, valueFor(*found->field, property)).root();
      return true;
    } catch (const Error& error) {
      notes.add("the map", fmt::format("\"{}\" is kept as a custom property, since {}",
                                       property.name, error.what()));
      return false;
    }
  });
  inherit(properties, propertiesIn(game.get(kLevel.properties)));
  game = game.withLean(kLevel.properties, propertyList(properties));
}

std::string Draft::pathFor(const std::string& holder, std::string written) const {
  std::ranges::replace(written, '\\', '/');
  return pathFrom(request.levelFile, assetPath(holder, written));
}

std::optional<PictureSize> Draft::pictureSize(std::string_view place, const std::string& path) {
  const auto [entry, added] = pictureSizes_.try_emplace(path);
  if (added) {
    entry->second = request.assets.pictureSize(assetPath(request.levelFile, path));
    if (!entry->second) {
      notes.add(place, fmt::format("the picture \"{}\" is missing or cannot be read; a placeholder "
                                   "stands in",
                                   path));
    }
  }
  return entry->second;
}

double Draft::held(std::string_view place, const Field& field, double value) {
  const double within = std::clamp(value, field.min, field.max);
  if (within != value) {
    notes.add(place, fmt::format("\"{}\" was brought within its limits, {} to {}", field.key,
                                 realText(field.min), realText(field.max)));
  }
  return field.whole ? std::round(within) : within;
}

Record Draft::withNumber(std::string_view place, const Record& record, const Field& field,
                         double value) {
  value = held(place, field, value);
  return value == field.initial && !record.has(field) ? record : record.withLean(field, value);
}

const Field* Draft::fieldLike(const Schema& schema, const std::string& name) {
  const auto [entry, added] = fieldsByName_[&schema].try_emplace(name);
  if (!added) return entry->second;
  const auto fields = schema.fields();
  const auto found = std::ranges::find_if(
      fields, [&](const Field* field) { return isScalar(*field) && sameName(field->key, name); });
  return entry->second = found == fields.end() ? nullptr : *found;
}

Record Draft::named(const ListField& list, std::string_view name) const {
  const List& items = game.get(list);
  if (const Record& exact = items.find(name)) return exact;
  if (const auto labelled = std::ranges::find(items, name, &Record::name); labelled != items.end())
    return *labelled;
  const auto alike =
      std::ranges::find_if(items, [&](const Record& item) { return sameName(item.key(), name); });
  return alike != items.end() ? *alike : Record();
}

std::string Draft::add(const ListField& list, const Record& item, std::string_view name) {
  std::vector<Record> items = game.get(list).items();
  const std::size_t most = &list == &kLevel.teams ? kMostTeams : kMostListItems;
  if (items.size() >= most)
    throw Error(fmt::format("there would be more than {} {}", most, list.key));
  std::string key = freshKey(game.get(list), name);
  items.push_back(item.withKey(key));
  if (key != name) items.back() = items.back().with(kType.label, std::string(name));
  game = game.with(list, List(std::move(items), Keying::Key));
  return key;
}

std::string Draft::referenceTo(const Field& field, const std::string& name) {
  if (name.empty() || field.refersTo == Collection::Things) return name;
  const ListField& list = fieldOf(field.refersTo);
  const Record target = named(list, name);
  if (!target && (&list == &kLevel.teams || &list == &kLevel.terrains))
    return add(list, Record(*list.schema), name);
  if (!target && &list == &kLevel.types && listsWord(field.only, "unit"))
    return add(list, Record(kType), name);
  if (!target || !suits(Level(game), field, target))
    throw Error(fmt::format("the level has no such {}", list.schema->kindKey));
  return target.key();
}

Value Draft::valueFor(const Field& field, const Property& property) {
  if (field.kind == FieldKind::Flag && !listsWord("true false 0 1", property.value))
    throw Error("it must be true or false");
  if (field.kind == FieldKind::Flag) return property.value == "true" || property.value == "1";
  if (field.kind == FieldKind::Real || field.kind == FieldKind::Number) {
    if (const std::optional<double> number = parseReal(property.value)) {
      requireWithin(field, *number);
      return *number;
    }
    const auto ends = splitRange(property.value);
    if (field.kind == FieldKind::Real || (ends && !field.ranged) || trimmed(property.value).empty())
      throw Error("it must be a number");
    if (!formulas_) formulas_.emplace(Level(game));
    const Span span = formulas_->evaluate(property.value);
    if (ends) {
      requireWithin(field, span.low);
      requireWithin(field, span.high);
      if (parseReal(ends->first) > parseReal(ends->second))
        throw Error("a range goes from low to high");
    }
    return property.value;
  }
  if (field.kind == FieldKind::Choice) {
    for (const Choice& choice : field.choices) {
      if (sameName(choice.key, property.value)) return std::string(choice.key);
    }
    throw Error("it is not one of the field's choices");
  }
  if (field.kind == FieldKind::Colour) {
    if (!parseColour(property.value)) throw Error("it must be a colour");
    return property.value;
  }
  if (field.kind == FieldKind::Reference) {
    const bool namesThing = property.kind == PropertyKind::Object;
    if (field.refersTo == Collection::Modes || namesThing != (field.refersTo == Collection::Things))
      throw Error(namesThing ? "it must be a name" : "it must be an object");
    return referenceTo(field, property.value);
  }
  Keys keys = std::get<Keys>(parseValue(request.table, field, property.value));
  if (&field == &kType.weapons && keys.size() > kMostWeapons) throw Error("it names too many");
  for (std::string& key : keys) key = referenceTo(field, key);
  return keys;
}

Record Draft::withFields(std::string_view place, Record record, Properties& properties,
                         FieldFilter wanted, const Record& base) {
  std::erase_if(properties, [&](const Property& property) {
    const Field* field = fieldLike(record.schema(), property.name);
    if (field == nullptr || !wanted(*field)) return false;
    try {
      record = record.withLean(*field, valueFor(*field, property), base);
      return true;
    } catch (const Error& error) {
      notes.add(place, fmt::format("\"{}\" is kept as a custom property, since {}", property.name,
                                   error.what()));
      return false;
    }
  });
  return record;
}

std::string Draft::terrainFrom(std::string_view place, Properties& properties) {
  const auto nameAt = std::ranges::find_if(properties, [](const Property& property) {
    return sameName(property.name, "terrain") && property.kind == PropertyKind::Text;
  });
  const std::string name = nameAt == properties.end() ? "" : takeProperty(properties, nameAt->name);
  // Without a terrain's name, "speed" and the like are more probably meant for a tile object.
  const FieldFilter all = [](const Field& /*field*/) { return true; };
  const FieldFilter blocking = [](const Field& field) { return field.key.starts_with("blocks_"); };
  Record terrain = withFields(place, Record(kTerrain), properties, name.empty() ? blocking : all);
  for (const Property& property : properties) {
    const auto matches = [&](std::string_view known) { return sameName(known, property.name); };
    if (listsWord("true 1", property.value) && std::ranges::any_of(kBlockingNames, matches))
      terrain = terrain.with(kTerrain.blocksGround, true);
  }
  const bool ground = terrain.get(kTerrain.blocksGround);
  const bool shots = terrain.get(kTerrain.blocksShots);
  if (name.empty() && !ground && !shots) return {};
  const std::string_view standard = !shots   ? "blocks_ground"
                                    : ground ? "blocks_all"
                                             : "blocks_shots";
  const std::string_view wanted = name.empty() ? standard : name;
  const Record known = named(kLevel.terrains, wanted);
  return known ? known.key() : add(kLevel.terrains, terrain, wanted);
}

Level Draft::finish() {
  for (const auto* list : {&tilesets, &layers, &objectLayers}) {
    if (list->size() > kMostListItems)
      throw Error(fmt::format("there are more than {} tilesets or layers", kMostListItems));
  }
  const List things(thingsFrom(*this), Keying::Id);

  for (Record& tileset : tilesets) tileset = stamped(tileset, fingerprint(tileset, map));
  map = map.withLean(kMap.tilesets, List(tilesets, Keying::Key));
  for (Record& layer : layers) layer = stamped(layer, fingerprint(layer, map));
  map = map.withLean(kMap.layers, List(layers, Keying::Key))
            .withLean(kMap.objectLayers, List(objectLayers, Keying::Key))
            .with(kMap.source, pathFrom(request.levelFile, request.source));
  if (request.into == nullptr && !exported) game = withWorldFitted(game, map);
  return Level(game.withLean(kLevel.things, things).with(kLevel.map, map));
}

List terrainRuns(const std::map<std::uint32_t, std::string>& terrains) {
  std::vector<Record> runs;
  for (const auto& [index, terrain] : terrains) {
    const Record last = runs.empty() ? Record() : runs.back();
    if (last && last.text(kTileRun.terrain) == terrain &&
        last.get(kTileRun.index) + last.get(kTileRun.count) == index) {
      runs.back() = last.with(kTileRun.count, last.get(kTileRun.count) + 1);
    } else {
      runs.push_back(Record(kTileRun)
                         .withLean(kTileRun.index, static_cast<double>(index))
                         .with(kTileRun.terrain, terrain));
    }
  }
  return List(std::move(runs));
}

}  // namespace sandtable::exchange
