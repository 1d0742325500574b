#pragma once

#include "core/level/fields/look_fields.h"

namespace sandtable {

inline constexpr double kLargestPool = 8'000'000;
inline constexpr double kFastest = 1e6;
inline constexpr std::size_t kMostWeapons = 4;

struct TeamFields : LabelledFields {
  using LabelledFields::LabelledFields;
  ColourField colour{this,
                     "colour",
                     "Colour",
                     "Tints its units and marks them in the editor.",
                     {.initialText = "#5aa9ff"}};
  ReferencesField enemies{this,
                          "enemies",
                          "Enemies",
                          "The teams that its units attack.",
                          {.blank = "none", .refersTo = Collection::Teams}};
  FlagField player{this, "player", "Takes orders",
                   "The player selects its units and orders them about with the right button."};
};
inline constexpr TeamFields kTeam{"team", "Team", "A side."};

enum class Overflow : std::uint8_t { Refuse, Recycle, Grow };
inline constexpr std::array<Choice, 3> kOverflows{
    {{"refuse", "Refuse"}, {"recycle", "Recycle oldest"}, {"grow", "Grow"}}};

struct PoolFields : LabelledFields {
  using LabelledFields::LabelledFields;
  NumberField capacity{this, "capacity", "Capacity",
                       "The most that can be alive at once. Lowering it kills nothing.",
                       wholeNumber(100, 0, kLargestPool)};
  ChoiceField<Overflow> overflow{this,
                                 "overflow",
                                 "When full",
                                 "What happens to a spawn that finds the pool full.",
                                 {.choices = kOverflows}};
  NumberField limit{this, "limit", "Grow limit", "Growing stops here, and spawns are refused.",
                    wholeNumber(100'000, 0, kLargestPool, {"overflow", "grow"})};
};
inline constexpr PoolFields kPool{
    "pool", "Pool", "A limit on how many units or shots are alive. Types may share one."};

enum class Reload : std::uint8_t { Always, Engaged };
inline constexpr std::array<Choice, 2> kReloads{
    {{"always", "Always"}, {"engaged", "Only while engaged"}}};
enum class Reach : std::uint8_t { Both, Ground, Air };
inline constexpr std::array<Choice, 3> kReaches{
    {{"both", "Ground and air"}, {"ground", "Ground"}, {"air", "Air"}}};

struct WeaponFields : LabelledFields {
  using LabelledFields::LabelledFields;
  NumberField damage{this,
                     "damage",
                     "Damage",
                     "Health taken by one hit, before armour.",
                     {.unit = "hp", .initial = 1, .ranged = true}};
  NumberField interval{this,
                       "interval",
                       "Interval",
                       "Time between shots. It fires at most once a tick.",
                       {.unit = "s", .initial = 1, .max = 3600, .ranged = true}};
  NumberField range{
      this, "range", "Range",
      "It opens fire at this distance, centre to centre. A shot with no lifespan flies this far.",
      pixels(150)};
  NumberField accuracy{this, "accuracy", "Accuracy",
                       "Aim is off by up to 20° × (1 − accuracy), to either side.", fraction(1)};
  ReferenceField shot{this,
                      "shot",
                      "Shot",
                      "What it fires. With none, the target is hit at once.",
                      {.blank = "instant hit", .only = "shot"}};
  Group handlingGroup{this, "Handling"};
  ChoiceField<Reach> targets{
      this, "targets", "Targets", "Which enemies it aims at and hurts.", {.choices = kReaches}};
  ChoiceField<Reload> reload{this,
                             "reload",
                             "Reloads",
                             "Whether the interval also runs with nothing to fire at.",
                             {.choices = kReloads}};
  FlagField loaded{
      this, "loaded", "Starts loaded", "A new unit can fire at once.", {.timing = Timing::AtSpawn}};
  NumberField liveShots{this,
                        "live_shots",
                        "Live shots",
                        "A unit with this many shots in flight skips its turn.",
                        {.max = 60000, .whole = true, .blank = "unlimited"}};
  NumberField volley{this, "volley", "Volley", "Shots fired together.", wholeNumber(1, 1, 360)};
  NumberField fan{this,
                  "fan",
                  "Fan",
                  "The angle between neighbouring shots of a volley.",
                  {.unit = "°", .initial = 10, .max = 360}};
  NumberField muzzle{this, "muzzle", "Muzzle", "Shots start this far ahead of the centre.",
                     pixels()};
  ReferenceField effect{this, "effect", "Fire effect", "Seen and heard at the muzzle.",
                        maybeOneOf(Collection::Effects)};
};
inline constexpr WeaponFields kWeapon{"weapon", "Weapon", "What a unit fires, and how often."};

struct TransitionFields : Schema {
  using Schema::Schema;
  ListField when{this,
                 "when",
                 "When",
                 "All of these must hold. With none, it is taken at once.",
                 {.family = Family::Test}};
  ReferenceField to{this, "to", "Go to", "The mode that acts from the next tick.",
                    oneOf(Collection::Modes)};
  ListField actions{this, "do", "Do", "self is the unit and other its target.", actionList()};
};
inline constexpr TransitionFields kTransition{"transition", "Transition", "A way out of a mode."};

struct ModeFields : LabelledFields {
  using LabelledFields::LabelledFields;
  RecordField target{this,
                     "target",
                     "Target",
                     "How it chooses what to go for.",
                     {.blank = "none", .family = Family::Target}};
  RecordField move{
      this, "move", "Move", "How it moves.", {.blank = "stand still", .family = Family::Move}};
  RecordField fire{this,
                   "fire",
                   "Fire",
                   "How it uses its weapons or tools.",
                   {.blank = "hold fire", .family = Family::Fire}};
  ListField onEntry{this, "on_entry", "On entry",
                    "Done when a unit enters this mode, or spawns in it.", actionList()};
  ListField transitions{this,
                        "transitions",
                        "Transitions",
                        "The first that holds is taken.",
                        {.schema = &kTransition}};
};
inline constexpr ModeFields kMode{"mode", "Mode",
                                  "One state of a type's behaviour. Units start in the first."};

struct TouchFields : Schema {
  using Schema::Schema;
  ReferenceField with{this,
                      "with",
                      "With",
                      "This type, or one that inherits from it.",
                      {.blank = "any enemy", .only = kBodyRoles}};
  ListField actions{this, "do", "Do",
                    "Done in every tick of touching. other is the nearest unit touched.",
                    actionList()};
};
inline constexpr TouchFields kTouch{
    "touch", "Touch", "What happens when shapes overlap. Enemies pass through a protected unit."};

enum class ShapeKind : std::uint8_t { Box, Circle, Compound };
inline constexpr std::array<Choice, 3> kShapeKinds{
    {{"box", "Box"}, {"circle", "Circle"}, {"compound", "Several parts"}}};

struct PartFields : Schema {
  using Schema::Schema;
  ChoiceField<ShapeKind> shape{
      this, "shape", "Shape", "Boxes never turn.", {.choices = std::span(kShapeKinds).first(2)}};
  RealField x{this, "x", "X", "From the unit's centre to the part's.", coordinate()};
  RealField y{this, "y", "Y", "From the unit's centre to the part's.", coordinate()};
  RealField width{this, "width", "Width", "Of the box.", pixels(16, {"shape", "box"})};
  RealField height{this, "height", "Height", "Of the box.", pixels(16, {"shape", "box"})};
  RealField radius{this, "radius", "Radius", "Of the circle.", pixels(8, {"shape", "circle"})};
};
inline constexpr PartFields kPart{"part", "Shape part", "One piece of a compound collision shape."};

enum class Role : std::uint8_t { Unit, Shot, Resource, Scenery };
inline constexpr std::array<Choice, 4> kRoles{
    {{"unit", "Unit"}, {"shot", "Shot"}, {"resource", "Resource"}, {"scenery", "Scenery"}}};
enum class Edges : std::uint8_t { World, Open, Wall, Wrap, Remove };
inline constexpr std::array<Choice, 5> kEdges{{{"world", "As the world says"},
                                               {"open", "Pass"},
                                               {"wall", "Stop"},
                                               {"wrap", "Wrap round"},
                                               {"remove", "Disappear"}}};
enum class Flight : std::uint8_t { Straight, Lobbed, Homing };
inline constexpr std::array<Choice, 3> kFlights{
    {{"straight", "Straight"}, {"lobbed", "Lobbed"}, {"homing", "Homing"}}};
enum class Victims : std::uint8_t { Nearest, Oldest, All };
inline constexpr std::array<Choice, 3> kVictims{
    {{"nearest", "The nearest"}, {"oldest", "The oldest"}, {"all", "All of them"}}};
enum class HealthBar : std::uint8_t { Always, Hurt, Never };
inline constexpr std::array<Choice, 3> kHealthBars{
    {{"always", "Always"}, {"hurt", "When hurt"}, {"never", "Never"}}};

inline constexpr ShownWhen kForUnits{"role", "unit"};
inline constexpr ShownWhen kForShots{"role", "shot"};
inline constexpr ShownWhen kForBodies{"role", kBodyRoles};
inline constexpr ShownWhen kForCarriers{"role", "unit resource"};

struct TypeFields : LabelledFields {
  using LabelledFields::LabelledFields;
  ReferenceField extends{this, "extends", "Inherits from",
                         "Fields not set here come from that type.", maybeOneOf(Collection::Types)};
  ChoiceField<Role> role{this,
                         "role",
                         "Role",
                         "Only units can be shot at. Shots are fired by weapons, resources hold "
                         "cargo to gather, and scenery is neither.",
                         {.choices = kRoles}};
  ReferenceField team{this, "team", "Team", "Its side. A shot takes its shooter's.",
                      maybeOneOf(Collection::Teams, {}, kForBodies)};

  Group statsGroup{this, "Stats"};
  NumberField health{
      this,
      "health",
      "Health",
      "Living units keep their share of it when it changes.",
      {.unit = "hp", .initial = 10, .min = 0.001, .ranged = true, .shownWhen = kForUnits}};
  NumberField armour{this,
                     "armour",
                     "Armour",
                     "Taken off each hit, but a tenth of the hit always gets through.",
                     {.unit = "hp", .shownWhen = kForUnits}};
  NumberField speed{this,
                    "speed",
                    "Speed",
                    "How fast it moves. A shot keeps the speed it was fired with.",
                    {.unit = "px/s", .max = kFastest, .ranged = true}};
  NumberField turnRate{this,
                       "turn_rate",
                       "Turn rate",
                       "How fast it turns.",
                       {.unit = "°/s", .max = 10800, .blank = "instant"}};
  NumberField lifespan{this,
                       "lifespan",
                       "Lifespan",
                       "It disappears at this age, with no death effects. A shot's is fixed when "
                       "fired; without one, it flies its weapon's range.",
                       {.unit = "s", .max = kLongestSeconds, .ranged = true, .blank = "unlimited"}};
  NumberField worth{
      this,
      "worth",
      "Worth",
      "A number for your rules, read as self.worth. Cargo gathered from a resource is worth this "
      "much apiece.",
      {.initial = 1, .min = -kLargestAmount, .ranged = true, .shownWhen = kForBodies}};

  Group combatGroup{this, "Combat"};
  ReferencesField weapons{
      this,
      "weapons",
      "Weapons",
      "Up to four, each with its own timer.",
      {.blank = "none", .refersTo = Collection::Weapons, .shownWhen = kForUnits}};
  NumberField sight{
      this,
      "sight",
      "Sight",
      "It chooses no target farther than this, centre to centre.",
      {.unit = "px", .max = 4 * kCoordinateLimit, .blank = "unlimited", .shownWhen = kForBodies}};
  NumberField standOff{
      this,
      "stand_off",
      "Stand-off",
      "It stops approaching a unit at this distance, centre to centre.",
      {.unit = "px", .max = kCoordinateLimit, .ranged = true, .shownWhen = kForBodies}};
  FlagField flies{this,
                  "flies",
                  "Flies",
                  "It ignores terrain, and only weapons that reach the air can hit it.",
                  {.shownWhen = kForUnits}};

  Group shotGroup{this, "Shot"};
  ChoiceField<Flight> flight{this,
                             "flight",
                             "Flight",
                             "A lobbed shot touches nothing and bursts at the target's distance. A "
                             "homing shot turns towards its target.",
                             {.choices = kFlights, .shownWhen = kForShots}};
  ChoiceField<Victims> hits{this,
                            "hits",
                            "Hits",
                            "Which enemy it hurts when it touches several.",
                            {.choices = kVictims, .shownWhen = {"flight", "straight homing"}}};
  NumberField hitDelay{
      this,
      "hit_delay",
      "Hit delay",
      "Where it hits or lands it stops, waits this long, and then hurts whoever "
      "is there.",
      {.unit = "s", .max = kLongestSeconds, .blank = "none", .shownWhen = kForShots}};
  NumberField splash{
      this,
      "splash",
      "Splash radius",
      "It hurts every enemy whose centre is this near the burst.",
      {.unit = "px", .max = kCoordinateLimit, .blank = "none", .shownWhen = kForShots}};
  NumberField falloff{this,
                      "falloff",
                      "Splash falloff",
                      "The share of the damage that is lost at the rim.",
                      {.initial = 1, .max = 1, .shownWhen = kForShots}};
  NumberField inherit{this,
                      "inherit_velocity",
                      "Inherited velocity",
                      "The share of its shooter's velocity that it adds to its own.",
                      {.max = 1, .timing = Timing::AtSpawn, .shownWhen = kForShots}};
  FlagField diesWithOwner{this,
                          "dies_with_owner",
                          "Dies with shooter",
                          "It disappears when its shooter does.",
                          {.shownWhen = kForShots}};
  ListField onHit{this, "on_hit", "On hit",
                  "Done for each unit hurt. self is the shooter and other the victim.",
                  actionList(kForShots)};

  Group cargoGroup{this, "Cargo"};
  NumberField capacity{
      this, "capacity", "Capacity", "The most cargo it holds.", {.shownWhen = kForCarriers}};
  NumberField cargo{this,
                    "cargo",
                    "Starting cargo",
                    "A resource disappears when its cargo is gone.",
                    {.ranged = true, .timing = Timing::AtSpawn, .shownWhen = kForCarriers}};
  NumberField growth{this,
                     "growth",
                     "Growth",
                     "Cargo gained by itself, up to the capacity.",
                     {.unit = "/s", .shownWhen = kForCarriers}};

  Group shapeGroup{this, "Shape"};
  ChoiceField<ShapeKind> shape{
      this, "shape", "Shape", "What collides. Boxes never turn.", {.choices = kShapeKinds}};
  NumberField width{this, "width", "Width", "Of the box.", pixels(32, {"shape", "box"})};
  NumberField height{this, "height", "Height", "Of the box.", pixels(32, {"shape", "box"})};
  NumberField radius{this, "radius", "Radius", "Of the circle.", pixels(16, {"shape", "circle"})};
  ListField parts{this,
                  "parts",
                  "Parts",
                  "The boxes and circles it is made of.",
                  {.schema = &kPart, .shownWhen = {"shape", "compound"}}};
  FlagField solid{this,
                  "solid",
                  "Solid",
                  "Ground units go round it, and nothing can be built on it.",
                  {.shownWhen = kForBodies}};
  NumberField separation{this,
                         "separation",
                         "Separation",
                         "It drifts away from team-mates whose centres are nearer than this.",
                         {.unit = "px", .max = 4096, .blank = "none", .shownWhen = kForUnits}};

  Group edgesGroup{this, "Edges"};
  ChoiceField<Edges> edges{this,
                           "edges",
                           "At the edge",
                           "What it does at the edge of the world. Shots disappear at a wall.",
                           {.choices = kEdges}};
  NumberField edgeMargin{this, "edge_margin", "Edge margin",
                         "How far its centre goes beyond the edge first.", coordinate()};
  NumberField reentry{this, "reentry", "Re-entry",
                      "After wrapping, it comes back this far outside the opposite edge.",
                      coordinate({"edges", "world wrap"})};

  Group poolGroup{this, "Pool"};
  ReferenceField pool{this, "pool", "Pool", "Limits how many are alive.",
                      maybeOneOf(Collection::Pools)};
  RealField priority{this, "priority", "Spawn priority",
                     "When a pool has too little room, higher goes first.",
                     wholeNumber(0, -100, 100)};

  Group lookGroup{this, "Look"};
  RecordField look{this, "look", "Look", "How it is drawn.", {.schema = &kLook}};
  ListField lookChanges{this,
                        "look_changes",
                        "Look changes",
                        "Up to eight changes that depend on a condition.",
                        {.schema = &kLookChange, .shownWhen = kForBodies}};
  RealField drawOrder{this, "draw_order", "Draw order", "Higher is drawn on top.",
                      wholeNumber(0, -1000, 1000)};
  ChoiceField<HealthBar> healthBar{this,
                                   "health_bar",
                                   "Health bar",
                                   "When it shows during play.",
                                   {.choices = kHealthBars, .shownWhen = kForUnits}};
  ReferenceField deathEffect{this, "death_effect", "Death effect",
                             "Seen and heard when it is destroyed or, for a shot, when it hits.",
                             maybeOneOf(Collection::Effects)};

  Group behaviourGroup{this, "Behaviour"};
  ListField modes{this,
                  "modes",
                  "Modes",
                  "Its state machine. With none, it stands still.",
                  {.schema = &kMode, .keying = Keying::Key, .shownWhen = kForBodies}};
  ListField onTouch{this,
                    "on_touch",
                    "On touch",
                    "What happens when it overlaps something.",
                    {.schema = &kTouch, .shownWhen = kForBodies}};
  ListField onDeath{this, "on_death", "On death",
                    "Done when it is killed or destroyed. other is the killer, if still alive.",
                    actionList(kForBodies)};

  Group customGroup{this, "Custom"};
  PropertiesField properties{this};
};
inline constexpr TypeFields kType{"type", "Type",
                                  "A kind of ship, building, shot, resource or scenery."};

/// Fields that say what a type is, which a placed unit cannot override.
constexpr bool isOverridable(const Field& field) {
  return &field != &kType.extends && &field != &kType.role && &field != &kType.label &&
         &field != &kType.properties;
}

}  // namespace sandtable
