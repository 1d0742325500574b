#include "editor/canvas/map/map_painter.h"

#include <fmt/format.h>

#include <QPainter>
#include <cmath>

#include "core/formats/exchange/stamp.h"
#include "core/level/assets.h"
#include "core/level/error.h"
#include "core/level/start_values.h"
#include "editor/document/convert.h"

namespace sandtable::editor {
namespace {

constexpr qsizetype kPageBudgetBytes = qsizetype{256} << 20;

QRectF gridArea(const Level& level) {
  const Record& map = level.map();
  return {0, 0, limited(map, kMap.columns) * limited(map, kMap.tileWidth),
          limited(map, kMap.rows) * limited(map, kMap.tileHeight)};
}

QRectF worldArea(const Level& level) {
  const Point size = StartValues(level).worldSize();
  return {0, 0, size.x, size.y};
}

QPointF offsetOf(const Record& layer) {
  return {limited(layer, kLayer.x), limited(layer, kLayer.y)};
}

Qt::Orientations repeatsOf(const Record& layer) {
  Qt::Orientations repeats;
  repeats.setFlag(Qt::Horizontal, layer.get(kImageLayer.repeatX));
  return repeats.setFlag(Qt::Vertical, layer.get(kImageLayer.repeatY));
}

/// Whether pages drawn for one revision of a layer suit the other, given the same tiles.
bool sameLook(const Record& a, const Record& b) {
  if (!a.is(b.schema()) || a.get(kLayer.tint) != b.get(kLayer.tint)) return false;
  if (a.is(kTileLayer)) {
    const Tiles& before = a.get(kTileLayer.tiles);
    const Tiles& after = b.get(kTileLayer.tiles);
    return before.columns() == after.columns() && before.rows() == after.rows();
  }
  return a.text(kImageLayer.picture) == b.text(kImageLayer.picture) && repeatsOf(a) == repeatsOf(b);
}

}  // namespace

struct MapPainter::Layer {
  Record record;
  std::uint64_t look = 0;  ///< 0 until it is prepared for a scale.
  std::uint64_t revision = 0;
  PageScale scale{};
  std::unique_ptr<TilePages> tiles{};
  QImage picture{};
};

struct MapPainter::Page {
  QImage image;
  TilePages::Chunks chunks;
  std::uint64_t revision = 0;  ///< Of the layer, when `chunks` were last seen to be its own.
  Stillness still;
};

MapPainter::MapPainter(Pictures& pictures)
    : pictures_(pictures),
      art_(std::make_unique<TileArt>(pictures, level_, file_)),
      repeatArea_(worldArea(level_)),
      pages_(kPageBudgetBytes) {}

MapPainter::~MapPainter() = default;

bool MapPainter::setLevel(const Level& level, const std::string& file) {
  const Level before = std::exchange(level_, level);
  file_ = file;
  const QRectF repeatedBefore = repeatArea_;
  const bool sameMap = before.map().sameAs(level.map());
  if (!sameMap || !before.world().sameAs(level.world()) ||
      !before.list(kLevel.vars).sameAs(level.list(kLevel.vars)))
    repeatArea_ = worldArea(level) | gridArea(level);
  const bool sameArt =
      art_->suits(level, file) && before.map().get(kMap.order) == level.map().get(kMap.order);
  if (sameMap && sameArt) return repeatArea_ != repeatedBefore;

  std::vector<Layer> layers;
  for (const Record& record : level.map().get(kMap.layers)) {
    const auto known = std::ranges::find_if(
        layers_, [&](const Layer& layer) { return layer.record.key() == record.key(); });
    const bool reusable =
        known != layers_.end() && sameLook(known->record, record) &&
        (!fadesEachTile(record) || known->record.get(kLayer.opacity) == record.get(kLayer.opacity));
    Layer& layer = layers.emplace_back(reusable ? std::move(*known) : Layer{});
    if (!layer.record.sameAs(record)) layer.revision = ++counter_;
    layer.record = record;
  }
  layers_ = std::move(layers);
  if (!sameArt) reloadPictures();
  return true;
}

void MapPainter::reloadPictures() {
  for (Layer& layer : layers_) layer = {layer.record};
  pages_.clear();
  art_ = std::make_unique<TileArt>(pictures_, level_, file_);
}

QSizeF MapPainter::pictureSize(const Record& layer) const {
  const std::string_view path = layer.text(kImageLayer.picture);
  if (path.empty()) return {0, 0};
  const QSize size = pictures_.size(assetPath(file_, path));
  return size.isEmpty() ? art_->cellSize() * 2 : size;
}

QPointF MapPainter::originOf(const Record& layer, const std::optional<PlayView>& play) const {
  QPointF origin = offsetOf(layer);
  if (!play) return origin;
  const Record& map = level_.map();
  const bool centred = map.get(kMap.parallaxFrom) == ParallaxFrom::Centre;
  const QPointF travel = (centred ? play->view.center() : play->view.topLeft()) -
                         QPointF(limited(map, kMap.parallaxX), limited(map, kMap.parallaxY));
  origin += QPointF(travel.x() * (1 - limited(layer, kLayer.parallaxX)),
                    travel.y() * (1 - limited(layer, kLayer.parallaxY)));
  if (!layer.is(kImageLayer)) return origin;
  // A repeating picture's drift wraps round, so that the same pages serve for ever.
  const auto drift = [&](const RealField& speed, const FlagField& repeats, double period) {
    const double distance = limited(layer, speed) * play->seconds;
    return layer.get(repeats) && period > 0 ? std::fmod(distance, period) : distance;
  };
  const QSizeF size = pictureSize(layer);
  return origin + QPointF(drift(kImageLayer.scrollX, kImageLayer.repeatX, size.width()),
                          drift(kImageLayer.scrollY, kImageLayer.repeatY, size.height()));
}

QRectF MapPainter::areaOf(const Record& layer, QPointF origin, const QRectF& repeatArea) const {
  if (layer.is(kTileLayer)) {
    const Tiles& tiles = layer.get(kTileLayer.tiles);
    return QRectF(origin, QSizeF(tiles.columns() * art_->cellSize().width(),
                                 tiles.rows() * art_->cellSize().height())) +
           art_->overhang();
  }
  QRectF area(origin, pictureSize(layer));
  if (area.isEmpty()) return {};
  if (layer.get(kImageLayer.repeatX))
    area.setRect(repeatArea.x(), area.y(), repeatArea.width(), area.height());
  if (layer.get(kImageLayer.repeatY))
    area.setRect(area.x(), repeatArea.y(), area.width(), repeatArea.height());
  return area;
}

QRectF MapPainter::bounds() const {
  QRectF all = repeatArea_;
  for (const Layer& layer : layers_)
    all |= areaOf(layer.record, offsetOf(layer.record), repeatArea_);
  return all;
}

bool MapPainter::fadesEachTile(const Record& layer) const {
  return layer.is(kTileLayer) && !art_->overhang().isNull();
}

void MapPainter::prepare(Layer& layer, PageScale scale) {
  if (layer.look != 0 && layer.scale == scale) return;
  layer.look = ++counter_;
  layer.scale = scale;
  const Record& record = layer.record;
  const std::optional<Colour> tint = record.get(kLayer.tint);
  if (record.is(kTileLayer)) {
    layer.tiles =
        std::make_unique<TilePages>(*art_, scale, level_.map().get(kMap.order), tint,
                                    fadesEachTile(record) ? limited(record, kLayer.opacity) : 1);
    return;
  }
  const std::string path = assetPath(file_, record.text(kImageLayer.picture));
  const QSizeF size = pictureSize(record);
  const QSize pixels = QSizeF(size.width() * scale.x, size.height() * scale.y).toSize();
  const bool enlarged = scale.x >= 1 && !pictures_.isVector(path);
  layer.picture =
      tinted(pictures_.image(path, {}, enlarged ? QSize() : pixels.expandedTo({1, 1})), tint);
}

QImage MapPainter::page(Layer& layer, QPoint place, double seconds) {
  const PageKey key{layer.look, place};
  Page* known = pages_.object(key);
  if (known != nullptr && !known->still.holds(seconds)) known = nullptr;
  if (known != nullptr && (known->revision == layer.revision || !layer.tiles)) return known->image;

  auto made = std::make_unique<Page>();
  made->revision = layer.revision;
  if (layer.tiles) {
    const Tiles& tiles = layer.record.get(kTileLayer.tiles);
    made->chunks = layer.tiles->chunksUnder(tiles, place);
    if (known != nullptr && known->chunks == made->chunks) {
      known->revision = layer.revision;
      return known->image;
    }
    if (std::ranges::any_of(made->chunks, [](const auto& chunk) { return chunk != nullptr; }))
      made->image = layer.tiles->draw(tiles, place, seconds, made->still);
  } else {
    made->image = drawPicturePage(layer.picture, pictureSize(layer.record), repeatsOf(layer.record),
                                  layer.scale, place);
  }
  ++pagesDrawn_;
  QImage image = made->image;
  constexpr qsizetype kBookkeepingBytes = 1024;
  pages_.insert(key, made.release(), image.sizeInBytes() + kBookkeepingBytes);
  return image;
}

void MapPainter::paint(QPainter& painter, const QRectF& exposed,
                       const std::optional<PlayView>& play) {
  const double ratio = painter.device()->devicePixelRatio();
  const QTransform toDevice = painter.worldTransform() * QTransform::fromScale(ratio, ratio);
  // A view's scale wavers in its last bits as it scrolls, which must not empty the cache.
  const PageScale scale{static_cast<float>(toDevice.m11()), static_cast<float>(toDevice.m22())};
  if (scale.x <= 0 || scale.y <= 0) return;
  const double opacity = painter.opacity();
  painter.save();
  painter.setWorldTransform(QTransform::fromScale(1 / ratio, 1 / ratio));
  painter.setRenderHints(QPainter::SmoothPixmapTransform | QPainter::Antialiasing, false);
  for (Layer& layer : layers_) {
    const Record& record = layer.record;
    if (!record.get(kLayer.visible)) continue;
    const QPointF origin = originOf(record, play);
    const QRectF area = areaOf(record, origin, play ? repeatArea_ | play->view : repeatArea_);
    const QRectF shown = area & exposed;
    if (shown.isEmpty()) continue;
    prepare(layer, scale);
    painter.setOpacity(opacity * (fadesEachTile(record) ? 1 : limited(record, kLayer.opacity)));

    const QPointF exact = toDevice.map(origin);
    const QPoint corner(static_cast<int>(std::floor(exact.x() + 0.5)),
                        static_cast<int>(std::floor(exact.y() + 0.5)));
    const QRect pixels = toDevice.mapRect(shown).toAlignedRect().translated(-corner);
    const auto pageAt = [](int pixel) { return qFloor(pixel / double{kPageSide}); };
    for (int y = pageAt(pixels.top()); y <= pageAt(pixels.bottom()); ++y) {
      for (int x = pageAt(pixels.left()); x <= pageAt(pixels.right()); ++x) {
        const QImage image = page(layer, {x, y}, play ? play->seconds : 0);
        if (image.isNull()) continue;
        const QPoint start = QPoint(x, y) * kPageSide;
        const QRect part = pixels.translated(-start) & image.rect();
        painter.drawImage(corner + start + part.topLeft(), image, part);
      }
    }
  }
  painter.restore();
}

QImage renderMap(const Level& level, const std::string& file, Pictures& pictures) {
  const QRectF own = gridArea(level).isEmpty() ? worldArea(level) : gridArea(level);
  QRectF area = own;
  for (const ListField* list : {&kMap.layers, &kMap.objectLayers}) {
    for (const Record& layer : level.map().get(*list)) {
      // The same frame as Tiled's, which measures from an infinite map's origin.
      const Point origin = layer.is(kImageLayer) ? exchange::sourceOrigin(level.map()) : Point{};
      area |= own.translated(offsetOf(layer) + qt(origin));
    }
  }
  const QRect pixels = area.toAlignedRect();
  QImage image;
  if (qint64{pixels.width()} * pixels.height() <= kMostRenderedPixels &&
      std::max(pixels.width(), pixels.height()) <= std::numeric_limits<std::int16_t>::max())
    image = QImage(pixels.size(), QImage::Format_ARGB32);
  if (image.isNull()) {
    throw Error(fmt::format(
        "the map is {} x {} px; a picture may have {} million pixels, and 32767 on a side",
        pixels.width(), pixels.height(), kMostRenderedPixels / 1'000'000));
  }
  image.fill(Qt::transparent);
  MapPainter map(pictures);
  map.setLevel(level, file);
  map.extendRepeats(pixels);
  QPainter painter(&image);
  painter.translate(-pixels.topLeft());
  map.paint(painter, pixels);
  return image;
}

}  // namespace sandtable::editor
