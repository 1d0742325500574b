#include "core/embed/sandtable.h"

#include <fstream>

#include "core/formats/load.h"
#include "core/formats/native.h"

namespace sandtable {
namespace {

/// Play needs no pictures, and the examples are part of the editor.
class PlainFiles final : public Assets {
 public:
  [[nodiscard]] std::string read(const std::string& path) const override {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(path, failure);
    if (failure) throw Error(path, failure.message());
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary)
             .read(bytes.data(), static_cast<std::streamsize>(size)))
      throw Error(path, "it cannot be read");
    return bytes;
  }
  [[nodiscard]] std::optional<PictureSize> pictureSize(const std::string& /*path*/) const override {
    return std::nullopt;
  }
  [[nodiscard]] std::vector<std::string> exampleNames() const override { return {}; }
};

}  // namespace

Level openLevel(const std::string& file) {
  return loadWholeLevel(sim::makeFieldTable(), PlainFiles(), file).level;
}

Level parseLevel(std::string_view text) { return readNative(sim::makeFieldTable(), text); }

}  // namespace sandtable
