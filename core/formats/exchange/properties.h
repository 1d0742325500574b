#pragma once

#include "core/level/start_values.h"

namespace sandtable::exchange {

/// An exported record's key, and whatever of it other programs have no place for.
inline constexpr std::string_view kIdProperty = "sandtable_id";
inline constexpr std::string_view kNativeProperty = "sandtable";
/// Holds a class that does not pick a type: that of a layer, a tile or a path.
inline constexpr std::string_view kClassProperty = "class";

/// A custom property. Colours are #rrggbbaa, files are paths as the level writes them, and objects
/// are the ids of placed things.
struct Property {
  std::string name;
  std::string value;
  PropertyKind kind = PropertyKind::Text;

  friend bool operator==(const Property&, const Property&) = default;
};
using Properties = std::vector<Property>;

/// Null when there is none.
const Property* findProperty(const Properties& properties, std::string_view name);
/// Removes the property and gives its value; empty when there is none.
std::string takeProperty(Properties& properties, std::string_view name);
/// Adds those of `inherited` whose names are not there yet.
void inherit(Properties& properties, const Properties& inherited);

List propertyList(const Properties& properties);
Properties propertiesIn(const List& list);

/// Whether names differ only in case and separators, as "turn_rate" and "TurnRate" do.
bool sameName(std::string_view a, std::string_view b);
/// Whether a property can stand for the field.
bool isScalar(const Field& field);
/// The field as a property. A formula gives its starting value, as other programs cannot read it.
Property propertyOf(const StartValues& start, const Record& record, const Field& field);

}  // namespace sandtable::exchange
