#include "app/command.h"

#include <fmt/format.h>

#include <charconv>

namespace sandtable::app {

Keys Invocation::all(const Option& option) const {
  return has(option) ? options.at(option.name) : Keys();
}

std::string Invocation::text(const Option& option) const {
  const Keys values = all(option);
  return values.empty() ? std::string() : values.back();
}

double Invocation::real(const Option& option, double initial, double min, double max) const {
  if (!has(option)) return initial;
  const auto value = parseReal(text(option));
  if (value && *value >= min && *value <= max) return *value;
  throw UsageError(fmt::format("--{}: expected a number from {} to {}, not \"{}\"", option.name,
                               realText(min), realText(max), text(option)));
}

std::uint64_t Invocation::whole(const Option& option, std::uint64_t initial, std::uint64_t min,
                                std::uint64_t max) const {
  if (!has(option)) return initial;
  const std::string given = text(option);
  const char* end = given.data() + given.size();
  std::uint64_t value = 0;
  const auto result = std::from_chars(given.data(), end, value);
  if (result.ec == std::errc() && result.ptr == end && value >= min && value <= max) return value;
  throw UsageError(fmt::format("--{}: expected a whole number from {} to {}, not \"{}\"",
                               option.name, min, max, given));
}

}  // namespace sandtable::app
