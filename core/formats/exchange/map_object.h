#pragma once

#include "core/formats/exchange/properties.h"
#include "core/level/assets.h"
#include "core/level/tilesets.h"

namespace sandtable::exchange {

enum class ObjectShape : std::uint8_t {
  Point,
  Rectangle,
  Ellipse,
  Polygon,
  Polyline,
  Picture,
  Text
};

/// What an object looks like, wherever it stands.
struct Appearance {
  ObjectShape shape = ObjectShape::Point;
  Point size;
  Points points;
  TilePicture picture;
  bool flipX = false;
  bool flipY = false;

  friend bool operator==(const Appearance&, const Appearance&) = default;
};

/// An object of a Tiled map or an entity of an LDtk level, on its way in or out.
struct MapObject : Appearance {
  std::string key;    ///< The placed thing's id.
  std::string place;  ///< What notes call it.
  std::string name;
  std::string className;
  std::string layer;  ///< The key of its object layer.
  Point position;     ///< Its centre, or what its points are measured from.
  double heading = 0;
  std::size_t order = 0;  ///< Higher is drawn on top.
  bool hidden = false;
  std::string text;
  double textSize = 0;
  std::optional<Colour> colour;
  Properties properties;
};

/// What a unit's look shows while it stands still.
struct LookPictures {
  TilePicture picture;
  std::string base{};  ///< Lies under it; empty for none.

  friend auto operator<=>(const LookPictures&, const LookPictures&) = default;
};

/// Turning about a corner and back leaves noise in the last digits.
inline double tidy(double value) { return std::round(value * 1e6) / 1e6; }
inline Point tidy(Point point) { return {tidy(point.x), tidy(point.y)}; }

/// Turns the placed things of a level into objects.
class ObjectMaker {
 public:
  /// `file` is what the level's asset paths are relative to.
  ObjectMaker(const Level& level, std::string file, const Assets& assets);

  [[nodiscard]] MapObject objectFor(const Record& thing);
  [[nodiscard]] LookPictures picturesOf(const Record& unit);
  /// How many times wider and taller the look's base makes its object.
  [[nodiscard]] Point growthByBase(const Record& look);
  [[nodiscard]] const StartValues& start() const { return start_; }
  /// The fields that are set and matter, as properties.
  [[nodiscard]] Properties statsOf(const Record& record) const;

 private:
  [[nodiscard]] MapObject unitOf(const Record& resolved);
  /// The first frame, and its size.
  [[nodiscard]] std::pair<TilePicture, Point> frameOf(const Record& look);
  void shapeSpawner(const Record& spawner, MapObject& object) const;
  [[nodiscard]] Point pictureSize(const std::string& written);

  StartValues start_;
  std::string file_;
  const Assets& assets_;
  std::map<std::string, MapObject, std::less<>> plainUnits_;
  std::map<std::string, Point> pictureSizes_;
};

/// Whether objects have the field as an attribute of their own, so that no property sets it.
bool isGeometry(const Field& field);

}  // namespace sandtable::exchange
