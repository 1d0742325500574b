#include "core/level/level.h"

#include <algorithm>
#include <cctype>
#include <stdexcept>
#include <unordered_set>

namespace sandtable {

const ListField& fieldOf(Collection collection) {
  switch (collection) {
    case Collection::Types: return kLevel.types;
    case Collection::Weapons: return kLevel.weapons;
    case Collection::Pools: return kLevel.pools;
    case Collection::Teams: return kLevel.teams;
    case Collection::Variables: return kLevel.vars;
    case Collection::Controls: return kLevel.controls;
    case Collection::Rules: return kLevel.rules;
    case Collection::Effects: return kLevel.effects;
    case Collection::Offers: return kLevel.offers;
    case Collection::Terrains: return kLevel.terrains;
    case Collection::Things: return kLevel.things;
    case Collection::Modes: return kType.modes;
  }
  throw std::logic_error("not a collection");
}

const List& Level::list(Collection collection) const { return list(fieldOf(collection)); }

Keys Level::lineage(std::string_view key) const {
  // Each step is a search, so a chain through every type would take minutes to resolve.
  constexpr std::size_t kLongestLineage = 32;
  Keys keys;
  while (const Record& type = types().find(key)) {
    if (keys.size() == kLongestLineage || std::ranges::find(keys, key) != keys.end()) break;
    keys.emplace_back(key);
    key = type.text(kType.extends);
  }
  return keys;
}

Record Level::resolvedType(std::string_view key) const {
  Record resolved = types().find(key);
  if (!resolved.has(kType.extends)) return resolved;
  for (const std::string& ancestor : lineage(key)) {
    resolved = resolved.over(types().find(ancestor).with(kType.label, {}));
  }
  return resolved;
}

Record Level::resolvedUnit(const Record& unit) const {
  Record type = resolvedType(unit.text(kUnit.type));
  const Record& overrides = unit.get(kUnit.overrides);
  return overrides && type ? overrides.over(type).withKey(type.key()) : type;
}

std::string newThingId(std::mt19937_64& random) {
  constexpr std::string_view kDigits = "abcdefghjkmnpqrstvwxyz0123456789";
  std::uint64_t bits = random();
  std::string id(1, kDigits[bits % 22]);  // Keys start with a letter.
  for (bits /= 22; id.size() < 12; bits /= kDigits.size()) id += kDigits[bits % kDigits.size()];
  return id;
}

std::string freshKey(const List& list, std::string_view label) {
  std::string stem;
  for (const char letter : label) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < 128 && std::isalnum(byte) != 0) {
      stem += static_cast<char>(std::tolower(byte));
    } else if (!stem.empty() && !stem.ends_with('_')) {
      stem += '_';
    }
  }
  if (stem.ends_with('_')) stem.pop_back();
  if (!isKey(stem)) stem = stem.empty() ? "item" : "item_" + stem;
  std::string key = stem;
  if (!list.indexOf(key)) return key;
  std::unordered_set<std::string_view> taken;
  for (const Record& item : list) {
    if (item.key().starts_with(stem)) taken.insert(item.key());
  }
  for (int copy = 2; taken.contains(key); ++copy) key = stem + "_" + std::to_string(copy);
  return key;
}

Record movedTo(const Record& thing, Point position) {
  return thing.withLean(kThing.x, position.x).withLean(kThing.y, position.y);
}

}  // namespace sandtable
