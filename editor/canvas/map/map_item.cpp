#include "editor/canvas/map/map_item.h"

#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace sandtable::editor {

MapItem::MapItem(Pictures& pictures, QGraphicsItem* parent)
    : QGraphicsObject(parent), map_(pictures) {
  setFlag(ItemUsesExtendedStyleOption);
  setAcceptedMouseButtons(Qt::NoButton);
  connect(&pictures, &Pictures::changed, this, [this] {
    map_.reloadPictures();
    refresh();
  });
}

void MapItem::setLevel(const Level& level, const std::string& file) {
  if (map_.setLevel(level, file)) refresh();
}

void MapItem::setPlay(const std::optional<PlayView>& play) {
  if (std::exchange(play_, play) != play) refresh();
}

void MapItem::refresh() {
  const QRectF bounds = play_ ? map_.bounds() | play_->view : map_.bounds();
  if (bounds != bounds_) {
    prepareGeometryChange();
    bounds_ = bounds;
  }
  update();
}

void MapItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* option,
                    QWidget* /*widget*/) {
  // QGraphicsScene::render exposes the whole item, however little of it the device shows.
  const QRectF onDevice = painter->worldTransform().inverted().mapRect(QRectF(painter->window()));
  map_.paint(*painter, option->exposedRect & onDevice, play_);
}

}  // namespace sandtable::editor
