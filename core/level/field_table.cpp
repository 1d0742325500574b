#include "core/level/field_table.h"

#include <algorithm>

#include "core/level/error.h"
#include "core/level/fields/level_fields.h"

namespace sandtable {

FieldTable::FieldTable()
    : kinds_{{Family::Thing, {&kUnit, &kSpawner, &kPath, &kRegion, &kMarker}},
             {Family::Layer, {&kTileLayer, &kImageLayer}}} {}

std::span<const Schema* const> FieldTable::kinds(Family family) const {
  const auto found = kinds_.find(family);
  if (found == kinds_.end()) return {};
  return found->second;
}

const Schema& FieldTable::kind(Family family, std::string_view key) const {
  const auto members = kinds(family);
  const auto found = std::ranges::find(members, key, &Schema::kindKey);
  if (found != members.end()) return **found;
  std::vector<std::string> known;
  for (const Schema* member : members) known.emplace_back(member->kindKey);
  throw Error(unknownName("kind", key, known));
}

std::vector<const Schema*> FieldTable::schemas() const {
  std::vector<const Schema*> found{&kLevel};
  const auto note = [&](const Schema* schema) {
    if (schema != nullptr && std::ranges::find(found, schema) == found.end())
      found.push_back(schema);
  };
  for (std::size_t next = 0; next < found.size();) {
    for (const Field* field : found[next++]->fields()) {
      note(field->schema);
      std::ranges::for_each(kinds(field->family), note);
    }
  }
  return found;
}

const Field& fieldNamed(const Schema& schema, std::string_view key) {
  if (const Field* field = schema.find(key)) return *field;
  std::vector<std::string> known;
  for (const Field* field : schema.fields()) known.emplace_back(field->key);
  throw Error(unknownName("field", key, known));
}

}  // namespace sandtable
