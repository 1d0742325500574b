#include "editor/canvas/map/pictures.h"

#include <QDateTime>
#include <QFileInfo>
#include <QFileSystemWatcher>
#include <QImageReader>
#include <QPainter>
#include <QSvgRenderer>
#include <QTimer>
#include <cmath>

#include "core/level/tilesets.h"
#include "editor/document/convert.h"
#include "editor/document/file_assets.h"

namespace sandtable::editor {
namespace {

constexpr qsizetype kPictureBudgetBytes = qsizetype{320} << 20;
constexpr double kMostScaledPixels = 4096.0 * 4096;
constexpr double kMostSheetPixels = 2048.0 * 2048;
constexpr QSize kPlaceholderSize(32, 32);
/// Paint programs write a file in several steps.
constexpr int kSettleMilliseconds = 100;

double areaOf(QSize size) { return static_cast<double>(size.width()) * size.height(); }

QSize withinArea(QSize size, double most) {
  if (areaOf(size) <= most) return size;
  return (size * std::sqrt(most / areaOf(size))).expandedTo({1, 1});
}

QImage renderSvg(QSvgRenderer& svg, QRect crop, int scale) {
  QImage image(crop.size() * scale, QImage::Format_ARGB32_Premultiplied);
  image.fill(Qt::transparent);
  QPainter painter(&image);
  svg.render(&painter, QRectF(QPointF(-crop.topLeft()) * scale, QSizeF(svg.defaultSize()) * scale));
  return image;
}

void leaveOut(QImage& image, Colour colour) {
  const QRgb key = qRgb(colour.red, colour.green, colour.blue);
  for (int y = 0; y < image.height(); ++y) {
    auto* line = reinterpret_cast<QRgb*>(image.scanLine(y));
    std::replace(line, line + image.width(), key, QRgb{0});
  }
}

}  // namespace

struct Pictures::Source {
  QString file;
  QDateTime modified;
  qint64 bytes = 0;
  QSize size;
  std::unique_ptr<QSvgRenderer> svg;
};

Pictures::Pictures(QObject* parent)
    : QObject(parent), images_(kPictureBudgetBytes), settle_(new QTimer(this)) {
  settle_->setSingleShot(true);
  settle_->setInterval(kSettleMilliseconds);
  connect(settle_, &QTimer::timeout, this, &Pictures::dropChanged);
}

Pictures::~Pictures() = default;

template <class Make>
QImage Pictures::cached(const QString& key, Make make) {
  if (const QImage* known = images_.object(key)) return *known;
  QImage made = make();
  images_.insert(key, new QImage(made), made.sizeInBytes() + key.size());
  return made;
}

Pictures::Source& Pictures::source(const std::string& path) {
  std::unique_ptr<Source>& known = sources_[path];
  if (known) return *known;
  known = std::make_unique<Source>();
  const QFileInfo info(qtPath(path));
  known->file = info.filePath();
  known->modified = info.lastModified();
  known->bytes = info.size();
  if (!path.empty() && !path.starts_with(kBuiltinPrefix)) watch(known->file);
  if (!info.isFile()) return *known;
  if (info.suffix().startsWith("svg", Qt::CaseInsensitive)) {
    known->svg = std::make_unique<QSvgRenderer>(known->file);
    const QSize size = known->svg->defaultSize();
    if (known->svg->isValid() && areaOf(size) <= kMostScaledPixels) known->size = size;
  } else {
    known->size = bitmap(*known).size();
  }
  return *known;
}

QSize Pictures::size(const std::string& path) { return source(path).size.expandedTo({0, 0}); }

bool Pictures::isVector(const std::string& path) { return source(path).svg != nullptr; }

QImage Pictures::bitmap(const Source& from) {
  return cached(from.file, [&] {
    QImage read = QImageReader(from.file).read();
    read.setDevicePixelRatio(1);  // Qt takes "@2x" in a name as a request to halve it.
    return read.convertToFormat(QImage::Format_ARGB32_Premultiplied);
  });
}

QImage Pictures::drawVector(Source& from, QRect crop, QSize pixels) {
  // Powers of two keep a crop's edges on whole pixels, and let a pinch reuse one drawing.
  int scale = 1;
  while ((crop.width() * scale < pixels.width() || crop.height() * scale < pixels.height()) &&
         areaOf(crop.size()) * scale * scale * 4 <= kMostScaledPixels)
    scale *= 2;
  if (areaOf(from.size) * scale * scale > kMostSheetPixels)
    return renderSvg(*from.svg, crop, scale);
  const QImage sheet = cached(from.file + '\n' + QString::number(scale),
                              [&] { return renderSvg(*from.svg, QRect({}, from.size), scale); });
  return sheet.copy(QRect(crop.topLeft() * scale, crop.size() * scale));
}

QImage Pictures::image(const std::string& path, QRect crop, QSize pixels,
                       std::optional<Colour> transparent) {
  Source& from = source(path);
  const QRect whole({}, from.size.isEmpty() ? kPlaceholderSize : from.size);
  if (crop.isEmpty()) crop = whole;
  const double most = std::max(kMostScaledPixels, areaOf(whole.size()));
  pixels = withinArea(pixels.isEmpty() ? crop.size() : pixels, most);
  if (from.size.isEmpty() || !crop.intersects(whole) || areaOf(crop.size()) > most)
    return placeholderImage(withinArea(pixels, kMostSheetPixels));
  if (!from.svg && crop == whole && pixels == from.size && !transparent) return bitmap(from);

  const QString key =
      from.file + QString::asprintf("\n%d %d %d %d %d %d %u", crop.x(), crop.y(), crop.width(),
                                    crop.height(), pixels.width(), pixels.height(),
                                    transparent ? qt(*transparent).rgb() : 0U);
  return cached(key, [&] {
    QImage part = from.svg ? drawVector(from, crop, pixels) : bitmap(from).copy(crop);
    if (transparent) leaveOut(part, *transparent);
    const bool hard =
        !from.svg && pixels.width() >= part.width() && pixels.height() >= part.height();
    return part.scaled(pixels, Qt::IgnoreAspectRatio,
                       hard ? Qt::FastTransformation : Qt::SmoothTransformation);
  });
}

void Pictures::watch(const QString& file) {
  if (watcher_ == nullptr) {
    watcher_ = new QFileSystemWatcher(this);
    connect(watcher_, &QFileSystemWatcher::fileChanged, settle_, qOverload<>(&QTimer::start));
    connect(watcher_, &QFileSystemWatcher::directoryChanged, settle_, qOverload<>(&QTimer::start));
  }
  // The folder too, since the file may be missing, or be saved by renaming another over it.
  for (const QString& path : {file, QFileInfo(file).absolutePath()}) {
    if (QFileInfo::exists(path)) watcher_->addPath(path);
  }
}

void Pictures::dropChanged() {
  const auto dropped = std::erase_if(sources_, [](const auto& entry) {
    const QFileInfo info(entry.second->file);
    return info.lastModified() != entry.second->modified || info.size() != entry.second->bytes;
  });
  if (dropped == 0) return;
  images_.clear();
  emit changed();
}

QRect cropOf(const Record& record, const CropFields& crop) {
  const auto within = [&](const RealField& field) {
    return static_cast<int>(limited(record, field));
  };
  const QRect rect(within(crop.x), within(crop.y), within(crop.width), within(crop.height));
  return rect.isEmpty() ? QRect() : rect;
}

QImage placeholderImage(QSize pixels) {
  QImage image(pixels, QImage::Format_ARGB32_Premultiplied);
  image.fill(QColor(0x3a, 0x2a, 0x45));
  QPainter painter(&image);
  const QSize half = pixels / 2;
  const QColor magenta(0xc0, 0x4c, 0xd8);
  painter.fillRect(QRect({}, half), magenta);
  painter.fillRect(QRect(QPoint(half.width(), half.height()), pixels - half), magenta);
  return image;
}

}  // namespace sandtable::editor
