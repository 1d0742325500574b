#pragma once

#include <fmt/format.h>

#include <cmath>
#include <span>

#include "core/formats/json_tree.h"
#include "core/level/error.h"
#include "core/level/schema.h"

namespace sandtable::ldtk {

/// Reads JSON in which absent and null both mean the default. Throws Error for a value of the wrong
/// kind.
class JsonView {
 public:
  JsonView(const JsonNode& node) : node_(&node) {}

  explicit operator bool() const { return node_->kind != JsonNode::Kind::Null; }
  [[nodiscard]] const JsonNode& node() const { return *node_; }

  JsonView operator[](std::string_view name) const {
    const JsonNode* member = node_->member(name);
    return member != nullptr ? *member : absent();
  }
  [[nodiscard]] JsonView at(std::size_t index) const {
    return index < items().size() ? items()[index] : absent();
  }
  [[nodiscard]] std::span<const JsonNode> items() const {
    return as(JsonNode::Kind::Array, "a list").children;
  }
  [[nodiscard]] const std::string& text() const { return as(JsonNode::Kind::Text, "text").text; }
  [[nodiscard]] bool flag(bool initial = false) const {
    return *this ? as(JsonNode::Kind::Flag, "true or false").number != 0 : initial;
  }
  [[nodiscard]] double real(double initial = 0) const {
    const double number = *this ? as(JsonNode::Kind::Number, "a number").number : initial;
    if (std::abs(number) > kLargestAmount)
      throw Error(fmt::format("\"{}\" is too large", node_->name));
    return number;
  }
  [[nodiscard]] int whole(int initial = 0) const { return static_cast<int>(real(initial)); }

 private:
  static const JsonNode& absent() {
    static const JsonNode kAbsent;
    return kAbsent;
  }
  [[nodiscard]] const JsonNode& as(JsonNode::Kind kind, std::string_view what) const {
    if (*this && node_->kind != kind)
      throw Error(fmt::format("\"{}\" must be {}", node_->name, what));
    return *node_;
  }

  const JsonNode* node_;
};

}  // namespace sandtable::ldtk
