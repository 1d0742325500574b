#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace sandtable {

inline constexpr std::size_t kDeepestNesting = 64;
/// Held at once, at some 100 bytes each.
inline constexpr std::size_t kMostJsonValues = 32'000'000;

/// Parsed JSON that keeps members in order, repeated names included.
struct JsonNode {
  enum class Kind : std::uint8_t { Null, Flag, Number, Text, Array, Object };

  Kind kind = Kind::Null;
  double number = 0;  ///< Also a flag's 0 or 1.
  std::string name;   ///< In the enclosing object.
  std::string text;
  std::vector<JsonNode> children;

  /// Null when there is none.
  [[nodiscard]] const JsonNode* member(std::string_view memberName) const;
};

/// Is offered each container in the root's member of this name, as soon as it has been parsed.
/// What it takes is left out of the tree, which then stays small.
struct JsonHarvest {
  std::string_view member;
  std::function<bool(const JsonNode&)> take;
};

/// Throws Error, naming the line and column. The whole numbers in an array that is named `packed`
/// go into its `text`, each followed by a comma, since a node for each tile would take gigabytes.
JsonNode parseJson(std::string_view text, std::string_view packed = {},
                   const JsonHarvest& harvest = {});

/// Appends the text as a JSON string.
void appendQuoted(std::string& out, std::string_view text);

}  // namespace sandtable
