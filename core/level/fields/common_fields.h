#pragma once

#include "core/level/schema.h"

namespace sandtable {

// Options that many rows share.

constexpr FieldOptions pixels(double initial = 0, ShownWhen shownWhen = {}) {
  return {.unit = "px", .initial = initial, .max = 2 * kCoordinateLimit, .shownWhen = shownWhen};
}
constexpr FieldOptions coordinate(ShownWhen shownWhen = {}) {
  return {.unit = "px", .min = -kCoordinateLimit, .max = kCoordinateLimit, .shownWhen = shownWhen};
}
constexpr FieldOptions seconds(double initial = 0, ShownWhen shownWhen = {}) {
  return {.unit = "s", .initial = initial, .max = kLongestSeconds, .shownWhen = shownWhen};
}
constexpr FieldOptions degrees() { return {.unit = "°", .min = -360, .max = 360}; }
constexpr FieldOptions fraction(double initial) { return {.initial = initial, .max = 1}; }
constexpr FieldOptions wholeNumber(double initial, double min, double max,
                                   ShownWhen shownWhen = {}) {
  return {.initial = initial, .min = min, .max = max, .whole = true, .shownWhen = shownWhen};
}
constexpr FieldOptions maybeOneOf(Collection collection, std::string_view only = {},
                                  ShownWhen shownWhen = {}) {
  return {.blank = "none", .refersTo = collection, .only = only, .shownWhen = shownWhen};
}
constexpr FieldOptions oneOf(Collection collection, std::string_view only = {},
                             ShownWhen shownWhen = {}) {
  return {.refersTo = collection, .only = only, .required = true, .shownWhen = shownWhen};
}
constexpr FieldOptions actionList(ShownWhen shownWhen = {}) {
  return {.family = Family::Action, .shownWhen = shownWhen};
}

/// The roles of types that stand in the world and can be found: all but shots.
inline constexpr std::string_view kBodyRoles = "unit resource scenery";

enum class PropertyKind : std::uint8_t { Text, Int, Float, Bool, Colour, File, Object };
inline constexpr std::array<Choice, 7> kPropertyKinds{{{"text", "Text"},
                                                       {"int", "Whole number"},
                                                       {"float", "Number"},
                                                       {"bool", "Yes or no"},
                                                       {"colour", "Colour"},
                                                       {"file", "File"},
                                                       {"object", "Placed thing"}}};

struct PropertyFields : Schema {
  using Schema::Schema;
  TextField name{this, "name", "Name", "What your game calls it."};
  TextField value{this, "value", "Value", "Kept as written."};
  ChoiceField<PropertyKind> type{this,
                                 "type",
                                 "Type",
                                 "How other programs should read the value.",
                                 {.choices = kPropertyKinds}};
};
inline constexpr PropertyFields kProperty{
    "property", "Property", "Data for your own game. Sandtable stores it and does not read it."};

struct PropertiesField : ListField {
  constexpr explicit PropertiesField(Schema* owner)
      : ListField(owner, "properties", "Custom properties", "Data for your own game.",
                  {.schema = &kProperty}) {}
};

struct ImportStampField : TextField {
  constexpr explicit ImportStampField(Schema* owner)
      : TextField(owner, "imported", "Import stamp",
                  "Tells the next import that this came from the map's source, and in what state.",
                  {.internal = true}) {}
};

/// The four fields that pick a part of a picture.
struct CropFields {
  RealField x;
  RealField y;
  RealField width;
  RealField height;

  constexpr explicit CropFields(Schema* owner, ShownWhen shownWhen = {})
      : x(owner, "crop_x", "Crop X", "The left edge of the part of the picture that is used.",
          options({}, shownWhen)),
        y(owner, "crop_y", "Crop Y", "The top edge of the part of the picture that is used.",
          options({}, shownWhen)),
        width(owner, "crop_width", "Crop width", "Of the part of the picture that is used.",
              options("all", shownWhen)),
        height(owner, "crop_height", "Crop height", "Of the part of the picture that is used.",
               options("all", shownWhen)) {}

 private:
  static constexpr FieldOptions options(std::string_view blank, ShownWhen shownWhen) {
    return {.unit = "px", .max = 65536, .whole = true, .blank = blank, .shownWhen = shownWhen};
  }
};

}  // namespace sandtable
