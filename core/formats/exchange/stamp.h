#pragma once

#include "core/formats/exchange/map_object.h"

// A stamp lets the next import tell three things about a record: that an import made it (a copy has
// another key, and so is the designer's), whether its source has changed since, and which of its
// fields the import set.

namespace sandtable::exchange {

using Fingerprint = std::uint32_t;

/// Where the source has the top left corner of the map. Only an infinite map has it elsewhere than
/// 0, 0.
Point sourceOrigin(const Record& map);

/// Of a layer or tileset of `map`. It stays the same when tilesets are renumbered, an infinite map
/// grows, or the level is saved in another folder.
Fingerprint fingerprint(const Record& record, const Record& map);
Fingerprint fingerprint(const MapObject& object, Point origin);

/// For a record that has no stamp yet.
Record stamped(const Record& record, Fingerprint source);
/// Moves from `values`.
Record stamped(const Schema& kind, std::string key, std::span<Assignment> values,
               Fingerprint source);

struct Stamp {
  Fingerprint source = 0;
  std::uint64_t fields = 0;     ///< A bit for each field that the import set, by its index.
  std::uint64_t overrides = 0;  ///< The same for a unit's overrides.
};
/// Nothing for a record that no import made.
std::optional<Stamp> stampOf(const Record& record);

/// A short key that is always the same for the same text.
std::string hashedKey(std::string_view prefix, std::string_view text);

}  // namespace sandtable::exchange
