#include "core/formats/exchange/properties.h"

#include <algorithm>
#include <set>

#include "core/level/edits.h"

namespace sandtable::exchange {

const Property* findProperty(const Properties& properties, std::string_view name) {
  const auto found = std::ranges::find(properties, name, &Property::name);
  return found == properties.end() ? nullptr : &*found;
}

std::string takeProperty(Properties& properties, std::string_view name) {
  const auto found = std::ranges::find(properties, name, &Property::name);
  if (found == properties.end()) return {};
  std::string value = std::move(found->value);
  properties.erase(found);
  return value;
}

void inherit(Properties& properties, const Properties& inherited) {
  if (inherited.empty()) return;
  std::set<std::string> own;
  for (const Property& property : properties) own.insert(property.name);
  for (const Property& property : inherited) {
    if (!own.contains(property.name)) properties.push_back(property);
  }
}

List propertyList(const Properties& properties) {
  if (properties.empty()) return {};
  std::vector<Record> items;
  for (const auto& [name, value, kind] : properties) {
    std::vector<Assignment> values{{kProperty.name, name}, {kProperty.value, value}};
    if (kind != PropertyKind::Text) {
      values.emplace_back(kProperty.type,
                          std::string(kPropertyKinds.at(static_cast<std::size_t>(kind)).key));
    }
    items.emplace_back(kProperty, "", std::move(values));
  }
  return List(std::move(items));
}

Properties propertiesIn(const List& list) {
  Properties properties;
  for (const Record& item : list) {
    properties.push_back({std::string(item.text(kProperty.name)),
                          std::string(item.text(kProperty.value)), item.get(kProperty.type)});
  }
  return properties;
}

bool sameName(std::string_view a, std::string_view b) {
  const auto next = [](std::string_view& text) {
    while (!text.empty() && (text[0] == '_' || text[0] == ' ' || text[0] == '-'))
      text.remove_prefix(1);
    if (text.empty()) return 0;
    const int letter = static_cast<unsigned char>(text[0]);
    text.remove_prefix(1);
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
  };
  for (int letter = next(a); letter == next(b); letter = next(a)) {
    if (letter == 0) return true;
  }
  return false;
}

bool isScalar(const Field& field) {
  switch (field.kind) {
    case FieldKind::Flag:
    case FieldKind::Real:
    case FieldKind::Number:
    case FieldKind::Choice:
    case FieldKind::Colour:
    case FieldKind::Reference:
    case FieldKind::References: return !field.internal;
    default: return false;
  }
}

Property propertyOf(const StartValues& start, const Record& record, const Field& field) {
  Property property{std::string(field.key), valueText(record.value(field))};
  const PropertyKind number = field.whole ? PropertyKind::Int : PropertyKind::Float;
  if (field.kind == FieldKind::Flag) property.kind = PropertyKind::Bool;
  if (field.kind == FieldKind::Colour) property.kind = PropertyKind::Colour;
  if (field.kind == FieldKind::Real) property.kind = number;
  if (field.kind == FieldKind::Reference && field.refersTo == Collection::Things)
    property.kind = PropertyKind::Object;
  if (field.kind == FieldKind::Number) {
    const Span span = start.span(record, static_cast<const NumberField&>(field));
    property.value = realText(span.low) + (span.varies() ? ".." + realText(span.high) : "");
    if (!span.varies()) property.kind = number;
  }
  return property;
}

}  // namespace sandtable::exchange
