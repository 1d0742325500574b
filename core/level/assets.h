#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sandtable {

/// Starts the path of a bundled file, as in "builtin:sprites/turret.svg".
inline constexpr std::string_view kBuiltinPrefix = "builtin:";

struct PictureSize {
  int width = 0;
  int height = 0;
};

/// How the core reaches files. Paths are UTF-8, and may start with kBuiltinPrefix.
class Assets {
 public:
  virtual ~Assets() = default;

  /// Throws Error, naming the path and the cause.
  [[nodiscard]] virtual std::string read(const std::string& path) const = 0;
  /// Nothing when the picture is missing or unreadable.
  [[nodiscard]] virtual std::optional<PictureSize> pictureSize(const std::string& path) const = 0;
  /// Each is the file "builtin:examples/NAME.sandtable".
  [[nodiscard]] virtual std::vector<std::string> exampleNames() const = 0;
};

/// Where a path written in `file` leads.
inline std::string assetPath(std::string_view file, std::string_view written) {
  if (written.empty() || written.starts_with(kBuiltinPrefix)) return std::string(written);
  return (std::filesystem::path(file).parent_path() / written).lexically_normal().generic_string();
}

}  // namespace sandtable
