#pragma once

#include <span>

#include "core/formats/json_tree.h"

// For the files that the program writes itself: replays, shards and journals. Each reader throws
// Error, naming the member, when it is missing or of another kind.

namespace sandtable::replay {

/// The largest whole number that every JSON reader keeps exactly.
inline constexpr std::int64_t kLargestExact = (std::int64_t{1} << 53) - 1;

const JsonNode& memberOf(const JsonNode& object, std::string_view name, JsonNode::Kind kind);
const std::string& textOf(const JsonNode& object, std::string_view name);
double numberOf(const JsonNode& object, std::string_view name);
bool flagOf(const JsonNode& object, std::string_view name);
std::span<const JsonNode> itemsOf(const JsonNode& object, std::string_view name);
/// From 0 to `max`.
std::int64_t wholeOf(const JsonNode& node, std::int64_t max);
std::int64_t wholeOf(const JsonNode& object, std::string_view name, std::int64_t max);
/// Reads hexadecimal digits and nothing else.
std::uint64_t parseHash(std::string_view digits);

std::string jsonText(std::string_view text);
/// "null" for what is not finite.
std::string jsonNumber(double value);

}  // namespace sandtable::replay
