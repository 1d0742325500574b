#pragma once

#include <optional>
#include <span>

#include "core/formats/json_writer.h"
#include "core/level/tiles.h"

namespace sandtable::tiled {

/// A custom property's value, with Tiled's name for its type.
struct TypedValue {
  std::string_view type;
  JsonValue value;
};

/// Writes the parts of a map in either of Tiled's syntaxes. Tiles and objects, which are most of a
/// large map, go straight to the text; all else comes as JSON values.
class Markup {
 public:
  Markup(TextOut& out, bool json) : out_(out), json_(json) {}

  /// Starts the map or a layer. `list` is the JSON member that its children or tiles go into.
  void open(const char* element, const JsonValue& head, std::string_view list);
  void close();

  void tileRow(std::span<const Tile> cells, bool last);

  void openObject(int id);
  /// TMX leaves out a value that is the `usual` one, and JSON never does.
  void attribute(std::string_view name, double value, std::optional<double> usual = {});
  void attribute(std::string_view name, std::string_view text);
  void visibility(bool visible);
  /// After the attributes. An object has at least one property.
  void openProperties();
  void property(std::string_view name, const TypedValue& value);
  void property(std::string_view name, std::string_view text);
  /// What another Markup of the same syntax wrote through `property`.
  void properties(std::string_view written);
  /// `shape` holds the members that give the object its shape, if it needs any.
  void closeObject(const JsonValue& shape);

 private:
  void openProperty(std::string_view name, std::string_view type);
  void nextChild();
  [[nodiscard]] std::size_t depth() const { return opened_.size(); }

  struct Opened {
    std::string_view element;
    std::string_view list;
  };

  TextOut& out_;
  bool json_;
  std::vector<Opened> opened_;
  bool firstChild_ = true;
  bool firstProperty_ = true;
};

}  // namespace sandtable::tiled
