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

}  // namespace

Keys exportTiled(const Level& level, const std::string& file, const std::string& target,
                 const Assets& assets) {
  const tiled::WrittenMap map = tiled::writeMap(level, file, target, assets);
  for (const tiled::PictureToWrite& plan : map.pictures) {
    makeFolder(QFileInfo(qt(plan.file)).path());
    exportPicture(painted(plan), plan.file);
  }
  writeAtomically(qt(target), map.text);
  return map.notes;
}

Keys exportFolder(const Level& level, const std::string& file, const std::string& folder,
                  const Assets& assets) {
  const QDir place(QDir::cleanPath(QDir(qt(folder)).absolutePath()));
  makeFolder(place.path());
  Keys notes;
  std::map<std::string, std::string> copies;
  std::vector<Record> names;
  const auto pack = [&](const Field& field, const std::string& written) -> std::string {
    if (written.starts_with(kBuiltinPrefix)) return written;
    if (&field == &kMap.source || &field == &kLevel.library) return {};
    const std::string path = assetPath(file, written);
    const std::filesystem::path original(path);
    const auto [copy, added] = copies.try_emplace(path, original.filename().string());
    if (!added) return copy->second;
    // A level can name any file, so only what really is a picture or a sound is sent on.
    std::string bytes;
    try {
      if (field.kind == FieldKind::Sound || assets.pictureSize(path)) bytes = assets.read(path);
    } catch (const Error&) {
      bytes.clear();
    }
    if (bytes.empty() || (field.kind == FieldKind::Sound && !isWave(bytes))) {
      notes.push_back(fmt::format(
          "\"{}\" was left out: it is not a picture or sound that can be read", written));
      return copy->second;
    }
    names.emplace_back(kTileset, freshKey(List(names), original.stem().string()));
    copy->second = "assets/" + names.back().key() + extensionOf(path);
    makeFolder(place.filePath("assets"));
    writeAtomically(place.filePath(qt(copy->second)), bytes);
    return copy->second;
  };
  const Level packed(withPaths(level.root(), pack));
  writeAtomically(place.filePath(place.dirName() + qt(kNativeExtension)), writeNative(packed));
  return notes;
}

void exportPicture(const QImage& picture, const std::string& target) {
  QBuffer png;
  if (!picture.save(&png, "PNG")) throw Error(target, "the picture could not be encoded");
  writeAtomically(qt(target), {png.data().constData(), static_cast<std::size_t>(png.size())});
}

}  // namespace sandtable::editor
