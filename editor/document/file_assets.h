#pragma once

#include <QString>
#include <functional>

#include "core/level/assets.h"

namespace sandtable {
class TextOut;
}

namespace sandtable::editor {

inline constexpr qint64 kLargestFileBytes = qint64{256} << 20;

/// Reaches files on disk and those built into the program.
class FileAssets final : public Assets {
 public:
  [[nodiscard]] std::string read(const std::string& path) const override;
  [[nodiscard]] std::optional<PictureSize> pictureSize(const std::string& path) const override;
  [[nodiscard]] std::vector<std::string> exampleNames() const override;
};

/// An asset path as Qt opens it.
QString qtPath(std::string_view path);

/// Replaces the file in one step, or leaves it whole and throws Error with the cause.
void writeAtomically(const QString& path, std::string_view bytes);
/// The same, for a file that is too large to hold whole.
void writeAtomically(const QString& path, const std::function<void(TextOut&)>& write);

}  // namespace sandtable::editor
