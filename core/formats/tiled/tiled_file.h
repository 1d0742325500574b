#pragma once

#include <pugixml.hpp>

#include "core/formats/exchange/draft.h"
#include "core/level/error.h"

namespace sandtable::tiled {

/// Whether Tiled writes JSON, rather than XML, in a file of this name.
bool isJsonName(std::string_view file);

/// A map, tileset or template as XML, whichever way it was saved. Throws Error, with the line, if
/// it is malformed or its root is not `root`.
pugi::xml_document parseFile(const std::string& file, std::string_view bytes, const char* root);
/// The same without a copy of the bytes, which it alters and which must outlive the document.
pugi::xml_document parseInPlace(const std::string& file, std::string& bytes, const char* root,
                                const Assets& assets);

// These give `initial` for an absent attribute, and throw Error for a malformed one.
double realOf(pugi::xml_attribute attribute, double initial = 0);
inline double realIn(pugi::xml_node node, const char* name, double initial = 0) {
  return realOf(node.attribute(name), initial);
}
int wholeOf(pugi::xml_attribute attribute, int initial = 0);
inline int wholeIn(pugi::xml_node node, const char* name, int initial = 0) {
  return wholeOf(node.attribute(name), initial);
}
bool flagIn(pugi::xml_node node, const char* name, bool initial = false);
std::optional<Colour> colourIn(pugi::xml_node node, const char* name);

inline std::string textIn(pugi::xml_node node, const char* name) {
  return node.attribute(name).value();
}
/// Tiled 1.9 says "class" where the versions before and after say "type".
std::string classIn(pugi::xml_node node);

/// As Tiled writes it: #aarrggbb, or #rrggbb when opaque.
std::string tiledColour(Colour colour);

/// The id of the placed thing that Tiled's object becomes.
std::string thingKey(std::int64_t objectId);
/// The inverse, for ids below a hundred million; 0 for any other key.
int objectIdIn(std::string_view key);

/// The node's custom properties. Members of classes and lists get dotted names. `file` holds them.
exchange::Properties propertiesOf(pugi::xml_node node, const std::string& file,
                                  exchange::Draft& draft, std::string_view place);
/// The same, with the node's class as one of them.
exchange::Properties propertiesAndClassOf(pugi::xml_node node, const std::string& file,
                                          exchange::Draft& draft, std::string_view place);

/// Puts the place before the message of any Error.
template <class Read>
auto within(std::string_view place, Read read) {
  try {
    return read();
  } catch (const Error& error) {
    throw Error(place, error.what());
  }
}

}  // namespace sandtable::tiled
