#pragma once

#include <map>
#include <stdexcept>

#include "core/formats/load.h"

namespace sandtable::app {

enum class Exit : std::uint8_t { Success = 0, BadInput = 1, BadUsage = 2, Unmet = 3 };

/// A wrong command line, which exits with BadUsage. An Error exits with BadInput.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Option {
  std::string_view name;   ///< Without the dashes.
  std::string_view value;  ///< Such as "FILE"; empty for a flag.
  std::string_view help;
  bool repeats = false;
  bool required = false;
};

inline constexpr Option kJsonOption{"json", "", "Print the result as JSON."};

/// What a command is given.
struct Invocation {
  const FieldTable& table;
  const Assets& assets;
  Keys arguments;
  std::map<std::string_view, Keys> options;

  [[nodiscard]] bool has(const Option& option) const { return options.contains(option.name); }
  [[nodiscard]] Keys all(const Option& option) const;
  /// Empty when it was not given.
  [[nodiscard]] std::string text(const Option& option) const;
  // These throw UsageError for a value that is malformed or out of range.
  [[nodiscard]] double real(const Option& option, double initial, double min, double max) const;
  [[nodiscard]] std::uint64_t whole(const Option& option, std::uint64_t initial, std::uint64_t min,
                                    std::uint64_t max) const;

  [[nodiscard]] LoadedLevel load(const std::string& name) const {
    return loadWholeLevel(table, assets, name);
  }
};

/// The Qt application object that exists while the command runs.
enum class Needs : std::uint8_t {
  Nothing,   ///< A QCoreApplication.
  Painting,  ///< A QApplication on the offscreen platform.
  Display,   ///< A QApplication on the user's display.
};

struct Command {
  std::string_view name;  ///< Empty for the one that runs when no command is named.
  /// Such as "IN OUT", "[LEVEL]" or "LEVEL...". The count is checked against it.
  std::string_view arguments;
  std::string_view summary;
  std::vector<Option> options{};
  Needs needs = Needs::Nothing;
  Exit (*run)(const Invocation& call);
};

/// In the order of `--help`.
std::vector<Command> commands();

}  // namespace sandtable::app
