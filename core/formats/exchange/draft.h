#pragma once

#include <deque>

#include "core/formats/exchange/map_object.h"
#include "core/formats/exchange/notes.h"
#include "core/level/field_table.h"

namespace sandtable::exchange {

struct Request {
  const FieldTable& table;
  const Assets& assets;
  std::string source;
  std::string part;
  std::string levelFile;  ///< What the level's paths are relative to.
  const Level* into;      ///< Null for a new level.
};

/// A level in the making. A reader fills in the map and the objects, whatever its format.
class Draft {
 public:
  explicit Draft(const Request& given);

  const Request& request;
  Notes notes;
  /// The level's own fields. Types, teams and terrains are added as objects and tiles name them.
  Record game;
  /// The game that came inside the map, if Sandtable exported it.
  std::optional<Level> exported;
  Record map{kMap};
  std::vector<Record> tilesets;
  std::vector<Record> layers;
  std::vector<Record> objectLayers;
  std::deque<MapObject> objects;

  /// Throws Error if the map would be past a limit.
  void setGrid(std::int64_t columns, std::int64_t rows, double tileWidth, double tileHeight);
  /// Throws Error past the limit.
  MapObject& addObject();
  /// Counts cells about to be stored. Throws Error past the limit.
  void reserveCells(std::int64_t cells);
  /// Those of a new level set its fields, such as `world.edges`.
  void setLevelProperties(Properties properties);

  /// A path that is written in the file `holder`, as the level should write it.
  [[nodiscard]] std::string pathFor(const std::string& holder, std::string written) const;
  /// Of a path that `pathFor` gave. Notes a picture that is missing.
  std::optional<PictureSize> pictureSize(std::string_view place, const std::string& path);
  /// Brings a value within the field's limits, and notes one that was not.
  [[nodiscard]] double held(std::string_view place, const Field& field, double value);
  /// Sets the field to the value that `held` gives.
  [[nodiscard]] Record withNumber(std::string_view place, const Record& record, const Field& field,
                                  double value);

  using FieldFilter = bool (*)(const Field& field);
  /// Moves each property that is named like a field into that field, if its value suits it.
  [[nodiscard]] Record withFields(std::string_view place, Record record, Properties& properties,
                                  FieldFilter wanted, const Record& base = {});
  /// The key of the terrain that the properties describe; empty if they describe none.
  std::string terrainFrom(std::string_view place, Properties& properties);

  /// The item of the list that has this key or label; null if there is none.
  [[nodiscard]] Record named(const ListField& list, std::string_view name) const;
  /// Adds the item under a key made from the name, and gives that key. Throws Error when the list
  /// is full.
  std::string add(const ListField& list, const Record& item, std::string_view name);

  [[nodiscard]] Level finish();

 private:
  /// Throws Error with the cause.
  Value valueFor(const Field& field, const Property& property);
  const Field* fieldLike(const Schema& schema, const std::string& name);
  std::string referenceTo(const Field& field, const std::string& name);

  std::int64_t cells_ = 0;
  std::map<const Schema*, std::map<std::string, const Field*>> fieldsByName_;
  std::map<std::string, std::optional<PictureSize>> pictureSizes_;
  std::optional<StartValues> formulas_;
};

/// Gives a tileset runs for the terrains of its tiles, which are listed by index.
List terrainRuns(const std::map<std::uint32_t, std::string>& terrains);

}  // namespace sandtable::exchange
