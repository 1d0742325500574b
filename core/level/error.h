#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace sandtable {

/// Bad input. `what()` is a whole message for the user: the place, then the cause.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message) : std::runtime_error(message) {}
  Error(std::string_view place, std::string_view cause)
      : Error(place.empty() ? std::string(cause) : std::string(place) + ": " + std::string(cause)) {
  }
};

/// `unknown WHAT "NAME"`, with the nearest of `known` as a suggestion.
std::string unknownName(std::string_view what, std::string_view name,
                        std::span<const std::string> known);

}  // namespace sandtable
