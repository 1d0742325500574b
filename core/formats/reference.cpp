#include "core/formats/reference.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/formats/json_writer.h"
#include "core/formats/native.h"
#include "core/level/edits.h"
#include "core/level/readings.h"

namespace sandtable {
namespace {

constexpr std::array<std::string_view, 8> kFamilyNames{"",     "thing", "layer", "target",
                                                       "move", "fire",  "test",  "action"};

std::string_view familyName(Family family) {
  return kFamilyNames.at(static_cast<std::size_t>(family));
}

/// Nothing for a schema that is not one of several kinds.
Family familyOf(const FieldTable& table, const Schema& schema) {
  for (std::size_t index = 0; index < kFamilyNames.size(); ++index) {
    const auto family = static_cast<Family>(index);
    if (std::ranges::count(table.kinds(family), &schema) > 0) return family;
  }
  return Family::None;
}

/// Unique, although families share some keys.
std::string schemaName(const FieldTable& table, const Schema& schema) {
  const Family family = familyOf(table, schema);
  return family == Family::None ? std::string(schema.kindKey)
                                : fmt::format("{}.{}", familyName(family), schema.kindKey);
}

JsonValue typed(const char* type) { return JsonValue::object().set("type", type); }
JsonValue arrayOf(JsonValue items) { return typed("array").set("items", std::move(items)); }
JsonValue definitionNamed(std::string_view name) {
  return JsonValue::object().set("$ref", fmt::format("#/definitions/{}", name));
}

JsonValue partSchema(const FieldTable& table, const Field& field) {
  return definitionNamed(field.schema != nullptr ? schemaName(table, *field.schema)
                                                 : fmt::format("any_{}", familyName(field.family)));
}

JsonValue numberSchema(const Field& field) {
  const char* number = field.whole ? "integer" : "number";
  JsonValue json =
      field.kind == FieldKind::Real
          ? typed(number)
          : JsonValue::object().set("type", JsonValue::array().add(number).add("string"));
  return std::move(json)
      .set("minimum", field.min)
      .set("maximum", field.max)
      .set("default", field.initial);
}

JsonValue valueSchema(const FieldTable& table, const Field& field) {
  switch (field.kind) {
    case FieldKind::Flag: return typed("boolean").set("default", field.initial != 0);
    case FieldKind::Real:
    case FieldKind::Number: return numberSchema(field);
    case FieldKind::Choice: {
      JsonValue keys = JsonValue::array();
      for (const Choice& choice : field.choices) keys.add(choice.key);
      return JsonValue::object().set("enum", std::move(keys)).set("default", field.choices[0].key);
    }
    case FieldKind::Colour:
      return typed("string").set("pattern", "^(#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?)?$");
    case FieldKind::References: return arrayOf(typed("string"));
    case FieldKind::Points:
      return arrayOf(arrayOf(typed("number")).set("minItems", 2).set("maxItems", 2));
    case FieldKind::Tiles: return arrayOf(typed("string").set("pattern", "^[0-9hvd. ]*$"));
    case FieldKind::Record:
      return JsonValue::object().set(
          "anyOf", JsonValue::array().add(partSchema(table, field)).add(typed("null")));
    case FieldKind::List:
      if (field.keying == Keying::Position) return arrayOf(partSchema(table, field));
      return typed("object")
          .set("propertyNames", definitionNamed("key"))
          .set("additionalProperties", partSchema(table, field));
    default: return typed("string");
  }
}

JsonValue recordSchema(const FieldTable& table, const Schema& schema) {
  JsonValue json =
      typed("object").set("title", schema.kindLabel).set("description", schema.kindHelp);
  JsonValue properties = JsonValue::object();
  if (&schema == &kLevel) {
    json.set("required", JsonValue::array().add("sandtable"));
    properties.set("sandtable", typed("integer")
                                    .set("minimum", 1)
                                    .set("maximum", kFormatVersion)
                                    .set("description", "The format version."));
  } else if (familyOf(table, schema) != Family::None) {
    json.set("required", JsonValue::array().add("kind"));
    properties.set("kind", JsonValue::object().set("const", schema.kindKey));
  }
  for (const Field* field : schema.fields())
    properties.set(
        field->key,
        valueSchema(table, *field).set("title", field->label).set("description", field->help));
  return std::move(json)
      .set("additionalProperties", false)
      .set("properties", std::move(properties));
}

/// So that text such as {formula} and a * b shows as it is.
std::string markdown(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (std::string_view("|*<").find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::string anchorOf(std::string name) {
  std::erase(name, '.');
  return name;
}

std::string valuesOf(const FieldTable& table, const Field& field) {
  const auto part = [&] {
    if (field.schema == nullptr)
      return fmt::format("a kind of [{0}](#kinds)", familyName(field.family));
    return fmt::format("[{}](#{})", field.schema->kindKey,
                       anchorOf(schemaName(table, *field.schema)));
  };
  const std::string_view list = fieldOf(field.refersTo).key;
  switch (field.kind) {
    case FieldKind::Flag: return "true or false";
    case FieldKind::Real:
    case FieldKind::Number:
      return fmt::format("{}{} to {}{}{}{}{}", field.whole ? "whole, " : "", realText(field.min),
                         realText(field.max), field.unit.empty() ? "" : " ", field.unit,
                         field.kind == FieldKind::Number ? "; formula" : "",
                         field.ranged ? "; range" : "");
    case FieldKind::Choice: {
      Keys keys;
      for (const Choice& choice : field.choices) keys.push_back(fmt::format("`{}`", choice.key));
      return fmt::format("{}", fmt::join(keys, ", "));
    }
    case FieldKind::Colour: return "colour";
    case FieldKind::Reference: return fmt::format("a key of `{}`", list);
    case FieldKind::References: return fmt::format("keys of `{}`", list);
    case FieldKind::Condition: return "condition";
    case FieldKind::Template: return "text with formulas";
    case FieldKind::Picture: return "picture path";
    case FieldKind::Sound: return "sound path";
    case FieldKind::Points: return "list of `[x, y]`";
    case FieldKind::Tiles: return "rows of tiles";
    case FieldKind::Record: return part();
    case FieldKind::List:
      return (field.keying == Keying::Position ? "list, each " : "by key, each ") + part();
    case FieldKind::Text: break;
  }
  return "text";
}

std::string fieldRow(const FieldTable& table, const Field& field) {
  std::string initial = valueText(defaultValue(field));
  const bool blank = !field.blank.empty() && (initial.empty() || initial == "0");
  if (!initial.empty()) initial = "`" + initial + "`";
  if (blank)
    initial =
        initial.empty() ? std::string(field.blank) : fmt::format("{} ({})", initial, field.blank);
  std::string help = markdown(field.help);
  if (field.required) help += " Required.";
  if (field.timing == Timing::AtSpawn) help += " Fixed at spawn.";
  if (field.perEvent) help += " May read `self` and `other`.";
  if (!field.shownWhen.field.empty())
    help += fmt::format(" Used when `{}` is one of: {}.", field.shownWhen.field,
                        field.shownWhen.choices);
  return fmt::format("| `{}` | {} | {} | {} | {} |\n", field.key, markdown(field.label),
                     valuesOf(table, field), initial, help);
}

}  // namespace

std::string jsonSchema(const FieldTable& table) {
  JsonValue definitions =
      JsonValue::object().set("key", typed("string").set("pattern", "^[a-z_][a-z0-9_]*$"));
  for (std::size_t index = 1; index < kFamilyNames.size(); ++index) {
    JsonValue kinds = JsonValue::array();
    for (const Schema* kind : table.kinds(static_cast<Family>(index)))
      kinds.add(definitionNamed(schemaName(table, *kind)));
    definitions.set(
        fmt::format("any_{}", kFamilyNames.at(index)),
        kinds.empty() ? JsonValue(false) : JsonValue::object().set("anyOf", std::move(kinds)));
  }
  for (const Schema* schema : table.schemas()) {
    if (schema != &kLevel)
      definitions.set(schemaName(table, *schema), recordSchema(table, *schema));
  }
  JsonValue root =
      recordSchema(table, kLevel).set("$schema", "http://json-schema.org/draft-07/schema#");
  return jsonText(root.set("definitions", std::move(definitions)).node);
}

std::string fieldReference(const FieldTable& table) {
  std::string text =
      "# Field reference\n\n"
      "Every field of a level, by the key that the file and `--set` use. `sandtable reference "
      "fields` generates this page.\n\n"
      "A field marked *formula* also takes a formula over the names below, and one marked *range* "
      "takes `A..B`, drawn\n"
      "once for each unit. [formats.md](formats.md) describes the file itself.\n\n"
      "## Names in formulas\n\nA `*` stands for a key.\n\n| Name | Meaning |\n|---|---|\n";
  for (const ReadingName& name : readingNames())
    text += fmt::format("| `{}` | {} |\n", name.pattern, markdown(name.help));
  text += "\n## Kinds\n\nIn the file, the member `kind` says which of these a record is.\n\n| Of | "
          "Kinds |\n|---|---|\n";
  for (std::size_t index = 1; index < kFamilyNames.size(); ++index) {
    Keys links;
    for (const Schema* kind : table.kinds(static_cast<Family>(index)))
      links.push_back(
          fmt::format("[`{}`](#{})", kind->kindKey, anchorOf(schemaName(table, *kind))));
    text += fmt::format("| {} | {} |\n", kFamilyNames.at(index), fmt::join(links, ", "));
  }
  for (const Schema* schema : table.schemas()) {
    text += fmt::format("\n## {}\n\n**{}.** {}\n", schemaName(table, *schema),
                        markdown(schema->kindLabel), markdown(schema->kindHelp));
    if (!schema->fields().empty())
      text += "\n| Key | Label | Values | Default | Meaning |\n|---|---|---|---|---|\n";
    for (const Field* field : schema->fields()) text += fieldRow(table, *field);
  }
  return text;
}

}  // namespace sandtable
