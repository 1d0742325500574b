#pragma once

#include <unordered_map>

#include "core/formats/tiled/tileset_writer.h"

namespace sandtable::tiled {

/// Writes placed things as objects.
class ObjectWriter {
 public:
  /// Gives `tilesets` the pictures that the objects show.
  ObjectWriter(const Level& level, exchange::ObjectMaker& maker, TilesetWriter& tilesets,
               bool json);

  /// An imported object keeps its id, which a game may know it by. 0 for an unknown key.
  [[nodiscard]] int idOf(std::string_view key) const;
  [[nodiscard]] int nextId() const { return firstNewId_ + static_cast<int>(things_.size()); }
  /// Whether any thing is in none of the map's object layers.
  [[nodiscard]] bool needsPlainLayer() const { return byLayer_.contains(""); }

  void write(Markup& markup, const Record& layer);

 private:
  /// What an object is, wherever it stands. The many units that are alike share one.
  struct Stencil {
    std::string className;
    Point size;
    Point toOrigin;
    std::uint32_t gid = 0;
    bool hidden = false;
    std::string properties;  ///< As they are written.
    JsonValue shape = JsonValue::object();
  };

  struct Entry {
    double drawOrder;
    const Record* thing;
    const Stencil* stencil;  ///< Null unless it is a unit.
    int id;
    bool idGivesKey;
  };

  [[nodiscard]] Stencil stencilFor(const Record& thing);
  const Stencil& sharedStencil(const Record& unit);
  void write(Markup& markup, const Entry& entry, const Stencil& stencil, Point layerOffset);

  List things_;
  exchange::ObjectMaker& maker_;
  TilesetWriter& tilesets_;
  bool json_;
  int firstNewId_ = 1;
  std::map<std::string, std::vector<Entry>, std::less<>> byLayer_;
  std::unordered_map<std::string, Stencil> stencils_;
  TextOut scratch_;
};

}  // namespace sandtable::tiled
