#pragma once

#include "core/formats/exchange/map_object.h"
#include "core/formats/text_out.h"

namespace sandtable::tiled {

/// A PNG that the exported map names, for the caller to paint.
struct PictureToWrite {
  std::string file;
  PictureSize size;
  struct Piece {
    TilePicture picture;  ///< Its path is as `assetPath` gives it; empty for a flat colour.
    Colour colour;
    int left = 0;
    int top = 0;
    PictureSize size;
  };
  std::vector<Piece> pieces;  ///< Bottom first.
};

struct WrittenMap {
  std::vector<PictureToWrite> pictures;  ///< All in a folder beside the map, named after it.
  std::vector<std::string> notes;
};

/// Writes the level as the Tiled map `target`: JSON or TMX, by its extension. `file` is what the
/// level's paths are relative to. The rest of the game travels in properties, so an import gets it
/// back.
WrittenMap writeMap(TextOut& out, const Level& level, const std::string& file,
                    const std::string& target, const Assets& assets);

}  // namespace sandtable::tiled
