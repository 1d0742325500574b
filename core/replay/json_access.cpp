#include "core/replay/json_access.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "core/level/error.h"
#include "core/level/scalars.h"

namespace sandtable::replay {

const JsonNode& memberOf(const JsonNode& object, std::string_view name, JsonNode::Kind kind) {
  constexpr std::string_view kKinds[] = {"null", "true or false", "a number",
                                         "text", "a list",        "an object"};
  const JsonNode* member = object.member(name);
  if (member == nullptr) throw Error(fmt::format("\"{}\" is missing", name));
  if (member->kind != kind)
    throw Error(name, fmt::format("expected {}", kKinds[static_cast<int>(kind)]));
  return *member;
}

const std::string& textOf(const JsonNode& object, std::string_view name) {
  return memberOf(object, name, JsonNode::Kind::Text).text;
}

double numberOf(const JsonNode& object, std::string_view name) {
  return memberOf(object, name, JsonNode::Kind::Number).number;
}

bool flagOf(const JsonNode& object, std::string_view name) {
  return memberOf(object, name, JsonNode::Kind::Flag).number != 0;
}

std::span<const JsonNode> itemsOf(const JsonNode& object, std::string_view name) {
  return memberOf(object, name, JsonNode::Kind::Array).children;
}

std::int64_t wholeOf(const JsonNode& node, std::int64_t max) {
  if (node.kind != JsonNode::Kind::Number || node.number != std::floor(node.number) ||
      node.number < 0 || node.number > static_cast<double>(max)) {
    throw Error(node.name, fmt::format("expected a whole number from 0 to {}", max));
  }
  return static_cast<std::int64_t>(node.number);
}

std::int64_t wholeOf(const JsonNode& object, std::string_view name, std::int64_t max) {
  return wholeOf(memberOf(object, name, JsonNode::Kind::Number), max);
}

std::uint64_t parseHash(std::string_view digits) {
  std::uint64_t hash = 0;
  const char* end = digits.data() + digits.size();
  const auto result = std::from_chars(digits.data(), digits.data() + digits.size(), hash, 16);
  if (result.ec != std::errc() || result.ptr != end)
    throw Error(fmt::format("\"{:.20}\" is not a hash", digits));
  return hash;
}

std::string jsonText(std::string_view text) {
  std::string json;
  appendQuoted(json, text);
  return json;
}

std::string jsonNumber(double value) { return std::isfinite(value) ? realText(value) : "null"; }

}  // namespace sandtable::replay
