#pragma once

#include <QCache>
#include <QImage>
#include <QObject>
#include <memory>
#include <string>
#include <unordered_map>

#include "core/level/fields/common_fields.h"
#include "core/level/record.h"

class QFileSystemWatcher;
class QTimer;

namespace sandtable::editor {

/// Loads each picture once, scales it on request, and notices when its file changes. Paths are
/// those that `assetPath` gives. For one thread.
class Pictures : public QObject {
  Q_OBJECT

 public:
  explicit Pictures(QObject* parent = nullptr);
  ~Pictures() override;

  /// Empty when the picture is missing or unreadable.
  [[nodiscard]] QSize size(const std::string& path);
  [[nodiscard]] bool isVector(const std::string& path);

  /// The part `crop` (null is all of it) at `pixels` (empty is its own size), premultiplied.
  /// Nothing from outside the crop bleeds in, an SVG stays sharp and an enlarged bitmap keeps hard
  /// pixels. A missing picture gives a placeholder. Very large requests come back smaller, so draw
  /// the result into a rectangle. `transparent` is a colour to leave out.
  [[nodiscard]] QImage image(const std::string& path, QRect crop = {}, QSize pixels = {},
                             std::optional<Colour> transparent = {});

 signals:
  /// A file that was asked for has changed, appeared or gone: drop what was made from it.
  void changed();

 private:
  struct Source;

  Source& source(const std::string& path);
  QImage bitmap(const Source& from);
  QImage drawVector(Source& from, QRect crop, QSize pixels);
  template <class Make>
  QImage cached(const QString& key, Make make);
  void watch(const QString& file);
  void dropChanged();

  std::unordered_map<std::string, std::unique_ptr<Source>> sources_;
  QCache<QString, QImage> images_;
  QFileSystemWatcher* watcher_ = nullptr;
  QTimer* settle_;
};

/// Null when the record uses the whole picture.
QRect cropOf(const Record& record, const CropFields& crop);

/// What stands in for a missing picture.
QImage placeholderImage(QSize pixels);

}  // namespace sandtable::editor
