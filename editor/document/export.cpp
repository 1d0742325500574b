#include "editor/document/export.h"

#include <fmt/format.h>

#include <QBuffer>
#include <QDir>
#include <QImageReader>
#include <QPainter>

#include "core/formats/asset_paths.h"
#include "core/formats/import.h"
#include "core/formats/native.h"
#include "core/formats/tiled/map_writer.h"
#include "core/level/error.h"
#include "core/sim/simulation.h"
#include "editor/document/convert.h"
#include "editor/document/file_assets.h"

namespace sandtable::editor {
namespace {

/// Only the last step of the path, so that a mistyped target is an error and not a new tree.
void makeFolder(const QString& folder) {
  std::error_code failure;
  std::filesystem::create_directory(QFileInfo(folder).filesystemFilePath(), failure);
  if (failure) throw Error(folder.toStdString(), failure.message());
}

QImage painted(const tiled::PictureToWrite& plan) {
  constexpr qint64 kMostPixels = qint64{8192} * 8192;
  if (qint64{plan.size.width} * plan.size.height > kMostPixels)
    throw Error(plan.file,
                fmt::format("{} x {} px is too large", plan.size.width, plan.size.height));
  QImage image(plan.size.width, plan.size.height, QImage::Format_ARGB32_Premultiplied);
  image.fill(Qt::transparent);
  QPainter painter(&image);
  for (const auto& [picture, colour, left, top, size] : plan.pieces) {
    const QRect place(left, top, size.width, size.height);
    if (picture.path.empty()) {
      painter.fillRect(place, qt(colour));
    } else {
      painter.drawImage(place, QImageReader(qtPath(picture.path)).read(),
                        QRect(picture.x, picture.y, size.width, size.height));
    }
  }
  return image;
}

bool isWave(std::string_view bytes) { return bytes.starts_with("RIFF") && bytes.find("WAVE") == 8; }

/// Writes a level into a folder, with all that it leads to.
class FolderPacker {
 public:
  FolderPacker(const QDir& place, const Assets& assets) : place_(place), assets_(assets) {}

  Keys pack(const Level& level, const std::string& file) {
    const std::string stem = place_.dirName().toStdString();
    freshName(levelNames_, stem);
    const std::string name = levels_[identity(file)] = stem + std::string(kNativeExtension);
    waiting_.push_back({{level, file}, name});
    while (!waiting_.empty()) {
      const auto [next, target] = std::move(waiting_.back());
      waiting_.pop_back();
      write(next, target);
    }
    return notes_;
  }

 private:
  static std::filesystem::path identity(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
  }

  static std::string freshName(std::vector<Record>& taken, const std::string& stem) {
    return taken.emplace_back(kTileset, freshKey(List(taken), stem)).key();
  }

  void write(const LoadedLevel& loaded, const std::string& name) {
    const Level packed(withPaths(
        loaded.level.root(), [&](const Field& field, const std::string& written) -> std::string {
          if (written.starts_with(kBuiltinPrefix)) return written;
          if (&field == &kMap.source || &field == &kLevel.library) return {};
          const std::string path = assetPath(loaded.file, written);
          return holdsNextLevel(field) ? packLevel(path, written) : packAsset(field, path, written);
        }));
    writeAtomically(place_.filePath(qt(name)), [&](TextOut& out) { writeNative(out, packed); });
  }

  /// It is read and written again, so a file that is not a level is never sent on.
  std::string packLevel(const std::string& path, const std::string& written) {
    const std::filesystem::path original(path);
    const auto [copy, added] = levels_.try_emplace(identity(path), original.filename().string());
    if (!added) return copy->second;
    try {
      LoadedLevel next = loadWholeLevel(table_, assets_, path);
      copy->second =
          freshName(levelNames_, original.stem().string()) + std::string(kNativeExtension);
      waiting_.emplace_back(std::move(next), copy->second);
    } catch (const Error& error) {
      notes_.push_back(fmt::format("\"{}\" was left out: {}", written, error.what()));
    }
    return copy->second;
  }

  std::string packAsset(const Field& field, const std::string& path, const std::string& written) {
    const std::filesystem::path original(path);
    const auto [copy, added] = copies_.try_emplace(path, original.filename().string());
    if (!added) return copy->second;
    // A level can name any file, so only what really is a picture or a sound is sent on.
    std::string bytes;
    try {
      if (field.kind == FieldKind::Sound || assets_.pictureSize(path)) bytes = assets_.read(path);
    } catch (const Error&) {
      bytes.clear();
    }
    if (bytes.empty() || (field.kind == FieldKind::Sound && !isWave(bytes))) {
      notes_.push_back(fmt::format(
          "\"{}\" was left out: it is not a picture or sound that can be read", written));
      return copy->second;
    }
    copy->second = "assets/" + freshName(assetNames_, original.stem().string()) + extensionOf(path);
    makeFolder(place_.filePath("assets"));
    writeAtomically(place_.filePath(qt(copy->second)), bytes);
    return copy->second;
  }

  QDir place_;
  const Assets& assets_;
  const FieldTable table_ = sim::makeFieldTable();
  Keys notes_;
  std::vector<std::pair<LoadedLevel, std::string>> waiting_;
  std::map<std::filesystem::path, std::string> levels_;
  std::map<std::string, std::string> copies_;
  std::vector<Record> levelNames_;
  std::vector<Record> assetNames_;
};

}  // namespace

Keys exportTiled(const Level& level, const std::string& file, const std::string& target,
                 const Assets& assets) {
  tiled::WrittenMap map;
  writeAtomically(qt(target), [&](TextOut& out) {
    map = tiled::writeMap(out, level, file, target, assets);
    for (const tiled::PictureToWrite& plan : map.pictures) {
      makeFolder(QFileInfo(qt(plan.file)).path());
      exportPicture(painted(plan), plan.file);
    }
  });
  return map.notes;
}

Keys exportFolder(const Level& level, const std::string& file, const std::string& folder,
                  const Assets& assets) {
  const QDir place(QDir::cleanPath(QDir(qt(folder)).absolutePath()));
  makeFolder(place.path());
  return FolderPacker(place, assets).pack(level, file);
}

void exportPicture(const QImage& picture, const std::string& target) {
  // PNG loses nothing at any quality. This one nearly halves the time, for a tenth more bytes.
  constexpr int kQuickCompression = 50;
  QBuffer png;
  if (!picture.save(&png, "PNG", kQuickCompression))
    throw Error(target, "the picture could not be encoded");
  writeAtomically(qt(target), {png.data().constData(), static_cast<std::size_t>(png.size())});
}

}  // namespace sandtable::editor
