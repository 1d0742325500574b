#pragma once

#include "core/level/fields/common_fields.h"
#include "core/level/tiles.h"

namespace sandtable {

struct TerrainFields : LabelledFields {
  using LabelledFields::LabelledFields;
  RealField speed{this,
                  "speed",
                  "Speed factor",
                  "Multiplies the speed of ground units. Routes prefer fast ground.",
                  {.initial = 1, .min = 0.05, .max = 20}};
  FlagField blocksGround{this, "blocks_ground", "Blocks ground units", "They go round it."};
  FlagField blocksShots{this, "blocks_shots", "Blocks shots",
                        "Straight shots end on it; lobbed and homing ones pass over."};
  FlagField buildable{this,
                      "buildable",
                      "Can be built on",
                      "The player may build here, unless it blocks ground units.",
                      {.initial = 1}};
  ColourField colour{
      this, "colour", "Colour", "Marks it in the editor.", {.initialText = "#8899aa"}};
};
inline constexpr TerrainFields kTerrain{
    "terrain", "Terrain",
    "What a tile means for play. The topmost tile that has a terrain decides."};

struct TileRunFields : Schema {
  using Schema::Schema;
  RealField index{this, "index", "First tile", "Counted from 0, row by row.",
                  wholeNumber(0, 0, Tile::kNumberMask)};
  RealField count{this, "count", "Tiles", "How many tiles, from the first.",
                  wholeNumber(1, 1, Tile::kNumberMask)};
  ReferenceField terrain{this, "terrain", "Terrain", "What these tiles mean for play.",
                         maybeOneOf(Collection::Terrains)};
  FlagField autoEdges{
      this, "auto_edges", "Automatic edges",
      "The run is a 47-tile edge set, and the brush picks the tile that fits its neighbours."};
};
inline constexpr TileRunFields kTileRun{"tile_run", "Tile run",
                                        "What is known about consecutive tiles of a tileset."};

struct TileFrameFields : Schema {
  using Schema::Schema;
  RealField index{this, "index", "Tile", "In the same tileset, counted from 0.",
                  wholeNumber(0, 0, Tile::kNumberMask)};
  RealField duration{this, "duration", "Duration", "How long it shows.", seconds(0.1)};
};
inline constexpr TileFrameFields kTileFrame{"tile_frame", "Tile frame",
                                            "One step of a tile's animation."};

struct TileDetailFields : Schema {
  using Schema::Schema;
  RealField index{this, "index", "Tile", "Counted from 0, row by row.",
                  wholeNumber(0, 0, Tile::kNumberMask)};
  PictureField picture{this,
                       "picture",
                       "Picture",
                       "Its own picture, in a tileset that has no sheet.",
                       {.blank = "none"}};
  CropFields crop{this};
  ListField frames{this,
                   "frames",
                   "Animation",
                   "The tiles shown in its place during play, in a loop.",
                   {.schema = &kTileFrame}};
  PropertiesField properties{this};
};
inline constexpr TileDetailFields kTileDetail{"tile_detail", "Tile detail",
                                              "The picture, animation and properties of one tile."};

enum class TileFit : std::uint8_t { Own, Stretch, Contain };
inline constexpr std::array<Choice, 3> kTileFits{{{"own", "At their own size"},
                                                  {"stretch", "Stretched to the grid"},
                                                  {"contain", "Fitted in the grid"}}};

struct TilesetFields : LabelledFields {
  using LabelledFields::LabelledFields;
  PictureField picture{
      this, "picture", "Picture",
      "The sheet of tiles. With none, a tile shows its own picture or its terrain's colour."};
  RealField first{this, "first", "First number", "The number by which layers name its first tile.",
                  wholeNumber(1, 1, Tile::kNumberMask)};
  RealField count{this, "count", "Tiles", "How many tiles it has.",
                  wholeNumber(0, 0, Tile::kNumberMask)};
  RealField columns{this, "columns", "Columns", "Tiles in one row of the sheet.",
                    wholeNumber(1, 1, 65536)};
  RealField tileWidth{this,
                      "tile_width",
                      "Tile width",
                      "In the picture.",
                      {.unit = "px", .initial = 32, .min = 1, .max = 16384, .whole = true}};
  RealField tileHeight{this,
                       "tile_height",
                       "Tile height",
                       "In the picture.",
                       {.unit = "px", .initial = 32, .min = 1, .max = 16384, .whole = true}};
  RealField margin{this,
                   "margin",
                   "Margin",
                   "Round the edge of the sheet.",
                   {.unit = "px", .max = 16384, .whole = true}};
  RealField spacing{
      this, "spacing", "Spacing", "Between tiles.", {.unit = "px", .max = 16384, .whole = true}};
  ListField runs{this, "runs", "Tile runs", "Terrain and automatic edges.", {.schema = &kTileRun}};
  RealField offsetX{this, "offset_x", "Offset X", "Shifts each tile's picture.", coordinate()};
  RealField offsetY{this, "offset_y", "Offset Y", "Shifts each tile's picture.", coordinate()};
  ChoiceField<TileFit> fit{this,
                           "fit",
                           "Tiles are drawn",
                           "At its own size, a tile stands on the bottom left corner of its cell.",
                           {.choices = kTileFits}};
  ColourField transparent{this,
                          "transparent",
                          "Transparent colour",
                          "This colour of the sheet is not drawn.",
                          {.blank = "none"}};
  ListField details{this,
                    "details",
                    "Tile details",
                    "For tiles with their own picture, an animation or properties.",
                    {.schema = &kTileDetail}};
  PropertiesField properties{this};
  ImportStampField imported{this};
};
inline constexpr TilesetFields kTileset{"tileset", "Tileset", "A picture cut into tiles."};

/// What all layers have. `kLayer` reads these fields of any of them.
struct LayerFields : LabelledFields {
  using LabelledFields::LabelledFields;
  FlagField visible{
      this, "visible", "Visible", "A hidden layer's terrain still counts.", {.initial = 1}};
  FlagField locked{this, "locked", "Locked", "Tools leave it alone."};
  RealField opacity{this, "opacity", "Opacity", "1 is solid.", fraction(1)};
  ColourField tint{this, "tint", "Tint", "Multiplies its colours.", {.blank = "none"}};
  RealField x{this, "x", "Offset X", "Shifts the picture, not the terrain.", coordinate()};
  RealField y{this, "y", "Offset Y", "Shifts the picture, not the terrain.", coordinate()};
  RealField parallaxX{this,
                      "parallax_x",
                      "Parallax X",
                      "In play, 1 moves with the world and 0 stays with the view.",
                      {.initial = 1, .min = -100, .max = 100}};
  RealField parallaxY{this,
                      "parallax_y",
                      "Parallax Y",
                      "In play, 1 moves with the world and 0 stays with the view.",
                      {.initial = 1, .min = -100, .max = 100}};
  TextField group{this,
                  "group",
                  "Group",
                  "The groups it is exported in, as in Outer/Inner.",
                  {.blank = "none"}};
  PropertiesField properties{this};
  ImportStampField imported{this};
};
inline constexpr LayerFields kLayer{"layer", "Layer"};

struct TileLayerFields : LayerFields {
  using LayerFields::LayerFields;
  ReferenceField terrain{this,
                         "terrain",
                         "Terrain",
                         "What every tile on this layer means for play.",
                         {.blank = "as its tileset says", .refersTo = Collection::Terrains}};
  TilesField tiles{
      this, "tiles", "Tiles",
      "One text per row: tile numbers or . for none, each followed by h, v or d if flipped."};
};
inline constexpr TileLayerFields kTileLayer{"tiles", "Tile layer",
                                            "A grid of tiles the size of the map."};

struct ImageLayerFields : LayerFields {
  using LayerFields::LayerFields;
  PictureField picture{this, "picture", "Picture", "Its top left corner lies at the offset."};
  FlagField repeatX{this, "repeat_x", "Repeat across", "Fills the width of the world."};
  FlagField repeatY{this, "repeat_y", "Repeat down", "Fills the height of the world."};
  RealField scrollX{this,
                    "scroll_x",
                    "Scroll X",
                    "How fast it drifts during play.",
                    {.unit = "px/s", .min = -10000, .max = 10000}};
  RealField scrollY{this,
                    "scroll_y",
                    "Scroll Y",
                    "How fast it drifts during play.",
                    {.unit = "px/s", .min = -10000, .max = 10000}};
};
inline constexpr ImageLayerFields kImageLayer{"image", "Image layer",
                                              "One picture, which may repeat and scroll."};

struct ObjectLayerFields : LayerFields {
  using LayerFields::LayerFields;
  RealField above{this, "above", "Layers below", "How many tile and image layers lie under it.",
                  wholeNumber(0, 0, kLargestAmount)};
};
inline constexpr ObjectLayerFields kObjectLayer{
    "object_layer", "Object layer",
    "How an imported map grouped its objects. It is kept for export, and its offset is already "
    "part of their positions."};

enum class TileOrder : std::uint8_t { RightDown, RightUp, LeftDown, LeftUp };
inline constexpr std::array<Choice, 4> kTileOrders{{{"right_down", "Right, then down"},
                                                    {"right_up", "Right, then up"},
                                                    {"left_down", "Left, then down"},
                                                    {"left_up", "Left, then up"}}};
enum class ParallaxFrom : std::uint8_t { Corner, Centre };
inline constexpr std::array<Choice, 2> kParallaxFroms{
    {{"corner", "The view's top left"}, {"centre", "The view's centre"}}};

struct MapFields : Schema {
  using Schema::Schema;
  RealField columns{this, "columns", "Columns", "The map's width in tiles.",
                    wholeNumber(0, 0, kLargestMapSide)};
  RealField rows{this, "rows", "Rows", "The map's height in tiles.",
                 wholeNumber(0, 0, kLargestMapSide)};
  RealField tileWidth{this,
                      "tile_width",
                      "Tile width",
                      "Also the spacing of the grid.",
                      {.unit = "px", .initial = 32, .min = 1, .max = 4096, .whole = true}};
  RealField tileHeight{this,
                       "tile_height",
                       "Tile height",
                       "Also the spacing of the grid.",
                       {.unit = "px", .initial = 32, .min = 1, .max = 4096, .whole = true}};
  ChoiceField<TileOrder> order{this,
                               "order",
                               "Tile order",
                               "Decides which of two overlapping tiles is on top.",
                               {.choices = kTileOrders}};
  ChoiceField<ParallaxFrom> parallaxFrom{this,
                                         "parallax_from",
                                         "Parallax follows",
                                         "Layers line up when this is at the parallax origin.",
                                         {.choices = kParallaxFroms}};
  RealField parallaxX{this, "parallax_x", "Parallax origin X", "Where layers line up.",
                      coordinate()};
  RealField parallaxY{this, "parallax_y", "Parallax origin Y", "Where layers line up.",
                      coordinate()};
  TextField source{this,
                   "source",
                   "Imported from",
                   "The Tiled or LDtk file that Import Again reads, relative to the level file.",
                   {.blank = "none"}};
  TextField sourceLevel{this,
                        "source_level",
                        "Imported level",
                        "Which level of the LDtk project was imported.",
                        {.internal = true}};
  RealField sourceColumn{this,
                         "source_column",
                         "Source column",
                         "The column of an infinite map that became the first.",
                         {.min = -kLargestAmount, .whole = true, .internal = true}};
  RealField sourceRow{this,
                      "source_row",
                      "Source row",
                      "The row of an infinite map that became the first.",
                      {.min = -kLargestAmount, .whole = true, .internal = true}};
  ListField objectLayers{this,
                         "object_layers",
                         "Object layers",
                         "Those of the imported map.",
                         {.schema = &kObjectLayer, .keying = Keying::Key, .internal = true}};
  ListField tilesets{this,
                     "tilesets",
                     "Tilesets",
                     "The pictures that tiles come from.",
                     {.schema = &kTileset, .keying = Keying::Key}};
  ListField layers{
      this, "layers", "Layers", "Bottom first.", {.family = Family::Layer, .keying = Keying::Key}};
};
inline constexpr MapFields kMap{"map", "Map",
                                "Tile and image layers. Its top left corner is the world's."};

}  // namespace sandtable
