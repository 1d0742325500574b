#pragma once

#include "core/level/fields/map_fields.h"
#include "core/level/fields/rule_fields.h"
#include "core/level/fields/thing_fields.h"

namespace sandtable {

enum class WorldEdges : std::uint8_t { Open, Wall, Wrap };
inline constexpr std::array<Choice, 3> kWorldEdges{
    {{"open", "Open"}, {"wall", "Walls"}, {"wrap", "Wrap round"}}};

struct WorldFields : Schema {
  using Schema::Schema;
  NumberField width{this,
                    "width",
                    "Width",
                    "The world runs from 0 to here.",
                    {.unit = "px", .initial = 960, .min = 1, .max = kCoordinateLimit}};
  NumberField height{this,
                     "height",
                     "Height",
                     "The world runs from 0 to here.",
                     {.unit = "px", .initial = 640, .min = 1, .max = kCoordinateLimit}};
  ChoiceField<WorldEdges> edges{this,
                                "edges",
                                "Edges",
                                "What things do at the edge, unless their type says otherwise.",
                                {.choices = kWorldEdges}};

  Group viewGroup{this, "View"};
  RealField viewWidth{this,
                      "view_width",
                      "View width",
                      "How much the player sees. A view smaller than the world scrolls.",
                      {.unit = "px", .max = kCoordinateLimit, .blank = "whole world"}};
  RealField viewHeight{this,
                       "view_height",
                       "View height",
                       "How much the player sees. A view smaller than the world scrolls.",
                       {.unit = "px", .max = kCoordinateLimit, .blank = "whole world"}};
  RealField viewX{this, "view_x", "View X", "Where the view's left edge starts.", coordinate()};
  RealField viewY{this, "view_y", "View Y", "Where the view's top edge starts.", coordinate()};
  ReferenceField follow{this, "follow", "View follows",
                        "The view keeps a unit of this type in the middle.",
                        maybeOneOf(Collection::Types, kBodyRoles)};

  Group backgroundGroup{this, "Background"};
  ColourField background{
      this, "background", "Colour", "Behind the layers.", {.initialText = "#1b2230"}};
  ColourField gradient{this,
                       "gradient",
                       "Fades to",
                       "The far colour of a gradient through the world's centre.",
                       {.blank = "none"}};
  RealField gradientHeading{this, "gradient_heading", "Gradient heading", "Towards the far colour.",
                            degrees()};
  RealField gradientLength{this, "gradient_length", "Gradient length",
                           "From one colour to the other.", pixels(400)};
  SoundField music{this, "music", "Music", "A WAV file, looped during play.", {.blank = "none"}};
};
inline constexpr WorldFields kWorld{"world", "World", "The arena."};

struct TunedValueFields : Schema {
  using Schema::Schema;
  TextField path{this, "path", "Field", "Such as weapons.turret.damage."};
  TextField value{this, "value", "Value", "What the field is set to."};
};
inline constexpr TunedValueFields kTunedValue{"tuned_value", "Tuned value", "One field of a set."};

struct TuningFields : LabelledFields {
  using LabelledFields::LabelledFields;
  ListField values{this, "values", "Values", "What it sets.", {.schema = &kTunedValue}};
};
inline constexpr TuningFields kTuning{"tuning", "Tuned set",
                                      "Values to switch to. They do nothing until then."};

constexpr FieldOptions keyedList(const Schema& schema) {
  return {.schema = &schema, .keying = Keying::Key};
}

struct LevelFields : LabelledFields {
  using LabelledFields::LabelledFields;
  TextField description{this, "description", "Description",
                        "Shown on the start screen: the goal and the controls."};
  TextField version{this, "version", "Version",
                    "Your own version label, for {version} in the HUD."};
  TextField library{this,
                    "library",
                    "Library",
                    "A level file whose types and weapons this level shares.",
                    {.blank = "none"}};
  RecordField world{this, "world", "World", "The arena.", {.schema = &kWorld}};
  ListField vars{this, "vars", "Variables", "Score, lives and the like.", keyedList(kVariable)};
  ListField controls{this, "controls", "Controls", "What the player can press.",
                     keyedList(kControl)};
  ListField teams{this, "teams", "Teams", "The sides.", keyedList(kTeam)};
  ListField pools{this, "pools", "Pools", "Limits on what is alive.", keyedList(kPool)};
  ListField weapons{this, "weapons", "Weapons", "What units fire.", keyedList(kWeapon)};
  ListField types{this, "types", "Types", "Units, shots, resources and scenery.", keyedList(kType)};
  ListField offers{this, "offers", "Build offers", "What the player can buy.", keyedList(kOffer)};
  ListField rules{this, "rules", "Rules", "Scoring, winning, losing and the rest.",
                  keyedList(kRule)};
  ListField effects{this, "effects", "Effects", "Explosions, sparks and sounds.",
                    keyedList(kEffect)};
  ListField hud{this, "hud", "HUD", "Text over the view.", {.schema = &kHud}};
  ListField terrains{this, "terrains", "Terrains", "What tiles mean for play.",
                     keyedList(kTerrain)};
  ListField tunings{this, "tunings", "Tuned sets", "Named sets of values, such as Easy and Hard.",
                    keyedList(kTuning)};
  ListField groups{this,
                   "groups",
                   "Groups",
                   "Reusable layouts.",
                   {.schema = &kThingGroup, .keying = Keying::Key, .internal = true}};
  PropertiesField properties{this};
  ListField things{this,
                   "things",
                   "Placed things",
                   "Units, spawners, paths and regions.",
                   {.family = Family::Thing, .keying = Keying::Id}};
  RecordField map{this, "map", "Map", "Tile and image layers.", {.schema = &kMap}};
};
inline constexpr LevelFields kLevel{"level", "Level", "A whole game."};

}  // namespace sandtable
