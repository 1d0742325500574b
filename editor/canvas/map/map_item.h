#pragma once

#include <QGraphicsObject>

#include "editor/canvas/map/map_painter.h"

namespace sandtable::editor {

/// A level's tile and image layers, as one item of a scene whose coordinates are the world's.
class MapItem final : public QGraphicsObject {
 public:
  explicit MapItem(Pictures& pictures, QGraphicsItem* parent = nullptr);

  /// Call after every edit: it costs nothing when the map is unchanged.
  void setLevel(const Level& level, const std::string& file);
  /// Call for every frame of play, and with nothing when play stops.
  void setPlay(const std::optional<PlayView>& play);

  [[nodiscard]] QRectF boundingRect() const override { return bounds_; }
  void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

 private:
  void refresh();

  MapPainter map_;
  std::optional<PlayView> play_;
  QRectF bounds_;
};

}  // namespace sandtable::editor
