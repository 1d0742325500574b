#pragma once

#include "core/formats/json_tree.h"
#include "core/formats/text_out.h"

namespace sandtable {

/// Builds a JsonNode: `JsonValue::object().set("width", 3).set("tags", JsonValue::array())`.
struct JsonValue {
  JsonNode node;

  JsonValue(bool flag) : node{JsonNode::Kind::Flag, flag ? 1.0 : 0.0, {}, {}, {}} {}
  template <class Number>
    requires std::is_arithmetic_v<Number>
  JsonValue(Number number)
      : node{JsonNode::Kind::Number, static_cast<double>(number), {}, {}, {}} {}
  JsonValue(std::string text) : node{JsonNode::Kind::Text, 0, {}, std::move(text), {}} {}
  JsonValue(std::string_view text) : JsonValue(std::string(text)) {}
  JsonValue(const char* text) : JsonValue(std::string(text)) {}

  static JsonValue object() { return JsonValue(JsonNode::Kind::Object); }
  static JsonValue array() { return JsonValue(JsonNode::Kind::Array); }

  JsonValue& set(std::string_view name, JsonValue value) & {
    value.node.name = name;
    node.children.push_back(std::move(value.node));
    return *this;
  }
  JsonValue&& set(std::string_view name, JsonValue value) && {
    return std::move(set(name, std::move(value)));
  }
  JsonValue& add(JsonValue value) & { return set({}, std::move(value)); }
  JsonValue&& add(JsonValue value) && { return std::move(add(std::move(value))); }
  [[nodiscard]] bool empty() const { return node.children.empty(); }

 private:
  explicit JsonValue(JsonNode::Kind kind) : node{kind, 0, {}, {}, {}} {}
};

/// Indented, except that a container of plain values takes one line.
std::string jsonText(const JsonNode& node);
/// The same, for a value that stands `depth` deep.
void writeJson(TextOut& out, const JsonNode& node, std::size_t depth);
/// Writes a container's children, with neither of its brackets.
void writeJsonChildren(TextOut& out, const JsonNode& node, std::size_t depth);

}  // namespace sandtable
