#pragma once

#include <QDir>
#include <QImage>
#include <QTemporaryDir>

#include "editor/document/file_assets.h"

namespace sandtable::test {

/// A temporary folder to put files in.
class Scratch {
 public:
  [[nodiscard]] std::string path(const QString& name) const {
    return folder_.filePath(name).toStdString();
  }

  /// Gives the file's path.
  std::string write(const QString& name, std::string_view bytes) const {
    editor::writeAtomically(prepared(name), bytes);
    return path(name);
  }

  /// A PNG in which no two pixels of a 256 x 256 square are alike.
  std::string picture(const QString& name, int width, int height, int alpha = 255) const {
    QImage image(width, height, QImage::Format_ARGB32);
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) image.setPixel(x, y, qRgba(x * 7, y * 11, x + y, alpha));
    }
    image.save(prepared(name));
    return path(name);
  }

 private:
  [[nodiscard]] QString prepared(const QString& name) const {
    QDir().mkpath(QFileInfo(folder_.filePath(name)).path());
    return folder_.filePath(name);
  }

  QTemporaryDir folder_;
};

}  // namespace sandtable::test
