#pragma once

#include "core/level/fields/type_fields.h"

namespace sandtable {

/// What all placed things have. `kThing` reads these fields of any of them.
struct ThingFields : LabelledFields {
  using LabelledFields::LabelledFields;
  RealField x{this, "x", "X", "Of its centre.", coordinate()};
  RealField y{this, "y", "Y", "Of its centre.", coordinate()};
  RealField heading{this, "heading", "Heading", "Clockwise from east.", degrees()};
  RealField drawOrder{
      this, "draw_order", "Draw order",
      "While editing, higher is drawn on top of things whose type has the same order.",
      wholeNumber(0, -kLargestAmount, kLargestAmount)};
  PropertiesField properties{this};
  TextField layer{this,
                  "layer",
                  "Object layer",
                  "The key of the object layer it is exported in.",
                  {.internal = true}};
  ImportStampField imported{this};
  TextField group{this,
                  "group",
                  "Group",
                  "GROUP/INSTANCE/MEMBER, for a thing that was placed as part of a group.",
                  {.internal = true}};
};
inline constexpr ThingFields kThing{"thing", "Placed thing"};

struct UnitFields : ThingFields {
  using ThingFields::ThingFields;
  ReferenceField type{this, "type", "Type", "What it is.", oneOf(Collection::Types, kBodyRoles)};
  ReferenceField path{this, "path", "Path", "What it follows, in a mode that follows a path.",
                      maybeOneOf(Collection::Things, "path")};
  RecordField overrides{this,
                        "overrides",
                        "Overrides",
                        "Fields in which it differs from its type.",
                        {.schema = &kType}};
};
inline constexpr UnitFields kUnit{
    "unit", "Unit", "A unit, resource node or piece of scenery that is there from the start."};

inline constexpr double kLargestBurst = kLargestPool;

struct WaveFields : Schema {
  using Schema::Schema;
  NumberField at{this, "at", "Starts at", "On the spawner's clock.", seconds()};
  ReferenceField type{this, "type", "Type", "What comes.", oneOf(Collection::Types, kBodyRoles)};
  NumberField count{this, "count", "Count", "How many come.", wholeNumber(5, 0, kLargestBurst)};
  NumberField interval{this, "interval", "Interval", "Time between one and the next.", seconds(1)};
  ListField onStart{this, "on_start", "On start", "Done as the wave begins.", actionList()};
};
inline constexpr WaveFields kWave{"wave", "Wave", "A timed group from a spawner."};

enum class SpawnShape : std::uint8_t { Point, Line, Rectangle, Ring, Grid, Path, World };
inline constexpr std::array<Choice, 7> kSpawnShapes{{{"point", "Point"},
                                                     {"line", "Line"},
                                                     {"rectangle", "Rectangle"},
                                                     {"ring", "Ring"},
                                                     {"grid", "Grid"},
                                                     {"path", "Along its path"},
                                                     {"world", "Whole world"}}};
enum class SpawnFacing : std::uint8_t { Heading, Random, Inwards };
inline constexpr std::array<Choice, 3> kSpawnFacings{{{"heading", "The spawner's heading"},
                                                      {"random", "At random"},
                                                      {"inwards", "The spawner's centre"}}};
enum class SpawnSchedule : std::uint8_t { Repeat, Once, Refill, Waves, Manual };
inline constexpr std::array<Choice, 5> kSpawnSchedules{{{"repeat", "At an interval"},
                                                        {"once", "Once"},
                                                        {"refill", "Keep the pool full"},
                                                        {"waves", "In waves"},
                                                        {"manual", "Only when a rule says"}}};
inline constexpr ShownWhen kForBursts{"schedule", "repeat once refill"};

struct SpawnerFields : ThingFields {
  using ThingFields::ThingFields;
  Group spawningGroup{this, "Spawning"};
  ChoiceField<SpawnSchedule> schedule{this,
                                      "schedule",
                                      "Spawns",
                                      "Keeping the pool full asks only for what there is room for.",
                                      {.choices = kSpawnSchedules}};
  ReferenceField type{this, "type", "Type", "What it spawns.",
                      oneOf(Collection::Types, kBodyRoles, kForBursts)};
  NumberField count{
      this,
      "count",
      "Count",
      "How many at a time.",
      {.initial = 1, .max = kLargestBurst, .whole = true, .ranged = true, .shownWhen = kForBursts}};
  NumberField interval{this,
                       "interval",
                       "Interval",
                       "Time before each spawn; 0 is every tick.",
                       {.unit = "s",
                        .initial = 1,
                        .max = kLongestSeconds,
                        .ranged = true,
                        .shownWhen = {"schedule", "repeat refill"}}};
  NumberField delay{this, "delay", "Delay", "Time before it begins.", seconds(0, kForBursts)};
  NumberField chance{this,
                     "chance",
                     "Chance",
                     "That a spawn happens when it is due.",
                     {.initial = 1, .max = 1, .shownWhen = kForBursts}};
  NumberField total{
      this,
      "total",
      "Total",
      "It stops after asking for this many.",
      {.whole = true, .blank = "unlimited", .shownWhen = {"schedule", "repeat refill"}}};
  ListField waves{this,
                  "waves",
                  "Waves",
                  "Its timetable.",
                  {.schema = &kWave, .shownWhen = {"schedule", "waves"}}};
  ConditionField active{
      this, "if", "Active if", "Its clock stands still while this is false.", {.blank = "always"}};
  ChoiceField<SpawnFacing> facing{
      this, "facing", "Units face", "Which way a new unit points.", {.choices = kSpawnFacings}};
  ReferenceField path{this, "path", "Path", "What its units follow, in a mode that follows a path.",
                      maybeOneOf(Collection::Things, "path")};

  Group shapeGroup{this, "Shape"};
  ChoiceField<SpawnShape> shape{this,
                                "shape",
                                "Shape",
                                "Units appear at a random place on it. It turns with the heading; "
                                "a line lies across the heading.",
                                {.choices = kSpawnShapes}};
  NumberField length{this, "length", "Length", "Of the line.", pixels(128, {"shape", "line"})};
  NumberField width{this, "width", "Width", "Of the rectangle.",
                    pixels(128, {"shape", "rectangle"})};
  NumberField height{this, "height", "Height", "Of the rectangle.",
                     pixels(128, {"shape", "rectangle"})};
  NumberField radius{this, "radius", "Outer radius", "Of the ring.", pixels(96, {"shape", "ring"})};
  NumberField innerRadius{this, "inner_radius", "Inner radius", "0 makes a disc.",
                          pixels(0, {"shape", "ring"})};
  NumberField columns{this, "columns", "Columns", "Of the grid.",
                      wholeNumber(3, 1, 1024, {"shape", "grid"})};
  NumberField rows{this, "rows", "Rows", "Of the grid.",
                   wholeNumber(3, 1, 1024, {"shape", "grid"})};
  NumberField pitch{this, "pitch", "Pitch", "From one cell's centre to the next.",
                    pixels(40, {"shape", "grid"})};
  FlagField retry{
      this,
      "retry",
      "Find a free cell",
      "A cell holds one unit. Without this, a spawn that draws a taken cell is skipped.",
      {.initial = 1, .shownWhen = {"shape", "grid"}}};
};
inline constexpr SpawnerFields kSpawner{"spawner", "Spawner", "Brings units in during play."};

struct PathFields : ThingFields {
  using ThingFields::ThingFields;
  PointsField points{this, "points", "Nodes",
                     "Pixels from the path's position, before its heading turns them."};
  FlagField closed{this, "closed", "Closed", "The last node leads back to the first."};
};
inline constexpr PathFields kPath{"path", "Path", "A line for units to follow or appear on."};

enum class RegionShape : std::uint8_t { Rectangle, Ellipse, Polygon };
inline constexpr std::array<Choice, 3> kRegionShapes{
    {{"rectangle", "Rectangle"}, {"ellipse", "Ellipse"}, {"polygon", "Polygon"}}};

struct RegionFields : ThingFields {
  using ThingFields::ThingFields;
  ChoiceField<RegionShape> shape{
      this, "shape", "Shape", "A unit is inside when its centre is.", {.choices = kRegionShapes}};
  RealField width{this, "width", "Width", "Before its heading turns it.",
                  pixels(96, {"shape", "rectangle ellipse"})};
  RealField height{this, "height", "Height", "Before its heading turns it.",
                   pixels(96, {"shape", "rectangle ellipse"})};
  PointsField points{this,
                     "points",
                     "Corners",
                     "Pixels from the region's position, before its heading turns them.",
                     {.shownWhen = {"shape", "polygon"}}};
};
inline constexpr RegionFields kRegion{"region", "Region",
                                      "An area for rules to watch and units to head for."};

struct MarkerFields : ThingFields {
  using ThingFields::ThingFields;
  TextField text{this, "text", "Text", "With none, it marks a point.", {.blank = "none"}};
  RealField width{this, "width", "Width", "Of the box that holds the text.", pixels()};
  RealField height{this, "height", "Height", "Of the box that holds the text.", pixels()};
  RealField size{this,
                 "size",
                 "Text size",
                 "In the world's pixels.",
                 {.unit = "px", .initial = 16, .min = 1, .max = 4096}};
  ColourField colour{this, "colour", "Colour", "Of the text.", {.initialText = "#ffffff"}};
};
inline constexpr MarkerFields kMarker{
    "marker", "Marker", "A point or a note, seen while editing. It never affects play."};

struct ThingGroupFields : Schema {
  using Schema::Schema;
  TextField label{this, "label", "Name", "The name shown in the editor.", {.internal = true}};
  ListField things{this,
                   "things",
                   "Members",
                   "Placed round the group's own origin.",
                   {.family = Family::Thing, .keying = Keying::Id, .internal = true}};
};
inline constexpr ThingGroupFields kThingGroup{
    "group", "Group", "A layout to place again and again. Only its placed copies are played."};

}  // namespace sandtable
