#include "editor/document/file_assets.h"

#include <fmt/format.h>

#include <QDir>
#include <QImageReader>
#include <QSaveFile>

#include "core/formats/text_out.h"
#include "core/level/error.h"
#include "editor/document/convert.h"

namespace sandtable::editor {

QString qtPath(std::string_view path) {
  return path.starts_with(kBuiltinPrefix) ? ":/" + qt(path.substr(kBuiltinPrefix.size()))
                                          : qt(path);
}

std::string FileAssets::read(const std::string& path) const {
  const QFileInfo info(qtPath(path));
  if (info.exists() && !info.isFile()) throw Error(path, "not a file");
  if (info.size() > kLargestFileBytes) {
    throw Error(path, fmt::format("larger than the limit of {} MB", kLargestFileBytes >> 20));
  }
  QFile file(info.filePath());
  if (!file.open(QIODevice::ReadOnly)) throw Error(path, file.errorString().toStdString());
  std::string bytes(file.size(), '\0');
  if (file.read(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
    throw Error(path, "it could not be read to its end");
  return bytes;
}

std::optional<PictureSize> FileAssets::pictureSize(const std::string& path) const {
  if (!QFileInfo(qtPath(path)).isFile()) return std::nullopt;
  const QSize size = QImageReader(qtPath(path)).size();
  const qint64 mostPixels = (qint64{QImageReader::allocationLimit()} << 20) / qint64{sizeof(QRgb)};
  if (size.isEmpty() || qint64{size.width()} * size.height() > mostPixels) return std::nullopt;
  return PictureSize{size.width(), size.height()};
}

std::vector<std::string> FileAssets::exampleNames() const {
  std::vector<std::string> names;
  for (const QFileInfo& file :
       QDir(":/examples").entryInfoList({"*.sandtable"}, QDir::Files, QDir::Name)) {
    names.push_back(file.completeBaseName().toStdString());
  }
  return names;
}

void writeAtomically(const QString& path, std::string_view bytes) {
  writeAtomically(path, [&](TextOut& out) { out << bytes; });
}

void writeAtomically(const QString& path, const std::function<void(TextOut&)>& write) {
  QSaveFile file(path);
  const auto failure = [&] { return Error(path.toStdString(), file.errorString().toStdString()); };
  // Unbuffered, since commit ignores a failure to write the buffer and puts a short file in place.
  if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) throw failure();
  TextOut out([&](std::string_view block) {
    // A disk that fills up takes a part, and gives its reason only for the rest.
    while (!block.empty()) {
      const qint64 written = file.write(block.data(), static_cast<qint64>(block.size()));
      if (written <= 0) throw failure();
      block.remove_prefix(static_cast<std::size_t>(written));
    }
  });
  write(out);
  out.flush();
  if (!file.commit()) throw failure();
}

}  // namespace sandtable::editor
