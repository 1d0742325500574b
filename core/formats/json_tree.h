#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sandtable {

inline constexpr std::size_t kDeepestNesting = 64;

/// Parsed JSON that keeps members in order, repeated names included. nlohmann's ordered_json takes
/// quadratic time on a large object, and lets a repeated name silently win.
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

/// Throws Error, naming the line and column. The whole numbers in an array that is named `packed`
/// go into its `text`, each followed by a comma, since a node for each tile would take gigabytes.
JsonNode parseJson(std::string_view text, std::string_view packed = {});

/// Appends the text as a JSON string.
void appendQuoted(std::string& out, std::string_view text);

}  // namespace sandtable
