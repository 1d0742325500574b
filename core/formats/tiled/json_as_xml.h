#pragma once

#include <pugixml.hpp>

#include "core/formats/json_tree.h"

namespace sandtable::tiled {

/// Adds the element that Tiled's XML has for an object of its JSON. With this, one reader and one
/// writer serve both formats. Tile data must be packed: see parseJson.
pugi::xml_node appendAsXml(pugi::xml_node parent, const char* name, const JsonNode& object);

}  // namespace sandtable::tiled
