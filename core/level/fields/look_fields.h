#pragma once

#include "core/level/fields/common_fields.h"

namespace sandtable {

enum class Figure : std::uint8_t { Shape, Picture, Token, Rectangle, Circle, Polygon, Rock, None };
inline constexpr std::array<Choice, 8> kFigures{{{"shape", "Its collision shape"},
                                                 {"picture", "Picture"},
                                                 {"token", "Square with a circle"},
                                                 {"rectangle", "Rectangle"},
                                                 {"circle", "Circle"},
                                                 {"polygon", "Polygon"},
                                                 {"rock", "Craggy polygon"},
                                                 {"none", "Invisible"}}};
inline constexpr ShownWhen kForPictures{"figure", "picture"};
inline constexpr ShownWhen kForDrawings{"figure", "shape token rectangle circle polygon rock"};

struct LookFields : Schema {
  using Schema::Schema;
  ChoiceField<Figure> figure{
      this, "figure", "Figure", "What is drawn. It never affects play.", {.choices = kFigures}};
  PictureField picture{this,
                       "picture",
                       "Picture",
                       "An image, or a row of equal frames. Draw it facing east if it turns.",
                       {.shownWhen = kForPictures}};
  RealField frames{this, "frames", "Frames", "How many frames stand side by side in the picture.",
                   wholeNumber(1, 1, 1024, kForPictures)};
  RealField frameRate{this,
                      "frame_rate",
                      "Frame rate",
                      "How fast the frames loop.",
                      {.unit = "/s", .initial = 10, .max = 240, .shownWhen = kForPictures}};
  PictureField base{this,
                    "base",
                    "Base picture",
                    "Drawn underneath, and never turned.",
                    {.blank = "none", .shownWhen = kForPictures}};
  RealField width{this,
                  "width",
                  "Width",
                  "Automatic is the picture's size, or else the collision shape's.",
                  {.unit = "px", .max = 16384, .blank = "automatic"}};
  RealField height{this,
                   "height",
                   "Height",
                   "Automatic is the picture's size, or else the collision shape's.",
                   {.unit = "px", .max = 16384, .blank = "automatic"}};
  PointsField points{this,
                     "points",
                     "Corners",
                     "Pixels from the centre, facing east.",
                     {.shownWhen = {"figure", "polygon"}}};
  RealField fewestCorners{this, "fewest_corners", "Fewest corners",
                          "Each unit draws its own outline.",
                          wholeNumber(12, 3, 64, {"figure", "rock"})};
  RealField mostCorners{this, "most_corners", "Most corners", "Each unit draws its own outline.",
                        wholeNumber(16, 3, 64, {"figure", "rock"})};
  RealField roughness{this,
                      "roughness",
                      "Roughness",
                      "How far a corner may stray from the radius, as a share of it.",
                      {.initial = 0.25, .max = 1, .shownWhen = {"figure", "rock"}}};
  ColourField fill{this,
                   "fill",
                   "Fill",
                   "The colour inside.",
                   {.initialText = "#ffffff", .blank = "none", .shownWhen = kForDrawings}};
  ColourField outline{this,
                      "outline",
                      "Outline",
                      "The colour of the lines.",
                      {.blank = "none", .shownWhen = kForDrawings}};
  RealField lineWidth{this,
                      "line_width",
                      "Line width",
                      "The width of the outline.",
                      {.unit = "px", .initial = 1, .max = 64, .shownWhen = kForDrawings}};
  FlagField teamTint{this, "team_tint", "Team tint", "Multiplies its colours by the team's."};
  FlagField turns{this, "turns", "Turns", "Drawn turned to its heading.", {.initial = 1}};
  RealField blink{this,
                  "blink",
                  "Blink",
                  "Shown for this long, then hidden for as long.",
                  {.unit = "s", .max = 60, .blank = "never"}};
  CropFields crop{this, kForPictures};
  FlagField flipX{this,
                  "flip_x",
                  "Flip across",
                  "Mirrors the picture left to right.",
                  {.shownWhen = kForPictures}};
  FlagField flipY{this,
                  "flip_y",
                  "Flip down",
                  "Mirrors the picture top to bottom.",
                  {.shownWhen = kForPictures}};
};
inline constexpr LookFields kLook{"look", "Look", "How a type is drawn."};

enum class LookCondition : std::uint8_t {
  Moving,
  MovingLeft,
  MovingRight,
  Overlapping,
  Protected,
  Slowed,
  Hurt,
  Loaded,
  InMode
};
inline constexpr std::array<Choice, 9> kLookConditions{{{"moving", "Moving"},
                                                        {"moving_left", "Moving left"},
                                                        {"moving_right", "Moving right"},
                                                        {"overlapping", "Overlapping its own type"},
                                                        {"protected", "Protected"},
                                                        {"slowed", "Slowed"},
                                                        {"hurt", "At half health or less"},
                                                        {"loaded", "At least half full of cargo"},
                                                        {"in_mode", "In a mode"}}};

struct LookChangeFields : LookFields {
  using LookFields::LookFields;
  ChoiceField<LookCondition> when{
      this, "when", "While", "When this change applies.", {.choices = kLookConditions}};
  ReferenceField mode{this, "mode", "Mode", "The mode in which it applies.",
                      oneOf(Collection::Modes, {}, {"when", "in_mode"})};
};
inline constexpr LookChangeFields kLookChange{
    "look_change", "Look change",
    "While its condition holds, the fields it sets replace those of the look. Several can hold at "
    "once."};

struct EffectFields : LabelledFields {
  using LabelledFields::LabelledFields;
  SoundField sound{this, "sound", "Sound", "A WAV file, played once.", {.blank = "none"}};
  RealField volume{this, "volume", "Volume", "1 is as recorded.", fraction(0.6)};
  RealField duration{this,
                     "duration",
                     "Duration",
                     "How long the animation and the particles last.",
                     {.unit = "s", .initial = 0.4, .min = 0.01, .max = 60}};
  Group animationGroup{this, "Animation"};
  PictureField picture{
      this, "picture", "Picture", "A row of equal frames, played once.", {.blank = "none"}};
  RealField frames{this, "frames", "Frames", "How many frames stand side by side in the picture.",
                   wholeNumber(1, 1, 1024)};
  RealField scale{this,
                  "scale",
                  "Scale",
                  "1 is the picture's own size.",
                  {.initial = 1, .min = 0.01, .max = 100}};
  Group particlesGroup{this, "Particles"};
  RealField particles{this, "particles", "Particles", "How many sparks fly outwards and fade.",
                      wholeNumber(0, 0, 500)};
  ColourField colour{
      this, "colour", "Colour", "Of the sparks and the ring.", {.initialText = "#ffb347"}};
  RealField speed{this,
                  "speed",
                  "Speed",
                  "Of the fastest spark.",
                  {.unit = "px/s", .initial = 80, .max = 10000}};
  RealField size{this, "size", "Size", "Of a spark.", {.unit = "px", .initial = 3, .max = 256}};
  RealField ring{this,
                 "ring",
                 "Ring",
                 "The radius that a fading ring grows to.",
                 {.unit = "px", .max = 4096, .blank = "none"}};
};
inline constexpr EffectFields kEffect{"effect", "Effect",
                                      "Something seen or heard. It never affects play."};

enum class Anchor : std::uint8_t {
  TopLeft,
  Top,
  TopRight,
  Left,
  Centre,
  Right,
  BottomLeft,
  Bottom,
  BottomRight
};
inline constexpr std::array<Choice, 9> kAnchors{{{"top_left", "Top left"},
                                                 {"top", "Top"},
                                                 {"top_right", "Top right"},
                                                 {"left", "Left"},
                                                 {"centre", "Centre"},
                                                 {"right", "Right"},
                                                 {"bottom_left", "Bottom left"},
                                                 {"bottom", "Bottom"},
                                                 {"bottom_right", "Bottom right"}}};

struct HudFields : Schema {
  using Schema::Schema;
  TemplateField text{
      this,
      "text",
      "Text",
      "{formula} shows a rounded value, {formula:1} one decimal and {formula:time} mm:ss. self is "
      "the selected unit; {self.name}, {self.mode} and {version} are text.",
      {.perEvent = true}};
  ConditionField shown{
      this, "if", "Shown if", "Hidden while this is false.", {.perEvent = true, .blank = "always"}};
  ChoiceField<Anchor> anchor{
      this, "anchor", "Anchor", "The part of the view it keeps to.", {.choices = kAnchors}};
  RealField x{this,
              "x",
              "Offset X",
              "Inwards from the anchor; rightwards from a centred one.",
              {.unit = "px", .min = -8192, .max = 8192}};
  RealField y{this,
              "y",
              "Offset Y",
              "Inwards from the anchor; downwards from a centred one.",
              {.unit = "px", .min = -8192, .max = 8192}};
  RealField size{this,
                 "size",
                 "Text size",
                 "In the view's pixels.",
                 {.unit = "px", .initial = 14, .min = 4, .max = 256}};
  ColourField colour{this, "colour", "Colour", "Of the text.", {.initialText = "#ffffff"}};
  ColourField panel{this, "panel", "Panel", "A rounded box behind the text.", {.blank = "none"}};
  ReferenceField control{this, "control", "Button for", "A click on it presses this control.",
                         maybeOneOf(Collection::Controls)};
};
inline constexpr HudFields kHud{"hud", "HUD text", "Text over the view during play."};

}  // namespace sandtable
